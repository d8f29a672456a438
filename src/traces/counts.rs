//! Visits and decisions, by the numbers that states and actions got as they came.

use super::coder::Code;
use crate::Result;
use crate::graph::check_edges;
use rustc_hash::FxHashMap;

/// In place of a node.
pub const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub struct Counts {
    /// By node.
    pub visits: Vec<u64>,
    /// By node, action and successor, which may be unknown.
    pub decisions: FxHashMap<(u32, Code, u32), u64>,
    pub episodes: u64,
    pub sequences: u64,
    pub terminated: u64,
    pub truncated: u64,
}

impl Counts {
    #[inline(always)]
    pub fn visit(&mut self, node: u32, count: u64) {
        let node = node as usize;
        if node >= self.visits.len() {
            self.visits.resize(node + 1, 0);
        }
        self.visits[node] += count;
    }

    pub fn decide(&mut self, node: u32, action: Code, next: u32, count: u64) -> Result<()> {
        *self.decisions.entry((node, action, next)).or_default() += count;
        check_edges(self.decisions.len())
    }
}
