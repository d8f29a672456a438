//! "What do you react to?": over many real states, one factor at a time takes its value from another
//! real state, and the agent is asked again.

mod answer;
pub mod table;

pub use answer::{Answer, Estimate, Example, Reaction};

use super::tested::NamedEdit;
use crate::ranking::index_of_most;
use crate::rollout::{Agent, Rng, Status, episode_rng};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Serialize;
use std::rc::Rc;

const STATES_PER_EPISODE: usize = 40;
/// How many real states are searched for another value of a factor.
const MOST_DONORS: usize = 2000;
/// The most states that the agent is asked about at once.
const BATCH: usize = 128;
/// A smaller shift of probabilities is a network's rounding.
const LEAST_SHIFT: f32 = 1e-5;

/// The parts of a state that can be changed one at a time.
pub trait Factors {
    type State: Clone;
    type Factor: Copy;

    fn factors(&self, asked: usize) -> Vec<(Self::Factor, FactorName)>;
    /// The state with the donor's value of the factor. None if that is its own, or is illegal there.
    fn transplant(
        &self,
        factor: Self::Factor,
        state: &Self::State,
        donor: &Self::State,
    ) -> Option<Self::State>;
    fn name_change(
        &self,
        factor: Self::Factor,
        actual: &Self::State,
        edited: &Self::State,
        asked: usize,
    ) -> NamedEdit;
    fn json(&self, state: &Self::State) -> String;
    /// Thousands are kept and edited, and none is stepped.
    fn light_copy(state: &Self::State) -> Self::State {
        state.clone()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct FactorName {
    pub name: String,
    /// For a sentence: "what I hold".
    pub subject: String,
    /// Whether it belongs to another player.
    pub partner: bool,
}

impl FactorName {
    pub fn new(name: &str, subject: &str) -> Self {
        Self { name: name.into(), subject: subject.into(), partner: false }
    }
}

/// A real state, and where it was met.
pub struct Visit<S> {
    pub episode: u64,
    pub step: usize,
    pub state: S,
}

/// Which of an episode's steps to test: one from each of a number of equal stretches.
pub fn sampled_steps(steps: usize, seed: u64, episode: u64) -> Vec<usize> {
    // The seed's own stream chose the actions.
    let mut rng = episode_rng(!seed, episode);
    let count = steps.min(STATES_PER_EPISODE);
    let start = |stretch: usize| stretch * steps / count;
    (0..count).map(|stretch| rng.random_range(start(stretch)..start(stretch + 1))).collect()
}

/// Each episode's sampled states, which may take a while to replay.
pub type Visits<S> = Box<dyn ExactSizeIterator<Item = Vec<Visit<S>>>>;

#[derive(Clone, Copy)]
pub struct Settings {
    pub player: usize,
    pub action_count: usize,
    pub seed: u64,
    /// Whether the agent gives one action at a time, and no probabilities. It may be drawing at
    /// random, so it is asked twice about each state.
    pub only_acts: bool,
}

/// A state, and the agent's answers there.
struct Trial<S> {
    /// A position among the visits of the episode.
    visit: usize,
    /// A position among the factors. None for the real state, which comes before its edited ones.
    factor: Option<usize>,
    state: S,
    policies: Vec<Vec<f32>>,
}

/// What came of changing one factor.
#[derive(Default)]
struct Tally {
    trials: usize,
    /// For each episode with a trial, the share that changed the likeliest choice.
    changes: Vec<f64>,
    /// Likewise, the mean total variation distance.
    shifts: Vec<f64>,
    example: Option<Found>,
}

/// An example, before it is put in words.
struct Found {
    /// Whether the likeliest choice changed, and the shift.
    strength: (f64, f64),
    episode: u64,
    step: usize,
    edit: NamedEdit,
    states: [String; 2],
    policies: [Vec<f32>; 2],
}

pub struct Sensitivity<E: Factors> {
    env: Rc<E>,
    settings: Settings,
    factors: Vec<(E::Factor, FactorName)>,
    unread: Visits<E::State>,
    episodes: Vec<Vec<Visit<E::State>>>,
    /// Each visit's episode and position there, shuffled.
    donors: Vec<(usize, usize)>,
    episodes_tested: usize,
    /// Of the episode under way.
    trials: Vec<Trial<E::State>>,
    tallies: Vec<Tally>,
    /// Whether the agent ever gave two answers for one state.
    is_noisy: bool,
    rng: Rng,
}

impl<E: Factors> Sensitivity<E> {
    pub fn new(env: Rc<E>, unread: Visits<E::State>, settings: Settings) -> Self {
        let factors = env.factors(settings.player);
        Self {
            tallies: factors.iter().map(|_| Tally::default()).collect(),
            env,
            settings,
            factors,
            unread,
            episodes: Vec::new(),
            donors: Vec::new(),
            episodes_tested: 0,
            trials: Vec::new(),
            is_noisy: false,
            rng: episode_rng(settings.seed, u64::MAX),
        }
    }

    /// Replays one episode, or asks the agent about one batch of states.
    pub fn advance(&mut self, agent: &mut dyn Agent<E::State>) -> Status {
        if let Some(visits) = self.unread.next() {
            self.donors.extend((0..visits.len()).map(|visit| (self.episodes.len(), visit)));
            self.episodes.push(visits);
            if self.unread.len() == 0 {
                self.donors.shuffle(&mut self.rng);
            }
            return Status::Running;
        }
        if self.episodes_tested == self.episodes.len() {
            return Status::Done;
        }
        if self.trials.is_empty() {
            self.plan_trials();
        }
        self.ask(agent).unwrap_or_else(|| {
            self.count_trials();
            self.episodes_tested += 1;
            Status::Running
        })
    }

    /// The episodes tested, and all.
    pub fn progress(&self) -> (usize, usize) {
        (self.episodes_tested, self.episodes.len() + self.unread.len())
    }

    fn plan_trials(&mut self) {
        for (visit, Visit { state, .. }) in self.episodes[self.episodes_tested].iter().enumerate() {
            let trial = |factor, state| Trial { visit, factor, state, policies: Vec::new() };
            self.trials.push(trial(None, state.clone()));
            for (position, &(factor, _)) in self.factors.iter().enumerate() {
                let (before, after) =
                    self.donors.split_at(self.rng.random_range(0..self.donors.len()));
                let edited = after.iter().chain(before).take(MOST_DONORS).find_map(|&(at, it)| {
                    self.env.transplant(factor, state, &self.episodes[at][it].state)
                });
                self.trials.extend(edited.map(|state| trial(Some(position), state)));
            }
        }
    }

    /// None once every trial has its answers.
    fn ask(&mut self, agent: &mut dyn Agent<E::State>) -> Option<Status> {
        let Settings { player, action_count, only_acts, .. } = self.settings;
        let (answers, batch) = if only_acts { (2, 1) } else { (1, BATCH) };
        let mut status = None;
        for trial in self.trials.iter_mut().filter(|it| it.policies.len() < answers).take(batch) {
            let mut policy = vec![0.0; action_count];
            if agent.policy(&trial.state, player, &mut policy).is_ready() {
                trial.policies.push(policy);
                status.get_or_insert(Status::Running);
            } else {
                status = Some(Status::Waiting);
            }
        }
        status
    }

    fn count_trials(&mut self) {
        let trials = std::mem::take(&mut self.trials);
        self.is_noisy |= trials.iter().any(|it| it.policies.first() != it.policies.last());
        let mut sums = vec![(0, 0.0, 0.0); self.factors.len()];
        for group in trials.chunk_by(|a, b| a.visit == b.visit) {
            let (real, visit) = (&group[0], &self.episodes[self.episodes_tested][group[0].visit]);
            for (position, edited) in group.iter().filter_map(|it| Some((it.factor?, it))) {
                let measure = |distance| beyond_noise(distance, &real.policies, &edited.policies);
                let strength = (measure(choice_changes), measure(shift));
                let (sum, best) = (&mut sums[position], &mut self.tallies[position].example);
                *sum = (sum.0 + 1, sum.1 + strength.0, sum.2 + strength.1);
                if strength > best.as_ref().map_or((0.0, 0.0), |it| it.strength) {
                    let (factor, player) = (self.factors[position].0, self.settings.player);
                    *best = Some(Found {
                        strength,
                        episode: visit.episode,
                        step: visit.step,
                        edit: self.env.name_change(factor, &real.state, &edited.state, player),
                        states: [real, edited].map(|it| self.env.json(&it.state)),
                        policies: [real, edited].map(|it| it.policies[0].clone()),
                    });
                }
            }
        }
        for (tally, (count, changes, shifts)) in self.tallies.iter_mut().zip(sums) {
            if count > 0 {
                tally.trials += count;
                tally.changes.push(changes / count as f64);
                tally.shifts.push(shifts / count as f64);
            }
        }
    }
}

/// The distance between the answers for two states, less that between two answers for the same.
/// This is their energy distance, whose mean is 0 for an agent that treats the states alike.
fn beyond_noise(distance: fn(&[f32], &[f32]) -> f64, a: &[Vec<f32>], b: &[Vec<f32>]) -> f64 {
    let last = a.len() - 1;
    let between = distance(&a[0], &b[0]) + distance(&a[last], &b[last]);
    (between - distance(&a[0], &a[last]) - distance(&b[0], &b[last])) / 2.0
}

fn likeliest(policy: &[f32]) -> usize {
    index_of_most(policy.iter().map(|&it| it.into()))
}

/// 1 if the likeliest action is no longer among the likeliest.
fn choice_changes(before: &[f32], after: &[f32]) -> f64 {
    (after[likeliest(after)] - after[likeliest(before)] > LEAST_SHIFT).into()
}

/// The probability that moves to other actions.
fn shift(before: &[f32], after: &[f32]) -> f64 {
    let shift = before.iter().zip(after).map(|(a, b)| (a - b).abs()).sum::<f32>() / 2.0;
    if shift > LEAST_SHIFT / 2.0 { shift.into() } else { 0.0 }
}
