//! "Why do you fail?" on worlds whose causes are planted.

use super::worlds::{aimless, causes, chat_schema, chats, sample, seeds_where, walks};
use policygraph::episodes::{Episode, Episodes, Schema};
use policygraph::explain::episodes::{Failure, Kind};
use policygraph::explain::episodes::{suggest_failures, why_fail};
use policygraph::resumable::run_to_end;
use rand::RngExt;

fn first_is(episodes: &Episodes, kind: Kind, variables: &[&str]) -> bool {
    causes(episodes).first().is_some_and(|it| it.kind == kind && it.variables == variables)
}

#[test]
fn a_planted_start_comes_first_and_its_symptom_is_no_cause() {
    let finds = |seed| {
        let causes = causes(&walks(200, seed, |rng| {
            let mut steps = aimless(rng, 20..60);
            let has_failed = rng.random_bool(if steps[0].0[1].abs() > 0.6 { 0.7 } else { 0.08 });
            if has_failed {
                steps.iter_mut().rev().take(12).for_each(|it| (it.0[3], it.1) = (it.0[3] + 3.0, 2));
            }
            (steps, has_failed)
        }));
        causes.len() == 1 && causes[0].kind == Kind::Start && causes[0].variables == ["b"]
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn a_start_of_two_columns_names_both() {
    let finds = |seed| {
        let causes = causes(&walks(300, seed, |rng| {
            let steps = aimless(rng, 10..20);
            let is_hard = steps[0].0[0] > 0.2 && steps[0].0[2] < 0.0;
            (steps, rng.random_bool(if is_hard { 0.9 } else { 0.05 }))
        }));
        causes[0].kind == Kind::Start
            && ["a", "c"].iter().all(|name| causes[0].variables.contains(&name.to_string()))
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn a_planted_choice_among_numbers_comes_first() {
    let finds = |seed| {
        let causes = causes(&walks(200, seed, |rng| {
            let steps = aimless(rng, 15..45);
            let has_erred = steps.iter().any(|(values, action)| values[2] > 0.7 && *action == 0);
            (steps, rng.random_bool(if has_erred { 0.85 } else { 0.1 }))
        }));
        causes.first().is_some_and(|it| {
            it.kind == Kind::Choice && it.variables == ["c"] && it.actions == ["left"]
        })
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn a_planted_situation_comes_first() {
    let finds = |seed| {
        let episodes = walks(200, seed, |rng| {
            let mut steps = aimless(rng, 60..100);
            let onset =
                steps.iter().position(|it| it.0[0] > 1.1).filter(|it| it + 20 < steps.len());
            let onset = onset.filter(|_| rng.random_bool(0.9));
            onset.into_iter().for_each(|it| steps.truncate(it + 20));
            (steps, onset.is_some())
        });
        first_is(&episodes, Kind::Situation, &["a"])
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn not_retrying_a_timeout_comes_before_its_occasion_and_its_apology() {
    for retry_share in [0.25, 0.5, 0.75] {
        let finds = |seed| {
            causes(&chats(seed, retry_share)).first().is_some_and(|it| {
                it.kind == Kind::Choice
                    && it.variables == ["result"]
                    && it.instead.as_deref() == Some("retry")
            })
        };
        assert!(seeds_where(20, finds) >= 18);
    }
}

/// What a chat does at a timeout: the tool that it calls if it retries, and the one if it does not.
/// None is the tool that timed out, or whatever comes next.
type AtTimeout = [Option<usize>; 2];

/// Each run has at most one timeout. One that will not be retried mostly opens with `search`.
fn chats_with_a_decoy(
    seed: u64,
    [retry, skip]: AtTimeout,
    timeout_share: f64,
    is_late: bool,
) -> Episodes {
    sample(chat_schema(), 200, seed, |rng| {
        let (times_out, retries) = (rng.random_bool(timeout_share), rng.random_bool(0.5));
        let has_erred = times_out && !retries;
        let mut tools =
            vec![if rng.random_bool(if has_erred { 0.85 } else { 0.3 }) { 0 } else { 2 }];
        for _ in 0..rng.random_range(4..10) {
            tools.push((tools[tools.len() - 1] + rng.random_range(1..3)) % 3);
        }
        let place = if is_late { tools.len() - 1 } else { rng.random_range(1..tools.len()) };
        let answer = if retries { retry.or(Some(tools[place])) } else { skip };
        answer.filter(|_| times_out).into_iter().for_each(|it| tools.insert(place + 1, it));
        tools.push(5);
        let before = [6].into_iter().chain(tools.clone());
        let steps = before.zip(&tools).enumerate().map(|(step, (before, &tool))| {
            (vec![before as f64, f64::from(times_out && step == place + 1)], tool)
        });
        (steps.collect(), rng.random_bool(if has_erred { 0.85 } else { 0.1 }))
    })
}

#[test]
fn not_retrying_comes_before_an_early_decoy_however_a_retry_looks() {
    for at_timeout in [[Some(3), None], [Some(3), Some(4)], [None, None], [None, Some(4)]] {
        for (timeout_share, is_late) in [(0.5, false), (0.5, true), (1.0, false), (1.0, true)] {
            // A tool of its own, at the end of every run that errs, cannot be told from an apology.
            if at_timeout[1].is_some() && timeout_share == 1.0 && is_late {
                continue;
            }
            let finds = |seed| {
                first_is(
                    &chats_with_a_decoy(seed, at_timeout, timeout_share, is_late),
                    Kind::Choice,
                    &["result"],
                )
            };
            assert!(seeds_where(20, finds) >= 18, "{at_timeout:?} {timeout_share} {is_late}");
        }
    }
}

#[test]
fn random_outcomes_seldom_have_a_cause() {
    for risk in [0.08, 0.4] {
        let finds = |seed| {
            !causes(&walks(100, seed, |rng| (aimless(rng, 10..50), rng.random_bool(risk))))
                .is_empty()
        };
        assert!(seeds_where(100, finds) <= 10);
    }
}

#[test]
fn outcomes_that_only_go_with_length_seldom_have_a_cause() {
    let risks: [fn(usize) -> f64; 3] = [
        |steps| f64::from(steps > 70),
        |steps| f64::from(steps < 30),
        |steps| steps as f64 / 100.0,
    ];
    for risk in risks {
        let finds = |seed| {
            !causes(&walks(120, seed, |rng| {
                let steps = aimless(rng, 5..100);
                let has_failed = rng.random_bool(risk(steps.len()));
                (steps, has_failed)
            }))
            .is_empty()
        };
        assert!(seeds_where(100, finds) <= 10);
    }
}

#[test]
fn an_action_that_ends_every_episode_does_not_make_length_a_cause() {
    let finds = |seed| {
        let episodes = sample(chat_schema(), 200, seed, |rng| {
            let tools = Vec::from_iter(
                (0..rng.random_range(2..14)).map(|_| rng.random_range(0..4)).chain([5]),
            );
            let before = [6].into_iter().chain(tools.clone());
            let steps = before
                .zip(&tools)
                .map(|(before, &tool)| (vec![before as f64, rng.random_bool(0.2).into()], tool));
            (steps.collect(), tools.len() > 8)
        });
        !causes(&episodes).is_empty()
    };
    assert!(seeds_where(100, finds) <= 10);
}

#[test]
fn a_fatal_last_choice_comes_before_the_situation_that_allows_it() {
    let finds = |seed| {
        let episodes = walks(200, seed, |rng| {
            let mut steps = aimless(rng, 15..45);
            let fatal = steps.iter().position(|(values, action)| values[1] < -0.7 && *action == 2);
            fatal.into_iter().for_each(|it| steps.truncate(it + 1));
            (steps, fatal.is_some())
        });
        first_is(&episodes, Kind::Choice, &["b"])
    };
    assert!(seeds_where(20, finds) >= 18);
}

#[test]
fn players_who_share_an_episode_count_as_one_in_the_shuffles() {
    let finds = |seed| {
        let mut episodes = walks(60, seed, |rng| (aimless(rng, 10..30), rng.random_bool(0.4)));
        episodes.kept =
            episodes.kept.iter().flat_map(|it| [it.clone(), it.clone(), it.clone()]).collect();
        !causes(&episodes).is_empty()
    };
    assert!(seeds_where(50, finds) <= 5);
}

#[test]
fn a_stall_is_a_stretch_without_progress() {
    let mut episodes = walks(1, 0, |rng| (aimless(rng, 100..101), false));
    let progress = vec![4, 24, 45, 50, 85];
    episodes.kept[0] = Episode { progress, ..(*episodes.kept[0]).clone() }.into();
    episodes.schema = Schema { has_rewards: true, ..(*episodes.schema).clone() }.into();
    let count =
        |steps| run_to_end(why_fail(&episodes, Some(Failure::Stall { steps }), 0)).unwrap().count;
    // The stretches take 5, 20, 21, 5 and 35 steps, and the last 14 steps are cut short.
    assert_eq!(
        [14, 20, 35].map(|it| (count(it).failures, count(it).episodes)),
        [(4, 6), (2, 5), (0, 5)]
    );
    assert_eq!(suggest_failures(&episodes)[0].failure, Failure::Condition("not success".into()));
}
