//! A file's nodes and edges as it lists them, whatever its dialect.

use super::recount::{self, Flow};
use crate::graph::{check_edges, check_nodes};
use crate::state::MAX_ACTIONS;
use crate::table::whole_number;
use crate::{Code, Error, Result, fail};
use rustc_hash::FxHashMap;

/// How far rounding may have moved a probability, or the sum of a state's.
pub const ROUNDING: f64 = 0.02;

#[derive(Default)]
pub struct RawGraph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// In the order first met.
    pub action_ids: Vec<String>,
    /// By action id, if the file has them.
    pub action_names: Vec<String>,
    /// Zero if not known.
    pub episodes: u64,
    /// What a message calls the file that the edges are from.
    pub edge_file: &'static str,
    node_numbers: FxHashMap<String, usize>,
    action_numbers: FxHashMap<String, usize>,
    edge_numbers: FxHashMap<[usize; 3], usize>,
}

#[derive(Clone, Copy)]
pub struct Weight {
    pub probability: f64,
    pub frequency: Option<u64>,
}

pub struct Node {
    pub id: String,
    pub state: String,
    pub weight: Weight,
}

/// Its ends are positions in `nodes`, and its action one in `action_ids`.
pub struct Edge {
    pub line: u64,
    pub from: usize,
    pub action: usize,
    pub to: usize,
    pub weight: Weight,
}

/// Counts or weights, for each of a file's nodes and edges.
pub struct Counts {
    pub visits: Vec<u64>,
    pub edges: Vec<u64>,
}

impl RawGraph {
    pub fn add_node(&mut self, id: &str, state: &str, weight: Weight) -> Result<()> {
        check_nodes(self.nodes.len() + 1, 1, 1)?;
        let id = normalize_id(id);
        if self.node_numbers.insert(id.clone(), self.nodes.len()).is_some() {
            fail!(InvalidFile, "the id {id} is an earlier node's too; expected each id once");
        }
        self.nodes.push(Node { id, state: state.into(), weight });
        Ok(())
    }

    pub fn node(&self, id: &str) -> Result<usize> {
        match self.node_numbers.get(&normalize_id(id)) {
            Some(&node) => Ok(node),
            None => fail!(InvalidFile, "no node has the id {id:?}; expected one of the nodes' ids"),
        }
    }

    pub fn add_edge(&mut self, line: u64, ids: [&str; 3], weight: Weight) -> Result<()> {
        let edge = self.edge(line, ids)?;
        if edge.line != line {
            fail!(InvalidFile, "line {} has this edge too; expected each edge once", edge.line);
        }
        edge.weight = weight;
        Ok(())
    }

    /// The edge with these ids of its source, action and target, which is added if it is new.
    pub fn edge(&mut self, line: u64, [from, action, to]: [&str; 3]) -> Result<&mut Edge> {
        let (from, to) = (self.node(from)?, self.node(to)?);
        if action.is_empty() {
            fail!(InvalidFile, "the action is empty; expected its id");
        }
        let action = *self.action_numbers.entry(normalize_id(action)).or_insert_with_key(|id| {
            self.action_ids.push(id.clone());
            self.action_ids.len() - 1
        });
        check_actions(self.action_ids.len())?;
        let number = *self.edge_numbers.entry([from, action, to]).or_insert_with(|| {
            let weight = Weight { probability: 0.0, frequency: None };
            self.edges.push(Edge { line, from, action, to, weight });
            self.edges.len() - 1
        });
        check_edges(self.edges.len())?;
        Ok(&mut self.edges[number])
    }

    /// None if the file has no frequencies, or only placeholders.
    pub fn counts(&self, notes: &mut Vec<String>) -> Result<Option<Counts>> {
        let visits: Option<Vec<u64>> = self.nodes.iter().map(|it| it.weight.frequency).collect();
        let edges: Option<Vec<u64>> = self.edges.iter().map(|it| it.weight.frequency).collect();
        let Some((visits, edges)) = visits.zip(edges) else { return Ok(None) };
        let is_uniform = edges.iter().all(|&count| count == edges[0]);
        let has_probabilities = self.edges.iter().any(|edge| edge.weight.probability > 0.0);
        let mut counts = Counts { visits, edges };
        let flows = Flow::of_each_node(self, &counts);
        let fault = self.check_probabilities(&counts, &flows).err();
        let is_consistent = fault.is_none() && flows.iter().all(|it| it.departures <= it.visits);
        if is_uniform && (counts.edges.first() == Some(&0) || !is_consistent && has_probabilities) {
            return Ok(None);
        }
        match fault {
            // Only added transitions excuse probabilities that disagree with the frequencies.
            Some(error) if !flows.iter().any(Flow::is_stale) => return Err(error),
            _ if !is_consistent => recount::check_same_graph(&flows)?,
            _ if flows.iter().any(|it| it.visits == 0 && it.is_stale()) => {}
            _ => return Ok(Some(counts)),
        }
        notes.push(recount::raise_visits(&mut counts, &flows));
        Ok(Some(counts))
    }

    /// For each node, the sum of its edges' probabilities.
    pub fn outflow(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.nodes.len()];
        self.edges.iter().for_each(|edge| sums[edge.from] += edge.weight.probability);
        sums
    }

    pub fn fault(&self, edge: &Edge, message: String) -> Error {
        Error::new(Code::InvalidFile, format!("{}: line {}: {message}", self.edge_file, edge.line))
    }

    fn check_probabilities(&self, counts: &Counts, flows: &[Flow]) -> Result<()> {
        let outflow = self.outflow();
        for (edge, &count) in self.edges.iter().zip(&counts.edges) {
            let (total, stated) = (flows[edge.from].departures, edge.weight.probability);
            let is_whole = (outflow[edge.from] - 1.0).abs() <= ROUNDING;
            if is_whole && (count as f64 / total.max(1) as f64 - stated).abs() > ROUNDING {
                let id = &self.nodes[edge.from].id;
                let message = format!(
                    "the probability is {stated}, but the frequency is {count} of {total} from node {id}; expected them to agree"
                );
                return Err(self.fault(edge, message));
            }
        }
        Ok(())
    }
}

pub fn check_actions(actions: usize) -> Result<()> {
    if actions > MAX_ACTIONS {
        fail!(Limit, "it passes the limit of {MAX_ACTIONS} actions");
    }
    Ok(())
}

/// A spreadsheet may have turned `4` into `4.0`.
fn normalize_id(id: &str) -> String {
    whole_number("", id).map_or_else(|_| id.into(), |number| number.to_string())
}
