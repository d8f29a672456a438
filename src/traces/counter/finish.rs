//! From the counts to a graph.

use super::Counter;
use crate::explain::words::counted;
use crate::graph::{PolicyGraph, Provenance, Source, Tally};
use crate::state::Vocabulary;
use crate::traces::Role;
use crate::traces::coder::Coder;
use crate::traces::counts::UNKNOWN;
use crate::{Code, Error, Result, fail};
use serde::Serialize;
use serde_json::Map;

pub struct Counted {
    pub graph: PolicyGraph,
    pub summary: Summary,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub nodes: usize,
    pub edges: usize,
    pub decisions: u64,
    pub episodes: u64,
    pub sequences: u64,
    pub terminated: u64,
    pub truncated: u64,
    pub mean_return: Option<f64>,
}

impl Counter {
    pub fn finish(mut self) -> Result<Counted> {
        let (summary, notes) = self.summarise()?;
        let Summary { episodes, sequences, .. } = summary;
        let settings = Map::from_iter([("traces".into(), self.settings.take())]);
        let source = Source { settings, seed: None, first_episode: 0, episodes };
        let provenance = Provenance { episodes, sequences, sources: vec![source] };
        Ok(Counted { graph: self.graph(provenance)?, summary, notes })
    }

    /// Ends the count, and gives the size of its graph and the notes, without building the graph.
    pub fn summarise(&mut self) -> Result<(Summary, Vec<String>)> {
        self.check_decisions()?;
        self.sequences.finish()?;
        let (episodes, counts) = (self.sequences.counts.episodes, &self.sequences.counts);
        let has_returns = self.roles.of(Role::Reward).is_some() && counts.sequences > 0;
        let summary = Summary {
            nodes: self.states.len(),
            edges: counts.decisions.keys().filter(|&&(_, _, next)| next != UNKNOWN).count(),
            decisions: counts.decisions.values().sum(),
            episodes,
            sequences: counts.sequences,
            terminated: counts.terminated,
            truncated: counts.truncated,
            mean_return: has_returns.then(|| self.rewards / counts.sequences as f64),
        };
        Ok((summary, self.notes(episodes)))
    }

    fn check_decisions(&self) -> Result<()> {
        if let Some(agent) = self.agent.as_ref().filter(|_| self.total == 0) {
            let names: Vec<_> =
                (0..self.agents.len()).map(|it| self.agents.get(it).name()).collect();
            let names = names.iter().map(String::as_str);
            return Err(Error::unknown(Code::UnknownName, "agent", agent, names));
        }
        if !self.action.is_used() {
            fail!(
                InvalidFile,
                "column {:?}: no row has an action; expected at least one",
                self.action.name
            );
        }
        Ok(())
    }

    fn graph(&self, provenance: Provenance) -> Result<PolicyGraph> {
        let counts = &self.sequences.counts;
        let (variables, places): (Vec<_>, Vec<_>) =
            self.variables.iter().map(Coder::variable).unzip();
        let (actions, action_places) = self.action.actions();
        // A table of counts shows a state's last visits only as arrivals.
        let mut visits = vec![0; self.states.len()];
        for (&(_, _, next), count) in counts.decisions.iter().filter(|(key, _)| key.2 != UNKNOWN) {
            visits[next as usize] += count;
        }
        visits.iter_mut().zip(&counts.visits).for_each(|(most, &seen)| *most = seen.max(*most));

        let (mut tally, mut state) = (Tally::new(&variables), Vec::new());
        for (node, visits) in visits.into_iter().enumerate() {
            let codes = self.states.get(node).iter().zip(&places);
            state.clear();
            state.extend(codes.map(|(&code, places)| places[usize::from(code)]));
            tally.visit(&state, visits);
        }
        for (&(node, action, next), &count) in &counts.decisions {
            let action = action_places[usize::from(action)] as usize;
            tally.decide(node as usize, action, (next != UNKNOWN).then_some(next as usize), count);
        }
        tally.finish(Vocabulary { variables, actions }, provenance)
    }

    fn notes(&mut self, episodes: u64) -> Vec<String> {
        let has = |role| self.roles.of(role).is_some();
        if let Some(column) = self.roles.of(Role::Count) {
            self.notes.push(format!("Read it as a table of counts, by {:?}.", self.header[column]));
        } else if !has(Role::Episode) {
            let episodes = counted(episodes as usize, "episode");
            self.notes
                .push(format!("Without an episode column, end flags and steps gave {episodes}."));
        }
        if self.without_action > 0 {
            let rows = counted(self.without_action, "row");
            self.notes
                .push(format!("Counted {rows} without an action as states, but not as decisions."));
        }
        self.notes.extend(self.sequences.notes(has(Role::Agent)));
        std::mem::take(&mut self.notes)
    }
}
