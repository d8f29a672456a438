//! Playing by a graph, and how faithful that is to the agent.
//!
//! `SurrogatePolicy` makes every choice. `Surrogate` and `NamedSurrogate` only bring it states, from
//! a built-in environment and from the user's own code.

mod agent;
mod backoff;
mod fidelity;
mod named;
mod policy;
mod returns;

pub use agent::Surrogate;
pub(crate) use fidelity::Score;
pub use fidelity::{Prediction, predict};
pub use named::NamedSurrogate;
pub use policy::{Fallback, Rules, Strategy, SurrogatePolicy};
pub use returns::{Comparison, Summary};
