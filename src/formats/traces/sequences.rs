//! Links each row to the next of its sequence, which is one agent's rows in one episode.

use super::coder::Code;
use crate::explain::words::counted;
use crate::{Error, Result, fail};
use rustc_hash::FxHashMap;

const MAX_KEPT_ROWS: usize = 1 << 24;
const MAX_SEQUENCES: usize = 1 << 24;
const MAX_EDGES: usize = 14_000_000;
/// In place of a node.
pub const UNKNOWN: u32 = u32::MAX;
pub const NO_ACTION: Code = Code::MAX;

/// A row, coded.
#[derive(Clone, Copy)]
pub struct Visit {
    pub step: f64,
    pub line: u32,
    /// Numbers the run, episode and agent together, in the order they appear.
    pub track: u32,
    pub node: u32,
    pub next: u32,
    pub action: Code,
    pub terminated: bool,
    pub truncated: bool,
}

#[derive(Default)]
pub struct Counts {
    /// By node.
    pub visits: Vec<u64>,
    /// By node, action and successor, which may be unknown.
    pub decisions: FxHashMap<(u32, Code, u32), u64>,
    pub sequences: u64,
    pub terminated: u64,
    pub truncated: u64,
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
    /// By track, its latest row, with the end flags of its whole sequence.
    latest: Vec<Visit>,
    /// By track, if there is no episode column: its first step, and how many sequences it has had.
    starts: Vec<(f64, u64)>,
    decisions_after_end: usize,
    single_steps: usize,
    longer_steps: usize,
}

impl Counts {
    pub fn visit(&mut self, node: u32, count: u64) {
        let node = node as usize;
        if node >= self.visits.len() {
            self.visits.resize(node + 1, 0);
        }
        self.visits[node] += count;
    }

    pub fn decide(&mut self, node: u32, action: Code, next: u32, count: u64) -> Result<()> {
        *self.decisions.entry((node, action, next)).or_default() += count;
        if self.decisions.len() > MAX_EDGES {
            fail!(Limit, "the graph passes the limit of {MAX_EDGES} edges; use fewer predicates");
        }
        Ok(())
    }

    /// Counts a row, once it is known which node follows it, if any.
    fn settle(&mut self, row: &Visit, following: u32) -> Result<()> {
        self.visit(row.node, 1);
        if following == UNKNOWN {
            self.sequences += 1;
            self.terminated += u64::from(row.terminated);
            self.truncated += u64::from(row.truncated);
        }
        if row.action == NO_ACTION {
            return Ok(());
        }
        let next = if row.next == UNKNOWN { following } else { row.next };
        if next != following {
            self.visit(next, 1);
        }
        self.decide(row.node, row.action, next, 1)
    }
}

impl Sequences {
    pub fn new(has_episodes: bool, has_steps: bool, in_order: bool) -> Self {
        let kept = (has_steps && !in_order).then(Vec::new);
        Self { has_episodes, has_steps, kept, ..Self::default() }
    }

    pub fn add(&mut self, row: Visit) -> Result<()> {
        let Some(kept) = &mut self.kept else { return self.follow(row) };
        if kept.len() == MAX_KEPT_ROWS {
            fail!(
                Limit,
                "it passes the limit of {MAX_KEPT_ROWS} rows that are out of order; sort them by step"
            );
        }
        kept.push(row);
        Ok(())
    }

    fn follow(&mut self, mut row: Visit) -> Result<()> {
        let track = row.track as usize;
        let Some(&latest) = self.latest.get(track) else { return self.begin(row) };
        let follows_end = (latest.terminated || latest.truncated) && row.action != NO_ACTION;
        if let Some((first_step, sequences)) = self.starts.get_mut(track)
            && (follows_end || self.has_steps && row.step == *first_step)
        {
            (*first_step, self.latest[track]) = (row.step, row);
            *sequences += 1;
            return self.counts.settle(&latest, UNKNOWN);
        }
        if self.has_steps {
            self.check_order(&latest, &row)?;
        }
        self.decisions_after_end += usize::from(follows_end);
        row.terminated |= latest.terminated;
        row.truncated |= latest.truncated;
        self.latest[track] = row;
        self.counts.settle(&latest, row.node)
    }

    fn begin(&mut self, row: Visit) -> Result<()> {
        if self.latest.len() == MAX_SEQUENCES {
            fail!(Limit, "it passes the limit of {MAX_SEQUENCES} sequences");
        }
        self.latest.push(row);
        if !self.has_episodes {
            self.starts.push((row.step, 1));
        }
        Ok(())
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
        self.single_steps += usize::from(step == latest.step + 1.0);
        self.longer_steps += usize::from(step > latest.step + 1.0);
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        let mut kept = self.kept.take().unwrap_or_default();
        kept.sort_unstable_by(|a, b| {
            a.track.cmp(&b.track).then(a.step.total_cmp(&b.step)).then(a.line.cmp(&b.line))
        });
        if let Some(pair) =
            kept.windows(2).find(|it| (it[0].track, it[0].step) == (it[1].track, it[1].step))
        {
            return Err(repeated(&pair[0], &pair[1]));
        }
        kept.into_iter().try_for_each(|row| self.follow(row))?;
        self.latest.iter().try_for_each(|row| self.counts.settle(row, UNKNOWN))
    }

    /// How many sequences a track has had.
    pub fn on_track(&self, track: usize) -> u64 {
        self.starts.get(track).map_or(1, |&(_, sequences)| sequences)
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
