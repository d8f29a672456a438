//! Links each row to the next of its sequence, which is one agent's rows in one episode.
//!
//! No row says that it is its sequence's last. So a sequence that has long had no row is closed,
//! and only its name is kept, by which a row that comes after all is known to be out of order.

use super::coder::Code;
use super::counts::{Counts, UNKNOWN};
use super::episodes::Ranges;
use crate::explain::words::counted;
use crate::{Error, Result, fail};
use rustc_hash::FxHashMap;

const MAX_KEPT_ROWS: usize = 1 << 24;
const MAX_RANGES: usize = 1 << 24;
/// So many sequences may begin between two rows of another.
const PATIENCE: usize = 50_000;
/// The golden ratio, whose multiples keep each agent's fingerprints far from any other's.
const AGENTS_APART: u64 = 0x9e37_79b9_7f4a_7c15;
pub const NO_ACTION: Code = Code::MAX;

/// A row, coded.
#[derive(Clone, Copy)]
pub struct Visit {
    pub step: f64,
    pub line: u32,
    /// The fingerprint of its run and episode.
    pub episode: u64,
    /// Numbered from 1. Zero without an agent column.
    pub agent: u32,
    pub node: u32,
    pub next: u32,
    pub action: Code,
    pub terminated: bool,
    pub truncated: bool,
}

/// The rows that share their run, episode and agent. Without an episode column they may hold
/// several sequences.
struct Track {
    /// With the end flags of its whole sequence.
    latest: Visit,
    first_step: f64,
    restarts: u32,
    /// Whether it has had no row since idle tracks were last closed.
    is_idle: bool,
}

#[derive(Default)]
pub struct Sequences {
    pub counts: Counts,
    pub is_out_of_order: bool,
    /// Without an episode column, an end flag or a step that starts over begins a new sequence.
    has_episodes: bool,
    has_steps: bool,
    /// Every row, if they may come in any order.
    kept: Option<Vec<Visit>>,
    open: FxHashMap<(u64, u32), Track>,
    /// How many tracks have begun since idle ones were last closed.
    begun: usize,
    /// Every track so far, and every episode.
    seen: Ranges,
    /// By run, the most that any of its agents has had, since they share their episodes.
    restarts: FxHashMap<u64, u32>,
    decisions_after_end: usize,
    single_steps: u64,
    longer_steps: usize,
}

impl Visit {
    fn track(&self) -> (u64, u32) {
        (self.episode, self.agent)
    }

    /// Counts the row, once it is known which node follows it, if any.
    fn settle(&self, counts: &mut Counts, following: u32) -> Result<()> {
        counts.visit(self.node, 1);
        if following == UNKNOWN {
            counts.sequences += 1;
            counts.terminated += u64::from(self.terminated);
            counts.truncated += u64::from(self.truncated);
        }
        if self.action == NO_ACTION {
            return Ok(());
        }
        let next = if self.next == UNKNOWN { following } else { self.next };
        if next != following {
            counts.visit(next, 1);
        }
        counts.decide(self.node, self.action, next, 1)
    }
}

impl Sequences {
    pub fn new(has_episodes: bool, has_steps: bool, in_order: bool) -> Self {
        Self { has_episodes, has_steps, kept: (!in_order).then(Vec::new), ..Self::default() }
    }

    pub fn add(&mut self, row: Visit) -> Result<()> {
        let Some(kept) = &mut self.kept else { return self.follow(row) };
        if kept.len() == MAX_KEPT_ROWS {
            fail!(
                Limit,
                "it passes the limit of {MAX_KEPT_ROWS} rows that are out of order; sort them by episode and step"
            );
        }
        kept.push(row);
        Ok(())
    }

    fn follow(&mut self, row: Visit) -> Result<()> {
        let Some(track) = self.open.get_mut(&row.track()) else { return self.begin(row) };
        let before = std::mem::replace(&mut track.latest, row);
        track.is_idle = false;
        let follows_end = (before.terminated || before.truncated) && row.action != NO_ACTION;
        if !self.has_episodes && (follows_end || self.has_steps && row.step == track.first_step) {
            (track.first_step, track.restarts) = (row.step, track.restarts.saturating_add(1));
            let most = self.restarts.entry(row.episode).or_default();
            self.counts.episodes += u64::from(track.restarts > *most);
            *most = track.restarts.max(*most);
            return before.settle(&mut self.counts, UNKNOWN);
        }
        track.latest.terminated |= before.terminated;
        track.latest.truncated |= before.truncated;
        if self.has_steps {
            self.check_order(&before, &row)?;
        }
        self.decisions_after_end += usize::from(follows_end);
        before.settle(&mut self.counts, row.node)
    }

    fn begin(&mut self, row: Visit) -> Result<()> {
        let line = row.line;
        let offset = u64::from(row.agent).wrapping_mul(AGENTS_APART);
        if !self.seen.insert(row.episode.wrapping_add(offset)) {
            self.is_out_of_order = true;
            fail!(
                InvalidFile,
                "line {line}: its episode goes on after {PATIENCE} others began; expected an episode's rows closer together, or `inOrder: false`"
            );
        }
        self.counts.episodes += u64::from(row.agent == 0 || self.seen.insert(row.episode));
        if self.seen.len() > MAX_RANGES {
            fail!(
                Limit,
                "line {line}: it passes the limit of {MAX_RANGES} episodes whose names do not count up; number them"
            );
        }
        let track = Track { latest: row, first_step: row.step, restarts: 0, is_idle: false };
        self.open.insert(row.track(), track);
        self.begun += 1;
        if self.begun == PATIENCE { self.close_idle() } else { Ok(()) }
    }

    fn close_idle(&mut self) -> Result<()> {
        self.begun = 0;
        let mut idle = self.open.extract_if(|_, it| std::mem::replace(&mut it.is_idle, true));
        idle.try_for_each(|(_, track)| track.latest.settle(&mut self.counts, UNKNOWN))
    }

    fn check_order(&mut self, latest: &Visit, row: &Visit) -> Result<()> {
        let (line, step) = (row.line, row.step);
        if step == latest.step {
            return Err(repeated(latest, row));
        }
        if step < latest.step {
            self.is_out_of_order = true;
            fail!(
                InvalidFile,
                "line {line}: step {step} comes after step {} of its episode; expected rows in order like the first ones, or `inOrder: false`",
                latest.step
            );
        }
        self.single_steps += u64::from(step == latest.step + 1.0);
        self.longer_steps += usize::from(step > latest.step + 1.0);
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        let mut kept = self.kept.take().unwrap_or_default();
        kept.sort_unstable_by(|a, b| {
            a.track().cmp(&b.track()).then(a.step.total_cmp(&b.step)).then(a.line.cmp(&b.line))
        });
        let is_repeat = |it: &&[Visit]| (it[0].track(), it[0].step) == (it[1].track(), it[1].step);
        let repeats = kept.windows(2).filter(|_| self.has_steps).filter(is_repeat);
        if let Some(pair) = repeats.min_by_key(|pair| pair[1].line) {
            return Err(repeated(&pair[0], &pair[1]));
        }
        kept.into_iter().try_for_each(|row| self.follow(row))?;
        self.open.values().try_for_each(|track| track.latest.settle(&mut self.counts, UNKNOWN))
    }

    /// Agents that take turns skip steps all the time.
    pub fn notes(&self, has_agents: bool) -> Vec<String> {
        let mut notes = Vec::new();
        if self.decisions_after_end > 0 {
            let decisions = counted(self.decisions_after_end, "decision");
            notes.push(format!("Kept {decisions} after an end flag in the same episode."));
        }
        if self.longer_steps > 0 && self.single_steps > 0 && !has_agents {
            notes.push(format!(
                "Linked rows across {} in the steps.",
                counted(self.longer_steps, "gap")
            ));
        }
        notes
    }
}

fn repeated(first: &Visit, second: &Visit) -> Error {
    let message = format!(
        "line {}: line {} has step {} of this episode too; expected each step once, or a column that tells them apart as columns.episode, columns.agent or columns.run",
        second.line, first.line, second.step
    );
    Error::new(crate::Code::InvalidFile, message)
}
