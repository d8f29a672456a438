//! "How do you two differ?" on agents whose differences are planted.

use super::worlds::{aimless, chat_schema, compared, sample, seeds_where, walk, walks};
use policygraph::episodes::Episodes;
use policygraph::rollout::Rng;
use rand::RngExt;

fn usual_action(values: &[f64], rng: &mut Rng) -> usize {
    let action = if values[0] + 0.5 * values[1] > 0.0 { 0 } else { 2 };
    if rng.random_bool(0.2) { rng.random_range(0..3) } else { action }
}

fn usual_agent(seed: u64) -> Episodes {
    walks(40, seed, |rng| (walk(rng, 50, usual_action), false))
}

#[test]
fn a_planted_difference_in_actions_comes_first_with_a_real_example() {
    let finds = |seed| {
        let act = |values: &[f64], rng: &mut Rng| {
            if values[2] > 0.6 && rng.random_bool(0.6) { 1 } else { usual_action(values, rng) }
        };
        let sets = [usual_agent(seed), walks(40, seed + 1000, |rng| (walk(rng, 50, act), false))];
        let answer = compared(&sets[0], &sets[1]);
        let Some(found) = answer.acts.first() else { return false };
        let actions = &found.choices.as_ref().unwrap().actions;
        for ((set, moment), action) in sets.iter().zip(found.examples).zip(actions) {
            assert_eq!(
                set.schema.actions[set.kept[moment.index].action(moment.step)].name,
                action.action
            );
        }
        found.variables == ["c"] && actions[1].action == "stay"
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn doing_the_opposite_somewhere_does_not_cancel_out() {
    let finds = |seed| {
        let act = |values: &[f64], rng: &mut Rng| {
            if values[2] > 0.6 { 2 - usual_action(values, rng) } else { usual_action(values, rng) }
        };
        let contrary = walks(40, seed + 1000, |rng| (walk(rng, 50, act), false));
        compared(&usual_agent(seed), &contrary)
            .acts
            .first()
            .is_some_and(|it| it.variables[0] == "c")
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn one_policy_in_other_places_goes_differently_and_acts_alike() {
    let finds = |seed| {
        let shifted = walks(40, seed + 1000, |rng| {
            let mut steps = aimless(rng, 50..51);
            for (values, action) in &mut steps {
                values[0] += 0.6;
                *action = usual_action(values, rng);
            }
            (steps, false)
        });
        let answer = compared(&usual_agent(seed), &shifted);
        answer.acts.is_empty()
            && answer.goes[0].variables == ["a"]
            && (0.4..0.7).contains(&answer.overlap)
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn two_samples_of_one_agent_seldom_differ() {
    let finds = |seed| {
        let answer = compared(&usual_agent(seed), &usual_agent(seed + 1000));
        !(answer.acts.is_empty() && answer.goes.is_empty())
    };
    assert!(seeds_where(100, finds) <= 10);
}

#[test]
fn a_difference_in_retrying_shows_though_each_retry_is_another_action() {
    let chats = |seed, retry_share| {
        sample(chat_schema(), 150, seed, |rng| {
            let (mut steps, mut before, mut timed_out) = (Vec::new(), 6, false);
            for _ in 0..10 {
                let tool = if timed_out && rng.random_bool(retry_share) {
                    before
                } else {
                    rng.random_range(0..4)
                };
                steps.push((vec![before as f64, timed_out.into()], tool));
                (before, timed_out) = (tool, rng.random_bool(0.2));
            }
            (steps, false)
        })
    };
    let finds = |seed| {
        let acts = compared(&chats(seed, 0.9), &chats(seed + 1000, 0.0)).acts;
        acts.first().is_some_and(|it| it.variables.len() == 2)
    };
    assert!(seeds_where(20, finds) >= 18);
    assert!(
        seeds_where(100, |seed| !compared(&chats(seed, 0.5), &chats(seed + 1000, 0.5))
            .acts
            .is_empty())
            <= 10
    );
}

#[test]
fn an_agent_that_ends_at_once_differs_from_one_that_lasts() {
    let finds = |seed| {
        let lasting = walks(10, seed, |rng| (walk(rng, 500, usual_action), false));
        let stubborn = walks(10, seed + 1000, |rng| {
            let mut steps = walk(rng, 9, |_, _| 0);
            steps.iter_mut().for_each(|it| it.0[3] += 1.0);
            (steps, true)
        });
        let answer = compared(&lasting, &stubborn);
        !answer.acts.is_empty() && answer.goes.first().is_some_and(|it| it.variables == ["d"])
    };
    assert!(seeds_where(20, finds) >= 18);
    let uneven = |seed| {
        walks(30, seed, |rng| {
            let steps = if rng.random_bool(0.5) { 5 } else { 200 };
            (walk(rng, steps, usual_action), false)
        })
    };
    let differs = |seed| {
        let answer = compared(&uneven(seed), &uneven(seed + 1000));
        !(answer.acts.is_empty() && answer.goes.is_empty())
    };
    assert!(seeds_where(100, differs) <= 10);
}
