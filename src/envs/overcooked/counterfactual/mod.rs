//! Tests of an agent in edited kitchens: the edits, their words, and which kitchens are familiar.

mod edit;
mod experience;
mod factors;
mod words;

pub use edit::Editor;
pub use experience::Experience;

use super::State;
use crate::explain::counterfactual;

/// The last resort is to move or turn the cook that is asked.
pub type Question = counterfactual::Question<State>;
pub type Search = counterfactual::Search<Editor>;
