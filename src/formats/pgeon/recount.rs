//! For files to which transitions were added after the nodes were counted: visits from the edges.

use super::raw_graph::{Counts, ROUNDING, RawGraph};
use crate::explain::words::percent;
use crate::{Result, fail};

/// Fewer nodes with visits to spare may be where every episode begins and ends.
const MIN_NODES_WITH_SPARE_VISITS: u128 = 4;
/// How many such nodes chance may leave for each episode that the edges show.
const SPARE_NODES_PER_EPISODE: u128 = 3;

/// A node's own frequency, and the sums of its edges'.
pub struct Flow {
    pub visits: u64,
    pub departures: u64,
    pub arrivals: u64,
}

impl Flow {
    pub fn of_each_node(raw: &RawGraph, counts: &Counts) -> Vec<Self> {
        let unconnected = |&visits| Self { visits, departures: 0, arrivals: 0 };
        let mut flows: Vec<Self> = counts.visits.iter().map(unconnected).collect();
        for (edge, &count) in raw.edges.iter().zip(&counts.edges) {
            flows[edge.from].departures = flows[edge.from].departures.saturating_add(count);
            flows[edge.to].arrivals = flows[edge.to].arrivals.saturating_add(count);
        }
        flows
    }

    /// The fewest visits that its edges allow.
    fn least_visits(&self) -> u64 {
        self.departures.max(self.arrivals)
    }

    pub fn is_stale(&self) -> bool {
        self.visits < self.least_visits()
    }
}

/// Raises each stale node's visits to what its edges show, and returns a note that says so.
pub fn raise_visits(counts: &mut Counts, flows: &[Flow]) -> String {
    for (visits, flow) in counts.visits.iter_mut().zip(flows) {
        *visits = flow.visits.max(flow.least_visits());
    }
    let (stale, all) = (flows.iter().filter(|flow| flow.is_stale()).count(), flows.len());
    format!(
        "In {stale} of {all} nodes the frequency is below that of the edges, as when transitions are added later. The edges' frequencies were counted, and the probabilities were worked out from them."
    )
}

/// Catches the edges of another graph. Added transitions leave the earlier visits on their edges.
pub fn check_same_graph(flows: &[Flow]) -> Result<()> {
    let sum = |each: fn(&Flow) -> u64| flows.iter().map(|it| u128::from(each(it))).sum::<u128>();
    let edgeless = sum(|it| it.visits.saturating_sub(it.departures).saturating_sub(it.arrivals));
    let share = edgeless as f64 / sum(|it| it.visits).max(1) as f64;
    // A node has visits to spare only if episodes both began and ended in it. In many nodes at
    // once, beginnings and ends do not cancel out, so they show as more departures than arrivals.
    let with_spare_visits = sum(|it| (it.visits > it.least_visits()).into());
    let episodes_shown = sum(|it| it.departures.saturating_sub(it.arrivals));
    let fault = if share > ROUNDING {
        format!("{} of the visits are at the end of no edge", percent(share))
    } else if with_spare_visits >= MIN_NODES_WITH_SPARE_VISITS
        && with_spare_visits > SPARE_NODES_PER_EPISODE * episodes_shown
    {
        format!("{with_spare_visits} nodes have more visits than their edges, and others fewer")
    } else {
        return Ok(());
    };
    fail!(
        Mismatch,
        "the edges do not fit the nodes: {fault}; expected the nodes and edges of one graph"
    );
}
