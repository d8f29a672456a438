//! How a file's rows become a graph: the user's settings, completed from the sample.

use super::cuts::{CutSearch, MOST_CUTS_PER_COLUMN, SortedColumn};
use super::decisions::{Decisions, Feature, Partition, TakenActions};
use super::encoder::{Encoder, ID_ADVICE};
use super::roles::{Exclusion, Roles};
use super::sample::Column;
use super::{Decimal, Role, Sample, Settings};
use crate::explain::words::{list, number};
use crate::state::MAX_VARIABLES;
use crate::{Code, Error, Result, fail};

/// A column with at most this many different whole numbers holds categories.
const MOST_NUMERIC_CATEGORIES: usize = 20;
const MAX_CUTS: usize = 1000;
const MOST_CUTS_IN_ALL: usize = 16;
const ACTION_QUANTILES: [f64; 4] = [0.2, 0.4, 0.6, 0.8];
/// A column that predicts nothing is still cut at its median, if the states keep this many
/// decisions on average or stay few.
const DECISIONS_PER_STATE: u64 = 100;
const STATES_ALWAYS_AFFORDED: u64 = 16;

pub struct Schema<'a> {
    pub sample: &'a Sample,
    pub settings: &'a Settings,
    pub roles: Roles,
    /// Each column's cuts. None for categories, and for columns that are not used.
    pub cuts: Vec<Option<Vec<f64>>>,
    pub decisions: Decisions,
    /// Columns of numbers that were left out because no cut helps.
    uninformative: Vec<usize>,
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
        let roles = Roles::new(sample, settings, &given)?;
        let action = roles.of(Role::Action);
        let lacks_cuts = |column: &usize| !given.contains(column);
        let is_alone = roles.state.len() == 1;
        let mut to_cut: Vec<usize> = roles.state.iter().copied().filter(lacks_cuts).collect();
        to_cut.retain(|&column| is_quantity(&sample.columns[column], is_alone));
        let action_to_cut =
            action.filter(lacks_cuts).filter(|&it| is_continuous(&sample.columns[it]));
        to_cut.iter().chain(&action_to_cut).for_each(|&column| cuts[column] = Some(Vec::new()));

        let encoder = Encoder::for_action("", action.and_then(|column| cuts[column].as_deref()));
        let decisions = Decisions::new(sample, &roles, &encoder, settings.agent.as_deref());
        if let Some(column) = action_to_cut {
            let sorted = SortedColumn::new(&sample.columns[column], &decisions);
            let quantiles: Vec<_> =
                ACTION_QUANTILES.iter().flat_map(|&it| sorted.quantile(it)).collect();
            cuts[column] = Some(sorted_cuts("", &quantiles)?);
        }
        let (uninformative, without_cuts) = (Vec::new(), Vec::new());
        let mut schema =
            Self { sample, settings, roles, cuts, decisions, uninformative, without_cuts };
        // Counting meets the same problem, and can say on which line.
        if !to_cut.is_empty() && schema.suggest_cuts(&to_cut).is_err() {
            schema.without_cuts = to_cut;
        }
        Ok(schema)
    }

    /// Checks that rows can be counted, and returns the action's column.
    pub fn check(&self) -> Result<usize> {
        let Some(action) = self.roles.of(Role::Action) else {
            let names = self.names(0..self.sample.columns.len());
            fail!(
                InvalidFile,
                "no column is named like an action; name one of {names} as columns.action"
            );
        };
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
        let is_log = self.roles.of(Role::Count).is_none();
        for &index in self.roles.state.iter().chain([&action]) {
            let column = &self.sample.columns[index];
            if is_log && self.cuts[index].is_none() && column.is_like_id() {
                let [values, rows] =
                    [column.distinct(), self.sample.len].map(|it| number(it as u64));
                let message = format!(
                    "it has {values} different values in {rows} rows, past the limit of 95%; {ID_ADVICE}"
                );
                return Err(
                    Error::new(Code::Limit, message).at(format_args!("column {:?}", column.name))
                );
            }
        }
        Ok(action)
    }

    pub fn features(&self) -> Result<Vec<Feature>> {
        let feature = |&it: &usize| {
            self.decisions.feature(&self.sample.columns[it], self.cuts[it].as_deref())
        };
        self.roles.state.iter().map(feature).collect()
    }

    pub fn taken_actions(&self) -> Result<TakenActions> {
        let action = self.check()?;
        self.decisions.taken_actions(&self.sample.columns[action], self.cuts[action].as_deref())
    }

    /// The training set, grouped by state.
    pub fn states(&self, features: &[Feature]) -> Partition {
        let split = |states: Partition, feature: &Feature| states.split(|it| feature.values[it]);
        features.iter().fold(Partition::one(self.decisions.training), split)
    }

    /// Chooses cuts for these columns greedily, the best cut first.
    fn suggest_cuts(&mut self, to_cut: &[usize]) -> Result<()> {
        let (choices, states) = (self.taken_actions()?, self.states(&self.features()?));
        let mut search = CutSearch::new(&self.decisions, &choices, states);
        let sorted = |&it: &usize| {
            (it, SortedColumn::new(&self.sample.columns[it], &self.decisions), Vec::new())
        };
        let mut columns: Vec<(usize, SortedColumn, Vec<f64>)> = to_cut.iter().map(sorted).collect();
        for _ in 0..MOST_CUTS_IN_ALL {
            let unfinished = columns.iter_mut().filter(|it| it.2.len() < MOST_CUTS_PER_COLUMN);
            let offers = unfinished.filter_map(|column| Some((search.best(&column.1)?, column)));
            let best = offers.rev().max_by(|first, second| first.0.gain.total_cmp(&second.0.gain));
            let Some((cut, (_, sorted, cuts))) = best.filter(|it| it.0.gain > search.least_gain())
            else {
                break;
            };
            search.cut(sorted, cut.at);
            cuts.push(cut.at);
        }

        let decisions: u64 = self.decisions.weights.iter().sum();
        let afforded = (decisions / DECISIONS_PER_STATE).max(STATES_ALWAYS_AFFORDED);
        for (column, sorted, mut cuts) in columns {
            let is_needed = self.settings.state.is_some()
                || self.roles.state.len() == 1
                || self.sample.columns[column].has_empty();
            let is_afforded = |&cut: &f64| search.states_with(&sorted, cut).len as u64 <= afforded;
            let median = cuts.is_empty().then(|| sorted.quantile(0.5)).flatten();
            if let Some(median) = median.filter(|cut| is_needed || is_afforded(cut)) {
                search.cut(&sorted, median);
                cuts.push(median);
            }
            if cuts.is_empty() && !is_needed {
                self.roles.state.retain(|&kept| kept != column);
                self.uninformative.push(column);
            }
            self.cuts[column] = Some(sorted_cuts("", &cuts)?);
        }
        Ok(())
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

    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.sample.columns.iter().any(|it| it.decimal == Decimal::Comma && !it.is_whole()) {
            notes.push("Read commas in numbers as decimal marks.".into());
        }
        let mut left_out = |columns: Vec<usize>, reason: &str| {
            if !columns.is_empty() {
                notes.push(format!("Left out {}: {reason}.", self.names(columns)));
            }
        };
        for (exclusion, reason) in [
            (Exclusion::Index, "an index, or unnamed"),
            (Exclusion::Bookkeeping, "bookkeeping, by the name"),
            (Exclusion::PartOfAction, "a graph explains one action column"),
            (Exclusion::Blank, "empty in every row"),
        ] {
            left_out(
                self.unused().filter(|&it| self.roles.exclusion[it] == Some(exclusion)).collect(),
                reason,
            );
        }
        left_out(self.uninformative.clone(), "no cut helps to predict the action");
        let next = self.roles.state.iter().filter_map(|&column| self.roles.next_of[column]);
        if self.roles.next().is_none() {
            left_out(next.collect(), "not every state column has a column for its next value");
        }
        notes
    }

    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const MOST_LISTED: usize = 20;
        let mut names: Vec<_> =
            columns.into_iter().map(|it| format!("{:?}", self.sample.name(it))).collect();
        if names.len() > MOST_LISTED {
            let more = names.split_off(MOST_LISTED).len();
            names.push(format!("{more} more"));
        }
        list(names, "and")
    }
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

fn is_continuous(action: &Column) -> bool {
    action.is_numeric() && !action.is_whole() && action.numbers.len() > MOST_NUMERIC_CATEGORIES
}

/// Checks the cuts, sorts them and drops duplicates.
pub fn sorted_cuts(column: &str, cuts: &[f64]) -> Result<Vec<f64>> {
    if cuts.len() > MAX_CUTS {
        fail!(Limit, "cuts: {column:?} has {}; the limit is {MAX_CUTS}", cuts.len());
    }
    if let Some(cut) = cuts.iter().find(|cut| !cut.is_finite()) {
        fail!(InvalidArgument, "cuts: {column:?} has {cut}; expected finite numbers");
    }
    let mut cuts: Vec<f64> = cuts.iter().map(|cut| cut + 0.0).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup();
    Ok(cuts)
}
