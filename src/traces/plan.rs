//! How a file's rows become a graph: the user's settings, completed from the sample.

use super::coder::{Coder, ID_ADVICE};
use super::cuts::{Axis, Cutter, SUGGESTED_FOR_A_COLUMN};
use super::decisions::{Choices, Decisions, Feature, Groups};
use super::roles::{Header, Roles, Unfit};
use super::sample::Column;
use super::{Decimal, Role, Sample, Settings};
use crate::explain::words::{list, number};
use crate::state::MAX_VARIABLES;
use crate::{Code, Error, Result, fail};

/// Up to so many whole numbers are categories.
const FEW: usize = 20;
const MAX_CUTS: usize = 1000;
const SUGGESTED_IN_ALL: usize = 16;
const ACTION_QUANTILES: [f64; 4] = [0.2, 0.4, 0.6, 0.8];
/// A column that predicts nothing is still halved while states keep so many decisions each.
const DECISIONS_FOR_A_STATE: u64 = 100;
const STATES_ALWAYS_AFFORDED: u64 = 16;

pub struct Plan<'a> {
    pub sample: &'a Sample,
    pub roles: Roles,
    /// By column. None for categories, and for columns that are not used.
    pub cuts: Vec<Option<Vec<f64>>>,
    pub agent: Option<String>,
    pub decisions: Decisions,
    /// Columns of numbers that were left out because they earned no cut.
    idle: Vec<usize>,
    /// Columns of numbers whose cuts could not be suggested, because of a problem.
    pub unsettled: Vec<usize>,
    is_state_guessed: bool,
}

impl<'a> Plan<'a> {
    /// Fails only for settings that do not fit the header. `check` finds the other problems.
    pub fn new(sample: &'a Sample, settings: &Settings) -> Result<Self> {
        let header = Header::new(sample);
        let (mut cuts, mut given) = (vec![None; sample.columns.len()], Vec::new());
        for (name, wanted) in &settings.cuts {
            let column = header.find("cuts", name)?;
            cuts[column] = wanted.as_deref().map(|cuts| tidy(name, cuts)).transpose()?;
            given.push(column);
        }
        let roles = Roles::new(&header, settings, &given)?;
        let action = roles.of(Role::Action);
        let is_open = |column: &usize| !given.contains(column);
        let is_alone = roles.state.len() == 1;
        let mut open: Vec<usize> = roles.state.iter().copied().filter(is_open).collect();
        open.retain(|&column| is_measure(&sample.columns[column], is_alone));
        let open_action = action.filter(is_open).filter(|&it| is_continuous(&sample.columns[it]));
        open.iter().chain(&open_action).for_each(|&column| cuts[column] = Some(Vec::new()));

        let coder = Coder::of_action("", action.and_then(|column| cuts[column].as_deref()));
        let decisions = Decisions::new(sample, &roles, &coder, settings.agent.as_deref());
        if let Some(column) = open_action {
            let axis = Axis::new(&sample.columns[column], &decisions);
            let quantiles: Vec<_> =
                ACTION_QUANTILES.iter().flat_map(|&it| axis.quantile(it)).collect();
            cuts[column] = Some(tidy("", &quantiles)?);
        }
        let (agent, is_state_guessed) = (settings.agent.clone(), settings.state.is_none());
        let mut plan = Self {
            sample,
            roles,
            cuts,
            agent,
            decisions,
            idle: Vec::new(),
            unsettled: Vec::new(),
            is_state_guessed,
        };
        // Counting meets the same problem, and can say on which line.
        if !open.is_empty() && plan.suggest(&open).is_err() {
            plan.unsettled = open;
        }
        Ok(plan)
    }

    /// Returns the action's column.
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
        if self.agent.is_some() && self.roles.of(Role::Agent).is_none() {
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

    pub fn choices(&self) -> Result<Choices> {
        let action = self.check()?;
        self.decisions.choices(&self.sample.columns[action], self.cuts[action].as_deref())
    }

    /// The states of the decisions to learn from.
    pub fn states(&self, features: &[Feature]) -> Groups {
        let split = |states: Groups, feature: &Feature| states.split(|it| feature.values[it]);
        features.iter().fold(Groups::one(self.decisions.training), split)
    }

    /// Cuts these columns, the best cut first.
    fn suggest(&mut self, open: &[usize]) -> Result<()> {
        let (choices, states) = (self.choices()?, self.states(&self.features()?));
        let mut cutter = Cutter::new(&self.decisions, &choices, states);
        let axis =
            |&it: &usize| (it, Axis::new(&self.sample.columns[it], &self.decisions), Vec::new());
        let mut columns: Vec<(usize, Axis, Vec<f64>)> = open.iter().map(axis).collect();
        for _ in 0..SUGGESTED_IN_ALL {
            let unfinished = columns.iter_mut().filter(|it| it.2.len() < SUGGESTED_FOR_A_COLUMN);
            let offers = unfinished.filter_map(|column| Some((cutter.best(&column.1)?, column)));
            let best = offers.rev().max_by(|first, second| first.0.gain.total_cmp(&second.0.gain));
            let Some((cut, (_, axis, cuts))) = best.filter(|it| it.0.gain > cutter.least_gain())
            else {
                break;
            };
            cutter.cut(axis, cut.at);
            cuts.push(cut.at);
        }

        let decisions: u64 = self.decisions.weights.iter().sum();
        let afforded = (decisions / DECISIONS_FOR_A_STATE).max(STATES_ALWAYS_AFFORDED);
        for (column, axis, mut cuts) in columns {
            let is_needed = !self.is_state_guessed
                || self.roles.state.len() == 1
                || self.sample.columns[column].has_empty();
            let is_afforded = |&cut: &f64| cutter.states_with(&axis, cut).len as u64 <= afforded;
            let median = cuts.is_empty().then(|| axis.quantile(0.5)).flatten();
            if let Some(median) = median.filter(|cut| is_needed || is_afforded(cut)) {
                cutter.cut(&axis, median);
                cuts.push(median);
            }
            if cuts.is_empty() && !is_needed {
                self.roles.state.retain(|&kept| kept != column);
                self.idle.push(column);
            }
            self.cuts[column] = Some(tidy("", &cuts)?);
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
        for (unfit, reason) in [
            (Unfit::Index, "an index, or unnamed"),
            (Unfit::Bookkeeping, "bookkeeping, by the name"),
            (Unfit::PartOfAction, "a graph explains one action column"),
            (Unfit::Blank, "empty in every row"),
        ] {
            left_out(
                self.unused().filter(|&it| self.roles.unfit[it] == Some(unfit)).collect(),
                reason,
            );
        }
        left_out(self.idle.clone(), "no cut helps to predict the action");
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

/// A lone column of whole numbers is how Gymnasium numbers the states of a `Discrete` space.
pub fn is_measure(column: &Column, is_alone: bool) -> bool {
    let most_categories = if is_alone { FEW.max(column.ranks.len() / 4) } else { FEW };
    column.is_numeric() && (!column.is_whole() || column.numbers.len() > most_categories)
}

fn is_continuous(action: &Column) -> bool {
    action.is_numeric() && !action.is_whole() && action.numbers.len() > FEW
}

/// In order, and each once.
pub fn tidy(column: &str, cuts: &[f64]) -> Result<Vec<f64>> {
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
