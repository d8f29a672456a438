//! "Why do you fail?" and "How do you two differ?" on worlds whose causes are planted.

use policygraph::episodes::{Episode, Episodes, EvenSample, MAX_EPISODES, Schema, Series};
use policygraph::explain::episodes::{Cause, DifferencesAnswer, Failure, Kind};
use policygraph::explain::episodes::{differences, suggest_failures, why_fail};
use policygraph::resumable::run_to_end;
use policygraph::rollout::{Rng, episode_rng};
use policygraph::state::{Action, Column, ColumnKind};
use rand::RngExt;

/// Its observations with their actions, and whether it failed.
type Run = (Vec<(Vec<f64>, usize)>, bool);

fn episode(number: usize, (steps, has_failed): Run) -> Episode {
    let series =
        |value: &dyn Fn(usize) -> f64| Series::new(&Vec::from_iter((0..steps.len()).map(value)));
    Episode {
        number: number as u64,
        observations: (0..steps[0].0.len())
            .map(|column| series(&|it| steps[it].0[column]))
            .collect(),
        actions: series(&|it| steps[it].1 as f64),
        rewards: series(&|_| 0.0),
        outcomes: vec![f64::from(!has_failed)],
        ..Episode::default()
    }
}

fn schema(columns: Vec<Column>, actions: &[&str]) -> Schema {
    let outcomes = vec![Column::plain("success", "success", ColumnKind::Flag, &["false", "true"])];
    Schema {
        columns,
        outcomes,
        actions: actions.iter().map(|it| Action::plain(it)).collect(),
        ..Schema::default()
    }
}

fn sample(
    schema: Schema,
    count: usize,
    seed: u64,
    mut run: impl FnMut(&mut Rng) -> Run,
) -> Episodes {
    let mut kept = EvenSample::default();
    for number in 0..count {
        kept.add(episode(number, run(&mut episode_rng(seed, number as u64)))).unwrap();
    }
    kept.finish(schema, count).unwrap()
}

fn walks(count: usize, seed: u64, run: impl FnMut(&mut Rng) -> Run) -> Episodes {
    let columns = ["a", "b", "c", "d"].map(|it| Column::plain(it, it, ColumnKind::Number, &[]));
    sample(schema(columns.into(), &["left", "stay", "right"]), count, seed, run)
}

/// Four numbers that wander between about -1 and 1.
fn walk(
    rng: &mut Rng,
    steps: usize,
    mut act: impl FnMut(&[f64], &mut Rng) -> usize,
) -> Vec<(Vec<f64>, usize)> {
    let mut values = [(); 4].map(|()| rng.random_range(-1.0..1.0));
    let step = |_| {
        let seen = (values.to_vec(), act(&values, rng));
        values = values.map(|it| 0.85 * it + rng.random_range(-0.45..0.45));
        seen
    };
    (0..steps).map(step).collect()
}

fn aimless(rng: &mut Rng, lengths: std::ops::Range<usize>) -> Vec<(Vec<f64>, usize)> {
    let steps = rng.random_range(lengths);
    walk(rng, steps, |_, rng| rng.random_range(0..3))
}

fn causes(episodes: &Episodes) -> Vec<Cause> {
    run_to_end(why_fail(episodes, None, 0)).unwrap().causes
}

fn first_is(episodes: &Episodes, kind: Kind, variables: &[&str]) -> bool {
    causes(episodes).first().is_some_and(|it| it.kind == kind && it.variables == variables)
}

/// `--nocapture` shows the figure.
fn seeds_where(seeds: u64, holds: impl Fn(u64) -> bool) -> usize {
    let count = (0..seeds).filter(|&seed| holds(seed)).count();
    println!("{count} of {seeds} seeds");
    count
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

fn chat_schema() -> Schema {
    const TOOLS: [&str; 6] = ["search", "fetch", "read", "retry", "apologise", "finish"];
    let category = |name, values: &[&str]| Column::plain(name, name, ColumnKind::Category, values);
    let tool = category("tool", &[&TOOLS[..], &["none"]].concat());
    schema(vec![tool, category("result", &["ok", "timeout"])], &TOOLS)
}

/// Only `fetch` times out. Runs that go on after that mostly fail, and most that fail `apologise`.
fn chats(seed: u64, retry_share: f64) -> Episodes {
    sample(chat_schema(), 200, seed, |rng| {
        let (mut steps, mut seen, mut has_erred) = (Vec::new(), vec![6.0, 0.0], false);
        let mut call = |tool: usize, times_out: bool| {
            steps.push((std::mem::replace(&mut seen, vec![tool as f64, times_out.into()]), tool));
        };
        for _ in 0..rng.random_range(3..10) {
            let tool = rng.random_range(0..3);
            let times_out = tool == 1 && rng.random_bool(0.4);
            call(tool, times_out);
            if times_out && rng.random_bool(retry_share) {
                call(3, false);
            } else {
                has_erred |= times_out;
            }
        }
        let has_failed = rng.random_bool(if has_erred { 0.85 } else { 0.08 });
        call(2, false);
        if rng.random_bool(if has_failed { 0.95 } else { 0.05 }) {
            call(4, false);
        }
        call(5, false);
        (steps, has_failed)
    })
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

fn usual_action(values: &[f64], rng: &mut Rng) -> usize {
    let action = if values[0] + 0.5 * values[1] > 0.0 { 0 } else { 2 };
    if rng.random_bool(0.2) { rng.random_range(0..3) } else { action }
}

fn usual_agent(seed: u64) -> Episodes {
    walks(40, seed, |rng| (walk(rng, 50, usual_action), false))
}

fn compared(first: &Episodes, second: &Episodes) -> DifferencesAnswer {
    run_to_end(differences([first, second], ["A", "B"], 0)).unwrap()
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
fn past_the_limit_the_sample_is_even_and_does_not_depend_on_order() {
    let total = 3 * MAX_EPISODES;
    let kept = |numbers: Vec<usize>| {
        let mut sample = EvenSample::default();
        numbers
            .into_iter()
            .for_each(|it| sample.add(episode(it, (vec![(vec![0.0], 0)], false))).unwrap());
        let episodes = sample.finish(Schema::default(), total).unwrap();
        assert_eq!(episodes.total, total);
        Vec::from_iter(episodes.kept.iter().map(|it| it.number))
    };
    let numbers = kept((0..total).collect());
    assert_eq!(numbers, kept((0..total).rev().collect()));
    assert!((MAX_EPISODES * 89 / 100..=MAX_EPISODES).contains(&numbers.len()));
    assert!(numbers.windows(2).all(|pair| pair[1] - pair[0] <= 8));
    for parity in 0..2 {
        assert!(
            numbers.iter().filter(|&it| it % 2 == parity).count().abs_diff(numbers.len() / 2) < 20
        );
    }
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

/// Few and short episodes, whose columns may be constant, missing, huge or the outcome itself.
fn odd_episodes(seed: u64) -> Episodes {
    let rng = &mut episode_rng(seed, u64::MAX);
    let kinds = [
        (ColumnKind::Number, &[][..]),
        (ColumnKind::Flag, &["0", "1"]),
        (ColumnKind::Category, &["x", "y", "z"]),
    ];
    let column = |name| {
        let (kind, values) = kinds[rng.random_range(0..3)];
        Column::plain(name, name, kind, values)
    };
    let columns = Vec::from_iter(["a", "b", "c"].map(column));
    let styles = [(); 3].map(|()| rng.random_range(0..6));
    let (count, longest, actions) = (
        [1, 2, 9, 40][rng.random_range(0..4)],
        [1, 3, 70][rng.random_range(0..3)],
        rng.random_range(1..4),
    );
    let schema = Schema { has_rewards: true, ..schema(columns.clone(), &["p", "q", "r"]) };
    sample(schema, count, seed, |rng| {
        let has_failed = rng.random_bool(0.4);
        let steps = (0..rng.random_range(1..=longest)).map(|_| {
            let value = |(column, style): (&Column, usize)| match (style, column.kind) {
                (0, _) => f64::NAN,
                (1, _) => 1.0,
                (2, _) => f64::from(has_failed),
                (3, _) if rng.random_bool(0.5) => f64::NAN,
                (4, ColumnKind::Number) => {
                    [f64::MAX, f64::MIN, 5e-324, f64::INFINITY][rng.random_range(0..4)]
                }
                _ => rng.random_range(0..2).into(),
            };
            (columns.iter().zip(styles).map(value).collect(), rng.random_range(0..actions))
        });
        (steps.collect(), has_failed)
    })
}

#[test]
fn odd_episodes_get_answers_whose_counts_add_up() {
    let mut found = 0;
    for seed in 0..400 {
        let episodes = odd_episodes(seed);
        for failure in [None, Some(Failure::Stall { steps: 2 })] {
            let answer = run_to_end(why_fail(&episodes, failure, 0)).unwrap();
            assert!(!answer.text.contains("NaN"), "{seed}: {}", answer.text);
            for cause in answer.causes {
                assert!(cause.with.failures + cause.without.failures <= answer.count.failures);
                assert_eq!(cause.cases.len(), cause.with.failures);
                found += 1;
            }
        }
        if let Ok(answer) =
            run_to_end(differences([&episodes, &odd_episodes(seed + 1)], ["A", "B"], 0))
        {
            assert!(
                (0.0..=1.0).contains(&answer.overlap) && !answer.text.contains("NaN"),
                "{seed}: {}",
                answer.text
            );
        }
    }
    assert!(found > 20);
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
