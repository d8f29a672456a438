//! Games that Overcooked-AI recorded. Its files leave out the cooking rule and what soups take and
//! pay, so those are worked out from the states, and every game is then replayed against them.

mod evidence;
mod human_trials;
mod replay;
mod snapshot;
mod trajectories;

pub use human_trials::TRIAL_HEADINGS;

use super::SavedGame;
use crate::envs::overcooked::{Kitchen, KitchenSpec};
use crate::{Error, Result, fail};
use evidence::Evidence;
use replay::Recording;
use snapshot::Snapshot;

/// What the user knows and the file may not say.
#[derive(Clone, Debug, Default)]
pub struct RecordingOptions {
    pub layout: Option<KitchenSpec>,
    pub old_dynamics: Option<bool>,
}

/// One game, as either kind of file has it.
struct Episode {
    id: String,
    stated: StatedKitchen,
    steps: Vec<RecordedStep>,
}

/// What a file says of a game's kitchen.
#[derive(Clone, Debug, Default, PartialEq)]
struct StatedKitchen {
    name: Option<String>,
    /// The floor plan's rows, without the players' digits.
    terrain: Option<Vec<String>>,
    cook_time: Option<f64>,
    horizon: Option<u32>,
    is_2019: bool,
}

struct RecordedStep {
    /// In a CSV file.
    line: Option<u64>,
    /// Before the actions.
    state: Snapshot,
    actions: Vec<u8>,
    reward: f64,
}

/// Reads trajectory JSON in either form, or the CSV of human trials.
pub fn read_recordings(text: &str, options: &RecordingOptions) -> Result<Vec<SavedGame>> {
    let is_json = text.trim_start().starts_with('{');
    let episodes = if is_json { trajectories::read(text)? } else { human_trials::read(text)? };
    if episodes.is_empty() {
        fail!(InvalidFile, "the file has no games; expected at least one");
    }
    // Games in one kitchen pool their evidence, and so end up with the same rules.
    let mut games: Vec<Option<SavedGame>> = episodes.iter().map(|_| None).collect();
    for first in 0..episodes.len() {
        if games[first].is_none() {
            let alike = |&other: &usize| episodes[first].shares_kitchen(&episodes[other]);
            let group: Vec<usize> = (first..episodes.len()).filter(alike).collect();
            let members: Vec<&Episode> = group.iter().map(|&index| &episodes[index]).collect();
            for (index, game) in group.into_iter().zip(infer_and_replay(&members, options)?) {
                games[index] = Some(game);
            }
        }
    }
    Ok(games.into_iter().flatten().collect())
}

impl Episode {
    fn shares_kitchen(&self, other: &Self) -> bool {
        let start = |it: &Self| (it.steps[0].state.orders, it.steps[0].state.cooks.len());
        self.stated == other.stated && start(self) == start(other)
    }
}

/// Finds the kitchen in which all these games go as recorded.
fn infer_and_replay(episodes: &[&Episode], options: &RecordingOptions) -> Result<Vec<SavedGame>> {
    let mut evidence = Evidence::new(episodes[0], options.layout.as_ref())?;
    let blank = evidence.blank_kitchen()?;
    let recordings =
        episodes.iter().map(|it| Recording::new(it, &blank)).collect::<Result<Vec<_>>>()?;
    evidence.learn(&recordings, &blank);

    let rules = match options.old_dynamics.or(episodes[0].stated.is_2019.then_some(true)) {
        Some(rule) => vec![rule],
        None => vec![false, true],
    };
    let (mut fitting, mut faults) = (Vec::new(), Vec::new());
    for old_dynamics in rules {
        match replay_all(&recordings, &evidence, old_dynamics) {
            Ok(games) => fitting.push(games),
            Err(fault) => faults.push(fault),
        }
    }
    if let (Some(layout), 2) = (&options.layout, fitting.len()) {
        let rule = layout.implies_old_dynamics() || layout.build()?.old_dynamics;
        fitting.retain(|games| games[0].kitchen.old_dynamics == rule);
    }
    if fitting.len() == 2 {
        fail!(
            InvalidArgument,
            "oldDynamics: no soup starts cooking in {}, so the cooking rule cannot be worked out; expected true if a full pot starts by itself, or false if a cook starts it",
            episodes[0].id
        );
    }
    // The rule that held for longer is the likelier one, so its fault is the one to report.
    let furthest = faults.into_iter().max_by_key(|(reached, _)| *reached);
    match (fitting.pop(), furthest) {
        (None, Some((_, error))) => Err(error),
        (games, _) => Ok(games.unwrap_or_default()),
    }
}

/// A fault comes with the game and step that were reached.
fn replay_all(
    recordings: &[Recording],
    evidence: &Evidence,
    old_dynamics: bool,
) -> std::result::Result<Vec<SavedGame>, (Option<[usize; 2]>, Error)> {
    let (spec, kitchen): (KitchenSpec, Kitchen) =
        evidence.kitchen(old_dynamics).map_err(|error| (None, error))?;
    let replay = |(index, recording): (usize, &Recording)| {
        let game =
            recording.replay(&kitchen).map_err(|(step, error)| (Some([index, step]), error))?;
        let id = Some(recording.episode.id.clone());
        Ok(SavedGame { id, split: None, spec: spec.clone(), kitchen: kitchen.clone(), game })
    };
    recordings.iter().enumerate().map(replay).collect()
}
