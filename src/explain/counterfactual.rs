//! "Why didn't you do this?", tested on the agent: a few edits of a state that make the action its
//! most probable one.
//!
//! The search tries one edit, then two, and so on. Each round adds an edit to the sets of the round
//! before, the most promising first, so a round that must stop early has tried the likeliest.
//!
//! The smallest edit is often a trick on a network. So an answer with [`Flaws`] gives way to a
//! better one that takes one more edit, or the last resort.

use crate::rollout::{Agent, Status, episode_rng};
use rand::RngExt;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The states that an external agent is asked about at once.
const BATCH: usize = 128;
/// The least probability of a convincing first choice.
const CLEAR_MAJORITY: f32 = 0.6;

/// What could have been otherwise in a state. An edit gives one part of a state another value.
pub trait Editable {
    type State: Clone;
    type Edit: Copy;
    /// How long a round goes on after its first counterfactual, in search of better ones.
    const TRIALS_AFTER_AN_ANSWER: usize = 4000;
    /// Whether the edits are a sample of many more, so that trying them all proves nothing.
    const ARE_A_SAMPLE: bool = false;

    /// Every edit of the state, each once. Of equally good ones, the earlier is preferred.
    fn edits(&self, state: &Self::State) -> Vec<Self::Edit>;
    fn apply_edit(&self, state: &mut Self::State, edit: Self::Edit);
    /// Whether the two change the same part.
    fn conflict(&self, a: Self::Edit, b: Self::Edit) -> bool;
    /// Whether the edit would explain little of the choice. A set has at most one such.
    fn is_last_resort(&self, _edit: Self::Edit) -> bool {
        false
    }
    /// The agent is never asked about an illegal state.
    fn is_legal(&self, state: &Self::State) -> bool;
    /// Whether the agent really meets states like this one, which the edits made.
    fn is_familiar(&self, state: &Self::State, edits: &[Self::Edit]) -> bool;
    /// Whether the action asked about would do anything.
    fn has_effect(&self, _state: &Self::State) -> bool {
        true
    }
    /// False if the edit cannot help to give the action an effect, which spares trying it.
    fn bears_on_effect(&self, _state: &Self::State, _edit: Self::Edit) -> bool {
        true
    }
    /// Among sets of as many edits, the one whose sizes add up to the least comes first.
    fn size(&self, _edit: Self::Edit) -> f32 {
        0.0
    }
}

#[derive(Clone, Debug)]
pub struct Question<S> {
    pub state: S,
    pub player: usize,
    pub action: usize,
    pub action_count: usize,
    pub max_edits: usize,
    /// The most sets of edits in each round.
    pub max_trials: usize,
    /// Whether to search again with the edits of last resort, if the others are not enough.
    pub last_resort: bool,
    /// The most counterfactuals to keep.
    pub limit: usize,
}

/// What makes an answer less convincing. The order is from the best answer to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flaws {
    pub lacks_effect: bool,
    pub is_unfamiliar: bool,
    pub lacks_majority: bool,
}

pub struct Counterfactual<E: Editable> {
    pub edits: Vec<E::Edit>,
    pub state: E::State,
    pub policy: Vec<f32>,
    pub flaws: Flaws,
    size: f32,
}

/// A set of edits: its parent's and one more. Set 0 is the empty one.
#[derive(Clone, Copy, Default)]
struct EditSet {
    parent: usize,
    edit: usize,
    /// The action's probability over that of the likeliest other. Above 1 it is the first choice.
    odds: f32,
}

/// The sets of one size.
#[derive(Default)]
struct Round {
    size: usize,
    /// The sets still to extend, the most promising last.
    parents: Vec<usize>,
    next_edit: usize,
    first_set: usize,
    /// The round ends when there are this many sets.
    max_sets: usize,
    /// Those of the best answer of earlier rounds.
    flaws_to_beat: Option<Flaws>,
}

/// The rounds from one edit up to the most.
struct Pass {
    needs_effect: bool,
    is_last_resort: bool,
}

const PASSES: [Pass; 4] = [
    Pass { needs_effect: true, is_last_resort: false },
    Pass { needs_effect: true, is_last_resort: true },
    Pass { needs_effect: false, is_last_resort: false },
    Pass { needs_effect: false, is_last_resort: true },
];

pub struct Search<E: Editable> {
    pub env: Rc<E>,
    pub question: Question<E::State>,
    /// The agent's policy in the unedited state.
    pub actual: Vec<f32>,
    /// By their flaws, size and probability. None changes all the parts that a better one does.
    pub found: Vec<Counterfactual<E>>,
    /// The edited states that the agent was asked about.
    pub trials: usize,
    /// Whether every round that left room for a better answer tried all its sets.
    pub is_exhaustive: bool,
    /// Each with a random key. A set's Zobrist hash, the XOR of its keys, ignores their order.
    edits: Vec<(E::Edit, u64)>,
    sets: Vec<EditSet>,
    /// The index of each set of this round, by its hash.
    seen: FxHashMap<u64, u32>,
    pending: Vec<(usize, E::State)>,
    round: Round,
    /// A position in `PASSES`.
    pass: usize,
    /// The question's, or one more than an answer has.
    max_edits: usize,
    /// Whether a state was passed over because the action has no effect there.
    has_passed_over: bool,
}

impl<E: Editable> Search<E> {
    pub fn new(env: Rc<E>, question: Question<E::State>) -> Self {
        let (edits, mut rng) = (env.edits(&question.state), episode_rng(0, 0));
        Self {
            edits: edits.into_iter().map(|edit| (edit, rng.random())).collect(),
            sets: vec![EditSet::default()],
            pending: vec![(0, question.state.clone())],
            actual: vec![0.0; question.action_count],
            max_edits: question.max_edits,
            env,
            question,
            found: Vec::new(),
            trials: 0,
            is_exhaustive: true,
            seen: FxHashMap::default(),
            round: Round::default(),
            pass: 0,
            has_passed_over: false,
        }
    }

    /// Asks the agent about one batch of states.
    pub fn advance(&mut self, agent: &mut dyn Agent<E::State>) -> Status {
        let mut policy = vec![0.0; self.actual.len()];
        for (set, state) in std::mem::take(&mut self.pending) {
            policy.fill(0.0);
            match agent.policy(&state, self.question.player, &mut policy).is_ready() {
                true => self.record(set, state, &policy),
                false => self.pending.push((set, state)),
            }
        }
        if !self.pending.is_empty() {
            return Status::Waiting;
        }
        let is_round_over = self.round.parents.is_empty() || self.sets.len() >= self.round.max_sets;
        if is_round_over && !self.begin_round() {
            return Status::Done;
        }
        self.extend_best_set();
        Status::Running
    }

    /// Done, and at most: `max_edits`, or twice as many with the last resort.
    pub fn rounds(&self) -> (usize, usize) {
        let Question { max_edits, last_resort, .. } = self.question;
        let passes = 1 + usize::from(last_resort);
        let done = self.pass * passes / 2 * max_edits + self.round.size.saturating_sub(1);
        // Each round may come twice, the second time without the need for an effect.
        (done / 2, passes * max_edits)
    }

    /// Whether the action is the agent's first choice in the unedited state.
    pub fn needs_no_edit(&self) -> bool {
        self.sets[0].odds > 1.0
    }

    fn record(&mut self, set: usize, state: E::State, policy: &[f32]) {
        let action = self.question.action;
        let others = policy.iter().enumerate().filter(|&(other, _)| other != action);
        let odds = policy[action] / others.map(|(_, &it)| it).fold(f32::MIN_POSITIVE, f32::max);
        self.sets[set].odds = odds;
        if set == 0 {
            return self.actual.copy_from_slice(policy);
        }
        let lacks_effect = !PASSES[self.pass].needs_effect && !self.env.has_effect(&state);
        // The later passes ask again about the states of the earlier.
        self.trials += usize::from(PASSES[self.pass].needs_effect || lacks_effect);
        if odds <= 1.0 {
            return;
        }
        let (edits, _) = self.edits_of(set);
        let flaws = Flaws {
            lacks_effect,
            is_unfamiliar: !self.env.is_familiar(&state, &edits),
            lacks_majority: policy[action] < CLEAR_MAJORITY,
        };
        if self.round.flaws_to_beat.is_none_or(|best| flaws < best) {
            self.round.max_sets = self.round.max_sets.min(set + E::TRIALS_AFTER_AN_ANSWER);
            self.max_edits = self.max_edits.min(edits.len() + 1);
            let size = edits.iter().map(|&edit| self.env.size(edit)).sum();
            self.keep(Counterfactual { edits, state, policy: policy.into(), flaws, size });
        }
    }

    fn keep(&mut self, new: Counterfactual<E>) {
        let key = |it: &Counterfactual<E>| (it.flaws, it.size, -it.policy[self.question.action]);
        let covers = |all: &Counterfactual<E>, some: &Counterfactual<E>| {
            some.edits.iter().all(|&a| all.edits.iter().any(|&b| self.env.conflict(a, b)))
        };
        let rank = self.found.partition_point(|other| key(other) <= key(&new));
        if !self.found[..rank].iter().any(|better| covers(&new, better)) {
            let mut worse = self.found.split_off(rank);
            worse.retain(|other| !covers(other, &new));
            self.found.push(new);
            self.found.append(&mut worse);
            self.found.truncate(self.question.limit);
        }
    }

    /// Returns false if the search is over.
    fn begin_round(&mut self) -> bool {
        let flaws_to_beat = self.found.first().map(|best| best.flaws);
        let is_settled = |best: Flaws| best == Flaws::default() || best.lacks_effect;
        if flaws_to_beat.is_some_and(is_settled) || self.needs_no_edit() {
            return false;
        }
        self.is_exhaustive &= self.round.parents.is_empty();
        let (mut size, mut parents) = (self.round.size + 1, self.round.first_set..self.sets.len());
        if size > self.max_edits {
            let is_due = |&next: &usize| {
                (self.question.last_resort || !PASSES[next].is_last_resort)
                    && (PASSES[next].needs_effect || self.has_passed_over && self.found.is_empty())
            };
            let Some(next) = (self.pass + 1..PASSES.len()).find(is_due) else { return false };
            self.pass = next;
            self.sets.truncate(1);
            (size, parents) = (1, 0..1);
        }
        // The bits of floats that are not negative are in the floats' order.
        let key =
            |set: usize| u64::from(self.sets[set].odds.to_bits()) << 32 | !(set as u32) as u64;
        let mut keys: Vec<u64> = parents.map(key).collect();
        keys.sort_unstable();
        let parents = keys.into_iter().map(|key| !(key as u32) as usize).collect();
        let first_set = self.sets.len();
        let max_sets = first_set + self.question.max_trials;
        self.round = Round { size, parents, next_edit: 0, first_set, max_sets, flaws_to_beat };
        self.seen.clear();
        true
    }

    /// Adds each further edit to the most promising set, until a batch is full.
    fn extend_best_set(&mut self) {
        let Some(&parent) = self.round.parents.last() else { return };
        let (env, (chosen, hash)) = (self.env.clone(), self.edits_of(parent));
        let mut base = self.question.state.clone();
        chosen.iter().for_each(|&edit| env.apply_edit(&mut base, edit));
        let needs_last_resort = PASSES[self.pass].is_last_resort && chosen.is_empty();
        let seeks_effect = !needs_last_resort && self.is_passed_over(&base);
        while let Some(&(edit, key)) = self.edits.get(self.round.next_edit) {
            if self.pending.len() == BATCH || self.sets.len() >= self.round.max_sets {
                return;
            }
            let (index, set) = (self.round.next_edit, self.sets.len());
            self.round.next_edit += 1;
            if env.is_last_resort(edit) != needs_last_resort
                || seeks_effect && !env.bears_on_effect(&base, edit)
                || chosen.iter().any(|&other| env.conflict(other, edit))
                || *self.seen.entry(hash ^ key).or_insert(set as u32) != set as u32
            {
                continue;
            }
            let mut state = base.clone();
            env.apply_edit(&mut state, edit);
            // A set that is not worth trying is kept, since one more edit may mend it.
            self.sets.push(EditSet { parent, edit: index, odds: 0.0 });
            if env.is_legal(&state) && !self.is_passed_over(&state) && self.may_be_best(set, &state)
            {
                self.pending.push((set, state));
            }
        }
        self.round.parents.pop();
        self.round.next_edit = 0;
    }

    fn is_passed_over(&mut self, state: &E::State) -> bool {
        let is_passed_over = PASSES[self.pass].needs_effect && !self.env.has_effect(state);
        self.has_passed_over |= is_passed_over;
        is_passed_over
    }

    /// By what is known before the agent is asked.
    fn may_be_best(&self, set: usize, state: &E::State) -> bool {
        self.round.flaws_to_beat.is_none_or(|best| {
            let is_unfamiliar = !self.env.is_familiar(state, &self.edits_of(set).0);
            Flaws { is_unfamiliar, ..Flaws::default() } < best
        })
    }

    /// A set's edits in the order added, and its hash.
    fn edits_of(&self, mut set: usize) -> (Vec<E::Edit>, u64) {
        let (mut edits, mut hash) = (Vec::new(), 0);
        while set != 0 {
            let (edit, key) = self.edits[self.sets[set].edit];
            edits.insert(0, edit);
            (set, hash) = (self.sets[set].parent, hash ^ key);
        }
        (edits, hash)
    }
}
