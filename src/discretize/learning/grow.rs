//! Grows a tree best first: each test splits the leaf in which it lowers the entropy most.

use super::mostly::Describer;
use super::split::{Split, Splitter, labels};
use super::threshold::Labels;
use super::{Table, words};
use crate::discretize::columns_in_use;
use crate::ranking::index_of_most;
use crate::resumable::checkpoint;
use crate::state::{Action, MAX_VARIABLES, NO, Test, ValueId, Variable, Vocabulary, YES};
use crate::{Result, fail};

pub const MAX_STATES: usize = MAX_VARIABLES;
/// Once the tree misses less than this share of the decisions, more tests only trace the rounding
/// of its weights.
const NEGLIGIBLE_MISSES: f64 = 0.002;

struct Leaf {
    parent: Option<(usize, ValueId)>,
    rows: Vec<usize>,
    labels: Labels,
    /// None until it has been searched for.
    split: Option<Split>,
    /// The split's gain or, until the search, the most that it could be.
    gain: f64,
}

impl Leaf {
    fn new(table: &Table, parent: Option<(usize, ValueId)>, rows: Vec<usize>) -> Self {
        let labels = labels(table, &rows, 1.0);
        Self { parent, rows, split: None, gain: labels.entropy, labels }
    }

    fn misses(&self) -> f64 {
        self.labels.total() - self.labels.totals.iter().copied().fold(0.0, f64::max)
    }
}

/// A tree of at most `max_states` leaves that predicts the table's actions.
///
/// Fails with `Code::EmptyGraph` if no test predicts them better than luck.
pub async fn grow(table: &Table, actions: Vec<Action>, max_states: usize) -> Result<Vocabulary> {
    let (splitter, mut tests) = (Splitter::new(table), Vec::new());
    let mut leaves = vec![Leaf::new(table, None, (0..table.len()).collect())];
    let negligible = NEGLIGIBLE_MISSES * leaves[0].labels.total();
    while leaves.len() < max_states
        && (tests.is_empty() || leaves.iter().map(Leaf::misses).sum::<f64>() > negligible)
    {
        let best = index_of_most(leaves.iter().map(|leaf| leaf.gain));
        let leaf = &mut leaves[best];
        if leaf.gain <= 1e-6 {
            break;
        }
        let Some(split) = leaf.split.take() else {
            (leaf.split, leaf.gain) = splitter
                .best(&leaf.rows, &leaf.labels)
                .map_or((None, 0.0), |(split, gain)| (Some(split), gain));
            checkpoint().await;
            continue;
        };
        let Leaf { parent, rows, .. } = leaves.remove(best);
        let (yes, no) = rows.into_iter().partition(|&row| split.holds(table, row));
        for (answer, rows) in [(NO, no), (YES, yes)] {
            leaves.push(Leaf::new(table, Some((tests.len(), answer)), rows));
        }
        tests.push((parent, split));
    }
    if tests.is_empty() {
        fail!(
            EmptyGraph,
            "no predicate was learned: nothing in the {} decisions predicts the action better than luck",
            table.len()
        );
    }
    vocabulary(table, &tests, actions)
}

fn vocabulary(
    table: &Table,
    tests: &[(Option<(usize, ValueId)>, Split)],
    actions: Vec<Action>,
) -> Result<Vocabulary> {
    let mut variables: Vec<Variable> = Vec::new();
    for (parent, split) in tests {
        let (mut variable, question) = words::variable(table, split);
        let is_same = |it: &&Variable| it.test.as_ref().is_some_and(|it| it.question == question);
        if let repeats @ 1.. = variables.iter().filter(is_same).count() {
            variable.name += &format!(" #{}", repeats + 1);
        }
        let test = Test { parent: *parent, question, mostly: Default::default(), named: false };
        variables.push(Variable { test: Some(test), ..variable });
    }
    let columns = columns_in_use(&table.columns, &variables)?;
    let mut describer = Describer::new(table, &columns);
    for (variable, (parent, split)) in variables.iter_mut().zip(tests) {
        variable.test.as_mut().expect("a test").mostly = describer.add(*parent, split);
    }
    Ok(Vocabulary { variables, actions, columns })
}
