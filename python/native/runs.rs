//! The options of a run of episodes, its random numbers, and its returns.

use crate::convert::{Keywords, Result, from_json, to_json};
use crate::graph::Graph;
use policygraph::api::runs;
use policygraph::rollout::{self, EpisodeRange};
use policygraph::surrogate::Comparison;
use pyo3::prelude::*;

/// The seed, the first episode and the count. Those for a `tested` graph are fresh to it.
#[pyfunction]
pub fn episode_range(
    options: Keywords,
    purpose: &str,
    tested: Option<&Graph>,
) -> Result<(u64, u64, usize)> {
    let seed = runs::given_seed(&options)?.expect("Python draws a seed");
    let (purpose, tested) = (from_json(&to_json(&purpose))?, tested.map(|it| &*it.0));
    let EpisodeRange { seed, first, count } = runs::episodes(&options, purpose, seed, tested)?;
    Ok((seed, first, count))
}

#[pyfunction]
pub fn draw(seed: u64, episode: u64, stream: u64, position: u64) -> f64 {
    rollout::draw(seed, episode, stream, position)
}

#[pyfunction]
pub fn compare_returns(
    original: Vec<f64>,
    surrogate: Vec<f64>,
    random: Option<Vec<f64>>,
) -> String {
    to_json(&match random {
        Some(random) => Comparison::with_baseline(&original, &surrogate, &random),
        None => Comparison::of(&original, &surrogate),
    })
}

#[pyfunction]
pub fn read_state(text: &str) -> Vec<(String, String)> {
    policygraph::state::read_state(text)
}
