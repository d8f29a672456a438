//! The option `learn`: a tree that is grown on the sample's training set.

use super::observed::{Placed, kind_of};
use super::schema::{Schema, is_continuous};
use crate::discretize::learning::{Grain, cluster_actions, grow};
use crate::explain::words::{counted, number};
use crate::state::{Action, ColumnKind, ValueId, Vocabulary};
use crate::{Code, Error, Result};
use std::sync::Arc;

/// None if the settings ask for no tree, or if counting will meet a problem and say where.
pub type Grown = Option<Result<Arc<Vocabulary>>>;

impl Schema<'_> {
    /// `given` are the columns that the user gave cuts, or null.
    pub(super) fn prepare_to_learn(&mut self, given: &[usize]) {
        let is_number = |&column: &usize| match given.contains(&column) {
            true => self.cuts[column].is_some(),
            false => kind_of(&self.sample.columns[column]) == ColumnKind::Number,
        };
        self.leave_uncut(self.roles.state.iter().copied().filter(is_number).collect());
        if !self.roles.actions.iter().any(|part| given.contains(part)) {
            self.centres = self.action_clusters();
        }
        if self.centres.is_some() {
            self.leave_uncut(self.roles.actions.clone());
        }
    }

    /// The typical actions of the training set. None unless the action is all numbers, some of
    /// them continuous.
    fn action_clusters(&self) -> Option<Vec<Action>> {
        let parts = Vec::from_iter(self.roles.actions.iter().map(|&it| &self.sample.columns[it]));
        parts.iter().find(|part| is_continuous(part))?;
        let numbers =
            self.decisions.action_rows().flat_map(|row| parts.iter().map(move |it| it.number(row)));
        let numbers: Vec<f64> =
            numbers.map(|it| it.filter(|it| it.is_finite())).collect::<Option<_>>()?;
        let names = Vec::from_iter(parts.iter().map(|part| part.name.as_str()));
        let training = &numbers[..self.decisions.training * parts.len()];
        (!training.is_empty()).then(|| cluster_actions(&names, training, Grain::Coarse))
    }

    pub async fn grow(&self) -> Grown {
        let max_states = self.settings.learn.filter(|_| !self.settings.keeps_episodes)?;
        let choices = self.check().and_then(|()| self.taken_actions()).ok()?;
        if choices.taken.is_empty() || self.decisions.lacks_agent {
            let message = "no predicate was learned: the sampled rows have none of the agent's decisions; expected a file or a range of episodes with more of them";
            return (!self.sample.is_complete).then(|| Err(Error::new(Code::EmptyGraph, message)));
        }
        let columns = self.observed_columns();
        let training = Vec::from_iter(0..self.decisions.training);
        let mut table = self.table(&columns, &training, &choices.taken);
        // What only a definition reads is no candidate.
        for (Placed { place, .. }, values) in columns.iter().zip(&mut table.values) {
            if !self.roles.state.contains(place) {
                values.fill(0.0);
            }
        }
        let grown = grow(&table, choices.actions, max_states).await.map(Arc::new);
        Some(grown.map_err(|error| match error.code {
            Code::EmptyGraph => Error::new(
                error.code,
                format!("{error}; expected more rows or other columns, or else leave out `learn`"),
            ),
            _ => error,
        }))
    }

    /// Whether `grow` found no test, where rows from all over a long file still might.
    pub fn has_learned_nothing(&self) -> bool {
        self.roles.problem.as_ref().is_some_and(|problem| problem.code == Code::EmptyGraph)
    }

    /// Takes what `grow` gave.
    pub fn adopt(&mut self, grown: Grown) {
        match grown {
            Some(Ok(tree)) => self.vocabulary = Some(tree),
            Some(Err(problem)) => self.roles.problem = Some(problem),
            None => {}
        }
    }

    /// The tree that the rows are taken down. A table that has its answers needs none.
    pub fn tree(&self) -> Option<&Vocabulary> {
        self.vocabulary.as_deref().filter(|it| it.is_tree() && !self.is_applied)
    }

    /// For each decision, twice the position of its last test, plus the answer.
    pub(super) fn leaves(&self, tree: &Vocabulary) -> Result<Vec<ValueId>> {
        let all = Vec::from_iter(0..self.decisions.rows.len());
        let table = self.table(&self.placed(&tree.columns), &all, &vec![0; all.len()]);
        Ok(table.leaves(tree)?.iter().map(|it| 2 * it.variable as ValueId + it.value).collect())
    }

    pub(super) fn learning_notes(&self) -> Vec<String> {
        let Some(tree) = self.tree().filter(|_| self.settings.learn.is_some()) else {
            return Vec::new();
        };
        let states = counted(tree.variables.len() + 1, "state");
        let decisions = number(self.decisions.weights[..self.decisions.training].iter().sum());
        let mut notes = vec![format!(
            "Learned {states} from {decisions} decisions. Agreement with a log does not prove that the graph could play. To test that, let its surrogate play the environment: with `evaluate`, or from Python."
        )];
        if let Some(centres) = &self.centres {
            let (name, clusters) = (&self.roles.action_name, counted(centres.len(), "cluster"));
            notes.push(format!("Grouped the numbers of {name:?} into {clusters}."));
        }
        let is_cut = |&it: &usize| {
            let mut given = self.settings.cuts.iter().filter(|(_, cuts)| cuts.is_some());
            given.any(|(name, _)| self.sample.find("", name) == Ok(it))
        };
        let cut = Vec::from_iter(self.roles.state.iter().copied().filter(is_cut));
        if !cut.is_empty() {
            let names = self.sample.names(cut);
            notes.push(format!("Ignored the cuts of {names}: learned tests find their own."));
        }
        notes
    }
}
