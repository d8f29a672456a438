//! Where a graph's counts came from.

use crate::ranking;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provenance {
    pub episodes: u64,
    pub sequences: u64,
    pub sources: Vec<Source>,
}

/// A run of episodes that share their settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a source with settings and episodes")]
pub struct Source {
    /// Opaque to the graph: the environment, agents, seat, predicates and so on.
    pub settings: Map<String, Value>,
    /// None for episodes that were recorded elsewhere.
    pub seed: Option<u64>,
    pub first_episode: u64,
    /// Zero if the counts came without their episodes.
    pub episodes: u64,
}

impl Provenance {
    /// For one source, of which `watched` agents were counted.
    pub fn of(source: Source, watched: usize) -> Self {
        let episodes = source.episodes;
        Self { episodes, sequences: episodes * watched as u64, sources: vec![source] }
    }

    /// Adds another's. Runs that continue each other become one, as if fitted in one go.
    pub fn absorb(&mut self, other: &Self) {
        self.episodes += other.episodes;
        self.sequences += other.sequences;
        let mut sources = [self.sources.as_slice(), &other.sources].concat();
        ranking::sort_by_key(&mut sources, |it| {
            (Value::from(it.settings.clone()).to_string(), it.seed, it.first_episode, it.episodes)
        });
        sources.dedup_by(|later, earlier| {
            let continues = earlier.seed.is_some()
                && (&earlier.settings, earlier.seed) == (&later.settings, later.seed)
                && earlier.end() == later.first_episode;
            if continues {
                earlier.episodes = earlier.episodes.saturating_add(later.episodes);
            }
            continues
        });
        self.sources = sources;
    }

    /// The first episode of this seed from which on the graph has seen none.
    pub fn first_fresh_episode(&self, seed: u64) -> u64 {
        let same_seed = self.sources.iter().filter(|source| source.seed == Some(seed));
        same_seed.map(Source::end).max().unwrap_or(0)
    }
}

impl Source {
    fn end(&self) -> u64 {
        self.first_episode.saturating_add(self.episodes)
    }
}
