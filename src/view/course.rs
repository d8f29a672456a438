//! A graph's main states, from where its episodes start to where they end.

use super::chain::Chain;
use super::outline::{Outline, heaviest};
use super::routine::{Move, RARE, Routine, Stop, Terminus, Traffic};
use crate::graph::PolicyGraph;
use crate::ranking;

/// The chain tells this many states apart.
const CANDIDATES: usize = 64;
/// A stop must weigh at least one in this many of the heaviest.
const SLIGHT: u64 = 20;
/// More would be a tangle, unless they are needed to join the stops.
const MOVES_PER_STOP: f64 = 1.7;
/// Where a routine is cut off, as much would be left to come as at its start. Episodes that end
/// have at most this share left, on average, in the states that they end in.
const LEFT_AT_AN_ENDING: f64 = 0.6;
/// In bits: how unlike the time spent the endings must be, if that is all there is to tell by.
const DIVERGENCE: f64 = 0.4;

/// At most `limit` states, the furthest from the end first. None if the agent goes round and round
/// until it is stopped, or if the graph has no counts to tell by.
pub fn course(graph: &PolicyGraph, limit: usize) -> Option<Routine<'_>> {
    let traffic = Traffic::of(graph);
    let weights = traffic.weights(graph, true);
    let nodes = heaviest(&weights, CANDIDATES);
    let direct = Chain::of(graph, &nodes);
    let (start, end, left) = (direct.start, direct.end, direct.clone().changes_left());
    let episodes = direct.outflow(start);
    if !graph.has_counts() || episodes < 1.0 || !ends_by_itself(graph, &nodes, &direct, &left) {
        return None;
    }

    let is_heavy = |&&node: &&usize| weights[node] >= weights[nodes[0]] / SLIGHT;
    let count = nodes.iter().take(limit).take_while(is_heavy).count();
    let mut chain = direct.clone();
    chain.bypass(count..start);
    let order = ranking::order(count, &|a, b| left[b].total_cmp(&left[a]));
    let stop_at = |position: usize| order.iter().position(|&it| it == position).unwrap_or(0);

    let stops = order.iter().map(|&position| Stop::of(graph, nodes[position], &traffic)).collect();
    let mut found = Routine { stops, ..Routine::default() };
    let mut drawn = Vec::new();
    for (from, to) in main_flows(&chain, count) {
        let flow = chain.flow(from, to);
        let probability = flow / chain.outflow(from);
        let skipped = usize::from(2.0 * direct.flow(from, to) < flow);
        if from == start || to == end {
            let list = if from == start { &mut found.starts } else { &mut found.endings };
            list.push(Terminus {
                stop: stop_at(from.min(to)),
                share: flow / episodes,
                probability,
                skipped,
            });
            continue;
        }
        let mut step = traffic.step(graph, (nodes[from], nodes[to]));
        if skipped == 0 {
            drawn.push((from, to));
        } else {
            step.count = Some(flow as u64);
            step.share = flow / traffic.decisions as f64;
            step.action = found.stops[stop_at(from)].action.unwrap_or(step.action);
        }
        let (from, to) = (stop_at(from), stop_at(to));
        let place = found.moves.partition_point(|it| it.share >= step.share);
        found.moves.insert(place, Move { from, to, probability, skipped, ..step });
    }
    let outline = Outline::of(graph, nodes[..count].to_vec());
    found.shown = outline.select(&|_| true, &|link| drawn.contains(&(link.from, link.to))).shown;
    Some(found)
}

/// False for a routine that is cut off after a while, wherever it has got to.
fn ends_by_itself(graph: &PolicyGraph, nodes: &[usize], chain: &Chain, left: &[f64]) -> bool {
    let (episodes, visits) = (chain.outflow(chain.start), graph.visits() as f64);
    let ending = |position: usize| chain.flow(position, chain.end) / episodes;
    let left_at_endings: f64 = (0..chain.start).map(|it| ending(it) * left[it]).sum();
    if left_at_endings < LEFT_AT_AN_ENDING * left[chain.start] {
        return true;
    }

    // A swing goes round many times too, but its episodes differ in length and end in few states.
    let divergence = |(position, &node): (usize, &usize)| match ending(position) {
        0.0 => 0.0,
        share => share * libm::log2(share * visits / graph.node(node).visits as f64),
    };
    // Its mean and five deviations, if endings fell at random: those of a chi-squared variable.
    let states = nodes.len() as f64;
    let (bias, spread) = (0.72 * states / episodes, 5.0 * states.sqrt() / episodes);
    !graph.visits().is_multiple_of(episodes as u64)
        && nodes.iter().enumerate().map(divergence).sum::<f64>() - bias > DIVERGENCE.max(spread)
}

/// The common flows among the first `count` positions, the start and the end. With them come the
/// widest ways from the start and to the end, so that no stop is cut off from either.
fn main_flows(chain: &Chain, count: usize) -> Vec<(usize, usize)> {
    let positions: Vec<usize> = (0..count).chain([chain.start, chain.end]).collect();
    let mut pairs = Vec::new();
    for &from in &positions {
        let targets = positions.iter().filter(|&&to| chain.flow(from, to) > 0.0);
        pairs.extend(targets.map(|&to| (from, to)));
    }
    pairs.retain(|&pair| pair != (chain.start, chain.end));
    let flow = |&(from, to): &(usize, usize)| chain.flow(from, to);
    let order = ranking::order(pairs.len(), &|a, b| flow(&pairs[b]).total_cmp(&flow(&pairs[a])));

    // What flows into a stop flows out of it, and the end has what the start has.
    let through = |position: usize| chain.outflow(position.min(chain.start));
    let is_common =
        |it: &(usize, usize)| flow(it) * RARE as f64 >= through(it.0).min(through(it.1));
    let mut kept: Vec<bool> = pairs.iter().map(is_common).collect();
    let moves = order.iter().filter(|&&pair| pairs[pair].0.max(pairs[pair].1) < count);
    let common = Vec::from_iter(moves.filter(|&&pair| kept[pair]));
    for &pair in common.into_iter().skip((MOVES_PER_STOP * count as f64).ceil() as usize) {
        kept[pair] = false;
    }
    for root in [chain.start, chain.end] {
        let mut reached = vec![root];
        let outwards = |pair: usize| {
            let (from, to) = pairs[pair];
            if root == chain.start { (from, to) } else { (to, from) }
        };
        while let Some(&pair) = order.iter().find(|&&pair| {
            let (near, far) = outwards(pair);
            reached.contains(&near) && !reached.contains(&far)
        }) {
            kept[pair] = true;
            reached.push(outwards(pair).1);
        }
    }
    order.into_iter().filter(|&pair| kept[pair]).map(|pair| pairs[pair]).collect()
}
