//! Where the two choose differently.
//!
//! One policy in different places gives different actions too. So each set's actions are compared
//! with what a policy fitted to both would have done at the very same steps.

use super::{Comparison, MOST_FINDINGS, Sums};
use crate::discretize::Reducer;
use crate::discretize::learning::{Table, grow};
use crate::explain::episodes::candidates::marks_of;
use crate::explain::episodes::column_test::ColumnTest;
use crate::explain::episodes::shuffles::NullMaxima;
use crate::explain::episodes::timeline::{Marks, Timeline};
use crate::ranking::index_of_most;
use crate::resumable::checkpoint;
use crate::state::column_index;
use crate::{Code, Result};

const ROWS_TO_LEARN_FROM: usize = 8000;
const MOST_STATES: usize = 64;
const MOST_ACTIONS: usize = 24;
/// In shares of the actions. Less may be the common policy's own error.
const LEAST_DIFFERENCE: f64 = 0.05;
/// Of the difference that is seen, the share that must remain beside the common policy.
const LEAST_UNEXPLAINED: f64 = 1.0 / 3.0;
/// A rule that adds less than this share to the statistic of "everywhere" is no better than that.
const GAIN_OF_A_RULE: f64 = 0.1;

/// A tree's states with their action shares, over both sets together.
pub struct CommonPolicy {
    /// By span and step.
    pub states: Vec<Vec<u8>>,
    pub state_count: usize,
    actions: Vec<usize>,
    /// For each of those actions: the steps at which it was taken, and those at which this policy takes it.
    taken: Vec<Marks>,
    expected: Vec<Marks>,
}

pub struct Finding {
    pub tests: Vec<ColumnTest>,
    /// For each set, the action that it takes most more than the other, and the steps with that action.
    pub actions: [(usize, Marks); 2],
}

impl CommonPolicy {
    pub async fn fit(timeline: &Timeline<'_>) -> Result<Self> {
        let states = learned_states(timeline).await?;
        let state_count = 2 * MOST_STATES;
        let (actions, taken) = timeline.commonest_actions(MOST_ACTIONS);
        // The last class holds the rarer actions.
        let class =
            |action: usize| actions.iter().position(|&it| it == action).unwrap_or(actions.len());
        let mut counts = vec![vec![0.0; actions.len() + 1]; state_count];
        for (span, states) in states.iter().enumerate() {
            for (step, &state) in states.iter().enumerate() {
                counts[usize::from(state)][class(timeline.action(span, step))] += 1.0;
            }
        }
        // In each state it takes the action that is furthest behind its share, which adds less noise than drawing.
        let (totals, mut arrears) =
            (Vec::from_iter(counts.iter().map(|it| it.iter().sum::<f64>())), counts.clone());
        let expected = timeline.classify(actions.len(), |span, _, step| {
            let state = usize::from(states[span][step]);
            let action = index_of_most(arrears[state].iter().copied());
            arrears[state]
                .iter_mut()
                .zip(&counts[state])
                .for_each(|(behind, count)| *behind += count);
            arrears[state][action] -= totals[state];
            action
        });
        Ok(Self { states, state_count, actions, taken, expected })
    }
}

/// The leaf of each step. All are one if nothing predicts the actions.
async fn learned_states(timeline: &Timeline<'_>) -> Result<Vec<Vec<u8>>> {
    let schema = &timeline.episodes.schema;
    let mut table = Table::new(schema.columns.clone());
    for (span, step) in timeline.sample(ROWS_TO_LEARN_FROM) {
        let row = (0..schema.columns.len()).map(|column| timeline.value(span, step, column));
        table.push(row, timeline.action(span, step) as u32, 1.0);
    }
    let mut states = Vec::from_iter(timeline.spans.iter().map(|it| vec![0; it.len()]));
    let tree = match grow(&table, schema.actions.clone(), MOST_STATES).await {
        Err(error) if error.code == Code::EmptyGraph => return Ok(states),
        tree => tree?,
    };
    let (reducer, mut row) = (Reducer::new(&tree)?, Vec::new());
    let sources: Vec<usize> = tree
        .columns
        .iter()
        .map(|it| column_index(&schema.columns, &it.name))
        .collect::<Result<_>>()?;
    for (span, states) in states.iter_mut().enumerate() {
        let observations = &timeline.episode(span).observations;
        for (step, state) in states.iter_mut().enumerate() {
            row.clear();
            row.extend(
                sources.iter().map(|&it| schema.columns[it].decode(observations[it].get(step))),
            );
            let (test, answer) = reducer.walk(&row, &mut |_, _| {});
            *state = (2 * test + answer as usize) as u8;
        }
        checkpoint().await;
    }
    Ok(states)
}

/// What the two do in a region.
struct Residuals {
    steps: Sums,
    /// By action, how many more times it was taken than expected.
    excess: Vec<Sums>,
}

impl Residuals {
    /// By action, the first set's excess per step less the second's, and how often both are there.
    fn gaps(&self, shuffle: Option<usize>) -> (impl Iterator<Item = f64>, f64) {
        let first = self.steps.of_first(shuffle);
        let second = self.steps.all - first;
        let gap = move |it: &Sums| {
            it.of_first(shuffle) / first.max(1.0)
                - (it.all - it.of_first(shuffle)) / second.max(1.0)
        };
        (self.excess.iter().map(gap), first * second / self.steps.all.max(1.0))
    }

    fn statistic(&self, shuffle: Option<usize>) -> f64 {
        let (gaps, weight) = self.gaps(shuffle);
        weight * gaps.map(|it| it * it).sum::<f64>()
    }
}

impl Comparison<'_> {
    fn residuals(&self, policy: &CommonPolicy, region: &Marks, shuffle: bool) -> Residuals {
        let count = |span, marks| self.timeline.count_both(span, region, marks) as f32;
        let excess = |(taken, expected)| {
            self.sums(shuffle, |span| count(span, taken) - count(span, expected))
        };
        Residuals {
            steps: self.steps_in(region, shuffle),
            excess: policy.taken.iter().zip(&policy.expected).map(excess).collect(),
        }
    }

    /// Each finding is looked for among the steps that the earlier ones leave.
    pub(super) async fn acts(&self, policy: &CommonPolicy) -> Vec<Finding> {
        let (mut found, mut open, mut threshold) = (Vec::new(), self.every_step.clone(), None);
        while found.len() < MOST_FINDINGS {
            let (mut maxima, mut best, mut most) = (NullMaxima::default(), Vec::new(), 0.0);
            let everywhere = [(Vec::new(), open.clone())].into_iter();
            for (tests, marks) in
                everywhere.chain(self.candidates.iter().map(|it| (vec![it.0], it.1.and(&open))))
            {
                let residuals = self.residuals(policy, &marks, threshold.is_none());
                if threshold.is_none() {
                    maxima.raise(|shuffle| residuals.statistic(shuffle));
                }
                let needed = if best.is_empty() { most * (1.0 + GAIN_OF_A_RULE) } else { most };
                if residuals.statistic(None) > needed {
                    (best, most) = (tests, residuals.statistic(None));
                }
                checkpoint().await;
            }
            let threshold = *threshold.get_or_insert_with(|| maxima.threshold(2));
            if most <= threshold {
                break;
            }
            let statistic =
                |marks: &Marks| self.residuals(policy, &marks.and(&open), false).statistic(None);
            let tests = self.refined(best, threshold, statistic).await;
            let region = marks_of(&self.timeline, &tests);
            let Some(finding) = self.finding(policy, tests, &region) else { break };
            found.push(finding);
            open = open.without(&region);
        }
        found
    }

    /// None if the difference is slight, or mostly one of where in the region the two are.
    fn finding(
        &self,
        policy: &CommonPolicy,
        tests: Vec<ColumnTest>,
        region: &Marks,
    ) -> Option<Finding> {
        let gaps = Vec::from_iter(self.residuals(policy, region, false).gaps(None).0);
        let seen = Vec::from_iter(policy.taken.iter().map(|taken| {
            let [first, second] = self.shares(taken, region);
            first.value - second.value
        }));
        let favourites = [1.0, -1.0].map(|sign: f64| {
            index_of_most(
                gaps.iter().zip(&seen).map(|(gap, seen)| f64::min(sign * gap, sign * seen)),
            )
        });
        let is_clear = |&it: &usize| {
            gaps[it] * seen[it] > 0.0
                && gaps[it].abs() >= LEAST_DIFFERENCE.max(LEAST_UNEXPLAINED * seen[it].abs())
        };
        let actions = favourites.map(|it| (policy.actions[it], policy.taken[it].clone()));
        favourites.iter().any(is_clear).then_some(Finding { tests, actions })
    }
}
