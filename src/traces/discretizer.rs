//! The option `discretizer`: counting by the predicates of another graph.
//!
//! The file holds either observations, or the names of the variables' values as `graph.sql()`
//! gives them.

use super::names::normalize;
use super::observed::Placed;
use super::schema::Schema;
use super::{Sample, Settings};
use crate::discretize::Reducer;
use crate::graph::Source;
use crate::state::{Action, ColumnKind, Vocabulary};
use crate::{Code, Error, Result, fail};
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Discretizer {
    pub vocabulary: Arc<Vocabulary>,
    /// What the provenance of a graph from a log has as `settings.traces.cuts`.
    pub action_cuts: Value,
}

impl Discretizer {
    /// From a graph's vocabulary and sources.
    pub fn new(vocabulary: Vocabulary, sources: &[Source]) -> Self {
        let of_log = sources.iter().find_map(|it| it.settings.get("traces")?.as_object());
        let action_cuts = of_log.and_then(|it| it.get("cuts")).cloned().unwrap_or_default();
        Self { vocabulary: vocabulary.into(), action_cuts }
    }

    /// The vocabulary's columns, with the defined ones placed after the file's.
    pub fn placed_columns(&self, file: &Sample) -> Result<Vec<Placed>> {
        let (mut placed, mut defined) = (Vec::new(), file.columns.len()..);
        for column in if file.is_query_result() { &[] } else { &self.vocabulary.columns[..] } {
            let place = match column.expression {
                Some(_) => defined.next().expect("an endless range"),
                None => find(file, &column.name)?,
            };
            placed.push(Placed { column: column.clone(), place });
        }
        Ok(placed)
    }

    /// The columns that the variables are, or that the tests read. Some may be defined.
    pub fn state(&self, file: &Sample) -> Result<Vec<usize>> {
        let (placed, mut state) = (self.placed_columns(file)?, Vec::new());
        for variable in &self.vocabulary.variables {
            let test = variable.test.as_ref().filter(|_| !placed.is_empty());
            for name in test.map_or(vec![variable.name.as_str()], |it| it.question.columns()) {
                let known = placed.iter().find(|it| it.column.name == name);
                let place = known.map_or_else(|| find(file, name), |it| Ok(it.place))?;
                if !state.contains(&place) {
                    state.push(place);
                } else if test.is_none() {
                    fail!(Mismatch, "discretizer: no column is named {name:?}; expected one");
                }
            }
        }
        Ok(state)
    }

    /// Checks the vocabulary, and that the settings ask for no other predicates.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        if settings.learn.is_some() || !settings.define.is_empty() {
            let option = if settings.learn.is_some() { "learn" } else { "define" };
            fail!(InvalidArgument, "discretizer: it gives the predicates; expected no `{option}`");
        }
        self.vocabulary.validate()?;
        if !self.vocabulary.columns.is_empty() {
            Reducer::new(&self.vocabulary)?;
        }
        Ok(())
    }

    /// The cuts of each of the action's columns. None if the actions are the centres of clusters.
    pub fn cuts_of(&self, file: &Sample, parts: &[usize]) -> Result<Option<Vec<Option<Vec<f64>>>>> {
        let uncut = Some(vec![None; parts.len()]);
        if parts.is_empty() || file.is_query_result() {
            return Ok(uncut);
        }
        let numbers = |cuts: &Value| cuts.as_array()?.iter().map(Value::as_f64).collect();
        let cuts: Vec<Option<Vec<f64>>> = match (numbers(&self.action_cuts), &self.action_cuts) {
            (None, Value::Array(each)) => each.iter().map(numbers).collect(),
            (only, _) => vec![only],
        };
        let centres = self.vocabulary.actions.iter().map(Action::centre);
        let is_continuous = centres.clone().flatten().any(|number| number.fract() != 0.0)
            || parts.iter().any(|&part| !file.columns[part].is_whole());
        let (expected, cuts) = match centres.map(<[f64]>::len).min() {
            _ if cuts.iter().any(Option::is_some) => (cuts.len(), Some(cuts)),
            Some(numbers @ 1..) if is_continuous => (numbers, None),
            _ => return Ok(uncut),
        };
        if parts.len() != expected {
            let found = file.names(parts.iter().copied());
            fail!(
                Mismatch,
                "discretizer: its action has {expected} numbers, but the log's is {found}; name as many as columns.action"
            );
        }
        Ok(cuts)
    }
}

impl Schema<'_> {
    /// Takes the state and the cuts from the discretizer. `given` are the columns that the user
    /// gave cuts, or null.
    pub(super) fn follow(
        &mut self,
        discretizer: &Discretizer,
        file: &Sample,
        given: &[usize],
    ) -> Result<()> {
        let (vocabulary, wanted) = (&discretizer.vocabulary, self.cuts.clone());
        self.vocabulary = Some(vocabulary.clone());
        self.is_applied = file.is_query_result();
        self.given_columns = discretizer.placed_columns(file)?;
        self.roles.state = discretizer.state(file)?;
        self.cuts.fill(None);
        if self.tree().is_some() {
            let numbers =
                self.given_columns.iter().filter(|it| it.column.kind == ColumnKind::Number);
            self.leave_uncut(numbers.map(|it| it.place).collect());
        } else {
            for (&column, variable) in self.roles.state.iter().zip(&vocabulary.variables) {
                let has_names =
                    self.sample.columns[column].words().any(|it| variable.value_id(it).is_some());
                self.cuts[column] = variable.cuts.clone().filter(|_| !has_names);
            }
        }
        let parts = self.roles.actions.clone();
        if let Some(cuts) = discretizer.cuts_of(file, &parts)? {
            parts.into_iter().zip(cuts).for_each(|(part, cuts)| self.cuts[part] = cuts);
        } else {
            self.centres = Some(vocabulary.actions.clone());
            self.leave_uncut(parts);
        }
        if let Some(&column) =
            given.iter().find(|&&it| wanted[it].is_some() && wanted[it] != self.cuts[it])
        {
            let name = self.sample.name(column);
            fail!(
                InvalidArgument,
                "discretizer: it does not cut {name:?} there; expected no `cuts`"
            );
        }
        Ok(())
    }
}

/// As `Sample::find`, but a number is only a name. Two tests may differ by a sign alone, so a
/// query's result needs the exact one.
fn find(file: &Sample, name: &str) -> Result<usize> {
    let similar = || file.position(&normalize(name)).filter(|_| !file.is_query_result());
    file.exact(name).or_else(similar).ok_or_else(|| {
        let found = file.names(0..file.columns.len());
        let message = format!("discretizer: it needs the column {name:?}, but the log has {found}");
        Error::new(Code::Mismatch, message)
    })
}
