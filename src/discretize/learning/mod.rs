//! Learning the predicates: a small decision tree whose tests are short weighted sums of columns.
//!
//! `grow` picks the leaf to split, `split` finds its best test among the columns and the
//! `sums` that a `regression` proposes, `refine` then fits the tests to each other, and `words`
//! names them. `dagger` repeats that while it asks the agent.

mod arithmetic;
mod clusters;
mod dagger;
mod decisions;
mod grid;
mod grow;
mod mostly;
mod refine;
mod regression;
mod sharpen;
mod split;
mod sums;
mod table;
mod threshold;
mod tree;
mod words;

pub use clusters::{Grain, cluster_actions, nearest_action};
pub use dagger::{Dagger, Play};
pub use decisions::Decisions;
pub use grid::grid;
pub use grow::{MAX_STATES, grow};
pub use table::Table;
use tree::Tree;

/// To so many significant digits.
fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse::<f64>().unwrap_or(number) + 0.0
}

/// At most `most` of the items, in their order and from all over. A fixed stride could fall in step
/// with an agent that alternates.
fn spread<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    if items.len() <= most {
        return items.to_vec();
    }
    let start = |part: usize| (part as u64 * items.len() as u64 / most as u64) as usize;
    let pick = |part: usize| {
        let jitter = ((part as u32).wrapping_mul(0x9E37_79B9) >> 12) as usize;
        items[start(part) + jitter % (start(part + 1) - start(part))]
    };
    (0..most).map(pick).collect()
}
