//! The files that users keep. Each names its format and version.

mod envelope;
pub mod export;
mod game;
mod graph;
mod identify;
mod pgeon;
mod published;
mod recordings;
mod sheet;
mod size;
mod splitter;
pub mod traces;

pub use game::{GameRecord, SavedGame};
pub use graph::{load_graph, save_graph};
pub use identify::identify;
pub use pgeon::{PgeonFiles, read_pgeon};
pub use published::respell;
pub use recordings::{RecordingOptions, read_recordings};
pub use size::check_text;
