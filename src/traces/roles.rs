//! Which column holds what: the user's choices, and guesses by name for the rest.

use super::cell::Cell;
use super::names::{self, normalize};
use super::{Role, Sample, Settings};
use crate::{Code, Error, Result, fail};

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

/// The columns, to be found by name.
pub struct Header<'a> {
    sample: &'a Sample,
    normalized: Vec<String>,
}

impl<'a> Header<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        Self {
            sample,
            normalized: sample.columns.iter().map(|column| normalize(&column.name)).collect(),
        }
    }

    fn position(&self, normalized: &str) -> Option<usize> {
        self.normalized.iter().position(|name| name == normalized)
    }

    /// The column that an option names.
    pub fn find(&self, option: &str, name: &str) -> Result<usize> {
        let names = self.sample.columns.iter().map(|column| column.name.as_str());
        let exact = names.clone().position(|known| known == name);
        let found = exact.or_else(|| self.position(&normalize(name)));
        found.ok_or_else(|| Error::unknown(Code::UnknownName, "column", name, names).at(option))
    }

    fn find_all<'n>(
        &self,
        option: &str,
        names: impl IntoIterator<Item = &'n String>,
    ) -> Result<Vec<usize>> {
        names.into_iter().map(|name| self.find(option, name)).collect()
    }

    fn exclusion(&self, index: usize) -> Option<Exclusion> {
        let (column, name) = (&self.sample.columns[index], &self.normalized[index]);
        let is_blank = column.distinct() == 1 && column.value(0) == Cell::Empty;
        let reasons = [
            (!column.is_named || names::is_index(name), Exclusion::Index),
            (names::is_bookkeeping(name), Exclusion::Bookkeeping),
            (name.starts_with("act") && names::is_part_of_action(name), Exclusion::PartOfAction),
            (is_blank && self.sample.is_complete, Exclusion::Blank),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }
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
    pub fn new(header: &Header, settings: &Settings, binned: &[usize]) -> Result<Self> {
        let columns = 0..header.normalized.len();
        let ignored = header.find_all("columns.ignore", &settings.ignore)?;
        let listed = header.find_all("columns.state", settings.state.iter().flatten())?;
        let mut roles = Self {
            single: Default::default(),
            state: Vec::new(),
            next_of: vec![None; columns.len()],
            exclusion: columns.clone().map(|column| header.exclusion(column)).collect(),
        };
        roles.pair_next(header, settings)?;
        roles.assign(header, settings, &[ignored.as_slice(), &listed].concat())?;

        let is_guessed = |&column: &usize| {
            roles.role_of(column).is_none()
                && (roles.exclusion[column].is_none() || binned.contains(&column))
        };
        let state =
            if settings.state.is_some() { listed } else { columns.filter(is_guessed).collect() };
        for column in state.into_iter().filter(|column| !ignored.contains(column)) {
            if roles.of(Role::Action) == Some(column) || roles.state.contains(&column) {
                let name = header.sample.name(column);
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

    fn pair_next(&mut self, header: &Header, settings: &Settings) -> Result<()> {
        let guess = |(next, name): (usize, &String)| {
            Some((header.position(names::without_next(name)?)?, next))
        };
        let mut pairs: Vec<_> = header.normalized.iter().enumerate().filter_map(guess).collect();
        for (now, next) in &settings.next {
            pairs.push((header.find("columns.next", now)?, header.find("columns.next", next)?));
        }
        for (now, next) in pairs {
            self.next_of[now] = Some(next);
            self.exclusion[next] = Some(Exclusion::Next);
        }
        Ok(())
    }

    fn assign(&mut self, header: &Header, settings: &Settings, reserved: &[usize]) -> Result<()> {
        for (role, name) in &settings.roles {
            let Some(name) = name else { continue };
            let option = format!("columns.{}", role.name());
            let column = header.find(&option, name)?;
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
                self.single[role as usize] = self.guess(header, role, reserved);
            }
        }
        Ok(())
    }

    fn guess(&self, header: &Header, role: Role, reserved: &[usize]) -> Option<usize> {
        let is_log = self.of(Role::Episode).or(self.of(Role::Step)).is_some();
        if role == Role::Count && is_log {
            return None;
        }
        let is_free =
            |column: &usize| self.role_of(*column).is_none() && !reserved.contains(column);
        let is_abbreviated =
            self.of(Role::Action).is_none_or(|action| header.normalized[action] == "a");
        let usual = names::usual(role).filter_map(|name| header.position(name));
        let parts = (0..header.normalized.len()).filter(|&it| {
            role == Role::Action && self.exclusion[it] == Some(Exclusion::PartOfAction)
        });
        let abbreviation = names::abbreviation(role)
            .filter(|_| is_abbreviated)
            .and_then(|name| header.position(name));
        usual.chain(parts).chain(abbreviation).find(is_free)
    }
}
