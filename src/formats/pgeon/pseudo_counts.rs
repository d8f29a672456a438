//! For a file without frequencies: its probabilities as whole numbers, which stand in for counts.

use super::raw_graph::{Counts, ROUNDING, RawGraph};
use crate::explain::words::percent;
use crate::{Result, fail};

/// What the visits add up to: half of what a graph can hold, which leaves room for rounding up.
const TOTAL_VISITS: f64 = (1u64 << 52) as f64;
/// Even a state whose probability was rounded to 0 keeps those of its edges, to six decimals.
const MIN_VISITS: f64 = (1u64 << 20) as f64;
/// Actions this close were taken equally often, and differ by rounding alone.
const TIE: f64 = 1e-9;
/// A smaller graph may have been written by hand, with probabilities that no walk would give.
const MIN_NODES_CHECKED: usize = 10;

pub fn of(raw: &RawGraph) -> Result<Counts> {
    let total: f64 = raw.nodes.iter().map(|node| node.weight.probability).sum();
    if total == 0.0 {
        fail!(InvalidFile, "every state's probability is 0; expected probabilities or frequencies");
    }
    let scaled = |share: f64| (share / total * TOTAL_VISITS).max(MIN_VISITS) as u64;
    let mut visits: Vec<u64> = raw.nodes.iter().map(|it| scaled(it.weight.probability)).collect();

    let (edges, outflow) = (&raw.edges, raw.outflow());
    let probability = |&edge: &usize| edges[edge].weight.probability;
    if let Some(edge) = edges.iter().find(|edge| (outflow[edge.from] - 1.0).abs() > ROUNDING) {
        let (id, sum) = (&raw.nodes[edge.from].id, outflow[edge.from]);
        let message = format!("the probabilities from node {id} add up to {sum:.4}; expected 1");
        return Err(raw.fault(edge, message));
    }
    check_same_graph(raw, total)?;
    let mut order: Vec<usize> = (0..edges.len()).filter(|edge| probability(edge) > 0.0).collect();
    order.sort_by_key(|&edge| (edges[edge].from, edges[edge].action, edges[edge].to));

    let mut weights = vec![0; edges.len()];
    for leaving in order.chunk_by(|&a, &b| edges[a].from == edges[b].from) {
        let node = edges[leaving[0]].from;
        let (scale, mut distinct) = (visits[node] as f64 / outflow[node], Vec::new());
        for branch in leaving.chunk_by(|&a, &b| edges[a].action == edges[b].action) {
            let share = snap(branch.iter().map(probability).sum(), &mut distinct);
            let mut left = ((share * scale).round() as u64).max(branch.len() as u64);
            // The heaviest edge takes up the rounding, so that the edges add up to the decisions.
            let heavier = |a: &&usize, b: &&usize| probability(a).total_cmp(&probability(b));
            let heaviest = branch.iter().max_by(heavier).unwrap_or(&branch[0]);
            for edge in branch.iter().filter(|&edge| edge != heaviest) {
                weights[*edge] = ((probability(edge) * scale).round() as u64).max(1);
                left = left.saturating_sub(weights[*edge]);
            }
            weights[*heaviest] = left.max(1);
        }
        visits[node] = visits[node].max(leaving.iter().map(|&edge| weights[edge]).sum());
    }
    Ok(Counts { visits, edges: weights })
}

/// Catches an edges file from another graph, whose ids may still fit. In a real graph every visit is
/// at an end of an edge, and at most half of the visits, the episodes' first, have no edge into them.
fn check_same_graph(raw: &RawGraph, total: f64) -> Result<()> {
    let shares: Vec<f64> = raw.nodes.iter().map(|it| it.weight.probability / total).collect();
    let (mut unreached, mut isolated) = (shares.clone(), shares.clone());
    for edge in &raw.edges {
        unreached[edge.to] -= shares[edge.from] * edge.weight.probability;
        (isolated[edge.from], isolated[edge.to]) = (0.0, 0.0);
    }
    let sum = |shares: Vec<f64>| shares.into_iter().map(|share| share.max(0.0)).sum::<f64>();
    let (share, fault) = match (sum(isolated), sum(unreached)) {
        _ if shares.len() < MIN_NODES_CHECKED => return Ok(()),
        (share, _) if share > ROUNDING => (share, "are in nodes that have no edge"),
        (_, share) if share > 0.5 + ROUNDING => (share, "have no edge that leads to them"),
        _ => return Ok(()),
    };
    fail!(
        Mismatch,
        "the edges do not fit the nodes: {} of the visits {fault}; expected the nodes and edges of one graph",
        percent(share)
    );
}

/// An earlier share that this one ties with, or else itself.
fn snap(share: f64, earlier: &mut Vec<f64>) -> f64 {
    earlier.iter().copied().find(|other| (other - share).abs() <= TIE).unwrap_or_else(|| {
        earlier.push(share);
        share
    })
}
