use super::{Example, Tally};
use crate::rollout::{Discretizer, Note, Observer};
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
        let variables = &discretizer.vocabulary().variables;
        let (tally, values) = (Tally::new(variables), vec![0; variables.len()]);
        Self { discretizer, player, tally, values }
    }

    pub fn check_size(&self) -> crate::Result<()> {
        self.tally.check_size(self.discretizer.vocabulary())
    }

    pub fn finish(self, provenance: super::Provenance) -> crate::Result<super::PolicyGraph> {
        self.tally.finish(self.discretizer.vocabulary().clone(), provenance)
    }

    /// Returns the state's node, which it notes if the fingerprint decides it.
    #[inline(never)]
    fn find_node(&mut self, state: &S, note: &mut Note) -> usize {
        self.discretizer.describe(state, self.player, &mut self.values);
        let node = self.tally.visit(&self.values, 0);
        *note = self.discretizer.is_timeless().then_some(node as u32);
        node
    }

    #[inline(always)]
    fn visit(&mut self, state: &S, episode: u64, step: u64, note: &mut Note) -> Place {
        let node = match *note {
            Some(node) => node as usize,
            None => self.find_node(state, note),
        };
        let player = self.player;
        self.tally.revisit(node, 1);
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
        self.visit(state, episode, 0, &mut None)
    }

    fn step(&mut self, place: &mut Place, actions: &[usize], next: &S) {
        self.step_with_note(place, actions, next, &mut None);
    }

    #[inline]
    fn step_with_note(&mut self, place: &mut Place, actions: &[usize], next: &S, note: &mut Note) {
        let (from, action) = (place.node, actions[self.player]);
        *place = self.visit(next, place.episode, place.step + 1, note);
        self.tally.decide(from, action, Some(place.node), 1);
    }
}
