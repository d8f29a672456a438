//! All that may watch a job's episodes, as one observer.

use super::Adviser;
use crate::envs::overcooked::{GameRecorder, State};
use crate::explain::advice::Sampler;
use crate::graph::{Counter, Place};
use crate::rollout::{Note, Observer};

pub struct Observers {
    pub counter: Option<Counter<State>>,
    pub adviser: Option<Adviser>,
    pub recorder: Option<GameRecorder>,
}

pub struct Tracks {
    place: Option<Place>,
    sampled: Option<<Sampler<State> as Observer<State>>::Track>,
    game: Option<usize>,
}

impl Observer<State> for Observers {
    type Track = Tracks;

    fn begin(&mut self, episode: u64, state: &State) -> Tracks {
        Tracks {
            place: self.counter.as_mut().map(|counter| counter.begin(episode, state)),
            sampled: self.adviser.as_mut().map(|adviser| adviser.sampler.begin(episode, state)),
            game: self.recorder.as_mut().map(|recorder| recorder.begin(episode, state)),
        }
    }

    fn step(&mut self, tracks: &mut Tracks, actions: &[usize], next: &State) {
        self.step_with_note(tracks, actions, next, &mut None);
    }

    #[inline]
    fn step_with_note(
        &mut self,
        tracks: &mut Tracks,
        actions: &[usize],
        next: &State,
        note: &mut Note,
    ) {
        if let (Some(counter), Some(place)) = (&mut self.counter, &mut tracks.place) {
            counter.step_with_note(place, actions, next, note);
        }
        if let (Some(adviser), Some(sampled)) = (&mut self.adviser, &mut tracks.sampled) {
            adviser.sampler.step(sampled, actions, next);
        }
        if let (Some(recorder), Some(game)) = (&mut self.recorder, &mut tracks.game) {
            recorder.step(game, actions, next);
        }
    }
}
