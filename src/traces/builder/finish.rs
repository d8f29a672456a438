//! Ends a count, with a graph or with only its summary.

use super::GraphBuilder;
use super::states::new_names;
use crate::Result;
use crate::explain::words::counted;
use crate::graph::{PolicyGraph, Provenance, Renumbering, Source};
use crate::state::Vocabulary;
use crate::traces::Role;
use crate::traces::sequences::{Sequences, Totals};
use serde::Serialize;
use serde_json::Map;

pub struct TraceGraph {
    pub graph: PolicyGraph,
    pub summary: Summary,
    pub notes: Vec<String>,
    /// The columns that make up an observation, in the log's order, whether the graph uses them or not.
    pub features: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub nodes: usize,
    pub edges: usize,
    pub decisions: u64,
    #[serde(flatten)]
    pub totals: Totals,
    pub mean_return: Option<f64>,
}

impl GraphBuilder {
    pub(super) fn into_graph(mut self) -> Result<TraceGraph> {
        let (summary, notes) = self.summarise()?;
        let Totals { episodes, sequences, .. } = summary.totals;
        let settings = Map::from_iter([("traces".into(), self.settings.take())]);
        let source = Source { settings, seed: None, first_episode: 0, episodes };
        let provenance = Provenance { episodes, sequences, sources: vec![source] };
        let (vocabulary, values) = self.states.finish()?;
        let (actions, action_ranks) = self.rows.action.actions();
        let renumbering = Renumbering { values, actions: action_ranks };
        // A table of counts shows a terminal state only as a successor.
        self.tally.raise_visits_to_arrivals();
        let observations = self.observations.map(|it| it.numbered_by(&actions));
        let vocabulary = Vocabulary { actions, ..vocabulary };
        let graph = self.tally.finish_renumbered(vocabulary, &renumbering, provenance)?;
        let (graph, features) = (graph.with_observations(observations), self.features);
        Ok(TraceGraph { graph, summary, notes, features })
    }

    /// Ends the count, and gives the size of its graph and the notes, without building the graph.
    pub fn summarise(&mut self) -> Result<(Summary, Vec<String>)> {
        self.rows.check_decisions()?;
        self.sequences.finish(&mut self.tally)?;
        Sequences::check_linked(self.tally.decisions().len())?;
        let totals @ Totals { sequences, .. } = self.sequences.totals;
        let has_returns = self.rows.roles.of(Role::Reward).is_some() && sequences > 0;
        let summary = Summary {
            nodes: self.tally.node_count(),
            edges: self.tally.edge_count(),
            decisions: self.tally.decisions().sum(),
            totals,
            mean_return: has_returns.then(|| self.rewards / sequences as f64),
        };
        Ok((summary, self.counting_notes()))
    }

    fn counting_notes(&self) -> Vec<String> {
        let (mut notes, has) = (Vec::new(), |role| self.rows.roles.of(role).is_some());
        if let Some(column) = self.rows.roles.of(Role::Count) {
            notes.push(format!("Read it as a table of counts, by {:?}.", self.rows.header[column]));
        } else {
            notes.extend(self.sequences.episodes_note());
        }
        if self.rows.without_action > 0 {
            let rows = counted(self.rows.without_action, "row");
            notes
                .push(format!("Counted {rows} without an action as states, but not as decisions."));
        }
        notes.extend(self.states.notes());
        if let known @ 1.. = self.rows.action.given.len() {
            let (actions, _) = self.rows.action.actions();
            notes.extend(new_names("actions", actions[known..].iter().map(|it| &it.name)));
        }
        notes.extend(self.sequences.notes(has(Role::Agent)));
        notes
    }
}
