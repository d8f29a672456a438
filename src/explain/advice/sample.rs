//! Decisions, described by the predicates in use and by every candidate.

use crate::discretize::Discretizer;
use crate::rollout::{CachedNode, Observer, Step};
use crate::state::{StateTable, ValueId, Variable, Vocabulary};
use std::rc::Rc;

/// One episode in so many is held out.
const EPISODES_PER_HELD_OUT: u64 = 5;

/// A *cell* is a distinct pair of state and action.
pub struct Sample {
    pub(super) vocabulary: Vocabulary,
    /// The action is the last variable.
    pub(super) cells: StateTable,
    /// By cell.
    pub(super) training: Vec<f64>,
    pub(super) held_out: Vec<f64>,
    scratch: Vec<ValueId>,
}

impl Sample {
    pub fn new(vocabulary: Vocabulary) -> Self {
        let mut variables = vocabulary.variables.clone();
        variables.push(Variable::plain("action", 0..vocabulary.actions.len()));
        let (training, held_out, scratch) = Default::default();
        Self { cells: StateTable::new(&variables), vocabulary, training, held_out, scratch }
    }

    pub fn add(&mut self, values: &[ValueId], action: usize, is_held_out: bool, count: u64) {
        self.scratch.clear();
        self.scratch.extend(values.iter().copied().chain([action as ValueId]));
        let cell = self.cells.add(&self.scratch);
        if cell == self.training.len() {
            self.training.push(0.0);
            self.held_out.push(0.0);
        }
        let counts = if is_held_out { &mut self.held_out } else { &mut self.training };
        counts[cell] += count as f64;
    }

    pub fn cell_count(&self) -> usize {
        self.training.len()
    }

    pub(super) fn action(&self, cell: usize) -> usize {
        self.cells.value(cell, self.vocabulary.variables.len()) as usize
    }
}

/// Watches one player through a discretizer, and fills a sample.
pub struct Sampler<S> {
    discretizer: Rc<dyn Discretizer<S>>,
    pub player: usize,
    pub sample: Sample,
}

impl<S> Sampler<S> {
    pub fn new(discretizer: Rc<dyn Discretizer<S>>, player: usize) -> Self {
        Self { sample: Sample::new(discretizer.vocabulary().clone()), discretizer, player }
    }
}

impl<S> Observer<S> for Sampler<S> {
    /// Whether the episode is held out, and the state that it has got to.
    type Cursor = (bool, Vec<ValueId>);

    fn begin(&mut self, episode: u64, state: &S) -> Self::Cursor {
        let mut values = vec![0; self.sample.vocabulary.variables.len()];
        self.discretizer.describe(state, self.player, &mut values);
        (episode % EPISODES_PER_HELD_OUT == EPISODES_PER_HELD_OUT - 1, values)
    }

    fn step(
        &mut self,
        (is_held_out, values): &mut Self::Cursor,
        step: &Step<S>,
        _: &mut CachedNode,
    ) {
        self.sample.add(values, step.actions[self.player], *is_held_out, 1);
        self.discretizer.describe(step.next, self.player, values);
    }
}
