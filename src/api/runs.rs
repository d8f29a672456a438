//! The options of calls that play episodes, and of surrogates.

use super::Options;
use crate::Result;
use crate::envs::overcooked::respell;
use crate::graph::PolicyGraph;
use crate::json::MAX_INTEGER;
use crate::rollout::EpisodeRange;
use crate::state::Vocabulary;
use crate::surrogate::{Fallback, Rules, Strategy};
use serde::Deserialize;
use std::borrow::Cow;
use std::sync::Arc;

const MAX_EPISODES: usize = 10_000_000;

/// What the episodes are for, which decides how many there are by default.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Fit,
    Learn,
    Play,
    Record,
    Calibrate,
    /// To learn which states an agent meets, before it is tested in others.
    Probe,
}

pub fn given_seed(options: &dyn Options) -> Result<Option<u64>> {
    options.integer("seed", 0..=MAX_INTEGER)
}

pub fn seed(options: &dyn Options, draw_seed: fn() -> Result<u64>) -> Result<u64> {
    given_seed(options)?.map_or_else(draw_seed, Ok)
}

/// With a graph to test, they begin by default after the last that it was fitted on.
pub fn episodes(
    options: &dyn Options,
    purpose: Purpose,
    seed: u64,
    tested: Option<&PolicyGraph>,
) -> Result<EpisodeRange> {
    let (default, max) = match purpose {
        Purpose::Fit => (1500, MAX_EPISODES),
        Purpose::Learn | Purpose::Play => (200, MAX_EPISODES),
        Purpose::Record => (1, MAX_EPISODES),
        // They are all kept until they are judged.
        Purpose::Calibrate => (200, 100_000),
        Purpose::Probe => (50, 1000),
    };
    let fresh = tested.map_or(0, |graph| graph.provenance().first_fresh_episode(seed));
    let first = options.integer("firstEpisode", 0..=1 << 48)?.unwrap_or(fresh);
    Ok(EpisodeRange { seed, first, count: options.count("episodes", default, max)? })
}

/// Whether a return adds the shaping to the rewards.
pub fn adds_shaping(options: &dyn Options) -> Result<bool> {
    Ok(options.choice("reward", &["sparse", "total"])? == Some(1))
}

pub fn surrogate_rules(options: &dyn Options) -> Result<Rules> {
    let strategies = [Strategy::Greedy, Strategy::Stochastic];
    let fallbacks = [Fallback::Nearest, Fallback::Uniform, Fallback::Coarser];
    let strategy = options.choice("strategy", &["greedy", "stochastic"])?;
    let fallback = options.choice("fallback", &["nearest", "uniform", "coarser"])?;
    Ok(Rules {
        strategy: strategy.map_or(Strategy::Stochastic, |it| strategies[it]),
        fallback: fallback.map_or(Fallback::Nearest, |it| fallbacks[it]),
    })
}

/// The graph under a discretizer's names, where it has them in another tool's spelling.
pub fn in_spelling_of(graph: &Arc<PolicyGraph>, discretizer: &Vocabulary) -> Arc<PolicyGraph> {
    match respell(graph, discretizer) {
        Cow::Owned(respelled) => Arc::new(respelled),
        Cow::Borrowed(_) => graph.clone(),
    }
}
