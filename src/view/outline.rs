//! A graph as it is drawn: some of its nodes, and one link for each pair that edges join.

use crate::graph::PolicyGraph;
use crate::ranking;
use crate::state::StateTable;
use std::cmp::Reverse;

/// All the edges from one node to another, whatever their actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Positions in the outline's `nodes`.
    pub from: usize,
    pub to: usize,
    pub count: u64,
}

#[derive(Clone, Debug)]
pub struct Outline {
    /// The graph's numbers for the nodes.
    pub nodes: Vec<usize>,
    pub visits: Vec<u64>,
    /// Each node's usual action, if it has decisions.
    pub actions: Vec<Option<usize>>,
    /// The heaviest first. None leads from a node to itself.
    pub links: Vec<Link>,
    /// For each node, the decisions that were not seen to lead out of it.
    stays: Vec<u64>,
    /// In the whole graph.
    pub all_visits: u64,
    pub decisions: u64,
    pub has_counts: bool,
}

/// What is left of an outline without its rare nodes and links, as positions in its lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Simplified {
    pub nodes: Vec<usize>,
    pub links: Vec<usize>,
    pub shown: f64,
}

impl Outline {
    /// The `limit` most visited nodes, the busiest first.
    pub fn busiest(graph: &PolicyGraph, limit: usize) -> Self {
        let visits: Vec<u64> = graph.nodes().map(|node| graph.node(node).visits).collect();
        Self::of(graph, heaviest(&visits, limit))
    }

    /// These nodes, in this order.
    pub fn of(graph: &PolicyGraph, nodes: Vec<usize>) -> Self {
        let mut positions = vec![None; graph.nodes().len()];
        nodes.iter().enumerate().for_each(|(position, &node)| positions[node] = Some(position));

        let (mut links, mut stays) = (Vec::<Link>::new(), Vec::new());
        // The latest link into each node, which a parallel edge adds to.
        let mut latest: Vec<Option<usize>> = vec![None; nodes.len()];
        for (from, &node) in nodes.iter().enumerate() {
            let mut departures = 0;
            for edge in graph.transitions_from(node).filter(|edge| edge.to != node) {
                departures += edge.count;
                let Some(to) = positions[edge.to] else { continue };
                match latest[to].filter(|&link| links[link].from == from) {
                    Some(link) => links[link].count += edge.count,
                    None => {
                        latest[to] = Some(links.len());
                        links.push(Link { from, to, count: edge.count });
                    }
                }
            }
            stays.push(graph.decisions(node).total().saturating_sub(departures));
        }

        let counts: Vec<u64> = links.iter().map(|link| link.count).collect();
        Self {
            visits: nodes.iter().map(|&node| graph.node(node).visits).collect(),
            actions: nodes.iter().map(|&node| graph.decisions(node).usual()).collect(),
            nodes,
            links: heaviest(&counts, counts.len()).into_iter().map(|link| links[link]).collect(),
            stays,
            all_visits: graph.visits(),
            decisions: graph.total_decisions(),
            has_counts: graph.has_counts(),
        }
    }

    /// The nodes' states, numbered by their positions here. `graph` is the one outlined.
    pub fn states(&self, graph: &PolicyGraph) -> StateTable {
        let (mut states, mut values) = (StateTable::new(&graph.vocabulary().variables), Vec::new());
        for &node in &self.nodes {
            values.clear();
            values.extend(graph.states().values(node));
            states.add(&values);
        }
        states
    }

    /// Hides the nodes visited fewer than `min_visits` times, with their links, and the links
    /// followed fewer than `min_count` times. Without counts, both are times in a million steps.
    pub fn simplify(&self, min_visits: u64, min_count: u64) -> Simplified {
        let least = |times: u64, total: u64| match times {
            2.. if !self.has_counts => times.saturating_mul(total / 1_000_000),
            _ => times,
        };
        let (min_visits, min_count) =
            (least(min_visits, self.all_visits), least(min_count, self.decisions));
        let is_busy = |node: usize| self.visits[node] >= min_visits;
        self.select(&is_busy, &|link| link.count >= min_count)
    }

    /// A step counts as shown if it stays in a node that is kept, or follows a link that is.
    pub(super) fn select(
        &self,
        keeps_node: &dyn Fn(usize) -> bool,
        keeps_link: &dyn Fn(&Link) -> bool,
    ) -> Simplified {
        let keeps = |link: &Link| keeps_node(link.from) && keeps_node(link.to) && keeps_link(link);
        let nodes: Vec<usize> = (0..self.nodes.len()).filter(|&node| keeps_node(node)).collect();
        let links: Vec<usize> =
            (0..self.links.len()).filter(|&it| keeps(&self.links[it])).collect();
        let steps = nodes.iter().map(|&node| self.stays[node]).sum::<u64>()
            + links.iter().map(|&link| self.links[link].count).sum::<u64>();
        Simplified { nodes, links, shown: steps as f64 / self.decisions.max(1) as f64 }
    }
}

/// The positions of the `limit` greatest weights, the greatest first and otherwise in order.
pub(super) fn heaviest(weights: &[u64], limit: usize) -> Vec<usize> {
    let mut ranked: Vec<_> = weights.iter().map(|&weight| Reverse(weight)).zip(0..).collect();
    ranking::sort_by(&mut ranked, Ord::cmp);
    ranked.into_iter().take(limit).map(|(_, position)| position).collect()
}
