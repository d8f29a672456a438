//! Episodes kept as their actions alone. The rules and the seed give back the rest.

use super::{CachedNode, Environment, Observer, Outcome, Rng, Step, environment_rng};

/// Keeps each episode's actions: step by step, one for each player.
#[derive(Default)]
pub struct Recorder {
    /// In the order begun.
    pub episodes: Vec<Vec<u8>>,
}

impl<S> Observer<S> for Recorder {
    type Cursor = usize;

    fn begin(&mut self, _: u64, _: &S) -> usize {
        self.episodes.push(Vec::new());
        self.episodes.len() - 1
    }

    fn step(&mut self, episode: &mut usize, step: &Step<S>, _: &mut CachedNode) {
        self.episodes[*episode].extend(step.actions.iter().map(|&action| action as u8));
    }
}

/// A recorded episode, played again one step at a time.
#[derive(Clone)]
pub struct Replay<S> {
    pub state: S,
    /// The actions of the latest step.
    pub actions: Vec<usize>,
    rng: Rng,
    remaining: std::vec::IntoIter<u8>,
}

impl<S> Replay<S> {
    /// Of one of a seed's episodes.
    pub fn new(
        env: &impl Environment<State = S>,
        seed: u64,
        episode: u64,
        actions: Vec<u8>,
    ) -> Self {
        let mut rng = environment_rng(seed, episode);
        let state = env.reset(&mut rng);
        Self { rng, ..Self::from_state(state, actions) }
    }

    /// Of an episode that was played elsewhere, in an environment that draws no random numbers.
    pub fn from_state(state: S, actions: Vec<u8>) -> Self {
        Self {
            state,
            actions: Vec::new(),
            rng: environment_rng(0, 0),
            remaining: actions.into_iter(),
        }
    }

    pub fn steps_left(&self, env: &impl Environment) -> usize {
        self.remaining.len() / env.players()
    }

    /// None once the recording is over.
    pub fn step(&mut self, env: &impl Environment<State = S>) -> Option<Outcome> {
        self.actions.clear();
        self.actions.extend(self.remaining.by_ref().take(env.players()).map(usize::from));
        (!self.actions.is_empty()).then(|| env.step(&mut self.state, &self.actions, &mut self.rng))
    }

    /// Gives an observer the whole episode, as if it were being played.
    pub fn show(
        mut self,
        env: &impl Environment<State = S>,
        episode: u64,
        observer: &mut impl Observer<S>,
    ) {
        let mut cursor = observer.begin(episode, &self.state);
        while let Some(outcome) = self.step(env) {
            let step = Step { actions: &self.actions, outcome, next: &self.state };
            observer.step(&mut cursor, &step, &mut None);
        }
    }
}
