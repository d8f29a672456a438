//! The sample's decisions, split into a training set and a held-out set.

use super::actions::ActionEncoder;
use super::cell::Cell;
use super::encoder::Encoder;
use super::roles::Roles;
use super::sample::Column;
use super::{Role, Sample};
use crate::Result;
use crate::discretize::Partition;
use crate::discretize::cut_search::{CutSearch, SortedColumn};
use crate::graph::MAX_COUNT;
use crate::state::{Action, ValueId, Variable};

/// One part in this many is held out.
const FOLDS: usize = 5;
/// With too few episodes to hold some out, the rows are split into this many blocks.
const BLOCKS: usize = 25;

pub struct Decisions {
    /// Each decision's row in the sample: first the training set, then the held-out set.
    pub rows: Vec<usize>,
    /// For each row of the sample, the row with the action that was chosen in its state.
    acted: Vec<Option<usize>>,
    /// The size of the training set.
    pub training: usize,
    /// Each decision's count, which is 1 except in a table of counts.
    pub weights: Vec<u64>,
    pub held_out_episodes: Option<usize>,
    /// Whether they are other agents' decisions, since the chosen one has none in the sample.
    pub lacks_agent: bool,
}

/// A variable, and its value at each decision.
pub struct Feature {
    pub variable: Variable,
    pub values: Vec<ValueId>,
}

/// The actions, and which each decision took.
pub struct TakenActions {
    pub actions: Vec<Action>,
    pub taken: Vec<ValueId>,
}

impl Decisions {
    pub fn new(
        sample: &Sample,
        roles: &Roles,
        action: &ActionEncoder,
        agent: Option<&str>,
    ) -> Self {
        let column = |role| roles.of(role).map(|index| &sample.columns[index]);
        let weight = |row| match column(Role::Count).map(|it| it.cell(row).numeric()) {
            Some(Cell::Number(count)) => (count as u64).min(MAX_COUNT / sample.len() as u64),
            _ => 1,
        };
        let acted = roles.action_rows(sample);
        let has_action =
            |row| !action.is_missing(|part| sample.columns[roles.actions[part]].cell(row));
        let decides = |row: usize| acted[row].is_some_and(has_action);
        let mut rows: Vec<_> =
            (0..sample.len()).filter(|&it| decides(it) && weight(it) > 0).collect();
        let mut lacks_agent = false;
        if let (Some(name), Some(agents)) = (agent, column(Role::Agent)) {
            let is_theirs = |&row: &usize| agents.cell(row) == Cell::read(name, agents.spelling);
            // If the agent first appears after the sample, the other agents' rows are used.
            lacks_agent = !rows.iter().any(is_theirs);
            if !lacks_agent {
                rows.retain(is_theirs);
            }
        }

        let rank = |role, row: usize| column(role).map_or(0, |it| it.ranks[row]);
        let episode = |row| (rank(Role::Run, row), rank(Role::Episode, row));
        if column(Role::Episode).is_some() {
            rows.sort_by_cached_key(|&it| {
                (episode(it), rank(Role::Step, it), rank(Role::Agent, it))
            });
        }
        let mut parts: Vec<_> = rows.chunk_by(|&a, &b| episode(a) == episode(b)).collect();
        let held_out_episodes = (parts.len() >= FOLDS).then_some(parts.len() / FOLDS);
        if column(Role::Count).is_some() {
            parts = vec![&rows];
        } else if held_out_episodes.is_none() {
            parts = rows.chunks(rows.len().div_ceil(BLOCKS).max(1)).collect();
        }
        // Without an episode column, a part is only a stretch of one run's rows.
        let held_out_episodes = held_out_episodes.filter(|_| column(Role::Episode).is_some());
        let (mut rows, mut held_out) = (Vec::new(), Vec::new());
        for (part, number) in parts.into_iter().zip(1..) {
            if number % FOLDS == 0 { &mut held_out } else { &mut rows }.extend_from_slice(part);
        }
        let training = rows.len();
        rows.append(&mut held_out);
        let weights = rows.iter().map(|&row| weight(row)).collect();
        Self { rows, acted, training, weights, held_out_episodes, lacks_agent }
    }

    pub fn has_held_out(&self) -> bool {
        self.training < self.rows.len()
    }

    pub fn feature(&self, column: &Column, cuts: Option<&[f64]>) -> Result<Feature> {
        let mut encoder = Encoder::for_state(&column.name, cuts);
        // Each value is encoded once.
        let mut by_rank = vec![None; column.distinct()];
        let code = |&row: &usize| match &mut by_rank[column.ranks[row] as usize] {
            Some(code) => Ok(*code),
            new => Ok(*new.insert(encoder.encode(column.cell(row), 1)?)),
        };
        let codes: Result<Vec<_>> = self.rows.iter().map(code).collect();
        let (variable, ranks) = encoder.variable();
        Ok(Feature {
            variable,
            values: codes?.into_iter().map(|code| ranks[code as usize]).collect(),
        })
    }

    /// For each decision, the row that has its action.
    pub fn action_rows(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().filter_map(|&row| self.acted[row])
    }

    pub fn taken_actions(
        &self,
        parts: &[&Column],
        mut encoder: ActionEncoder,
    ) -> Result<TakenActions> {
        let codes = self
            .action_rows()
            .map(|row| encoder.encode(|part| parts[part].cell(row), 1).map_err(|it| it.1));
        let codes: Vec<_> = codes.collect::<Result<_>>()?;
        let (actions, ranks) = encoder.actions();
        Ok(TakenActions {
            actions,
            taken: codes.into_iter().map(|code| ranks[code as usize]).collect(),
        })
    }

    pub fn cut_search<'a>(&'a self, choices: &'a TakenActions, states: Partition) -> CutSearch<'a> {
        let (weights, taken) = (&self.weights[..self.training], &choices.taken[..self.training]);
        CutSearch::new(weights, taken, choices.actions.len(), states)
    }

    pub fn sorted_numbers(&self, column: &Column) -> SortedColumn {
        self.sorted_by(column, |rank| column.numbers.get(rank).copied())
    }

    /// For categories, whose ranks stand for numbers.
    pub fn sorted_ranks(&self, column: &Column) -> SortedColumn {
        self.sorted_by(column, |rank| Some(rank as f64))
    }

    fn sorted_by(&self, column: &Column, number: impl Fn(usize) -> Option<f64>) -> SortedColumn {
        let ranks = self.rows[..self.training].iter().map(|&row| column.ranks[row]);
        let mut keys: Vec<_> =
            ranks.zip(0..).map(|(rank, it)| u64::from(rank) << 32 | it).collect();
        keys.sort_unstable();
        let entry = |key: u64| Some((number((key >> 32) as usize)?, key as u32));
        SortedColumn(keys.into_iter().map_while(entry).collect())
    }

    /// Hands over each decision's state and action, whether it is held out, and its weight.
    pub fn each(
        &self,
        features: &[Feature],
        taken: &[ValueId],
        mut take: impl FnMut(&[ValueId], usize, bool, u64),
    ) {
        let mut state = Vec::new();
        for (index, (&action, &weight)) in taken.iter().zip(&self.weights).enumerate() {
            state.clear();
            state.extend(features.iter().map(|feature| feature.values[index]));
            take(&state, action as usize, index >= self.training, weight);
        }
    }
}
