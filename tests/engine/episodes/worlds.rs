//! Made-up episodes, and the two questions with their default options.

use policygraph::episodes::{Episode, Episodes, EvenSample, Schema, Series};
use policygraph::explain::episodes::{Cause, DifferencesAnswer};
use policygraph::explain::episodes::{differences, why_fail};
use policygraph::resumable::run_to_end;
use policygraph::rollout::{Rng, episode_rng};
use policygraph::state::{Action, Column, ColumnKind};
use rand::RngExt;

/// Its observations with their actions, and whether it failed.
pub type Run = (Vec<(Vec<f64>, usize)>, bool);

pub fn episode(number: usize, (steps, has_failed): Run) -> Episode {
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

pub fn schema(columns: Vec<Column>, actions: &[&str]) -> Schema {
    let outcomes = vec![Column::plain("success", "success", ColumnKind::Flag, &["false", "true"])];
    Schema {
        columns,
        outcomes,
        actions: actions.iter().map(|it| Action::plain(it)).collect(),
        ..Schema::default()
    }
}

pub fn sample(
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

pub fn walks(count: usize, seed: u64, run: impl FnMut(&mut Rng) -> Run) -> Episodes {
    let columns = ["a", "b", "c", "d"].map(|it| Column::plain(it, it, ColumnKind::Number, &[]));
    sample(schema(columns.into(), &["left", "stay", "right"]), count, seed, run)
}

/// Four numbers that wander between about -1 and 1.
pub fn walk(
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

pub fn aimless(rng: &mut Rng, lengths: std::ops::Range<usize>) -> Vec<(Vec<f64>, usize)> {
    let steps = rng.random_range(lengths);
    walk(rng, steps, |_, rng| rng.random_range(0..3))
}

pub fn causes(episodes: &Episodes) -> Vec<Cause> {
    run_to_end(why_fail(episodes, None, 0)).unwrap().causes
}

/// `--nocapture` shows the figure.
pub fn seeds_where(seeds: u64, holds: impl Fn(u64) -> bool) -> usize {
    let count = (0..seeds).filter(|&seed| holds(seed)).count();
    println!("{count} of {seeds} seeds");
    count
}

pub fn chat_schema() -> Schema {
    const TOOLS: [&str; 6] = ["search", "fetch", "read", "retry", "apologise", "finish"];
    let category = |name, values: &[&str]| Column::plain(name, name, ColumnKind::Category, values);
    let tool = category("tool", &[&TOOLS[..], &["none"]].concat());
    schema(vec![tool, category("result", &["ok", "timeout"])], &TOOLS)
}

/// Only `fetch` times out. Runs that go on after that mostly fail, and most that fail `apologise`.
pub fn chats(seed: u64, retry_share: f64) -> Episodes {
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

pub fn compared(first: &Episodes, second: &Episodes) -> DifferencesAnswer {
    run_to_end(differences([first, second], ["A", "B"], 0)).unwrap()
}
