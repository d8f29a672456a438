//! A saved game: its kitchen, its start and a digit for each action.

use crate::envs::overcooked::{ACTION_COUNT, Game, Kitchen, KitchenSpec, StateJson};
use crate::formats::envelope::{Format, json};
use crate::{Code, Result, fail};
use serde::Deserialize;
use serde_json::Value;

const FORMAT: Format = Format { name: "policygraph/game", version: 1 };
const MAX_STEPS: usize = 1_000_000;
/// The longest game in the largest kitchen has about 7 MB.
const MAX_BYTES: usize = 16 << 20;

/// A game as a file writes it.
#[derive(Deserialize)]
pub struct GameRecord {
    pub id: Option<String>,
    pub split: Option<String>,
    pub kitchen: KitchenSpec,
    /// A state in either of its forms.
    pub start: Value,
    /// For each player, a digit for each step.
    pub actions: Vec<String>,
}

/// A game with all that it takes to replay it.
pub struct SavedGame {
    pub id: Option<String>,
    pub split: Option<String>,
    pub spec: KitchenSpec,
    pub kitchen: Kitchen,
    pub game: Game,
}

impl SavedGame {
    pub fn load(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            FORMAT.check(text)?;
            fail!(Limit, "the game has {} bytes; the limit is {MAX_BYTES}", text.len());
        }
        Self::from_record(FORMAT.read(text)?)
    }

    pub fn from_record(record: GameRecord) -> Result<Self> {
        let GameRecord { id, split, kitchen: spec, start, actions } = record;
        let in_field = |field| move |error: crate::Error| error.within(Code::InvalidFile).at(field);
        let kitchen = spec.build().map_err(in_field("kitchen"))?;
        let start = start.as_str().map_or_else(|| start.to_string(), String::from);
        let start = kitchen.read_state(&start).map_err(in_field("start"))?;
        let actions = interleave(&actions, start.cooks().len())?;
        Ok(Self { id, split, spec, kitchen, game: Game { start, actions } })
    }

    /// From each step's actions, by name or index.
    pub fn from_steps(spec: KitchenSpec, start: &str, steps: &[Vec<String>]) -> Result<Self> {
        check_length(steps.len())?;
        let kitchen = spec.build()?;
        let mut game = Game { start: kitchen.read_state(start)?, actions: Vec::new() };
        for (step, names) in steps.iter().enumerate() {
            let actions =
                kitchen.read_actions(names).map_err(|it| it.at(format_args!("actions[{step}]")))?;
            game.actions.extend(actions.into_iter().map(|action| action as u8));
        }
        Ok(Self { id: None, split: None, spec, kitchen, game })
    }

    pub fn save(&self) -> String {
        let players = self.game.start.cooks().len();
        let digits = |player| -> String {
            let actions = self.game.actions.iter().skip(player).step_by(players);
            actions.map(|action| char::from(b'0' + action)).collect()
        };
        format!(
            "{{{},\n\"id\":{},\"split\":{},\n\"kitchen\":{},\n\"start\":{},\n\"actions\":{}}}\n",
            FORMAT.fields(),
            json(&self.id),
            json(&self.split),
            json(&self.spec),
            json(&StateJson::new(&self.game.start, &self.kitchen)),
            json(&(0..players).map(digits).collect::<Vec<_>>()),
        )
    }
}

fn interleave(by_player: &[String], players: usize) -> Result<Vec<u8>> {
    if by_player.len() != players {
        fail!(
            InvalidFile,
            "actions: found {} strings; expected {players}, one for each player",
            by_player.len()
        );
    }
    let steps = by_player[0].len();
    check_length(steps)?;
    for (player, digits) in by_player.iter().enumerate() {
        let is_invalid = |(_, digit): &(usize, char)| !digit.is_digit(ACTION_COUNT as u32);
        if let Some((step, found)) = digits.char_indices().find(is_invalid) {
            fail!(
                InvalidFile,
                "actions[{player}]: step {step} is {found:?}; expected a digit from 0 to 5"
            );
        }
        if digits.len() != steps {
            fail!(
                InvalidFile,
                "actions[{player}]: found {} steps; expected {steps}, as in actions[0]",
                digits.len()
            );
        }
    }
    let at_step = |step| by_player.iter().map(move |digits| digits.as_bytes()[step] - b'0');
    Ok((0..steps).flat_map(at_step).collect())
}

pub(super) fn check_length(steps: usize) -> Result<()> {
    if steps > MAX_STEPS {
        fail!(Limit, "actions: {steps} steps; the limit is {MAX_STEPS}");
    }
    Ok(())
}
