//! The agents in `agents/`: how well they play, and where they refuse to.

use super::support::{bundled, cross_entropy, human_games, kitchen, mean_return, score};
use policygraph::Code;
use policygraph::envs::overcooked::Algorithm::{self, Gail, Ppo, PpoWithGail};
use policygraph::envs::overcooked::{
    ACTION_COUNT, KitchenSpec, ScriptedCook, State, bundled_names,
};
use policygraph::rollout::Agent;
use std::rc::Rc;
use std::task::Poll;

const CLASSICS: [&str; 5] = [
    "cramped_room",
    "asymmetric_advantages",
    "coordination_ring",
    "forced_coordination",
    "counter_circuit",
];

fn score_of(one: Algorithm, other: Algorithm, name: &str) -> f64 {
    let found = score(&kitchen(name), &bundled(one, name), &bundled(other, name));
    println!("{one} with {other} in {name}: {found:.1}");
    found
}

#[test]
fn ppo_plays_well_with_itself() {
    for (name, least) in CLASSICS.into_iter().zip([255.0, 470.0, 325.0, 310.0, 265.0]) {
        assert!(score_of(Ppo, Ppo, name) >= least);
    }
}

#[test]
fn ppo_beats_the_scripted_cooks_in_our_own_kitchens() {
    for name in ["serving_hatch", "tomato_bistro"] {
        let kitchen = kitchen(name);
        let cook = || Box::new(ScriptedCook::new(kitchen.clone()));
        let scripted = mean_return(&kitchen, vec![cook(), cook()]);
        println!("scripted cooks in {name}: {scripted:.1}");
        assert!(score_of(Ppo, Ppo, name) > scripted);
    }
}

#[test]
fn gail_scores_about_as_the_humans_do() {
    for (name, humans) in CLASSICS.into_iter().zip([118.0, 176.0, 102.0, 113.0, 82.0]) {
        assert!((score_of(Gail, Gail, name) / humans - 1.0).abs() <= 0.25);
    }
}

#[test]
fn ppo_with_gail_plays_well_beside_gail() {
    for (name, least) in CLASSICS.into_iter().zip([185.0, 300.0, 175.0, 140.0, 120.0]) {
        assert!(score_of(PpoWithGail, Gail, name) >= least);
    }
}

/// Plays each action with a fixed probability.
struct Frequencies([f32; ACTION_COUNT]);

impl Agent<State> for Frequencies {
    fn policy(&mut self, _: &State, _: usize, policy: &mut [f32]) -> Poll<()> {
        policy.copy_from_slice(&self.0);
        Poll::Ready(())
    }
}

#[test]
fn gail_predicts_unseen_humans_better_than_their_own_action_frequencies_do() {
    for name in CLASSICS {
        let kitchen = kitchen(name);
        let games = human_games(name, &kitchen, "test");
        let actions: Vec<u8> = games.iter().flat_map(|game| game.actions.clone()).collect();
        let count = |action| actions.iter().filter(|&&it| usize::from(it) == action).count();
        let shares = std::array::from_fn(|action| count(action) as f32 / actions.len() as f32);
        let baseline = cross_entropy(&kitchen, &games, &mut Frequencies(shares));
        let mut agent = bundled(Gail, name).agent(kitchen.clone()).unwrap();
        let found = cross_entropy(&kitchen, &games, &mut agent);
        println!("cross-entropy in {name}: {found:.3}; of the frequencies: {baseline:.3}");
        assert!(found < baseline);
    }
}

#[test]
fn each_agent_says_how_to_remake_it() {
    let imitators = CLASSICS.into_iter().flat_map(|name| [(Gail, name), (PpoWithGail, name)]);
    for (algorithm, name) in bundled_names().map(|name| (Ppo, name)).chain(imitators) {
        let info = bundled(algorithm, name).info().clone();
        assert_eq!((info.algorithm, info.kitchen.as_deref()), (algorithm, Some(name)));
        assert_eq!(info.command, Some(format!("npm run train -- {algorithm} {name}")));
    }
}

#[test]
fn a_policy_depends_on_neither_the_seat_nor_the_clock() {
    let kitchen = kitchen("coordination_ring");
    for algorithm in Algorithm::ALL {
        let mut agent = bundled(algorithm, "coordination_ring").agent(kitchen.clone()).unwrap();
        let mut policy = |state: &State, player| {
            let mut policy = [0.0; ACTION_COUNT];
            assert!(agent.policy(state, player, &mut policy).is_ready());
            policy
        };
        let mut swapped = kitchen.start().clone();
        swapped.cooks_mut().reverse();
        swapped.timestep = 399;
        let first = policy(kitchen.start(), 0);
        assert_eq!(first, policy(&swapped, 1));
        assert_ne!(first, policy(&swapped, 0));
        assert!((first.iter().sum::<f32>() - 1.0).abs() < 1e-6);
    }
}

#[test]
fn an_agent_refuses_another_kitchen_or_cooking_rule() {
    let (agent, room) = (bundled(Ppo, "cramped_room"), KitchenSpec::new("cramped_room").unwrap());
    let seat = |spec: KitchenSpec| agent.agent(Rc::new(spec.build().unwrap())).err();
    let edited = |from, to| KitchenSpec { layout: room.layout.replace(from, to), ..room.clone() };
    for (spec, words) in [
        (KitchenSpec::new("coordination_ring").unwrap(), "another floor plan"),
        (edited("XDXSX", "XSXDX"), "another floor plan"),
        (edited("X1  X", "X1 3X"), "a player count of 3"),
        (KitchenSpec { old_dynamics: Some(false), ..room.clone() }, "has the new cooking rule"),
    ] {
        let error = seat(spec).expect("an error");
        assert_eq!(error.code, Code::Mismatch);
        assert!(error.message.contains("for cramped_room under the old cooking rule"), "{error}");
        assert!(error.message.contains(words), "{error}");
    }
    assert_eq!(seat(edited("X1  X", "X 1 X")), None, "the cooks may start elsewhere");
}
