//! The parts of a graph that are worth drawing, and where to put them.

mod chain;
mod course;
mod cycle;
mod informative;
mod layout;
mod neighbourhood;
mod outline;
mod project;
mod routine;

pub use course::course;
pub use informative::informative_variables;
pub use layout::ForceLayout;
pub use neighbourhood::{Neighbourhood, neighbourhood};
pub use outline::{Link, Outline, Simplified};
pub use project::project;
pub use routine::{Routine, Terminus, routine};
