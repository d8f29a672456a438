//! What an agent chose when it was asked about states that its surrogate had reached.
//!
//! These decisions belong to no episode of its own, so they make no visit and no edge.

use super::{ActionCounts, PolicyGraph};
use crate::state::{Condition, ValueId};
use serde::{Deserialize, Serialize};

/// A leaf as its last test and that test's answer, and the count of each action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "asked decisions as [variable, value, counts]")]
pub struct Asked(pub usize, pub ValueId, pub Vec<u64>);

impl PolicyGraph {
    /// Ordered by leaf.
    pub fn asked(&self) -> &[Asked] {
        &self.asked
    }

    /// Adds to a leaf's asked decisions.
    pub fn add_asked(&mut self, leaf: Condition, action: usize, count: u64) {
        let key = (leaf.variable, leaf.value);
        let place = self.asked.partition_point(|it| (it.0, it.1) < key);
        if self.asked.get(place).is_none_or(|it| (it.0, it.1) != key) {
            self.asked.insert(place, Asked(key.0, key.1, vec![0; self.vocabulary.actions.len()]));
        }
        self.asked[place].2[action] += count;
    }

    pub fn total_asked(&self) -> u64 {
        self.asked.iter().flat_map(|it| &it.2).sum()
    }

    /// In a whole state.
    pub fn asked_in(&self, state: &[Condition]) -> Option<ActionCounts<&[u64]>> {
        let is_leaf = |it: &&Asked| state.contains(&Condition { variable: it.0, value: it.1 });
        self.asked.iter().find(is_leaf).map(|it| ActionCounts(&it.2[..]))
    }

    /// What a surrogate plays by in a whole state. All the asked decisions together weigh as much
    /// as all the watched ones, so that watching for longer does not drown them.
    pub fn watched_and_asked(&self, state: &[Condition]) -> ActionCounts {
        let mut counts = self.pooled_decisions(self.find(state).as_slice());
        if let Some(asked) = self.asked_in(state) {
            let weight = self.total_decisions() as f64 / self.total_asked() as f64;
            for (count, &asked) in counts.0.iter_mut().zip(asked.0) {
                *count += (asked as f64 * weight).ceil() as u64;
            }
        }
        counts
    }
}
