//! The parts of a graph that are worth drawing.

mod neighbourhood;

pub use neighbourhood::{Neighbourhood, neighbourhood};
