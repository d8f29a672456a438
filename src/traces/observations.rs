//! Some of the sample's decisions in numbers, for a map and for answers about an observation.

use super::observed::Placed;
use super::schema::Schema;
use super::{Role, Samples, Settings};
use crate::Result;
use crate::discretize::columns_in_use;
use crate::graph::Observations;
use crate::state::{Action, Variable, Vocabulary};
use serde::Serialize;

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
        let columns = columns_in_use(&all, &variables)?;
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
}
