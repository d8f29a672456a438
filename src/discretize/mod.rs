//! From observations to states, and from their steps to the tally.
//!
//! A built-in environment has a `Discretizer`. The user's own code reports its states by name.

mod actions;
mod bins;
mod counting;
pub mod cut_search;
mod derived;
pub mod expression;
mod features;
pub mod learning;
mod named;
mod named_counting;
mod partition;
mod reducer;
mod situation;

pub use actions::{find_action, find_or_add, playable};
pub use bins::{Bins, bin_names, binned, sorted_cuts};
pub use counting::Counting;
pub use derived::{Categories, Columns, Derived};
pub use expression::Expression;
pub use features::{Feature, FeatureColumns, Features, Kind};
pub use named::{NamedValues, Terms};
pub use named_counting::{NamedCounting, never_acted};
pub use partition::Partition;
pub use reducer::{Reducer, UNKNOWN, columns_in_use, define, value_name};
pub use situation::Situation;

use crate::state::{ValueId, Vocabulary};

/// Reduces what one player sees to a value for each variable.
pub trait Discretizer<S> {
    fn vocabulary(&self) -> &Vocabulary;
    fn describe(&self, state: &S, player: usize, values: &mut [ValueId]);
    /// Whether the values depend only on what the state's cache key covers.
    fn is_cacheable(&self) -> bool {
        false
    }
    /// The state as text, for a node to keep.
    fn example(&self, state: &S) -> String;
}
