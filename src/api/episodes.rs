//! The options of the questions about whole episodes.

use super::{Given, Options};
use crate::Result;
use crate::explain::episodes::Failure;
use crate::json::MAX_INTEGER;
use crate::table::composed;

const MAX_STALL: u64 = 1_000_000;

/// From the option `failure`, which is a condition, or else from `stalledFor`.
pub fn failure(options: &dyn Options) -> Result<Option<Failure>> {
    if let Some(steps) = options.integer("stalledFor", 1..=MAX_STALL)? {
        return Ok(Some(Failure::Stall { steps: steps as usize }));
    }
    match options.get("failure") {
        Given::Text(condition) => Ok(Some(Failure::Condition(condition))),
        other => {
            other.refuse("failure", "a condition such as \"return < 0\", or one with stalledFor")
        }
    }
}

/// Equal episodes get equal answers unless the caller asks for other shuffles.
pub fn seed(options: &dyn Options) -> Result<u64> {
    Ok(options.integer("seed", 0..=MAX_INTEGER)?.unwrap_or(0))
}

/// A question's state in the form of Unicode that a log's names have.
pub fn composed_terms(terms: Vec<(String, String)>) -> Vec<(String, String)> {
    terms.iter().map(|(name, value)| (composed(name).into(), composed(value).into())).collect()
}
