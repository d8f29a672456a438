//! Tested counterfactuals in a kitchen: its edits, and their words.

mod answer;
mod edit;

pub use crate::explain::tested::Verdict;
pub use answer::Answer;

use super::{Kitchen, State};
use crate::explain::counterfactual;

/// The last resort is to move or turn the cook that is asked.
pub type Question = counterfactual::Question<State>;
pub type Search = counterfactual::Search<Kitchen>;
