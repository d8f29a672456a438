//! What holds for any set of episodes: its even sample, and answers whose counts add up.

mod causes;
mod differences;
mod worlds;

use policygraph::episodes::{Episodes, EvenSample, MAX_EPISODES, Schema};
use policygraph::explain::episodes::Failure;
use policygraph::explain::episodes::{differences, why_fail};
use policygraph::resumable::run_to_end;
use policygraph::rollout::episode_rng;
use policygraph::state::{Column, ColumnKind};
use rand::RngExt;
use worlds::{episode, sample, schema};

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
