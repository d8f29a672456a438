//! Graphs from logs with a row for each step, as CSV or JSON Lines.
//!
//! The first rows are a `Sample`. From it and the user's `Settings` comes a `Schema`: which column
//! holds what, and where numbers are cut. A `GraphBuilder` then encodes one row at a time, links it
//! to the next of its sequence, and counts it in a `Tally`. `inspect` and `advise` use the sample alone.

mod advice;
mod builder;
mod cell;
mod cell_cache;
mod cuts;
mod decisions;
mod dictionary;
mod encoder;
mod episode_ids;
mod fidelity;
mod inspect;
mod names;
mod reader;
mod roles;
mod sample;
mod schema;
mod sequences;
mod settings;

pub use crate::table::{Decimal, Dialect};
pub use advice::advise;
pub use builder::TraceGraph;
pub use inspect::inspect;
pub use reader::{SampleReader, TraceReader};
pub use sample::Sample;
pub use settings::{Role, Settings};
