//! Encodes and counts rows one at a time, in memory that does not grow with their number.

mod deriver;
mod finish;
mod given;
mod source;
mod states;

pub use finish::{Summary, TraceGraph};

use self::states::StateEncoder;
use super::actions::ActionEncoder;
use super::cell::{Cell, Spelling};
use super::cell_cache::CellCache;
use super::dictionary::Dictionary;
use super::episode_ids::fingerprint;
use super::observations::NamedObservations;
use super::roles::{Clock, Roles};
use super::sample::Unpacker;
use super::schema::Schema;
use super::sequences::{EncodedRow, NO_ACTION, NO_NODE, Sequences, decide};
use super::{Autoreset, Observed, Role, Settings};
use crate::formats::size::check_vocabulary;
use crate::graph::{MAX_COUNT, Tally, check_nodes};
use crate::state::ValueId;
use crate::table::{Row, Rows, composed, unexpected};
use crate::{Error, Result, fail};
use rustc_hash::FxHashMap;
use serde_json::Value;

const MAX_AGENT_NAME_BYTES: usize = 64 << 20;
const MAX_AGENTS: usize = 1 << 20;

pub struct GraphBuilder {
    roles: Roles,
    header: Vec<String>,
    spellings: Vec<Spelling>,
    /// None if no cell holds a printed value. The rows are a buffer for one.
    unpacker: Option<(Unpacker, Rows)>,
    /// The only agent to count, if the user chose one.
    agent: Option<String>,
    states: StateEncoder,
    action: ActionEncoder,
    /// None unless the action is one column of categories.
    action_cache: Option<CellCache>,
    tally: Tally,
    agents: Dictionary,
    pub sequences: Sequences,
    /// Which stretch of a sample is being counted. No sequence goes on from one to the next.
    stretch: u64,
    /// By run and agent, the episode and step that have just ended, if the next row is a reset.
    resetting: FxHashMap<(u64, u32), (u64, f64)>,
    expected_step: String,
    rewards: f64,
    total_weight: u64,
    without_action: usize,
    /// What the graph's provenance records.
    settings: Value,
    /// What the graph keeps of the sample.
    pub observations: Option<NamedObservations>,
}

impl GraphBuilder {
    /// If the rows are out of order, it starts again and buffers every row.
    pub fn count_sample(schema: &Schema, in_order: bool) -> Result<Self> {
        let (sample, mut builder) = (&schema.sample, Self::new(schema, in_order)?);
        let mut starts = sample.stretches.iter().skip(1).peekable();
        let outcome = sample.rows.iter().enumerate().try_for_each(|(index, row)| {
            if starts.next_if_eq(&&index).is_some() {
                builder.stretch += 1;
                builder.sequences.skip_ahead();
            }
            builder.add(row)
        });
        match outcome {
            Err(_) if builder.sequences.is_out_of_order && in_order => {
                Self::count_sample(schema, false)
            }
            outcome => outcome.map(|()| builder),
        }
    }

    pub fn new(schema: &Schema, in_order: bool) -> Result<Self> {
        let Schema { sample, roles, cuts, settings: Settings { agent, .. }, .. } = schema;
        schema.check()?;
        let states = StateEncoder::new(schema)?;
        let settings = source::settings(schema, states.has_empty_state);
        Ok(Self {
            roles: roles.clone(),
            header: sample.columns.iter().map(|column| column.name.clone()).collect(),
            spellings: sample.columns.iter().map(|column| column.spelling).collect(),
            unpacker: (!sample.unpacker.is_idle())
                .then(|| (sample.unpacker.clone(), Rows::default())),
            agent: agent.as_deref().map(|name| composed(name).into()),
            tally: Tally::with_states(states.table()),
            states,
            action: schema.action_encoder(),
            action_cache: matches!(roles.actions[..], [only] if cuts[only].is_none())
                .then(CellCache::new),
            agents: Dictionary::default(),
            sequences: Sequences::new(roles, in_order),
            stretch: 0,
            resetting: FxHashMap::default(),
            expected_step: roles.clock.map_or("a number".into(), Clock::expected),
            rewards: 0.0,
            total_weight: 0,
            without_action: 0,
            settings,
            observations: None,
        })
    }

    /// Reads the cell that has a role. None if no column has it.
    #[inline(always)]
    fn read<'a, T>(
        &self,
        row: Row<'a>,
        role: Role,
        expected: &str,
        parse: impl Fn(Cell<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(column) = self.roles.of(role) else { return Ok(None) };
        let text = row.cell(column);
        match parse(Cell::read(text, self.spellings[column])) {
            None => Err(self.fault(row, column, role, expected)),
            value => Ok(value),
        }
    }

    #[cold]
    fn fault(&self, row: Row, column: usize, role: Role, expected: &str) -> Error {
        let expected = format!("{expected}, unless columns.{} is null", role.name());
        row.locate(&self.header[column], unexpected(row.cell(column), &expected))
    }

    #[inline(always)]
    pub fn add(&mut self, row: Row) -> Result<()> {
        if self.unpacker.is_none() {
            return self.count(row);
        }
        let (unpacker, mut unpacked) = self.unpacker.take().expect("it was just seen");
        unpacked.clear();
        unpacker.unpack(row, &mut unpacked);
        let outcome = self.count(unpacked.get(0));
        self.unpacker = Some((unpacker, unpacked));
        outcome
    }

    fn count(&mut self, row: Row) -> Result<()> {
        let name = |cell| (cell != Cell::Empty).then_some(cell);
        let agent = self.read(row, Role::Agent, "the agent's name", name)?;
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
            return Ok(());
        }
        let count = self.read(row, Role::Count, "a whole number from 0 up", |cell| {
            cell.number().filter(|count| *count >= 0.0 && count.fract() == 0.0)
        })?;
        let weight = count.map_or(1, |count| count as u64);
        self.total_weight = self.total_weight.saturating_add(weight);
        if self.total_weight > MAX_COUNT / 2 {
            fail!(Limit, "line {}: the counts pass the limit of {}", row.line, MAX_COUNT / 2);
        }
        if weight == 0 {
            return Ok(());
        }

        let flag =
            |role| self.read(row, role, "true or false", Cell::flag).map(|it| it == Some(true));
        let (terminated, truncated) = (flag(Role::Terminated)?, flag(Role::Truncated)?);
        let (is_end, starts) = (terminated || truncated, flag(Role::Start)?);
        let reward =
            |cell: Cell| if cell.numeric() == Cell::Empty { Some(0.0) } else { cell.number() };
        self.rewards += self.read(row, Role::Reward, "a number", reward)?.unwrap_or(0.0);
        let run = self.read(row, Role::Run, "", Some)?.unwrap_or(Cell::Empty);
        let lane = (fingerprint(run, self.stretch), agent_number);
        let ended = if self.resetting.is_empty() { None } else { self.resetting.remove(&lane) };
        let has_reset = is_end && self.roles.autoreset == Autoreset::SameStep;
        let node = if has_reset && self.roles.observed == Observed::After {
            NO_NODE
        } else {
            self.node(row, false)?
        };
        let action = if ended.is_some() { NO_ACTION } else { self.action(row, weight)? };
        let has_next = action != NO_ACTION && !has_reset && self.states.has_next(row, is_end);
        let next = if has_next { self.node(row, true)? } else { NO_NODE };
        if count.is_some() {
            self.tally.revisit(node as usize, weight);
            return decide(&mut self.tally, node, action, next, weight);
        }

        let clock = self.roles.clock;
        let step = self.read(row, Role::Step, &self.expected_step, |it| Clock::read(clock, it))?;
        let episode = self.read(row, Role::Episode, "the episode's name", name)?;
        let own = (fingerprint(episode.unwrap_or(Cell::Empty), lane.0), step.unwrap_or(0.0));
        if is_end && self.roles.ignores_row_after_end() {
            self.resetting.insert(lane, (own.0, step.map_or(0.0, f64::next_up)));
        }
        let ((episode, step), starts) = (ended.unwrap_or(own), starts && ended.is_none());
        let (line, agent) = (row.line.try_into().unwrap_or(u32::MAX), agent_number);
        let encoded = EncodedRow {
            step,
            line,
            episode,
            agent,
            node,
            next,
            action,
            starts,
            terminated,
            truncated,
        };
        self.sequences.add(encoded, &mut self.tally)
    }

    fn action(&mut self, row: Row, weight: u64) -> Result<ValueId> {
        let (columns, spellings, known) = (&self.roles.actions, &self.spellings, self.action.len());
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
        if self.action.len() > known {
            self.check_size(row)?;
        }
        Ok(code)
    }

    /// The node of the row's state, or of its next state. The visit is counted later.
    fn node(&mut self, row: Row, is_next: bool) -> Result<u32> {
        self.states.encode(row, is_next)?;
        let (known, node) = (self.tally.node_count(), self.tally.visit(&self.states.state, 0));
        if node == known {
            self.states.check_path().map_err(|it| it.at(format_args!("line {}", row.line)))?;
            self.check_size(row)?;
        }
        Ok(node as u32)
    }

    fn check_size(&self, row: Row) -> Result<()> {
        let (line, variables) = (row.line, self.states.state.len());
        if let Err(error) = check_nodes(self.tally.node_count(), variables, self.action.len()) {
            let widest = self.states.widest();
            fail!(Limit, "line {line}: {error}, of which {widest:?} has the most values");
        }
        check_vocabulary(self.states.bytes() + self.action.bytes())
            .map_err(|error| error.at(format_args!("line {line}")))
    }
}
