//! "Why do you fail?"
//!
//! `screening` tries every simple rule by a `log_rank` test, `findings` counts and sharpens the
//! best, and `ranking` picks one. The search then repeats on the episodes that it leaves.

mod answer;
mod findings;
mod log_rank;
mod ranking;
mod screening;

pub use answer::{Cause, WhyFailAnswer};

use super::candidates::Candidates;
use super::column_test::ColumnTest;
use super::failure::{Failure, Trials, or_default};
use super::statistics::{FailureCount, median};
use super::timeline::{Marks, Timeline};
use crate::Result;
use crate::episodes::Episodes;
use crate::rollout::{Rng, episode_rng};
use rand::seq::SliceRandom;
use serde::Serialize;

const MOST_CAUSES: usize = 3;
/// In a group that is compared, and among the failures that a cause accounts for.
const FEWEST_EPISODES: usize = 4;
const MOST_ACTIONS: usize = 24;
const MOST_STRETCHES: usize = 3000;
/// A situation is not looked for in an episode's last steps: so many, or a fifth of a short one.
const LAST_MOMENTS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Start,
    Choice,
    Situation,
}

#[derive(Clone, Debug, PartialEq)]
struct Rule {
    kind: Kind,
    tests: Vec<ColumnTest>,
    choice: Option<Choice>,
}

/// Taking an action, or taking any but that one.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Choice {
    action: usize,
    is_negated: bool,
}

/// The trials, laid out for the search. A trial is given by its position.
struct Search<'a> {
    steps: Timeline<'a>,
    /// Each trial's first step alone.
    starts: Timeline<'a>,
    step_tests: Candidates,
    start_tests: Candidates,
    /// Those that may be a cause.
    columns: Vec<usize>,
    failed: Vec<bool>,
    /// Trials with the same one are not independent.
    groups: Vec<u64>,
    choices: Vec<(Choice, Marks)>,
    every_step: Marks,
    every_start: Marks,
    before_last_moments: Marks,
    /// The trials that no cause accounts for yet.
    open: Vec<usize>,
}

/// Without a failure it takes the first that `suggest_failures` gives.
pub async fn why_fail(
    episodes: &Episodes,
    failure: Option<Failure>,
    seed: u64,
) -> Result<WhyFailAnswer> {
    let failure = or_default(episodes, failure)?;
    let (mut trials, mut rng) = (Trials::new(episodes, &failure)?, episode_rng(seed, 0));
    let count = FailureCount { failures: trials.failures(), episodes: trials.spans.len() };
    let mut answer = answer::Draft::new(episodes, failure, count, trials.unjudged);
    if answer.counts_stretches() {
        keep_some(&mut trials, &mut rng);
    }
    if !is_searchable(count) {
        return Ok(answer.finish(None));
    }
    let mut search = Search::new(episodes, trials, answer.counts_stretches()).await;
    let (mut found, mut sensitivity) = (Vec::new(), None);
    while found.len() < MOST_CAUSES && is_searchable(search.count(&search.open)) {
        let screened = search.screen(&mut rng).await;
        sensitivity.get_or_insert((screened.threshold, search.count(&search.open)));
        let Some((finding, alike)) = search.pick(screened, &found).await else { break };
        answer.add(&search, &finding, &alike);
        search.open.retain(|trial| !finding.includes(*trial));
        found.push(finding);
    }
    Ok(answer.finish(sensitivity))
}

fn is_searchable(count: FailureCount) -> bool {
    count.failures.min(count.episodes - count.failures) >= FEWEST_EPISODES
}

fn keep_some(trials: &mut Trials, rng: &mut Rng) {
    let mut is_kept = Vec::from_iter((0..trials.spans.len()).map(|it| it < MOST_STRETCHES));
    is_kept.shuffle(rng);
    let kept = trials.spans.iter().zip(&trials.failed).zip(is_kept).filter(|it| it.1);
    (trials.spans, trials.failed) = kept.map(|((&span, &failed), _)| (span, failed)).unzip();
}

impl<'a> Search<'a> {
    async fn new(episodes: &'a Episodes, trials: Trials, are_stretches: bool) -> Self {
        let Trials { spans, failed, restated, .. } = trials;
        let columns = Vec::from_iter(
            episodes.schema.explaining_columns().filter(|it| !restated.contains(it)),
        );
        let group = |trial: usize| {
            if are_stretches { trial as u64 } else { episodes.kept[spans[trial].episode].number }
        };
        let groups = (0..spans.len()).map(group).collect();
        let lengths = spans.iter().zip(&failed).filter(|it| *it.1).map(|it| it.0.len() as f64);
        let last_moments = (median(lengths) as usize / 5).clamp(1, LAST_MOMENTS);
        let starts = Timeline::new(episodes, spans.iter().map(|it| it.only(0)).collect());
        let steps = Timeline::new(episodes, spans);
        Self {
            step_tests: Candidates::new(&steps, &columns).await,
            start_tests: Candidates::new(&starts, &columns).await,
            choices: choices(&steps),
            every_step: steps.all_but_last(0),
            every_start: starts.all_but_last(0),
            before_last_moments: steps.all_but_last(last_moments),
            open: (0..failed.len()).collect(),
            steps,
            starts,
            columns,
            failed,
            groups,
        }
    }

    fn count<'b>(&self, trials: impl IntoIterator<Item = &'b usize>) -> FailureCount {
        let mut count = FailureCount::default();
        trials.into_iter().for_each(|&trial| count.add(self.failed[trial]));
        count
    }

    fn timeline(&self, kind: Kind) -> (&Timeline<'a>, &Candidates) {
        match kind {
            Kind::Start => (&self.starts, &self.start_tests),
            _ => (&self.steps, &self.step_tests),
        }
    }

    /// The steps at which a rule could show, and those at which it does, given where its tests hold.
    fn chances_and_events<'b>(&'b self, rule: &Rule, holds: &'b Marks) -> (&'b Marks, &'b Marks) {
        match self.choices.iter().find(|it| Some(it.0) == rule.choice) {
            Some((_, chosen)) => (holds, chosen),
            None if rule.kind == Kind::Start => (&self.every_start, holds),
            None => (&self.every_step, holds),
        }
    }
}

fn choices(steps: &Timeline) -> Vec<(Choice, Marks)> {
    let (actions, taken) = steps.commonest_actions(MOST_ACTIONS);
    let every_step = steps.all_but_last(0);
    let choice = |action, is_negated| Choice { action, is_negated };
    let plain =
        actions.iter().zip(&taken).map(|(&action, marks)| (choice(action, false), marks.clone()));
    let negated = actions
        .iter()
        .zip(&taken)
        .map(|(&action, marks)| (choice(action, true), every_step.without(marks)));
    plain.chain(negated.filter(|_| actions.len() > 2)).collect()
}
