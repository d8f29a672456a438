//! Graphs that pgeon saved, in each of its dialects.

mod gram;
mod names;
mod pseudo_counts;
mod raw_graph;
mod recount;
mod spaced;
mod tables;

pub(super) use tables::{EDGE_HEADINGS, NODE_HEADINGS, trajectory_cells};

use crate::graph::{MAX_COUNT, PolicyGraph, Provenance, Source, Tally};
use crate::state::{Action, Variable};
use crate::{Code, Result, fail};
use names::Names;
use raw_graph::{Counts, RawGraph};
use serde_json::Map;

/// The text of each file: `nodes` with `edges` or `trajectories` or both, or else `gram`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PgeonFiles<'a> {
    pub nodes: Option<&'a str>,
    pub edges: Option<&'a str>,
    pub trajectories: Option<&'a str>,
    pub gram: Option<&'a str>,
}

#[derive(Debug)]
pub struct PgeonGraph {
    pub graph: PolicyGraph,
    /// What was assumed, in a sentence or two each.
    pub notes: Vec<String>,
}

/// The labels and phrases of an environment, which a file in pgeon's formats has no room for.
pub struct KnownEnvironment {
    pub name: &'static str,
    /// One for each of the file's variables, with at least the file's values.
    pub variables: Vec<Variable>,
    pub actions: Vec<Action>,
}

/// Tells from a file's variables which environment it is about.
pub type Recognizer = fn(&[Variable]) -> Option<KnownEnvironment>;

/// `action_names`, unless it is empty, has a name for each action id.
pub fn read_pgeon(
    files: &PgeonFiles,
    action_names: &[String],
    recognize: Recognizer,
) -> Result<PgeonGraph> {
    let raw = match *files {
        PgeonFiles { nodes: None, edges: None, trajectories: None, gram: Some(text) } => {
            gram::read(text).map_err(|error| error.at("gram"))?
        }
        PgeonFiles { nodes: Some(nodes), edges, trajectories, gram: None }
            if edges.or(trajectories).is_some() =>
        {
            tables::read(nodes, edges, trajectories)?
        }
        _ => fail!(
            InvalidArgument,
            "files: expected {{ nodes, edges }}, {{ nodes, trajectories }} or {{ gram }}"
        ),
    };
    let names = Names::of(&raw, action_names, recognize)?;
    names.vocabulary.validate().map_err(|error| error.within(Code::InvalidFile))?;
    let mut notes = Vec::new();
    let graph = match raw.counts(&mut notes)? {
        Some(counts) => build(&raw, names, &counts)?,
        None => build(&raw, names, &pseudo_counts::of(&raw)?)?.without_counts(),
    };
    Ok(PgeonGraph { graph, notes })
}

fn build(raw: &RawGraph, names: Names, counts: &Counts) -> Result<PolicyGraph> {
    if counts.visits.iter().fold(0, |sum: u64, &visits| sum.saturating_add(visits)) > MAX_COUNT {
        fail!(Limit, "the frequencies pass the limit of {MAX_COUNT} in all");
    }
    let mut is_used: Vec<bool> = counts.visits.iter().map(|&visits| visits > 0).collect();
    let edges = || raw.edges.iter().zip(&counts.edges).filter(|&(_, &count)| count > 0);
    edges().for_each(|(edge, _)| is_used[edge.to] = true);

    let (mut tally, mut nodes) = (Tally::new(&names.vocabulary.variables), vec![0; is_used.len()]);
    for (row, state) in names.states.iter().enumerate().filter(|&(row, _)| is_used[row]) {
        nodes[row] = tally.visit(state, counts.visits[row]);
    }
    for (edge, &count) in edges() {
        tally.decide(nodes[edge.from], names.actions[edge.action], Some(nodes[edge.to]), count);
    }

    let mut settings = Map::from_iter([("format".into(), "pgeon".into())]);
    settings.extend(names.joiner.map(|joiner| ("joiner".into(), joiner.to_string().into())));
    settings.extend(names.environment.map(|name| ("environment".into(), name.into())));
    let source = Source { settings, seed: None, first_episode: 0, episodes: raw.episodes };
    tally.finish(names.vocabulary, Provenance::of(source, 1))
}
