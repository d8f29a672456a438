//! The sample's decisions, some of which are held out to test what is learnt from the rest.

use super::cell::Cell;
use super::coder::Coder;
use super::interner::Interner;
use super::roles::Roles;
use super::sample::Column;
use super::{Decimal, Role, Sample};
use crate::Result;
use crate::graph::MAX_COUNT;
use crate::state::{Action, ValueId, Variable};

/// One part in this many is held out.
const FOLDS: usize = 5;
/// How many stretches stand in for episodes, where there are too few.
const STRETCHES: usize = 25;

pub struct Decisions {
    /// The sample's rows: first those to learn from, then those held out.
    pub rows: Vec<usize>,
    pub training: usize,
    /// By decision, how many it stands for.
    pub weights: Vec<u64>,
    pub held_out_episodes: Option<usize>,
}

/// A variable, and its value at each decision.
pub struct Feature {
    pub variable: Variable,
    pub values: Vec<ValueId>,
}

/// The actions, and which each decision took.
pub struct Choices {
    pub actions: Vec<Action>,
    pub taken: Vec<ValueId>,
}

impl Decisions {
    pub fn new(sample: &Sample, roles: &Roles, action: &Coder, agent: Option<&str>) -> Self {
        let column = |role| roles.of(role).map(|index| &sample.columns[index]);
        let weight = |row| match column(Role::Count).map(|it| it.cell(row).numeric()) {
            Some(Cell::Number(count)) => (count as u64).min(MAX_COUNT / sample.len as u64),
            _ => 1,
        };
        let decides = |row| column(Role::Action).is_some_and(|it| !action.is_missing(it.cell(row)));
        let mut rows: Vec<_> =
            (0..sample.len).filter(|&it| decides(it) && weight(it) > 0).collect();
        if let (Some(name), Some(agents)) = (agent, column(Role::Agent)) {
            let is_theirs = |&row: &usize| agents.cell(row) == Cell::read(name, Decimal::Point);
            // If the agent's rows come later in the file, the others' stand in.
            if rows.iter().any(is_theirs) {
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
            parts = rows.chunks(rows.len().div_ceil(STRETCHES).max(1)).collect();
        }
        let (mut rows, mut held_out) = (Vec::new(), Vec::new());
        for (part, number) in parts.into_iter().zip(1..) {
            if number % FOLDS == 0 { &mut held_out } else { &mut rows }.extend_from_slice(part);
        }
        let training = rows.len();
        rows.append(&mut held_out);
        let weights = rows.iter().map(|&row| weight(row)).collect();
        Self { rows, training, weights, held_out_episodes }
    }

    pub fn has_held_out(&self) -> bool {
        self.training < self.rows.len()
    }

    pub fn feature(&self, column: &Column, cuts: Option<&[f64]>) -> Result<Feature> {
        let mut coder = Coder::of_state(&column.name, cuts);
        let codes = self.codes(column, &mut coder)?;
        let (variable, places) = coder.variable();
        Ok(Feature { variable, values: codes.into_iter().map(|code| places[code]).collect() })
    }

    pub fn choices(&self, column: &Column, cuts: Option<&[f64]>) -> Result<Choices> {
        let mut coder = Coder::of_action(&column.name, cuts);
        let codes = self.codes(column, &mut coder)?;
        let (actions, places) = coder.actions();
        Ok(Choices { actions, taken: codes.into_iter().map(|code| places[code]).collect() })
    }

    fn codes(&self, column: &Column, coder: &mut Coder) -> Result<Vec<usize>> {
        self.rows.iter().map(|&row| coder.code(column.cell(row), 1).map(usize::from)).collect()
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

/// Decisions in numbered groups.
#[derive(Clone)]
pub struct Groups {
    pub of: Vec<u32>,
    pub len: usize,
}

impl Groups {
    pub fn one(decisions: usize) -> Self {
        Self { of: vec![0; decisions], len: 1 }
    }

    /// Parts the decisions of each group that differ in this.
    pub fn split(&self, by: impl Fn(usize) -> u32) -> Self {
        let mut pairs = Interner::default();
        let numbered = self.of.iter().enumerate();
        let of = numbered.map(|(index, &group)| pairs.add(&[group, by(index)]) as u32).collect();
        Self { of, len: pairs.len() }
    }
}
