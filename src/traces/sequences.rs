//! Links each row to the next of its sequence, which is one agent's rows in one episode.
//!
//! No row says that it is its sequence's last, so a sequence is closed once it has been idle for
//! long. Only its id is kept, to recognise a later row of it as out of order.

use super::episode_ids::Ranges;
use super::roles::{Clock, Roles};
use super::{Observed, Role};
use crate::explain::words::counted;
use crate::ranking::sort_by_key;
use crate::state::ValueId;
use crate::{Error, Result, fail};
use rustc_hash::FxHashMap;
use serde::Serialize;

const MAX_BUFFERED_ROWS: usize = 1 << 24;
const MAX_RANGES: usize = 1 << 24;
/// How many other sequences may begin between two rows of one sequence.
const MAX_INTERLEAVED: usize = 50_000;
/// The golden ratio, whose multiples keep each agent's fingerprints far from any other's.
const AGENT_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// These stand for None, which would make each buffered row larger.
pub const NO_ACTION: ValueId = ValueId::MAX;
pub const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct EncodedRow {
    pub step: f64,
    pub line: u32,
    /// The fingerprint of its run and episode.
    pub episode: u64,
    /// Numbered from 1. Zero without an agent column.
    pub agent: u32,
    pub node: u32,
    /// The node of the row's own columns for the next state.
    pub next: u32,
    pub action: ValueId,
    pub starts: bool,
    pub terminated: bool,
    pub truncated: bool,
}

/// The rows that share their run, episode and agent. Without an episode column they may hold
/// several sequences.
struct Track {
    /// Its latest row, which is not yet counted, with the end flags of any row before it.
    latest: EncodedRow,
    first_step: f64,
    /// How many sequences it has begun after its first.
    restarts: u32,
    /// Whether it has had no row since idle tracks were last closed.
    is_idle: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub episodes: u64,
    pub sequences: u64,
    pub terminated: u64,
    pub truncated: u64,
}

#[derive(Default)]
pub struct Sequences {
    pub totals: Totals,
    pub is_out_of_order: bool,
    /// Without an episode column, a flag or a counter that starts over begins a new sequence.
    has_episodes: bool,
    /// Whether the steps are counted. Otherwise they are times, or all zero.
    has_counter: bool,
    clock: Option<Clock>,
    /// Whether a row's state is the one in which the next row's action was chosen.
    is_shifted: bool,
    /// The log's first step, and whether rows were skipped since, so that a track may begin later.
    first_step: Option<f64>,
    has_skipped: bool,
    /// Every row, to be sorted at the end, if they may come in any order.
    buffer: Option<Vec<EncodedRow>>,
    open: FxHashMap<(u64, u32), Track>,
    /// How many tracks have begun since idle ones were last closed.
    begun: usize,
    /// The fingerprints of all tracks and episodes so far.
    seen: Ranges,
    /// For each run, the most restarts of any of its agents, who share their episodes.
    restarts: FxHashMap<u64, u32>,
    decisions_after_end: usize,
    single_steps: u64,
    longer_steps: usize,
}

impl EncodedRow {
    fn track(&self) -> (u64, u32) {
        (self.episode, self.agent)
    }

    pub fn is_end(&self) -> bool {
        self.terminated || self.truncated
    }
}

/// Takes the rows of each sequence in order.
pub trait Sink {
    /// `following` is the node of the next row. `restarts` tells a track's sequences apart.
    fn take(&mut self, row: &EncodedRow, following: u32, restarts: u32) -> Result<()>;
}

impl Totals {
    /// Hands over a sequence's last row.
    fn close(&mut self, row: &EncodedRow, restarts: u32, sink: &mut impl Sink) -> Result<()> {
        self.sequences += 1;
        self.terminated += u64::from(row.terminated);
        self.truncated += u64::from(row.truncated);
        sink.take(row, NO_NODE, restarts)
    }
}

impl Sequences {
    pub fn new(roles: &Roles, in_order: bool) -> Self {
        Self {
            has_episodes: roles.of(Role::Episode).is_some(),
            has_counter: roles.of(Role::Step).is_some() && roles.clock.is_none(),
            clock: roles.clock,
            is_shifted: roles.observed == Observed::After,
            buffer: (!in_order).then(Vec::new),
            ..Self::default()
        }
    }

    pub fn is_buffering(&self) -> bool {
        self.buffer.is_some()
    }

    /// Says that the next rows are from a later part of the file.
    pub fn skip_ahead(&mut self) {
        self.has_skipped = true;
    }

    pub fn add(&mut self, row: EncodedRow, sink: &mut impl Sink) -> Result<()> {
        let Some(buffer) = &mut self.buffer else { return self.link(row, sink) };
        if buffer.len() == MAX_BUFFERED_ROWS {
            fail!(
                Limit,
                "it passes the limit of {MAX_BUFFERED_ROWS} rows that are out of order; sort them by episode and step"
            );
        }
        buffer.push(row);
        Ok(())
    }

    fn link(&mut self, row: EncodedRow, sink: &mut impl Sink) -> Result<()> {
        let waiting = if self.is_shifted { EncodedRow { action: NO_ACTION, ..row } } else { row };
        let Some(track) = self.open.get_mut(&row.track()) else {
            return self.begin(waiting, sink);
        };
        let mut before = std::mem::replace(&mut track.latest, waiting);
        track.is_idle = false;
        let restarts = track.restarts;
        let follows_end = before.is_end() && row.action != NO_ACTION;
        if !self.has_episodes
            && (follows_end || row.starts || self.has_counter && row.step == track.first_step)
        {
            (track.first_step, track.restarts) = (row.step, restarts.saturating_add(1));
            let most = self.restarts.entry(row.episode).or_default();
            self.totals.episodes += u64::from(track.restarts > *most);
            *most = track.restarts.max(*most);
            return self.totals.close(&before, restarts, sink);
        }
        track.latest.terminated |= before.terminated;
        track.latest.truncated |= before.truncated;
        if self.has_counter || self.clock.is_some() {
            self.check_order(&before, &row)?;
        }
        if self.is_shifted {
            before.action = row.action;
        }
        self.decisions_after_end += usize::from(follows_end);
        sink.take(&before, row.node, restarts)
    }

    fn begin(&mut self, row: EncodedRow, sink: &mut impl Sink) -> Result<()> {
        let line = row.line;
        let offset = u64::from(row.agent).wrapping_mul(AGENT_STRIDE);
        if !self.seen.insert(row.episode.wrapping_add(offset)) {
            self.is_out_of_order = true;
            fail!(
                InvalidFile,
                "line {line}: its episode goes on after {MAX_INTERLEAVED} others began; expected an episode's rows closer together, or `inOrder: false`"
            );
        }
        self.totals.episodes += u64::from(row.agent == 0 || self.seen.insert(row.episode));
        if self.seen.len() > MAX_RANGES {
            fail!(
                Limit,
                "line {line}: it passes the limit of {MAX_RANGES} episodes whose names do not count up; number them"
            );
        }
        let usual = *self.first_step.get_or_insert(row.step);
        let first_step = if self.has_skipped { usual } else { row.step };
        let track = Track { latest: row, first_step, restarts: 0, is_idle: false };
        self.open.insert(row.track(), track);
        self.begun += 1;
        if self.begun == MAX_INTERLEAVED { self.close_idle(sink) } else { Ok(()) }
    }

    fn close_idle(&mut self, sink: &mut impl Sink) -> Result<()> {
        self.begun = 0;
        let mut idle = self.open.extract_if(|_, it| std::mem::replace(&mut it.is_idle, true));
        idle.try_for_each(|(_, track)| self.totals.close(&track.latest, track.restarts, sink))?;
        // Removed entries keep their slots until the table is emptied, and would make it double.
        let active = Vec::from_iter(self.open.drain());
        self.open.extend(active);
        Ok(())
    }

    fn check_order(&mut self, latest: &EncodedRow, row: &EncodedRow) -> Result<()> {
        let (line, step) = (row.line, row.step);
        if step == latest.step && self.has_counter {
            return Err(repeated(latest, row));
        }
        if step < latest.step {
            self.is_out_of_order = true;
            let found = match self.has_counter {
                true => format!("step {step} comes after step {} of its episode", latest.step),
                false => format!("its time is before that of line {}", latest.line),
            };
            fail!(
                InvalidFile,
                "line {line}: {found}; expected rows in order like the first ones, or `inOrder: false`"
            );
        }
        self.single_steps += u64::from(step == latest.step + 1.0);
        self.longer_steps += usize::from(step > latest.step + 1.0 && self.has_counter);
        Ok(())
    }

    pub fn finish(&mut self, sink: &mut impl Sink) -> Result<()> {
        let mut buffer = self.buffer.take().unwrap_or_default();
        let is_reversed = self.clock.is_some_and(|clock| clock.is_newest_first);
        buffer.sort_unstable_by(|a, b| {
            let in_file = if is_reversed { b.line.cmp(&a.line) } else { a.line.cmp(&b.line) };
            a.track().cmp(&b.track()).then(a.step.total_cmp(&b.step)).then(in_file)
        });
        let is_repeat =
            |it: &&[EncodedRow]| (it[0].track(), it[0].step) == (it[1].track(), it[1].step);
        let repeats = buffer.windows(2).filter(|_| self.has_counter).filter(is_repeat);
        if let Some(pair) = repeats.min_by_key(|pair| pair[1].line) {
            return Err(repeated(&pair[0], &pair[1]));
        }
        buffer.into_iter().try_for_each(|row| self.link(row, sink))?;
        // The map's order depends on the platform, and episodes are numbered as they are met.
        let mut open = Vec::from_iter(self.open.values());
        sort_by_key(&mut open, |track| track.latest.line);
        open.iter().try_for_each(|track| self.totals.close(&track.latest, track.restarts, sink))
    }

    /// `decisions` is how many the sink was given.
    pub fn check_linked(decisions: usize) -> Result<()> {
        if decisions == 0 {
            fail!(
                InvalidFile,
                "no action follows another row of its episode; expected some, or set `observed` to \"before\""
            );
        }
        Ok(())
    }

    pub fn episodes_note(&self) -> Option<String> {
        let episodes = counted(self.totals.episodes as usize, "episode");
        (!self.has_episodes)
            .then(|| format!("Without an episode column, end flags and steps gave {episodes}."))
    }

    pub fn notes(&self, has_agents: bool) -> Vec<String> {
        let mut notes = Vec::new();
        if self.decisions_after_end > 0 {
            let decisions = counted(self.decisions_after_end, "decision");
            notes.push(format!("Kept {decisions} after an end flag in the same episode."));
        }
        // Agents that take turns skip steps all the time, so their gaps need no note.
        if self.longer_steps > 0 && self.single_steps > 0 && !has_agents {
            notes.push(format!(
                "Linked rows across {} in the steps.",
                counted(self.longer_steps, "gap")
            ));
        }
        notes
    }
}

fn repeated(first: &EncodedRow, second: &EncodedRow) -> Error {
    let message = format!(
        "line {}: line {} has step {} of this episode too; expected each step once, or a column that tells them apart as columns.episode, columns.agent or columns.run",
        second.line, first.line, second.step
    );
    Error::new(crate::Code::InvalidFile, message)
}
