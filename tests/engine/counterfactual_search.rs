//! The general search for edits, against brute force in a toy environment.

use policygraph::explain::counterfactual::{Editable, Question, Search};
use policygraph::rollout::{Agent, Status, episode_rng};
use rand::RngExt;
use std::rc::Rc;
use std::task::Poll;

/// Four dials of three positions. Turning dial 0 is the last resort, and dials 1 and 2 must differ.
struct Lock;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Dials([usize; 4]);

const START: Dials = Dials([0, 0, 1, 0]);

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

    fn is_last_resort(&self, edit: Self::Edit, _: usize) -> bool {
        edit.0 == 0
    }

    fn is_legal(&self, state: &Dials) -> bool {
        state.0[1] != state.0[2]
    }
}

/// A random policy for each state. Like an external agent, it answers only when asked again.
struct RandomTable {
    seed: u64,
    asked: Vec<Dials>,
}

impl RandomTable {
    fn weights(&self, state: &Dials, actions: usize) -> Vec<f32> {
        let index = state.0.iter().fold(0, |index, &dial| index * 3 + dial as u64);
        episode_rng(self.seed, index).random_iter().take(actions).collect()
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

/// The best state for each set of dials turned, among the successes with the fewest edits.
fn brute_force(lock: &Lock, agent: &RandomTable, question: &Question<Dials>) -> Vec<Dials> {
    let weights = |state: &Dials| agent.weights(state, question.action_count);
    let turned = |state: &Dials| Vec::from_iter((0..4).filter(|&it| state.0[it] != START.0[it]));
    let cost = |state: &Dials| (turned(state).contains(&0), turned(state).len());
    let mut states: Vec<_> =
        (0..81).map(|n| Dials([1, 3, 9, 27].map(|unit| n / unit % 3))).collect();
    states.retain(|it| lock.is_legal(it) && weights(it)[1..].iter().all(|&w| w < weights(it)[0]));
    states.retain(|it| cost(it).1 <= question.max_edits && (question.last_resort || !cost(it).0));
    let least = states.iter().map(cost).min();
    states.retain(|it| Some(cost(it)) == least && *it != START);
    states.sort_by(|a, b| weights(b)[0].total_cmp(&weights(a)[0]));
    let is_best = |it: &&Dials| states.iter().find(|other| turned(other) == turned(it)) == Some(it);
    states.iter().filter(is_best).take(question.limit).copied().collect()
}

#[test]
fn the_search_finds_what_brute_force_does_for_any_number_of_actions() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..600 {
        let lock = Rc::new(Lock);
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
    }
    assert_eq!(
        kinds.len(),
        8,
        "no answer, 1 to 3 edits, or 1 to 4 with the last resort: {kinds:?}"
    );
}
