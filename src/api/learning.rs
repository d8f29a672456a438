//! The option `learn`.

use super::Options;
use crate::Result;
use crate::discretize::learning::MAX_STATES;

pub const DEFAULT_MAX_STATES: usize = 32;

/// `learn` holds the fields of the option. None means the default.
pub fn max_states(learn: &dyn Options) -> Result<Option<usize>> {
    let given = learn.integer("maxStates", 2..=MAX_STATES as u64);
    Ok(given.map_err(|error| error.at("learn"))?.map(|states| states as usize))
}
