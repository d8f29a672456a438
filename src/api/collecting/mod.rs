//! Collects the watched players' decisions as rows of numbers: some to learn predicates from, or
//! all of them to keep as episodes.

mod built_in;
mod episodes;
mod named;
mod track;

pub(super) use built_in::Collector;
pub use episodes::EpisodesBuilder;
pub use named::{Cell, NamedCollector, Taken};

use crate::state::Vocabulary;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Collect {
    /// A longer episode is thinned evenly. None keeps whole episodes.
    pub rows_per_episode: Option<usize>,
    /// Whether the job has one agent more than the players, which is asked about each state in
    /// place of the one that played.
    pub ask: bool,
}

/// To learn from, a row has its columns, its action and its weight.
///
/// In whole episodes it has its columns, its action, its reward, 1 if it made progress, and the
/// parts of a continuous action. The action is NaN in a last row that only shows the end.
pub struct Collected {
    pub header: Header,
    pub rows: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    /// The columns, the actions, and the variables of any discretizer that was given. Later rows
    /// from the same source may add categories and actions.
    pub vocabulary: Vocabulary,
    /// For a continuous action, the names of its numbers.
    pub parts: Vec<String>,
    /// In the order of the rows.
    pub tracks: Vec<TrackHeader>,
}

/// One player's part in one episode.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct TrackHeader {
    pub episode: u64,
    pub player: usize,
    pub rows: usize,
    pub terminated: bool,
    pub truncated: bool,
}
