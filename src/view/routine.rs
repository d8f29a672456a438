//! A graph's main states, in the order in which the agent goes round them.

use super::cycle::{main_loop, shorten};
use super::outline::{Link, Outline, heaviest};
use crate::graph::{ActionCounts, PolicyGraph};
use crate::state::NamedState;
use serde::Serialize;

/// A move is rare if it is less than one in this many of both the departures from its source and
/// the arrivals at its target.
pub(super) const RARE: u64 = 5;
/// Off the main loop, a state must weigh at least one in this many of the average stop.
const SLIGHT: u64 = 4;
/// The stops are sought among this many states.
const CANDIDATES: usize = 256;

#[derive(Debug, Default, Serialize)]
pub struct Routine<'a> {
    /// In a loop, the last leads on to the first.
    pub stops: Vec<Stop<'a>>,
    /// The commonest first.
    pub moves: Vec<Move<'a>>,
    /// The share of the graph's decisions that stay at a stop or make one of the moves.
    pub shown: f64,
    /// Both are empty in a loop.
    pub starts: Vec<Terminus>,
    pub endings: Vec<Terminus>,
}

/// A stop where episodes start, or end.
#[derive(Debug, Serialize)]
pub struct Terminus {
    pub stop: usize,
    /// Of the episodes.
    pub share: f64,
    /// For an ending, of the times that the agent left the stop. For a start, the same as `share`.
    pub probability: f64,
    /// 1 if most of them pass states that had no room between the stop and their start or end.
    pub skipped: usize,
}

#[derive(Debug, Serialize)]
pub struct Stop<'a> {
    pub state: NamedState<'a>,
    pub decisions: Option<u64>,
    /// Of all the graph's decisions.
    pub share: f64,
    /// The usual one. None in a state where episodes only end.
    pub action: Option<&'a str>,
    pub probability: f64,
}

impl<'a> Stop<'a> {
    pub(super) fn of(graph: &'a PolicyGraph, node: usize, traffic: &Traffic) -> Self {
        let (vocabulary, decisions) = (graph.vocabulary(), graph.decisions(node));
        let usual = decisions.usual();
        Self {
            state: vocabulary.named(&graph.state(node)),
            decisions: graph.count(decisions.total()),
            share: decisions.total() as f64 / traffic.decisions.max(1) as f64,
            action: usual.map(|action| vocabulary.actions[action].name.as_str()),
            probability: usual.map_or(0.0, |action| decisions.probability(action)),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Move<'a> {
    /// Positions among the stops.
    pub from: usize,
    pub to: usize,
    pub count: Option<u64>,
    /// Of all the graph's decisions.
    pub share: f64,
    /// Of the times that the agent left `from`.
    pub probability: f64,
    /// The action that most often made the move.
    pub action: &'a str,
    /// How many states on the way had no room among the stops. The figures are then those of the
    /// step to the first of them.
    pub skipped: usize,
}

/// At most `limit` states: the agent's main loop, and the weightiest others that fit beside it.
pub fn routine(graph: &PolicyGraph, limit: usize) -> Routine<'_> {
    let traffic = Traffic::of(graph);
    let weights = traffic.weights(graph, false);
    let candidates = Outline::of(graph, heaviest(&weights, CANDIDATES));
    let round: Vec<usize> = main_loop(&candidates).iter().map(|&it| candidates.nodes[it]).collect();
    let mut nodes = if round.len() >= limit {
        without_light_nodes(&round, &weights, limit)
    } else {
        with_heavy_nodes(graph, &round, &weights, limit)
    };
    // A vocabulary lists values in their natural order, so its first state is the best beginning.
    let first = (0..nodes.len()).min_by_key(|&stop| nodes[stop]).unwrap_or(0);
    nodes.rotate_left(first);

    let outline = Outline::of(graph, nodes);
    let ends = |link: &Link| (outline.nodes[link.from], outline.nodes[link.to]);
    let onward = |from: usize| {
        let place = round.iter().position(|&node| node == from);
        place.into_iter().flat_map(|place| round[place + 1..].iter().chain(&round).copied())
    };
    let kept = outline.select(&|_| true, &|link| {
        let (from, to) = ends(link);
        let is_common = link.count * RARE >= traffic.departures[from].min(traffic.arrivals[to]);
        is_common || onward(from).next() == Some(to)
    });

    let direct = |&link: &usize| {
        let link = &outline.links[link];
        Move { from: link.from, to: link.to, ..traffic.step(graph, ends(link)) }
    };
    let mut moves: Vec<Move> = kept.links.iter().map(direct).collect();
    for (from, &node) in outline.nodes.iter().enumerate() {
        let skipped = onward(node).take_while(|next| !outline.nodes.contains(next)).count();
        let to = (from + 1) % outline.nodes.len();
        let is_drawn = from == to || moves.iter().any(|it| (it.from, it.to) == (from, to));
        if let Some(next) = onward(node).next().filter(|_| skipped > 0 && !is_drawn) {
            let bridge = Move { from, to, skipped, ..traffic.step(graph, (node, next)) };
            moves.insert(moves.partition_point(|it| it.share >= bridge.share), bridge);
        }
    }

    let stops = outline.nodes.iter().map(|&node| Stop::of(graph, node, &traffic)).collect();
    Routine { stops, moves, shown: kept.shown, ..Routine::default() }
}

/// The loop without its lightest nodes.
fn without_light_nodes(round: &[usize], weights: &[u64], limit: usize) -> Vec<usize> {
    let kept = heaviest(&round.iter().map(|&node| weights[node]).collect::<Vec<_>>(), limit);
    (0..round.len()).filter(|place| kept.contains(place)).map(|place| round[place]).collect()
}

/// The loop with other heavy nodes, each where its links are shortest.
fn with_heavy_nodes(
    graph: &PolicyGraph,
    round: &[usize],
    weights: &[u64],
    limit: usize,
) -> Vec<usize> {
    let heavy = heaviest(weights, limit);
    let mean = heavy.iter().map(|&node| weights[node]).sum::<u64>() / heavy.len().max(1) as u64;
    let others =
        heavy.iter().filter(|&&node| !round.contains(&node) && weights[node] * SLIGHT >= mean);
    let outline = Outline::of(graph, round.iter().chain(others).copied().take(limit).collect());
    shorten(&outline).into_iter().map(|stop| outline.nodes[stop]).collect()
}

/// For each node, the steps from it to another, and from another to it.
pub(super) struct Traffic {
    departures: Vec<u64>,
    arrivals: Vec<u64>,
    /// In the whole graph.
    pub decisions: u64,
}

impl Traffic {
    pub fn of(graph: &PolicyGraph) -> Self {
        let [mut departures, mut arrivals] = [(); 2].map(|()| vec![0; graph.nodes().len()]);
        for edge in graph.transitions().filter(|edge| edge.from != edge.to) {
            departures[edge.from] += edge.count;
            arrivals[edge.to] += edge.count;
        }
        Self { departures, arrivals, decisions: graph.total_decisions() }
    }

    /// Time spent and traffic count equally: by time alone, a state that every round passes through
    /// in one step would weigh next to nothing. With `endings`, those count as traffic too.
    pub fn weights(&self, graph: &PolicyGraph, endings: bool) -> Vec<u64> {
        let dwell = self.decisions as f64 / self.departures.iter().sum::<u64>().max(1) as f64;
        let traffic = |node: usize| {
            let arrivals = if endings { self.arrivals[node] } else { 0 };
            (self.departures[node].max(arrivals) as f64 * dwell) as u64
        };
        graph.nodes().map(|node| graph.decisions(node).total() + traffic(node)).collect()
    }

    /// The move between two nodes, with its ends as the graph numbers them.
    pub fn step<'a>(&self, graph: &'a PolicyGraph, (from, to): (usize, usize)) -> Move<'a> {
        let names = &graph.vocabulary().actions;
        let mut actions = ActionCounts::zeros(names.len());
        for edge in graph.transitions_from(from).filter(|edge| edge.to == to) {
            actions.0[edge.action] += edge.count;
        }
        Move {
            from,
            to,
            count: graph.count(actions.total()),
            share: actions.total() as f64 / self.decisions.max(1) as f64,
            probability: actions.total() as f64 / self.departures[from].max(1) as f64,
            action: &names[actions.usual().unwrap_or(0)].name,
            skipped: 0,
        }
    }
}
