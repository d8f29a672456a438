use super::{Example, Tally};
use crate::rollout::{Discretizer, Observer};
use crate::state::ValueId;
use std::rc::Rc;

/// Watches one player through a discretizer, and counts what it does.
pub struct Counter<S> {
    discretizer: Rc<dyn Discretizer<S>>,
    pub player: usize,
    pub tally: Tally,
    values: Vec<ValueId>,
}

/// Where an episode has got to.
pub struct Place {
    episode: u64,
    step: u64,
    node: usize,
}

impl<S> Counter<S> {
    pub fn new(discretizer: Rc<dyn Discretizer<S>>, player: usize) -> Self {
        let vocabulary = discretizer.vocabulary().clone();
        let values = vec![0; vocabulary.variables.len()];
        Self { discretizer, player, tally: Tally::new(vocabulary), values }
    }

    fn visit(&mut self, state: &S, episode: u64, step: u64) -> Place {
        let player = self.player;
        self.discretizer.describe(state, player, &mut self.values);
        let node = self.tally.visit(&self.values, 1);
        let example = self.tally.example_mut(node);
        let is_later =
            |kept: &Example| (kept.episode, kept.step, kept.player) > (episode, step, player);
        if example.as_ref().is_none_or(is_later) {
            let observation = self.discretizer.example(state);
            *example = Some(Example { episode, step, player, observation });
        }
        Place { episode, step, node }
    }
}

impl<S> Observer<S> for Counter<S> {
    type Track = Place;

    fn begin(&mut self, episode: u64, state: &S) -> Place {
        self.visit(state, episode, 0)
    }

    fn step(&mut self, place: &mut Place, actions: &[usize], next: &S) {
        let (from, action) = (place.node, actions[self.player]);
        *place = self.visit(next, place.episode, place.step + 1);
        self.tally.decide(from, action, 1);
        self.tally.link(from, action, place.node, 1);
    }
}
