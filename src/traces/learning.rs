//! The option `learn`: a tree that is grown on the sample's training set.

use super::observed::{Placed, column_of, encoded_values, kind_of, list_values};
use super::schema::{Schema, is_continuous};
use super::{Role, Samples, Settings};
use crate::discretize::learning::{Table, cluster_actions, grow};
use crate::explain::words::{counted, number};
use crate::graph::Observations;
use crate::state::{Action, Column, ColumnKind, ValueId, Variable, Vocabulary};
use crate::{Code, Error, Result};
use serde::Serialize;
use std::rc::Rc;

/// None if the settings ask for no tree, or if counting will meet a problem and say where.
pub type Grown = Option<Result<Rc<Vocabulary>>>;

/// Observations, with the names of the actions that they number.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NamedObservations {
    #[serde(flatten)]
    pub observations: Observations,
    pub action_names: Vec<String>,
}

impl NamedObservations {
    /// `actions` has each of the names.
    pub(super) fn numbered_by(mut self, actions: &[Action]) -> Observations {
        let position = |name: &String| actions.iter().position(|action| action.name == *name);
        let positions = Vec::from_iter(self.action_names.iter().map(position));
        for action in &mut self.observations.actions {
            *action = positions[*action].unwrap_or_default();
        }
        self.observations
    }
}

pub async fn observations(
    samples: &Samples,
    settings: &Settings,
) -> Result<Option<NamedObservations>> {
    let settings = samples.complete(settings)?;
    let schema = samples.schema(&settings).await?;
    schema.check()?;
    schema.observations()
}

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
        (!training.is_empty()).then(|| cluster_actions(&names, training))
    }

    pub async fn grow(&self) -> Grown {
        let max_states = self.settings.learn?;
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
        let grown = grow(&table, choices.actions, max_states).await.map(Rc::new);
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

    /// The places of a vocabulary's columns.
    pub fn placed(&self, columns: &[Column]) -> Vec<Placed> {
        let mut all = self.observed_columns();
        all.retain(|placed| columns.iter().any(|column| column.name == placed.column.name));
        all
    }

    /// The file's columns that the state may use, then the defined ones.
    pub fn observed_columns(&self) -> Vec<Placed> {
        if !self.given_columns.is_empty() {
            return self.given_columns.clone();
        }
        let observed = |(place, cells)| {
            if let Some(known) = self.definitions.columns.iter().find(|it| it.place == place) {
                return Some(known.clone());
            }
            self.roles.state.iter().chain(&self.uninformative).find(|&&it| it == place)?;
            let mut column = column_of(cells, self.kind(place));
            list_values(&mut column, cells);
            Some(Placed { column, place })
        };
        self.sample.columns.iter().enumerate().filter_map(observed).collect()
    }

    /// A tree cuts even a few whole numbers, unless the user says that they are categories.
    fn kind(&self, column: usize) -> ColumnKind {
        let cells = &self.sample.columns[column];
        let learns = self.settings.learn.is_some();
        // Rows after a sample might bring a third value.
        let is_flag = self.sample.is_complete
            && *cells.numbers == [0.0, 1.0]
            && cells.words().next().is_none();
        match (kind_of(cells), &self.cuts[column]) {
            _ if learns && is_flag => ColumnKind::Flag,
            (_, Some(_)) => ColumnKind::Number,
            (ColumnKind::Number, None) if learns && cells.numbers.len() > 2 => ColumnKind::Category,
            (kind, None) => kind,
        }
    }

    /// `decisions` are positions in `self.decisions`, as are those of `taken`.
    fn table(&self, columns: &[Placed], decisions: &[usize], taken: &[ValueId]) -> Table {
        let values = |Placed { column, place }: &Placed| {
            let cells = &self.sample.columns[*place];
            let by_rank = encoded_values(column, cells);
            let rows = decisions.iter().map(|&it| self.decisions.rows[it]);
            rows.map(|row| by_rank[cells.ranks[row] as usize]).collect()
        };
        Table {
            columns: columns.iter().map(|it| it.column.clone()).collect(),
            values: columns.iter().map(values).collect(),
            actions: decisions.iter().map(|&it| taken[it]).collect(),
            weights: decisions.iter().map(|&it| self.decisions.weights[it] as f64).collect(),
        }
    }

    /// None for a table that holds only the names of bins and answers.
    pub fn observations(&self) -> Result<Option<NamedObservations>> {
        if self.is_applied {
            return Ok(None);
        }
        let (choices, columns) = (self.taken_actions()?, self.observed_columns());
        let (order, path) = self.episode_first();
        let table = self.table(&columns, &order, &choices.taken);
        let observations = match self.tree() {
            Some(tree) => table.observations(tree, path),
            None => table.observations(&self.outline(&columns)?, path),
        }?;
        let action_names = choices.actions.into_iter().map(|action| action.name).collect();
        Ok(Some(NamedObservations { observations, action_names }))
    }

    /// A vocabulary with only the names of the state's columns, and what those are derived from.
    pub fn outline(&self, columns: &[Placed]) -> Result<Vocabulary> {
        let state = columns.iter().filter(|it| self.roles.state.contains(&it.place));
        let variables = Vec::from_iter(state.map(|it| Variable::plain(&it.column.name, [""; 0])));
        let all = Vec::from_iter(columns.iter().map(|it| it.column.clone()));
        let columns = crate::discretize::columns_in_use(&all, &variables)?;
        Ok(Vocabulary { variables, actions: Vec::new(), columns })
    }

    /// The decisions, starting with one episode's in order, and how many those are.
    fn episode_first(&self) -> (Vec<usize>, usize) {
        let mut decision_at = vec![None; self.sample.len()];
        self.decisions.rows.iter().enumerate().for_each(|(it, &row)| decision_at[row] = Some(it));
        let mut order = Vec::new();
        if self.roles.of(Role::Count).is_none() {
            for rows in self.roles.sequences(&self.sample) {
                order.extend(rows.iter().filter_map(|&row| decision_at[row].take()));
                if !order.is_empty() {
                    break;
                }
            }
        }
        let path = order.len();
        order.extend(decision_at.into_iter().flatten());
        (order, path)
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
