//! Tries one edit, then two, and so on. Each round adds an edit to the sets of the round before,
//! the most promising first, so a round that must stop early has tried the likeliest.

use super::edit::{Edit, is_legal};
use super::{Policy, lead};
use crate::envs::overcooked::{Kitchen, State};
use crate::rollout::{Agent, Status};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The kitchens that an outside agent is asked about at once.
const BATCH: usize = 128;
/// How long a round goes on after its first answer, in search of better ones.
const TRIALS_AFTER_AN_ANSWER: usize = 4000;

#[derive(Clone, Debug)]
pub struct Question {
    pub state: State,
    pub player: usize,
    pub action: usize,
    pub max_edits: usize,
    /// In each round.
    pub max_trials: usize,
    /// Whether to move or turn the cook itself, if nothing else is enough.
    pub move_cook: bool,
    /// The most alternatives to give.
    pub limit: usize,
}

/// A set of edits: an earlier set and one more. The first set is the empty one.
#[derive(Clone, Copy)]
struct Set {
    earlier: usize,
    edit: usize,
    lead: f32,
}

pub(super) struct Found {
    pub edits: Vec<Edit>,
    pub state: State,
    pub policy: Policy,
}

/// The sets of one size.
#[derive(Default)]
struct Round {
    size: usize,
    /// The sets still to extend, the most promising last.
    bases: Vec<usize>,
    next_edit: usize,
    first_set: usize,
    /// It ends when there are this many sets.
    last_set: usize,
}

pub struct Search {
    pub(super) kitchen: Rc<Kitchen>,
    pub(super) question: Question,
    /// What the agent does in the actual kitchen.
    pub(super) actual: Policy,
    /// The most convincing first, and no two that change the same things.
    pub(super) found: Vec<Found>,
    pub(super) trials: usize,
    /// Whether every round that found nothing tried all its sets.
    pub(super) is_exhaustive: bool,
    edits: Vec<Edit>,
    sets: Vec<Set>,
    /// The number of the set that gave each kitchen, by fingerprint.
    met: FxHashMap<u64, u32>,
    waiting: Vec<(usize, State)>,
    round: Round,
    is_moving_cook: bool,
}

impl Search {
    pub fn new(kitchen: Rc<Kitchen>, question: Question) -> Self {
        Self {
            edits: Edit::all(&kitchen, &question.state),
            sets: vec![Set { earlier: 0, edit: 0, lead: 0.0 }],
            waiting: vec![(0, question.state.clone())],
            kitchen,
            question,
            actual: Policy::default(),
            found: Vec::new(),
            trials: 0,
            is_exhaustive: true,
            met: FxHashMap::default(),
            round: Round::default(),
            is_moving_cook: false,
        }
    }

    /// Asks the agent about one batch of kitchens.
    pub fn advance(&mut self, agent: &mut dyn Agent<State>) -> Status {
        for (set, state) in std::mem::take(&mut self.waiting) {
            let mut policy = Policy::default();
            if agent.policy(&state, self.question.player, &mut policy).is_ready() {
                self.note(set, state, policy);
            } else {
                self.waiting.push((set, state));
            }
        }
        if !self.waiting.is_empty() {
            return Status::Waiting;
        }
        let is_round_over = self.round.bases.is_empty() || self.sets.len() >= self.round.last_set;
        if is_round_over && !self.begin_round() {
            return Status::Done;
        }
        self.propose();
        Status::Running
    }

    /// Of at most `max_edits`, or twice as many with `move_cook`.
    pub fn rounds_done(&self) -> usize {
        usize::from(self.is_moving_cook) * self.question.max_edits
            + self.round.size.saturating_sub(1)
    }

    fn note(&mut self, set: usize, state: State, policy: Policy) {
        let action = self.question.action;
        self.sets[set].lead = lead(&policy, action);
        if set == 0 {
            self.actual = policy;
            return;
        }
        self.trials += 1;
        if self.sets[set].lead <= 1.0 {
            return;
        }
        self.round.last_set = self.round.last_set.min(set + TRIALS_AFTER_AN_ANSWER);
        let mut edits: Vec<Edit> = self.edits_of(set).collect();
        edits.reverse();
        let is_alike = |other: &Found| {
            other.edits.iter().all(|&theirs| edits.iter().any(|ours| ours.rivals(theirs)))
        };
        let rank = self.found.partition_point(|other| other.policy[action] >= policy[action]);
        if !self.found[..rank].iter().any(is_alike) {
            self.found.retain(|other| !is_alike(other));
            self.found.insert(rank, Found { edits, state, policy });
            self.found.truncate(self.question.limit);
        }
    }

    /// Returns false if the search is over.
    fn begin_round(&mut self) -> bool {
        if !self.found.is_empty() || self.sets[0].lead > 1.0 {
            return false;
        }
        self.is_exhaustive &= self.round.bases.is_empty();
        let (mut size, mut bases) = (self.round.size + 1, self.round.first_set..self.sets.len());
        if size > self.question.max_edits {
            if self.is_moving_cook || !self.question.move_cook {
                return false;
            }
            self.is_moving_cook = true;
            self.sets.truncate(1);
            (size, bases) = (1, 0..1);
        }
        // The bits of floats that are not negative are in the floats' order.
        let key =
            |set: usize| u64::from(self.sets[set].lead.to_bits()) << 32 | !(set as u32) as u64;
        let mut keys: Vec<u64> = bases.map(key).collect();
        keys.sort_unstable();
        let bases = keys.into_iter().map(|key| !(key as u32) as usize).collect();
        let first_set = self.sets.len();
        let last_set = first_set + self.question.max_trials;
        self.round = Round { size, bases, next_edit: 0, first_set, last_set };
        self.met.clear();
        true
    }

    /// Extends one set, as far as a batch goes.
    fn propose(&mut self) {
        let Some(&earlier) = self.round.bases.last() else { return };
        let (player, chosen) = (self.question.player, self.edits_of(earlier).collect::<Vec<_>>());
        let mut base = self.question.state.clone();
        chosen.iter().for_each(|edit| edit.apply(&mut base));
        // The last resort begins every set by moving the cook, and nothing else moves it.
        let must_move = self.is_moving_cook && chosen.is_empty();
        while let Some(&edit) = self.edits.get(self.round.next_edit) {
            if self.waiting.len() == BATCH || self.sets.len() >= self.round.last_set {
                return;
            }
            let (index, set) = (self.round.next_edit, self.sets.len());
            self.round.next_edit += 1;
            if edit.moves(player) != must_move || chosen.iter().any(|other| other.rivals(edit)) {
                continue;
            }
            let mut state = base.clone();
            edit.apply(&mut state);
            if *self.met.entry(state.fingerprint()).or_insert(set as u32) == set as u32 {
                // An illegal set is kept untried, since one more edit may clear the cell.
                self.sets.push(Set { earlier, edit: index, lead: 0.0 });
                self.waiting.extend(is_legal(&state).then_some((set, state)));
            }
        }
        self.round.bases.pop();
        self.round.next_edit = 0;
    }

    /// The latest first.
    fn edits_of(&self, set: usize) -> impl Iterator<Item = Edit> {
        let chain = std::iter::successors(Some(set), |&set| Some(self.sets[set].earlier));
        chain.take_while(|&set| set != 0).map(|set| self.edits[self.sets[set].edit])
    }
}
