use super::{Example, Tally};
use crate::rollout::{Discretizer, MEMO_CAPACITY, Observer};
use crate::state::ValueId;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Watches one player through a discretizer, and counts what it does.
pub struct Counter<S> {
    discretizer: Rc<dyn Discretizer<S>>,
    pub player: usize,
    pub tally: Tally,
    values: Vec<ValueId>,
    /// Nodes by fingerprint, since most steps revisit a state.
    known: FxHashMap<u64, u32>,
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
        Self {
            discretizer,
            player,
            tally: Tally::new(vocabulary),
            values,
            known: FxHashMap::default(),
        }
    }

    /// Counts a visit to the state's node.
    #[inline]
    fn node_of(&mut self, state: &S) -> usize {
        let fingerprint = self.discretizer.fingerprint(state, self.player);
        if let Some(&node) = fingerprint.and_then(|fingerprint| self.known.get(&fingerprint)) {
            self.tally.revisit(node as usize, 1);
            return node as usize;
        }
        self.discretizer.describe(state, self.player, &mut self.values);
        let node = self.tally.visit(&self.values, 1);
        if self.known.len() == MEMO_CAPACITY {
            self.known.clear();
        }
        self.known.extend(fingerprint.map(|fingerprint| (fingerprint, node as u32)));
        node
    }

    fn visit(&mut self, state: &S, episode: u64, step: u64) -> Place {
        let (player, node) = (self.player, self.node_of(state));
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
