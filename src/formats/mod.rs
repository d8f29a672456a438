//! The files that users keep. Each names its format and version.

mod envelope;
mod game;
mod graph;
pub mod traces;

pub use game::{GameRecord, SavedGame};
pub use graph::{load_graph, save_graph};
