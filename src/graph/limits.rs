//! How large a graph may be. These keep it, and its saved text, within wasm's 4 GiB.

use crate::{Result, fail};

/// No sum of counts in a graph passes it.
pub const MAX_COUNT: u64 = crate::json::MAX_INTEGER;
const MAX_NODES: usize = 2_000_000;
const MAX_EDGES: usize = 14_000_000;
/// Every node has a value for each variable, and a count for each action.
const MAX_NODE_VALUES: usize = 100_000_000;
const MAX_NODE_COUNTS: usize = 40_000_000;

/// To be called before the nodes are stored, since a short file can describe a very wide graph.
pub fn check_nodes(nodes: usize, variables: usize, actions: usize) -> Result<()> {
    for (most, width, unit) in
        [(MAX_NODE_VALUES, variables, "variables"), (MAX_NODE_COUNTS, actions, "actions")]
    {
        let most = most / width.max(1);
        if nodes > most && most < MAX_NODES {
            fail!(
                Limit,
                "the graph passes the limit of {most} nodes with {width} {unit}; use fewer predicates"
            );
        }
    }
    if nodes > MAX_NODES {
        fail!(Limit, "the graph passes the limit of {MAX_NODES} nodes; use fewer predicates");
    }
    Ok(())
}

#[inline]
pub fn check_edges(edges: usize) -> Result<()> {
    if edges > MAX_EDGES {
        fail!(Limit, "the graph passes the limit of {MAX_EDGES} edges; use fewer predicates");
    }
    Ok(())
}
