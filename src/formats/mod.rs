//! The files that users keep. Each names its format and version.

pub(crate) mod envelope;
pub mod export;
mod graph;
mod identify;
mod pgeon;
mod published;
pub(crate) mod sheet;
pub(crate) mod size;
pub(crate) mod splitter;

pub use graph::{load_graph, save_graph};
pub use identify::identify;
pub use pgeon::{PgeonFiles, read_pgeon};
pub use published::respell;
pub use size::check_text;
