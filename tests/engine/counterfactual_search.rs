//! The general search for edits, against brute force in a toy environment.

use policygraph::explain::counterfactual::{Editable, Flaws, Question, Search};
use policygraph::rollout::{Agent, Status, draw, episode_rng};
use rand::RngExt;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::task::Poll;

/// Four dials of three positions. Turning dial 0 is the last resort, and dials 1 and 2 must differ.
/// Chance decides which positions are familiar, and in which of dials 0 and 1 the action has an effect.
struct Lock {
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Dials([usize; 4]);

const START: Dials = Dials([0, 0, 1, 0]);

impl Dials {
    fn index(&self) -> u64 {
        self.0.iter().fold(0, |index, &dial| index * 3 + dial as u64)
    }
}

impl Editable for Lock {
    type State = Dials;
    /// A dial, and how far to turn it.
    type Edit = (usize, usize);

    fn edits(&self, _: &Dials) -> Vec<Self::Edit> {
        (0..4).flat_map(|dial| [(dial, 1), (dial, 2)]).collect()
    }

    fn apply_edit(&self, state: &mut Dials, (dial, turn): Self::Edit) {
        state.0[dial] = (state.0[dial] + turn) % 3;
    }

    fn conflict(&self, a: Self::Edit, b: Self::Edit) -> bool {
        a.0 == b.0
    }

    fn is_last_resort(&self, edit: Self::Edit) -> bool {
        edit.0 == 0
    }

    fn is_legal(&self, state: &Dials) -> bool {
        state.0[1] != state.0[2]
    }

    fn is_familiar(&self, state: &Dials, _: &[Self::Edit]) -> bool {
        draw(self.seed, 1, 0, state.index()) < 0.4
    }

    fn has_effect(&self, state: &Dials) -> bool {
        draw(self.seed, 2, 0, state.index() / 9) < 0.5
    }

    fn bears_on_effect(&self, _: &Dials, edit: Self::Edit) -> bool {
        edit.0 < 2
    }
}

/// A random policy for each state. Like an external agent, it answers only when asked again.
struct RandomTable {
    seed: u64,
    asked: Vec<Dials>,
}

impl RandomTable {
    fn weights(&self, state: &Dials, actions: usize) -> Vec<f32> {
        episode_rng(self.seed, state.index()).random_iter().take(actions).collect()
    }
}

impl Agent<Dials> for RandomTable {
    fn policy(&mut self, state: &Dials, _: usize, policy: &mut [f32]) -> Poll<()> {
        if !self.asked.contains(state) {
            self.asked.push(*state);
            return Poll::Pending;
        }
        policy.copy_from_slice(&self.weights(state, policy.len()));
        Poll::Ready(())
    }
}

/// Goes through all states that are successes, by the stage of the search that would meet them.
fn brute_force(lock: &Lock, agent: &RandomTable, question: &Question<Dials>) -> Vec<Dials> {
    let weights = |state: &Dials| agent.weights(state, question.action_count);
    let turned = |state: &Dials| Vec::from_iter((0..4).filter(|&it| state.0[it] != START.0[it]));
    let flaws = |state: &Dials| Flaws {
        lacks_effect: !lock.has_effect(state),
        is_unfamiliar: !lock.is_familiar(state, &[]),
        lacks_majority: weights(state)[0] < 0.6,
    };
    let stage = |it: &Dials| (flaws(it).lacks_effect, turned(it).contains(&0), turned(it).len());
    let mut states: Vec<_> =
        (0..81).map(|n| Dials([1, 3, 9, 27].map(|unit| n / unit % 3))).collect();
    states.retain(|it| lock.is_legal(it) && weights(it)[1..].iter().all(|&w| w < weights(it)[0]));
    states.retain(|it| question.last_resort || !stage(it).1);
    if states.contains(&START) {
        return Vec::new();
    }
    states.sort_by_key(stage);
    let (mut kept, mut most_edits) = (Vec::<Dials>::new(), question.max_edits);
    for round in states.chunk_by(|a, b| stage(a) == stage(b)) {
        let (best, edits) = (kept.iter().map(flaws).min(), stage(&round[0]).2);
        let is_better = |it: &&Dials| best.is_none_or(|best| flaws(it) < best);
        if edits <= most_edits && !best.is_some_and(|it| it.lacks_effect) {
            kept.extend(round.iter().filter(is_better));
            if round.iter().any(|it| is_better(&it)) {
                most_edits = most_edits.min(edits + 1);
            }
        }
    }
    kept.sort_by(|a, b| flaws(a).cmp(&flaws(b)).then(weights(b)[0].total_cmp(&weights(a)[0])));
    let covers = |all: &Dials, some: &Dials| turned(some).iter().all(|it| turned(all).contains(it));
    let is_needed = |&at: &usize| !kept[..at].iter().any(|better| covers(&kept[at], better));
    (0..kept.len()).filter(is_needed).take(question.limit).map(|at| kept[at]).collect()
}

#[test]
fn the_search_finds_what_brute_force_does_for_any_number_of_actions() {
    let (mut kinds, mut flaws) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..3000 {
        let lock = Rc::new(Lock { seed: seed as u64 });
        let (max_edits, last_resort, limit) = (1 + seed % 4, seed % 5 > 0, 1 + seed % 7);
        let question = Question {
            state: START,
            player: 0,
            action: 0,
            action_count: [2, 9, 40][seed % 3],
            max_edits,
            max_trials: 100,
            last_resort,
            limit,
        };
        let mut agent = RandomTable { seed: seed as u64, asked: Vec::new() };
        let mut search = Search::new(lock.clone(), question.clone());
        while search.advance(&mut agent) != Status::Done {}
        let found: Vec<_> = search.found.iter().map(|it| it.state).collect();
        assert_eq!(found, brute_force(&lock, &agent, &question), "seed {seed}");
        assert!(search.is_exhaustive && agent.asked.iter().all(|state| lock.is_legal(state)));
        assert_eq!(agent.asked.len(), search.trials + 1, "a state was tried twice");
        kinds.insert(search.found.first().map(|it| (it.edits.len(), it.edits[0].0 == 0)));
        flaws.extend(search.found.first().map(|it| it.flaws));
    }
    assert_eq!(flaws.len(), 8, "every combination of flaws: {flaws:?}");
    assert_eq!(
        kinds.len(),
        8,
        "no answer, 1 to 3 edits, or 1 to 4 with the last resort: {kinds:?}"
    );
}
