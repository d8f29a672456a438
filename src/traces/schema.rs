//! How a file's rows become a graph: the user's settings, completed from the sample.

use super::actions::{self, ActionEncoder};
use super::cell::{Cell, Spelling};
use super::decisions::{Decisions, Feature, TakenActions};
use super::encoder::{Encoder, ID_ADVICE};
use super::roles::{Exclusion, Roles};
use super::sample::Column;
use super::{Role, Sample, Settings};
use crate::discretize::{Partition, sorted_cuts};
use crate::explain::words::number;
use crate::state::MAX_VARIABLES;
use crate::table::unexpected;
use crate::{Code, Error, Result, fail};

/// A column with at most this many different whole numbers holds categories.
pub const MOST_NUMERIC_CATEGORIES: usize = 20;

pub struct Schema<'a> {
    pub sample: &'a Sample,
    pub settings: &'a Settings,
    pub roles: Roles,
    /// Each column's cuts. None for categories, and for columns that are not used.
    pub cuts: Vec<Option<Vec<f64>>>,
    pub decisions: Decisions,
    /// Columns that were left out because they do not help to predict the action.
    pub uninformative: Vec<usize>,
    /// Columns of numbers whose cuts could not be suggested, because of a problem.
    pub without_cuts: Vec<usize>,
}

impl<'a> Schema<'a> {
    /// Fails only for settings that do not fit the header. `check` finds the other problems.
    pub fn new(sample: &'a Sample, settings: &'a Settings) -> Result<Self> {
        let (mut cuts, mut given) = (vec![None; sample.columns.len()], Vec::new());
        for (name, wanted) in &settings.cuts {
            let column = sample.find("cuts", name)?;
            cuts[column] = wanted.as_deref().map(|cuts| sorted_cuts(name, cuts)).transpose()?;
            given.push(column);
        }
        let roles = Roles::new(sample, settings)?;
        let lacks_cuts = |column: &usize| !given.contains(column);
        let is_alone = roles.state.len() == 1;
        let open = roles.state.iter().copied().filter(lacks_cuts);
        let (to_cut, categories): (Vec<_>, Vec<_>) =
            open.partition(|&column| is_quantity(&sample.columns[column], is_alone));
        to_cut.iter().for_each(|&column| cuts[column] = Some(Vec::new()));
        let parts = Vec::from_iter(roles.actions.iter().map(|&it| &sample.columns[it]));
        for (column, suggested) in roles.actions.iter().zip(actions::suggest_cuts(&parts)) {
            if lacks_cuts(column) {
                cuts[*column] = suggested;
            }
        }

        let encoder = action_encoder(sample, &roles, &cuts);
        let decisions = Decisions::new(sample, &roles, &encoder, settings.agent.as_deref());
        let (uninformative, without_cuts) = (Vec::new(), Vec::new());
        let mut schema =
            Self { sample, settings, roles, cuts, decisions, uninformative, without_cuts };
        // Counting meets the same problem, and can say on which line.
        if schema.select(&to_cut, &categories).is_err() {
            schema.without_cuts = to_cut;
        }
        Ok(schema)
    }

    /// Checks that rows can be counted.
    pub fn check(&self) -> Result<()> {
        self.check_action()?;
        match self.roles.state.len() {
            0 => fail!(InvalidFile, "no column is left for the state; name some as columns.state"),
            many if many > MAX_VARIABLES => fail!(
                Limit,
                "{many} state columns; the limit is {MAX_VARIABLES} variables, so name fewer as columns.state"
            ),
            _ => {}
        }
        if self.settings.agent.is_some() && self.roles.of(Role::Agent).is_none() {
            fail!(
                InvalidArgument,
                "agent: no column is named like an agent; name one as columns.agent"
            );
        }
        self.roles.state.iter().try_for_each(|&column| self.check_values(column))?;
        self.check_episode_numbers()?;
        self.roles.problem.clone().map_or(Ok(()), Err)
    }

    fn check_action(&self) -> Result<()> {
        let last = self.sample.columns.len().saturating_sub(1);
        if self.roles.actions.is_empty() && self.sample.lacks_names() {
            fail!(
                InvalidFile,
                "it has no header that names its columns; give any reward's and end flag's by number, from 0 to {last}, and the action's as columns.action"
            );
        } else if self.roles.actions.is_empty() {
            let is_own = |&it: &usize| self.sample.columns[it].whole.is_none();
            let names = self.sample.names((0..self.sample.columns.len()).filter(is_own));
            fail!(
                InvalidFile,
                "no column is named like an action; name one of {names} as columns.action"
            );
        }
        self.roles.actions.iter().try_for_each(|&column| self.check_values(column))
    }

    /// One word among the episodes' numbers is a row of units or a slip, and no episode.
    fn check_episode_numbers(&self) -> Result<()> {
        let Some(column) = self.roles.of(Role::Episode).map(|it| &self.sample.columns[it]) else {
            return Ok(());
        };
        let is_word = |&row: &usize| {
            column.number(row).is_none() && matches!(column.cell(row).numeric(), Cell::Text(_))
        };
        match Vec::from_iter((0..self.sample.len()).filter(is_word).take(2))[..] {
            [row] if self.sample.len() > column.distinct() => {
                let expected = "a number like the others, unless columns.episode is null";
                let error = unexpected(&column.cell(row).name(), expected);
                Err(self.sample.rows.get(row).locate(&column.name, error))
            }
            _ => Ok(()),
        }
    }

    fn check_values(&self, index: usize) -> Result<()> {
        let column = &self.sample.columns[index];
        if self.cuts[index].is_some() || self.roles.of(Role::Count).is_some() {
            return Ok(());
        }
        let is_elided =
            |cell| matches!(cell, Cell::Text(it) if it.contains('[') && it.contains(" ..."));
        let [values, rows] = [column.distinct(), self.sample.len()].map(|it| number(it as u64));
        let (code, message) = if column.values().take(1).any(is_elided) {
            let remedy = "expected all their numbers, as `tolist()` writes them";
            (Code::InvalidFile, format!("its arrays were printed with \"...\"; {remedy}"))
        } else if column.is_like_id() {
            let found = format!("it has {values} different values in {rows} rows");
            (Code::Limit, format!("{found}, past the limit of 95%; {ID_ADVICE}"))
        } else {
            return Ok(());
        };
        Err(Error::new(code, message).at(format_args!("column {:?}", column.name)))
    }

    pub fn features(&self) -> Result<Vec<Feature>> {
        let feature = |&it: &usize| {
            self.decisions.feature(&self.sample.columns[it], self.cuts[it].as_deref())
        };
        self.roles.state.iter().map(feature).collect()
    }

    pub fn action_encoder(&self) -> ActionEncoder {
        action_encoder(self.sample, &self.roles, &self.cuts)
    }

    pub fn taken_actions(&self) -> Result<TakenActions> {
        self.check_action()?;
        let parts = Vec::from_iter(self.roles.actions.iter().map(|&it| &self.sample.columns[it]));
        self.decisions.taken_actions(&parts, self.action_encoder())
    }

    /// The training set, grouped by state.
    pub fn states(&self, features: &[Feature]) -> Partition {
        let split = |states: Partition, feature: &Feature| states.split(|it| feature.values[it]);
        features.iter().fold(Partition::one(self.decisions.training), split)
    }

    /// The columns that have no part in the graph.
    pub fn unused(&self) -> impl Iterator<Item = usize> {
        let next = self.roles.next().unwrap_or_default();
        (0..self.sample.columns.len()).filter(move |column| {
            self.roles.role_of(*column).is_none()
                && !self.roles.state.contains(column)
                && !next.contains(column)
        })
    }

    /// What was guessed, assumed or left out.
    pub fn remarks(&self) -> Vec<String> {
        let (sample, roles, mut notes) = (self.sample, &self.roles, self.roles.notes.clone());
        if sample.columns.iter().any(|it| it.spelling == Spelling::Comma && !it.is_whole()) {
            notes.push("Read commas in numbers as decimal marks.".into());
        }
        let used = roles.state.iter().chain(&roles.actions).copied();
        let labels = Vec::from_iter(
            used.filter(|&it| sample.columns[it].has_labels && self.cuts[it].is_none()),
        );
        if !labels.is_empty() {
            let names = sample.names(labels);
            notes.push(format!(
                "Read {names} as text: the cells are pairs or versions, not decimals."
            ));
        }
        let mut split =
            Vec::from_iter(roles.state.iter().filter_map(|&it| sample.columns[it].whole));
        split.dedup();
        if !split.is_empty() {
            notes
                .push(format!("Read each part of {} as a column of its own.", sample.names(split)));
        }
        if roles.actions.len() > 1 {
            let names = sample.names(roles.actions.iter().copied());
            let is_cut = |it: &usize| self.cuts[*it].as_ref().is_none_or(|cuts| !cuts.is_empty());
            let cut = Vec::from_iter(roles.actions.iter().copied().filter(is_cut));
            notes.push(match cut.len() < roles.actions.len() {
                true => format!(
                    "Read {names} as one joint action, told apart by {}.",
                    sample.names(cut)
                ),
                false => format!("Read {names} as one joint action."),
            });
        }
        let mut left_out = |columns: Vec<usize>, reason: &str| {
            if !columns.is_empty() {
                notes.push(format!("Left out {}: {reason}.", sample.names(columns)));
            }
        };
        let next = Vec::from_iter(roles.state.iter().filter_map(|&column| roles.next_of[column]));
        for (exclusion, reason) in Exclusion::REASONS {
            let is_paired =
                |it: &usize| exclusion == Exclusion::Next && roles.next_of.contains(&Some(*it));
            let columns = self.unused().filter(|&it| roles.exclusion[it] == Some(exclusion));
            left_out(columns.filter(|it| !is_paired(it)).collect(), reason);
        }
        left_out(self.uninformative.clone(), "no cut helps to predict the action");
        if roles.next().is_none() {
            left_out(next, "not every state column has a column for its next value");
        }
        notes
    }
}

fn action_encoder(sample: &Sample, roles: &Roles, cuts: &[Option<Vec<f64>>]) -> ActionEncoder {
    let part = |&it: &usize| Encoder::for_action(sample.name(it), cuts[it].as_deref());
    ActionEncoder::new(&roles.action_name, roles.actions.iter().map(part).collect())
}

/// Whether a column needs cuts. If it is the only state column, it may have more categories, since
/// that is how Gymnasium numbers the states of a `Discrete` space.
pub fn is_quantity(column: &Column, is_alone: bool) -> bool {
    let most_categories = if is_alone {
        MOST_NUMERIC_CATEGORIES.max(column.ranks.len() / 4)
    } else {
        MOST_NUMERIC_CATEGORIES
    };
    column.is_numeric() && (!column.is_whole() || column.numbers.len() > most_categories)
}
