//! Reads what a row says apart from its state: whose step it is, its action, reward and flags.

use super::actions::ActionEncoder;
use super::cell::{Cell, Spelling};
use super::cell_cache::CellCache;
use super::dictionary::Dictionary;
use super::episode_ids::fingerprint;
use super::roles::{Clock, Roles};
use super::schema::Schema;
use super::sequences::{EncodedRow, NO_ACTION, NO_NODE};
use super::{Autoreset, Observed, Role, Settings};
use crate::graph::MAX_COUNT;
use crate::state::ValueId;
use crate::table::{Row, composed, unexpected};
use crate::{Code, Error, Result, fail};
use rustc_hash::FxHashMap;

const MAX_AGENT_NAME_BYTES: usize = 64 << 20;
const MAX_AGENTS: usize = 1 << 20;

pub struct RowReader {
    pub roles: Roles,
    pub header: Vec<String>,
    spellings: Vec<Spelling>,
    /// The only agent to read, if the user chose one.
    agent: Option<String>,
    pub action: ActionEncoder,
    /// None unless the action is one column of categories.
    action_cache: Option<CellCache>,
    pub agents: Dictionary,
    /// Which stretch of a sample is being read. No sequence goes on from one to the next.
    pub stretch: u64,
    /// By run and agent, the episode and step that have just ended, if the next row is a reset.
    resetting: FxHashMap<(u64, u32), (u64, f64)>,
    expected_step: String,
    total_weight: u64,
    pub without_action: usize,
}

pub struct Reading {
    /// It has no nodes yet.
    pub encoded: EncodedRow,
    pub weight: u64,
    pub reward: f64,
    /// Whether it is the row after an end, in which a vector environment reset itself.
    pub is_reset: bool,
    /// Whether its state, and any next state, are of its own episode.
    pub has_state: bool,
    pub may_have_next: bool,
}

impl RowReader {
    pub fn new(schema: &Schema) -> Self {
        let Schema { sample, roles, cuts, settings: Settings { agent, .. }, .. } = schema;
        Self {
            roles: roles.clone(),
            header: sample.columns.iter().map(|column| column.name.clone()).collect(),
            spellings: sample.columns.iter().map(|column| column.spelling).collect(),
            agent: agent.as_deref().map(|name| composed(name).into()),
            action: schema.action_encoder(),
            action_cache: matches!(roles.actions[..], [only] if cuts[only].is_none())
                .then(CellCache::new),
            agents: Dictionary::default(),
            stretch: 0,
            resetting: FxHashMap::default(),
            expected_step: roles.clock.map_or("a number".into(), Clock::expected),
            total_weight: 0,
            without_action: 0,
        }
    }

    #[inline(always)]
    pub fn cell<'a>(&self, row: Row<'a>, column: usize) -> Cell<'a> {
        Cell::read(row.cell(column), self.spellings[column])
    }

    /// Reads the cell that has a role. None if no column has it.
    #[inline(always)]
    fn role<'a, T>(
        &self,
        row: Row<'a>,
        role: Role,
        expected: &str,
        parse: impl Fn(Cell<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(column) = self.roles.of(role) else { return Ok(None) };
        match parse(self.cell(row, column)) {
            None => Err(self.fault(row, column, role, expected)),
            value => Ok(value),
        }
    }

    #[cold]
    fn fault(&self, row: Row, column: usize, role: Role, expected: &str) -> Error {
        let expected = format!("{expected}, unless columns.{} is null", role.name());
        row.locate(&self.header[column], unexpected(row.cell(column), &expected))
    }

    /// None for another agent's row, or one with a count of zero.
    #[inline(always)]
    pub fn read(&mut self, row: Row) -> Result<Option<Reading>> {
        let name = |cell| (cell != Cell::Empty).then_some(cell);
        let agent = self.role(row, Role::Agent, "the agent's name", name)?;
        let agent_number = agent.map_or(0, |agent| self.agents.add(agent) as u32 + 1);
        if self.agents.len() > MAX_AGENTS || self.agents.bytes() > MAX_AGENT_NAME_BYTES {
            fail!(
                Limit,
                "line {}: it passes the limit of {MAX_AGENTS} agents, or of 64 MiB for their names",
                row.line
            );
        }
        let spelling =
            || self.roles.of(Role::Agent).map_or(Spelling::Point, |it| self.spellings[it]);
        if self.agent.as_ref().is_some_and(|it| Some(Cell::read(it, spelling())) != agent) {
            return Ok(None);
        }
        let count = self.role(row, Role::Count, "a whole number from 0 up", |cell| {
            cell.number().filter(|count| *count >= 0.0 && count.fract() == 0.0)
        })?;
        let weight = count.map_or(1, |count| count as u64);
        self.total_weight = self.total_weight.saturating_add(weight);
        if self.total_weight > MAX_COUNT / 2 {
            fail!(Limit, "line {}: the counts pass the limit of {}", row.line, MAX_COUNT / 2);
        }
        if weight == 0 {
            return Ok(None);
        }

        let flag =
            |role| self.role(row, role, "true or false", Cell::flag).map(|it| it == Some(true));
        let (terminated, truncated) = (flag(Role::Terminated)?, flag(Role::Truncated)?);
        let (is_end, starts) = (terminated || truncated, flag(Role::Start)?);
        let reward =
            |cell: Cell| if cell.numeric() == Cell::Empty { Some(0.0) } else { cell.number() };
        let reward = self.role(row, Role::Reward, "a number", reward)?.unwrap_or(0.0);
        let run = self.role(row, Role::Run, "", Some)?.unwrap_or(Cell::Empty);
        let lane = (fingerprint(run, self.stretch), agent_number);
        let ended = if self.resetting.is_empty() { None } else { self.resetting.remove(&lane) };
        let has_reset = is_end && self.roles.autoreset == Autoreset::SameStep;
        let action = if ended.is_some() { NO_ACTION } else { self.action(row, weight)? };

        let (mut own, clock) = ((0, 0.0), self.roles.clock);
        if count.is_none() {
            let step =
                self.role(row, Role::Step, &self.expected_step, |it| Clock::read(clock, it))?;
            let episode = self.role(row, Role::Episode, "the episode's name", name)?;
            own = (fingerprint(episode.unwrap_or(Cell::Empty), lane.0), step.unwrap_or(0.0));
            if is_end && self.roles.ignores_row_after_end() {
                self.resetting.insert(lane, (own.0, step.map_or(0.0, f64::next_up)));
            }
        }
        let (episode, step) = ended.unwrap_or(own);
        let encoded = EncodedRow {
            step,
            line: row.line.try_into().unwrap_or(u32::MAX),
            episode,
            agent: agent_number,
            node: NO_NODE,
            next: NO_NODE,
            action,
            starts: starts && ended.is_none(),
            terminated,
            truncated,
        };
        Ok(Some(Reading {
            encoded,
            weight,
            reward,
            is_reset: ended.is_some(),
            has_state: !(has_reset && self.roles.observed == Observed::After),
            may_have_next: action != NO_ACTION && !has_reset,
        }))
    }

    fn action(&mut self, row: Row, weight: u64) -> Result<ValueId> {
        let (columns, spellings) = (&self.roles.actions, &self.spellings);
        let mut encode = || {
            let read = |part: usize| Cell::read(row.cell(columns[part]), spellings[columns[part]]);
            let first = read(0);
            let cell = |part: usize| if part == 0 { first } else { read(part) };
            if self.action.is_missing(cell) {
                return Ok(NO_ACTION);
            }
            let code = self.action.encode(cell, weight);
            code.map_err(|(part, error)| row.locate(&self.header[columns[part]], error))
        };
        let code = match &mut self.action_cache {
            Some(cache) => cache.get_or_encode(row, columns[0], encode)?,
            None => encode()?,
        };
        self.without_action += usize::from(code == NO_ACTION);
        Ok(code)
    }

    /// Fails if no row had an action.
    pub fn check_decisions(&self) -> Result<()> {
        if let Some(agent) = self.agent.as_ref().filter(|_| self.total_weight == 0) {
            let names: Vec<_> =
                (0..self.agents.len()).map(|it| self.agents.get(it).name()).collect();
            let names = names.iter().map(String::as_str);
            return Err(Error::unknown(Code::UnknownName, "agent", agent, names));
        }
        if !self.action.is_used() {
            fail!(
                InvalidFile,
                "column {:?}: no row has an action; expected at least one",
                self.roles.action_name
            );
        }
        Ok(())
    }
}
