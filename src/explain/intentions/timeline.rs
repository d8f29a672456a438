//! The intentions along one real episode, and what became of them.

use super::{Form, Intentions, Moment, is_attributed, words};
use crate::{Result, fail};
use serde::Serialize;

/// The pruned form has no deadline to judge its stretches by.
const USUAL_DEADLINE: usize = 10;
const FEWEST_UNINTENTIONAL: usize = 5;

#[derive(Debug, Serialize)]
pub struct Track<'a> {
    pub desire: &'a str,
    /// By step.
    pub values: Vec<f64>,
    /// The steps whose action fulfilled the desire.
    pub fulfilled: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StretchKind {
    /// Fulfilled before the deadline of its last step.
    Fulfilled,
    /// Dropped, and that deadline passed.
    Unfulfilled,
    /// Held for more than two deadlines, however it ended.
    Stalled,
    /// The episode ended before that deadline.
    Unfinished,
    /// Nothing was attributed.
    Unintentional,
}

/// Steps in a row in which one intention is attributed, or none is.
#[derive(Debug, PartialEq, Serialize)]
pub struct Stretch<'a> {
    pub kind: StretchKind,
    pub desire: Option<&'a str>,
    pub first: usize,
    pub last: usize,
}

#[derive(Debug, Serialize)]
pub struct Timeline<'a> {
    pub tracks: Vec<Track<'a>>,
    /// In the order in which they end.
    pub stretches: Vec<Stretch<'a>>,
    /// The steps in which the nearest states stood in.
    pub unseen: Vec<usize>,
    pub text: String,
}

impl Track<'_> {
    /// Whether the desire is fulfilled by one of so many actions, from that of `step` on.
    pub(super) fn comes_true(&self, step: usize, within: usize) -> bool {
        let next = self.fulfilled.get(self.fulfilled.partition_point(|&at| at < step));
        next.is_some_and(|&at| at < step + within)
    }
}

/// The steps in which an action was taken.
pub(super) fn decisions_in(steps: &[Moment]) -> usize {
    steps.iter().rposition(|step| step.action.is_some()).map_or(0, |last| last + 1)
}

impl Intentions {
    pub fn timeline(&self, steps: &[Moment], commitment: f64) -> Result<Timeline<'_>> {
        let (tracks, unseen) = self.tracks(steps)?;
        let deadline = if let Form::Within(steps) = self.form { steps } else { USUAL_DEADLINE };
        let holds = |track: &Track, step: usize| {
            track.values.get(step).is_some_and(|&value| is_attributed(value, commitment))
        };
        let is_aimless = |step| step < steps.len() && !tracks.iter().any(|it| holds(it, step));
        let (decisions, mut stretches) = (decisions_in(steps), Vec::new());
        let (mut starts, mut aimless_since) = (vec![None; tracks.len()], None);
        for last in 0..steps.len() {
            for (track, start) in tracks.iter().zip(&mut starts).filter(|it| holds(it.0, last)) {
                let first = *start.get_or_insert(last);
                if holds(track, last + 1) && !track.comes_true(last, 1) {
                    continue;
                }
                let kind = match last - first {
                    waited if waited >= 2 * deadline => StretchKind::Stalled,
                    _ if track.comes_true(last, deadline) => StretchKind::Fulfilled,
                    _ if last + deadline > decisions => StretchKind::Unfinished,
                    _ => StretchKind::Unfulfilled,
                };
                stretches.push(Stretch { kind, desire: Some(track.desire), first, last });
                *start = None;
            }
            if is_aimless(last) {
                let first = *aimless_since.get_or_insert(last);
                if !is_aimless(last + 1) && last + 1 - first >= FEWEST_UNINTENTIONAL {
                    let kind = StretchKind::Unintentional;
                    stretches.push(Stretch { kind, desire: None, first, last });
                }
            } else {
                aimless_since = None;
            }
        }
        let aimless = (0..steps.len()).filter(|&step| is_aimless(step)).count();
        let text = judge_stretches(&stretches, aimless as f64 / steps.len().max(1) as f64)
            + &self.caveat(None);
        Ok(Timeline { tracks, stretches, unseen, text })
    }

    /// A track for each desire, and the steps whose state the graph has no decision for.
    pub(super) fn tracks(&self, steps: &[Moment]) -> Result<(Vec<Track<'_>>, Vec<usize>)> {
        let graph = &*self.graph;
        let track = |desire| Track { desire, values: Vec::new(), fulfilled: Vec::new() };
        let mut tracks: Vec<_> = self.each.iter().map(|it| track(&it.desire.name)).collect();
        let mut unseen = Vec::new();
        for (index, moment @ Moment { state, .. }) in steps.iter().enumerate() {
            let pool = graph.pool(state)?;
            if pool.distance > 0 || state.len() < graph.vocabulary().variables.len() {
                unseen.push(index);
            }
            for (intention, track) in self.each.iter().zip(&mut tracks) {
                track.values.push(intention.mean(graph, &pool.nodes));
                match intention.desire.is_fulfilled_by(graph, moment, steps.get(index + 1)) {
                    Some(true) => track.fulfilled.push(index),
                    Some(false) => {}
                    None => fail!(
                        InvalidState,
                        "step {index} does not tell whether {} is fulfilled; expected the observation's columns",
                        track.desire
                    ),
                }
            }
        }
        Ok((tracks, unseen))
    }
}

fn judge_stretches(stretches: &[Stretch], aimless: f64) -> String {
    let formed = stretches.iter().filter(|it| it.desire.is_some()).count();
    if formed == 0 {
        return "I formed no firm intention in this episode.".into();
    }
    let fates = [
        (StretchKind::Fulfilled, "fulfilled"),
        (StretchKind::Unfulfilled, "unfulfilled"),
        (StretchKind::Stalled, "stalled"),
        (StretchKind::Unfinished, "cut short by its end"),
    ];
    let spoken = fates.into_iter().filter_map(|(kind, fate)| {
        let count = stretches.iter().filter(|it| it.kind == kind).count();
        (count > 0).then(|| format!("{} {fate}", words::number(count as u64)))
    });
    format!(
        "I formed {} in this episode: {}. I had none in {} of the steps.",
        words::counted(formed, "intention"),
        words::list(spoken, "and"),
        words::percent(aimless)
    )
}
