//! Which column holds what: the user's choices, and for the rest guesses by name that are checked
//! against the data.

mod autoreset;
mod checks;
mod clock;
mod exclusions;
mod experiments;
mod guess;
mod order;
mod successors;

pub use clock::Clock;
pub use exclusions::Exclusion;
pub use order::{Sequences, is_constant, pairs};

use super::cell::Cell;
use super::sample::Column;
use super::settings::{Autoreset, Observed};
use super::{Role, Sample, Settings};
use crate::{Error, Result, fail};

#[derive(Clone)]
pub struct Roles {
    /// The column of each role. For an action of several columns, the first.
    single: [Option<usize>; Role::ALL.len()],
    pub actions: Vec<usize>,
    /// What `columns.action` calls those columns.
    pub action_name: String,
    pub state: Vec<usize>,
    /// For each column, the column of its next value.
    pub next_of: Vec<Option<usize>>,
    /// For each column, why it is not guessed to be part of the state.
    pub exclusion: Vec<Option<Exclusion>>,
    /// None unless the step is a time.
    pub clock: Option<Clock>,
    pub observed: Observed,
    pub autoreset: Autoreset,
    /// The roles that have a column which the user did not name.
    pub guessed: Vec<Role>,
    pub notes: Vec<String>,
    /// Signs that the log may be misread.
    pub warnings: Vec<String>,
    /// What the user has to settle before rows can be counted.
    pub problem: Option<Error>,
    /// The columns that the user leaves out.
    pub ignored: Vec<usize>,
    /// The roles that the user gave, with a column or without.
    given: Vec<Role>,
    /// The columns that the user keeps from any role.
    reserved: Vec<usize>,
}

impl Roles {
    pub fn of(&self, role: Role) -> Option<usize> {
        self.single[role as usize]
    }

    pub fn role_of(&self, column: usize) -> Option<Role> {
        let single = Role::ALL.into_iter().find(|&role| self.of(role) == Some(column));
        single.or_else(|| self.actions.contains(&column).then_some(Role::Action))
    }

    /// The columns of the next state. None unless every state column has one.
    pub fn next(&self) -> Option<Vec<usize>> {
        let next: Option<Vec<_>> = self.state.iter().map(|&it| self.next_of[it]).collect();
        next.filter(|next| !next.is_empty() && self.observed == Observed::Before)
    }

    pub fn new(sample: &Sample, settings: &Settings) -> Result<Self> {
        let (columns, settings) = (0..sample.columns.len(), &settings.of_file(sample)?);
        let mut needed =
            settings.discretizer.as_ref().map_or(Ok(Vec::new()), |it| it.state(sample))?;
        needed.retain(|column| columns.contains(column));
        let find_all = |option, names: &[String]| -> Result<Vec<_>> {
            let found: Result<Vec<_>> =
                names.iter().map(|it| sample.find_all(option, it)).collect();
            Ok(found?.concat())
        };
        let with_cuts: Result<Vec<_>> =
            settings.cuts.iter().map(|it| sample.find("cuts", &it.0)).collect();
        let (with_cuts, mut ignored) = (with_cuts?, find_all("columns.ignore", &settings.ignore)?);
        let is_ignored =
            |column: &usize| sample.columns[*column].whole.is_some_and(|it| ignored.contains(&it));
        ignored.extend(Vec::from_iter(columns.clone().filter(is_ignored)));
        let listed = find_all("columns.state", settings.state.as_deref().unwrap_or_default())?;
        let mut roles = Self {
            single: Default::default(),
            actions: Vec::new(),
            action_name: String::new(),
            state: Vec::new(),
            next_of: vec![None; columns.len()],
            exclusion: exclusions::by_name(sample),
            clock: None,
            observed: Observed::Before,
            autoreset: Autoreset::Disabled,
            guessed: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            problem: None,
            ignored: ignored.clone(),
            given: settings.roles.iter().map(|&(role, _)| role).collect(),
            reserved: [ignored.as_slice(), &listed, &needed].concat(),
        };
        roles.pair_next_by_name(sample, settings)?;
        roles.assign(sample, settings)?;
        roles.guess(sample, settings);
        let sequences = roles.sequences(sample);
        roles.exclude_by_data(sample, &sequences);
        roles.choose_forms(sample, &[with_cuts.as_slice(), &listed, &needed].concat());
        roles.note_guesses(sample);
        roles.pair_next_by_data(sample, &sequences);

        let is_guessed = |&column: &usize| {
            roles.role_of(column).is_none()
                && (roles.exclusion[column].is_none() || with_cuts.contains(&column))
        };
        let state =
            if settings.state.is_some() { listed } else { columns.filter(is_guessed).collect() };
        for column in state.into_iter().filter(|column| !ignored.contains(column)) {
            if roles.actions.contains(&column) || roles.state.contains(&column) {
                let name = sample.name(column);
                fail!(
                    InvalidArgument,
                    "columns.state: {name:?} is the action, or is listed twice; expected other columns, once each"
                );
            }
            roles.state.push(column);
        }
        // All of the state helps with the guesses below, though a discretizer may need only a part.
        for column in needed {
            if roles.actions.contains(&column) {
                let name = sample.name(column);
                fail!(
                    Mismatch,
                    "discretizer: it needs {name:?} in the state, but that is the action"
                );
            }
            roles.state.extend((!roles.state.contains(&column)).then_some(column));
        }
        for next in &mut roles.next_of {
            next.take_if(|next| settings.ignore_next || ignored.contains(next));
        }
        roles.choose_observed(sample, settings, &ignored);
        roles.choose_autoreset(sample, settings);
        Ok(roles)
    }

    /// Gives the roles that the user named.
    fn assign(&mut self, sample: &Sample, settings: &Settings) -> Result<()> {
        for (role, name) in &settings.roles {
            let Some(name) = name else { continue };
            let option = format!("columns.{}", role.name());
            let columns = match role {
                Role::Action => action_columns(sample, name, settings)?,
                _ => vec![sample.find(&option, name)?],
            };
            if let Some(other) = columns.iter().find_map(|&column| self.role_of(column)) {
                let other = other.name();
                fail!(
                    InvalidArgument,
                    "{option}: {name:?} is columns.{other} too; expected one role"
                );
            }
            self.single[*role as usize] = columns.first().copied();
            if *role == Role::Action {
                self.set_action(sample, name, columns);
            }
        }
        Ok(())
    }

    fn set_action(&mut self, sample: &Sample, name: &str, columns: Vec<usize>) {
        self.single[Role::Action as usize] = columns.first().copied();
        self.action_name = if let [only] = columns[..] { sample.name(only) } else { name }.into();
        self.actions = columns;
    }

    /// Whether a role may be guessed for the column.
    fn is_free(&self, column: usize) -> bool {
        self.role_of(column).is_none() && !self.reserved.contains(&column)
    }
}

/// The columns that an action's name stands for: one, those of a list, or several between commas.
fn action_columns(sample: &Sample, name: &str, settings: &Settings) -> Result<Vec<usize>> {
    let find = |name: &str| sample.find_all("columns.action", name.trim());
    let listed = || name.split(',').map(find).collect::<Result<Vec<_>>>().map(|it| it.concat());
    let mut columns =
        find(name).or_else(|error| if name.contains(',') { listed() } else { Err(error) })?;
    columns.dedup();
    let [only] = columns[..] else { return Ok(columns) };
    let (column, family) = (&sample.columns[only], sample.family(sample.name(only)));
    let has_cuts = |it: usize| settings.cuts.iter().any(|(name, _)| name == sample.name(it));
    if family.iter().any(|&part| sample.columns[part].whole == Some(only)) {
        // A printed array of whole numbers is an action as it stands.
        let is_measure = |&part: &usize| !sample.columns[part].is_whole() || has_cuts(part);
        return Ok(if family.iter().any(is_measure) && !has_cuts(only) { family } else { columns });
    }
    // An action may be a list such as `[0, -1]` in some rows, and a word in others.
    let is_filled = |column: &Column, row| column.cell(row) != Cell::Empty;
    let is_either = |&part: &usize| {
        (0..sample.len())
            .all(|row| !is_filled(column, row) || !is_filled(&sample.columns[part], row))
    };
    Ok(if family.iter().all(is_either) { [columns, family].concat() } else { columns })
}
