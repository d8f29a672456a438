//! Which column holds what: the user's choices, and guesses by name for the rest.

use super::cell::Cell;
use super::names;
use super::sample::Column;
use super::{Role, Sample, Settings};
use crate::{Result, fail};

#[derive(Clone)]
pub struct Roles {
    /// The column of each role.
    single: [Option<usize>; Role::ALL.len()],
    pub state: Vec<usize>,
    /// For each column, the column of its next value.
    pub next_of: Vec<Option<usize>>,
    /// For each column, why it is not guessed to be part of the state.
    pub exclusion: Vec<Option<Exclusion>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exclusion {
    Index,
    Next,
    Bookkeeping,
    PartOfAction,
    Blank,
}

fn exclusion(column: &Column, is_whole_file: bool) -> Option<Exclusion> {
    let name = &column.normalized;
    let is_blank = column.distinct() == 1 && column.value(0) == Cell::Empty;
    let reasons = [
        (!column.is_named || names::is_index(name), Exclusion::Index),
        (names::is_bookkeeping(name), Exclusion::Bookkeeping),
        (name.starts_with("act") && names::is_part_of_action(name), Exclusion::PartOfAction),
        (is_blank && is_whole_file, Exclusion::Blank),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}

impl Roles {
    pub fn of(&self, role: Role) -> Option<usize> {
        self.single[role as usize]
    }

    pub fn role_of(&self, column: usize) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.of(role) == Some(column))
    }

    /// The columns of the next state. None unless every state column has one.
    pub fn next(&self) -> Option<Vec<usize>> {
        let next: Option<Vec<_>> = self.state.iter().map(|&it| self.next_of[it]).collect();
        next.filter(|next| !next.is_empty())
    }

    /// `binned` are the columns that were given cuts.
    pub fn new(sample: &Sample, settings: &Settings, binned: &[usize]) -> Result<Self> {
        let columns = 0..sample.columns.len();
        let find_all = |option, names: &[String]| -> Result<Vec<_>> {
            names.iter().map(|name| sample.find(option, name)).collect()
        };
        let ignored = find_all("columns.ignore", &settings.ignore)?;
        let listed = find_all("columns.state", settings.state.as_deref().unwrap_or_default())?;
        let mut roles = Self {
            single: Default::default(),
            state: Vec::new(),
            next_of: vec![None; columns.len()],
            exclusion: sample.columns.iter().map(|it| exclusion(it, sample.is_complete)).collect(),
        };
        roles.pair_next(sample, settings)?;
        roles.assign(sample, settings, &[ignored.as_slice(), &listed].concat())?;

        let is_guessed = |&column: &usize| {
            roles.role_of(column).is_none()
                && (roles.exclusion[column].is_none() || binned.contains(&column))
        };
        let state =
            if settings.state.is_some() { listed } else { columns.filter(is_guessed).collect() };
        for column in state.into_iter().filter(|column| !ignored.contains(column)) {
            if roles.of(Role::Action) == Some(column) || roles.state.contains(&column) {
                let name = sample.name(column);
                fail!(
                    InvalidArgument,
                    "columns.state: {name:?} is the action, or is listed twice; expected other columns, once each"
                );
            }
            roles.state.push(column);
        }
        for next in &mut roles.next_of {
            next.take_if(|next| settings.ignore_next || ignored.contains(next));
        }
        Ok(roles)
    }

    fn pair_next(&mut self, sample: &Sample, settings: &Settings) -> Result<()> {
        let current = |it: &Column| sample.position(names::without_next(&it.normalized)?);
        let guess = |(next, column)| Some((current(column)?, next));
        let mut pairs: Vec<_> = sample.columns.iter().enumerate().filter_map(guess).collect();
        for (now, next) in &settings.next {
            pairs.push((sample.find("columns.next", now)?, sample.find("columns.next", next)?));
        }
        for (now, next) in pairs {
            self.next_of[now] = Some(next);
            self.exclusion[next] = Some(Exclusion::Next);
        }
        Ok(())
    }

    fn assign(&mut self, sample: &Sample, settings: &Settings, reserved: &[usize]) -> Result<()> {
        for (role, name) in &settings.roles {
            let Some(name) = name else { continue };
            let option = format!("columns.{}", role.name());
            let column = sample.find(&option, name)?;
            if let Some(other) = self.role_of(column) {
                let other = other.name();
                fail!(
                    InvalidArgument,
                    "{option}: {name:?} is columns.{other} too; expected one role"
                );
            }
            self.single[*role as usize] = Some(column);
        }
        for role in Role::ALL {
            if settings.roles.iter().all(|&(given, _)| given != role) {
                self.single[role as usize] = self.guess(sample, role, reserved);
            }
        }
        Ok(())
    }

    fn guess(&self, sample: &Sample, role: Role, reserved: &[usize]) -> Option<usize> {
        let is_log = self.of(Role::Episode).or(self.of(Role::Step)).is_some();
        if role == Role::Count && is_log {
            return None;
        }
        let is_free =
            |column: &usize| self.role_of(*column).is_none() && !reserved.contains(column);
        let is_short = self.of(Role::Action).is_none_or(|it| sample.columns[it].normalized == "a");
        let usual = names::usual(role).filter_map(|name| sample.position(name));
        let is_part = |&column: &usize| self.exclusion[column] == Some(Exclusion::PartOfAction);
        let parts = (0..sample.columns.len()).filter(|it| role == Role::Action && is_part(it));
        let short =
            names::abbreviation(role).filter(|_| is_short).and_then(|it| sample.position(it));
        usual.chain(parts).chain(short).find(is_free)
    }
}
