//! Encodes and counts rows one at a time, in memory that does not grow with their number.

mod finish;

pub use finish::{Summary, TraceGraph};

use super::cell::Cell;
use super::cell_cache::CellCache;
use super::dictionary::Dictionary;
use super::encoder::Encoder;
use super::episode_ids::fingerprint;
use super::roles::{Exclusion, Roles};
use super::schema::Schema;
use super::sequences::{EncodedRow, NO_ACTION, NO_NODE, Sequences, decide};
use super::{Decimal, Role, Settings};
use crate::formats::size::check_vocabulary;
use crate::graph::{MAX_COUNT, Tally, check_nodes};
use crate::state::{StateTable, ValueId};
use crate::table::{Row, unexpected};
use crate::{Error, Result, fail};
use serde_json::{Value, json};

const MAX_AGENT_NAME_BYTES: usize = 64 << 20;
const MAX_AGENTS: usize = 1 << 20;

pub struct GraphBuilder {
    roles: Roles,
    /// The columns of the next state, if the log has them.
    next: Option<Vec<usize>>,
    header: Vec<String>,
    /// The decimal mark of each column.
    decimals: Vec<Decimal>,
    /// Each categorical variable has a cache for its column, and one for its next value.
    caches: Vec<Option<[CellCache; 2]>>,
    /// The only agent to count, if the user chose one.
    agent: Option<String>,
    variables: Vec<Encoder>,
    action: Encoder,
    /// Whether a state of only empty cells occurs. If not, an empty next state means "unknown".
    has_empty_state: bool,
    tally: Tally,
    state: Vec<ValueId>,
    agents: Dictionary,
    pub sequences: Sequences,
    rewards: f64,
    total_weight: u64,
    without_action: usize,
    /// What the graph's provenance records.
    settings: Value,
    notes: Vec<String>,
}

impl GraphBuilder {
    /// Counts the first rows. If they are out of order, it starts again and buffers every row.
    pub fn start<'a, Rows: Iterator<Item = Row<'a>>>(
        schema: &Schema,
        in_order: bool,
        rows: impl Fn() -> Rows,
    ) -> Result<Self> {
        let mut builder = Self::new(schema, in_order)?;
        let mut outcome = rows().try_for_each(|row| builder.add(row));
        if builder.sequences.is_out_of_order {
            builder = Self::new(schema, false)?;
            outcome = rows().try_for_each(|row| builder.add(row));
        }
        outcome.map(|()| builder)
    }

    fn new(schema: &Schema, in_order: bool) -> Result<Self> {
        let Schema { sample, roles, cuts, settings: Settings { agent, .. }, .. } = schema;
        let action = schema.check()?;
        let is_empty = |row: Row| {
            roles.state.iter().all(|&it| Cell::read(row.cell(it), Decimal::Point) == Cell::Empty)
        };
        let variable = |&it: &usize| Encoder::for_state(sample.name(it), cuts[it].as_deref());
        let variables: Vec<_> = roles.state.iter().map(variable).collect();
        let states = StateTable::with_capacities(&mut variables.iter().map(Encoder::capacity));
        let has = |role| roles.of(role).is_some();
        let left_out = schema.unused().filter(|&it| roles.exclusion[it] != Some(Exclusion::Index));
        let left_out: Vec<_> = left_out.map(|column| sample.name(column)).collect();
        let caches = |&it: &usize| cuts[it].is_none().then(|| [CellCache::new(), CellCache::new()]);
        Ok(Self {
            roles: roles.clone(),
            next: roles.next(),
            header: sample.columns.iter().map(|column| column.name.clone()).collect(),
            decimals: sample.columns.iter().map(|column| column.decimal).collect(),
            caches: roles.state.iter().map(caches).collect(),
            agent: agent.clone(),
            tally: Tally::with_states(states),
            variables,
            action: Encoder::for_action(sample.name(action), cuts[action].as_deref()),
            has_empty_state: roles.next().is_some() && sample.rows().any(is_empty),
            state: Vec::new(),
            agents: Dictionary::default(),
            sequences: Sequences::new(has(Role::Episode), has(Role::Step), in_order),
            rewards: 0.0,
            total_weight: 0,
            without_action: 0,
            settings: json!({
                "action": sample.name(action), "agent": agent, "cuts": cuts[action], "leftOut": left_out
            }),
            notes: schema.notes(),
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
        match parse(Cell::read(text, self.decimals[column])) {
            None => Err(self.fault(row, column, role, expected)),
            value => Ok(value),
        }
    }

    #[cold]
    fn fault(&self, row: Row, column: usize, role: Role, expected: &str) -> Error {
        let expected = format!("{expected}, unless columns.{} is null", role.name());
        row.locate(&self.header[column], unexpected(row.cell(column), &expected))
    }

    pub fn add(&mut self, row: Row) -> Result<()> {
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
        if self.agent.as_ref().is_some_and(|it| Some(Cell::read(it, Decimal::Point)) != agent) {
            return Ok(());
        }
        let count = self.read(row, Role::Count, "a whole number from 0 up", |cell| {
            number(cell).filter(|count| *count >= 0.0 && count.fract() == 0.0)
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
        let reward =
            |cell: Cell| if cell.numeric() == Cell::Empty { Some(0.0) } else { number(cell) };
        self.rewards += self.read(row, Role::Reward, "a number", reward)?.unwrap_or(0.0);
        let (node, action) = (self.node(row, false)?, self.action(row, weight)?);
        let has_next = action != NO_ACTION && self.has_next(row, terminated || truncated);
        let next = if has_next { self.node(row, true)? } else { NO_NODE };
        if count.is_some() {
            self.tally.revisit(node as usize, weight);
            return decide(&mut self.tally, node, action, next, weight);
        }

        let step = self.read(row, Role::Step, "a number", number)?.unwrap_or(0.0);
        let run = self.read(row, Role::Run, "", Some)?.unwrap_or(Cell::Empty);
        let episode = self.read(row, Role::Episode, "the episode's name", name)?;
        let episode = fingerprint(episode.unwrap_or(Cell::Empty), fingerprint(run, 0));
        let (line, agent) = (row.line.try_into().unwrap_or(u32::MAX), agent_number);
        let encoded =
            EncodedRow { step, line, episode, agent, node, next, action, terminated, truncated };
        self.sequences.add(encoded, &mut self.tally)
    }

    fn action(&mut self, row: Row, weight: u64) -> Result<ValueId> {
        let cell = self.read(row, Role::Action, "", Some)?.unwrap_or(Cell::Empty);
        if self.action.is_missing(cell) {
            self.without_action += 1;
            return Ok(NO_ACTION);
        }
        let known = self.action.len();
        let code =
            self.action.encode(cell, weight).map_err(|it| row.locate(&self.action.name, it))?;
        if self.action.len() > known {
            self.check_size(row)?;
        }
        Ok(code)
    }

    fn has_next(&self, row: Row, is_end: bool) -> bool {
        let is_filled =
            |&column: &usize| Cell::read(row.cell(column), self.decimals[column]) != Cell::Empty;
        let may_be_empty = self.has_empty_state && !is_end;
        self.next.as_ref().is_some_and(|next| may_be_empty || next.iter().any(is_filled))
    }

    /// The node of the row's state, or of its next state. The visit is counted later.
    fn node(&mut self, row: Row, is_next: bool) -> Result<u32> {
        let columns = self.next.as_ref().filter(|_| is_next).unwrap_or(&self.roles.state);
        self.state.clear();
        for (variable, &column) in columns.iter().enumerate() {
            let encoder = &mut self.variables[variable];
            let mut encode =
                || encoder.encode(Cell::read(row.cell(column), self.decimals[column]), 1);
            let code = match &mut self.caches[variable] {
                Some(caches) => caches[usize::from(is_next)].get_or_encode(row, column, encode),
                None => encode(),
            };
            self.state.push(code.map_err(|error| row.locate(&self.header[column], error))?);
        }
        let (known, node) = (self.tally.node_count(), self.tally.visit(&self.state, 0));
        if node == known {
            self.check_size(row)?;
        }
        Ok(node as u32)
    }

    fn check_size(&self, row: Row) -> Result<()> {
        let line = row.line;
        if let Err(error) =
            check_nodes(self.tally.node_count(), self.variables.len(), self.action.len())
        {
            let widest = self.variables.iter().max_by_key(|it| it.len()).map_or("", |it| &it.name);
            fail!(Limit, "line {line}: {error}, of which {widest:?} has the most values");
        }
        check_vocabulary(self.variables.iter().chain([&self.action]).map(Encoder::bytes).sum())
            .map_err(|error| error.at(format_args!("line {line}")))
    }
}

fn number(cell: Cell) -> Option<f64> {
    match cell.numeric() {
        Cell::Number(number) => Some(number),
        _ => None,
    }
}
