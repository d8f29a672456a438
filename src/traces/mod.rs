//! Logs with a row for each step, as CSV or JSON Lines.
//!
//! Text is split into rows (`table`). The first rows are a `Sample`, from which a `Plan` is made:
//! which column holds what, and where numbers are cut. A `Counter` then takes one row at a time.

mod advice;
mod cell;
mod coder;
mod counter;
mod counts;
mod cuts;
mod decisions;
mod episodes;
mod held_out;
mod interner;
mod memo;
mod names;
mod plan;
mod reader;
mod report;
mod roles;
mod sample;
mod sequences;
mod settings;

pub use crate::table::{Decimal, Dialect};
pub use advice::advise;
pub use counter::Counted;
pub use reader::{SampleReader, TraceReader};
pub use report::inspect;
pub use sample::Sample;
pub use settings::{Role, Settings};
