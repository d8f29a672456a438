//! Agents that play by a graph, and how faithful they are.

mod agent;
mod coarser;
mod fidelity;
mod returns;

pub use agent::{Fallback, Lookup, Strategy, Surrogate};
pub(crate) use coarser::{FEWEST_DECISIONS, Importance};
pub(crate) use fidelity::Score;
pub use fidelity::{Prediction, predict};
pub use returns::{Comparison, Summary};
