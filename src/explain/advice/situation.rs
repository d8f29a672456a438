//! The state in which a missing variable matters most, and what it decides there.

use super::predictor::{Predictor, totals};
use crate::explain::words;
use crate::ranking::index_of_most;
use crate::state::{Condition, NamedState};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Situation<'a> {
    /// In the predicates in use.
    pub state: NamedState<'a>,
    /// A value of the variable that makes an action likely there, and one that does not.
    pub cases: [Case<'a>; 2],
}

#[derive(Debug, Serialize)]
pub struct Case<'a> {
    pub value: &'a str,
    pub action: &'a str,
    pub probability: f64,
    pub decisions: f64,
}

impl<'a> Situation<'a> {
    /// With a sentence about it. `richer` is `current` with the variable.
    pub fn find(
        current: &Predictor<'a>,
        richer: &Predictor,
        used: &[usize],
        variable: usize,
    ) -> (Self, String) {
        let sample = current.sample;
        let vocabulary = &sample.vocabulary;
        let cells = 0..sample.cell_count();
        let savings: Vec<f64> = cells
            .clone()
            .map(|cell| sample.held_out[cell] * richer.bits_saved(current, cell))
            .collect();
        let worst = index_of_most(totals(current.keys.iter().copied(), &savings).0);

        let (values, actions) = (&vocabulary.variables[variable].values, &vocabulary.actions);
        let mut counts = vec![vec![0.0; actions.len()]; values.len()];
        for cell in cells.filter(|&cell| current.keys[cell] == current.keys[worst]) {
            counts[sample.cells.value(cell, variable) as usize][sample.action(cell)] +=
                sample.training[cell] + sample.held_out[cell];
        }
        let (contrasted, action) = contrast(&counts);
        let case = |value: usize| Case {
            value: &values[value].name,
            action: &actions[action].name,
            probability: share(&counts[value], action),
            decisions: counts[value].iter().sum(),
        };
        let [often, seldom] = contrasted.map(|value| {
            format!(
                "{} of the time if {}",
                words::percent(case(value).probability),
                values[value].clause
            )
        });
        let text =
            format!("Where it matters most, I {} {often}, but {seldom}.", actions[action].phrase);
        let condition =
            |&variable: &usize| Condition { variable, value: sample.cells.value(worst, variable) };
        let state = vocabulary.named(&used.iter().map(condition).collect::<Vec<_>>());
        (Self { state, cases: contrasted.map(case) }, text)
    }
}

/// From counts by value and action: two values, and an action that the first makes likelier.
fn contrast(counts: &[Vec<f64>]) -> ([usize; 2], usize) {
    let total = |value: usize| counts[value].iter().sum::<f64>();
    let commonest = index_of_most((0..counts.len()).map(total));
    let actions = counts[0].len();
    let difference =
        |value: usize, action| share(&counts[value], action) - share(&counts[commonest], action);
    // Weighed by their evidence, so that a value seen twice does not win.
    let strength =
        |pair: usize| difference(pair / actions, pair % actions) * total(pair / actions).sqrt();
    let pair = index_of_most((0..counts.len() * actions).map(strength));
    ([pair / actions, commonest], pair % actions)
}

fn share(counts: &[f64], action: usize) -> f64 {
    counts[action] / counts.iter().sum::<f64>().max(1.0)
}
