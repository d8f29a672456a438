//! Limits on text, which a small graph with long names can pass.

use crate::{Result, fail};

/// A little under V8's longest string.
const MAX_TEXT_BYTES: usize = 500_000_000;
const MAX_VOCABULARY_BYTES: usize = 256 << 20;

/// Checks that a graph's text fits in a JavaScript string.
pub fn check_text(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES {
        fail!(Limit, "the graph's text passes the limit of 500 MB; use fewer predicates");
    }
    Ok(())
}

/// About what a variable's values take when saved, each with a name, a label and a clause.
pub fn vocabulary_bytes(title: &str, values: usize, name_bytes: usize) -> u64 {
    const PUNCTUATION: u64 = 40;
    3 * name_bytes as u64 + values as u64 * (2 * title.len() as u64 + PUNCTUATION)
}

pub fn check_vocabulary(bytes: u64) -> Result<()> {
    if bytes > MAX_VOCABULARY_BYTES as u64 {
        fail!(Limit, "the words for the values pass the limit of 256 MiB; use fewer predicates");
    }
    Ok(())
}
