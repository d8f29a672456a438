//! Whole episodes, kept compactly. A graph forgets how each ended, and which steps belong together.

mod sample;
mod series;

pub use sample::{EvenSample, MAX_BYTES, MAX_EPISODES};
pub use series::Series;

use crate::state::{Action, Column};
use crate::{Result, fail};
use std::sync::Arc;

/// What all the episodes of a source record.
#[derive(Clone, Default)]
pub struct Schema {
    /// Of an observation.
    pub columns: Vec<Column>,
    /// Positions among `columns` of ids and results, such as a running score, that are only there
    /// because a graph of the same source reads them.
    pub never_causes: Vec<usize>,
    /// What is said of an episode as a whole, such as `success`. Never a cause.
    pub outcomes: Vec<Column>,
    pub actions: Vec<Action>,
    /// For a continuous action, the names of its numbers.
    pub action_parts: Vec<String>,
    pub has_rewards: bool,
}

/// One player's part in one episode. Values are as `Column::encode` gives them.
#[derive(Clone, Default)]
pub struct Episode {
    /// Its position in the source. The players of one episode share it.
    pub number: u64,
    pub id: String,
    pub agent: Option<String>,
    /// By column: what was seen before each action, and after the last if that is known.
    pub observations: Vec<Series>,
    /// Positions among the schema's actions.
    pub actions: Series,
    /// By part of a continuous action.
    pub action_parts: Vec<Series>,
    /// One for each action.
    pub rewards: Series,
    /// The steps that earned a reward, or one that only a learner is paid.
    pub progress: Vec<u32>,
    pub outcomes: Vec<f64>,
    pub terminated: bool,
    pub truncated: bool,
}

#[derive(Clone)]
pub struct Episodes {
    pub schema: Arc<Schema>,
    /// In the source's order. Each has at least one step.
    pub kept: Vec<Arc<Episode>>,
    /// How many the source had.
    pub total: usize,
}

impl Schema {
    /// The positions of the columns that a cause or a difference may use.
    pub fn explaining_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|column| !self.never_causes.contains(column))
    }
}

impl Episode {
    pub fn steps(&self) -> usize {
        self.actions.len()
    }

    /// How many observations it has: one more than its steps if the last is known.
    pub fn rows(&self) -> usize {
        self.observations.first().map_or(self.steps(), Series::len)
    }

    pub fn action(&self, step: usize) -> usize {
        self.actions.get(step) as usize
    }

    pub fn total_reward(&self) -> f64 {
        self.rewards.iter().sum::<f64>() + 0.0
    }

    fn bytes(&self) -> usize {
        let series = self.observations.iter().chain(&self.action_parts);
        let series = series.chain([&self.actions, &self.rewards]).map(Series::bytes).sum::<usize>();
        let names = self.id.len() + self.agent.as_ref().map_or(0, String::len);
        series + names + size_of_val(&*self.progress) + size_of_val(&*self.outcomes)
    }
}

impl Episodes {
    /// Those at these positions, which must exist.
    pub fn select(&self, positions: &[usize]) -> Result<Self> {
        if positions.is_empty() {
            fail!(InvalidArgument, "the filter keeps no episode; expected at least one");
        }
        let kept = positions.iter().map(|&it| self.kept[it].clone()).collect();
        Ok(Self { schema: self.schema.clone(), kept, total: positions.len() })
    }
}
