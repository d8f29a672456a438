//! Keeps the rows of a range of episodes.

use crate::table::{Row, Rows};
use crate::traces::cell::{Cell, Spelling};
use crate::traces::episode_ids::fingerprint;
use crate::traces::roles::Roles;
use crate::traces::sample::{Column, Unpacker};
use crate::traces::{Role, Sample};
use crate::{Result, fail};
use rustc_hash::FxHashMap;
use serde::Serialize;

const MAX_NAMED_EPISODES: usize = 1 << 24;
/// Numbers that are further apart than this on average are ids, which nobody could give a range of.
const WIDEST_SPACING: f64 = 100.0;

/// The first and the last episode to count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct EpisodeRange {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<u32>,
}

/// One environment's or agent's rows so far.
struct Lane {
    episode: f64,
    first_step: Option<u64>,
    has_ended: bool,
    /// Whether the latest row has an end flag itself.
    is_at_end: bool,
}

pub struct RangeFilter {
    range: EpisodeRange,
    roles: Roles,
    spellings: Vec<Spelling>,
    unpacker: Unpacker,
    /// The name of the column whose numbers the range is of. Without one, episodes count from 0.
    numbered_by: Option<String>,
    lanes: FxHashMap<u64, Lane>,
    positions: FxHashMap<u64, u32>,
    /// The lowest and the highest episode so far.
    extent: (f64, f64),
    has_kept: bool,
}

/// Whether an episode column holds their positions, and no ids.
pub fn numbers_episodes(column: &Column) -> bool {
    let span = column.numbers.last().zip(column.numbers.first()).map(|(high, low)| high - low);
    span.is_some_and(|span| span < WIDEST_SPACING * column.distinct() as f64)
        && column.is_whole()
        && column.numbers.len() == column.distinct()
        && column.numbers[0] < 1e9
}

impl RangeFilter {
    pub fn new(range: EpisodeRange, sample: &Sample, roles: Roles) -> Self {
        let column = roles.of(Role::Episode).map(|it| &sample.columns[it]);
        let numbered = column.filter(|column| numbers_episodes(column));
        Self {
            range,
            roles,
            spellings: sample.columns.iter().map(|column| column.spelling).collect(),
            unpacker: sample.unpacker.clone(),
            numbered_by: numbered.map(|column| column.name.clone()),
            lanes: FxHashMap::default(),
            positions: FxHashMap::default(),
            extent: (f64::INFINITY, f64::NEG_INFINITY),
            has_kept: false,
        }
    }

    pub fn filter(&mut self, rows: &Rows) -> Result<Rows> {
        let (unpacked, mut kept) = (self.unpacker.unpack_all(rows), Rows::default());
        for (row, cells) in rows.iter().zip(unpacked.as_ref().unwrap_or(rows).iter()) {
            let (episode, EpisodeRange { from, to }) = (self.episode(cells), self.range);
            if self.positions.len().max(self.lanes.len()) > MAX_NAMED_EPISODES {
                fail!(
                    Limit,
                    "line {}: it passes the limit of {MAX_NAMED_EPISODES} episodes to choose from; number them",
                    row.line
                );
            }
            self.extent = (self.extent.0.min(episode), self.extent.1.max(episode));
            // A row whose episode is no number is kept, for counting to refuse it.
            if !(from.is_some_and(|it| episode < it.into())
                || to.is_some_and(|it| episode > it.into()))
            {
                self.has_kept = true;
                kept.push(row);
            }
        }
        Ok(kept)
    }

    fn episode(&mut self, row: Row) -> f64 {
        let cell =
            |role| self.roles.of(role).map(|it| Cell::read(row.cell(it), self.spellings[it]));
        let name = |role, within| fingerprint(cell(role).unwrap_or(Cell::Empty), within);
        let is_set = |role| cell(role).and_then(Cell::flag) == Some(true);
        let (run, is_end) =
            (name(Role::Run, 0), is_set(Role::Terminated) || is_set(Role::Truncated));
        let step =
            cell(Role::Step).filter(|_| self.roles.clock.is_none()).map(|it| fingerprint(it, 0));
        let acts = self
            .roles
            .actions
            .iter()
            .any(|&it| Cell::read(row.cell(it), self.spellings[it]) != Cell::Empty);
        let new = Lane { episode: -1.0, first_step: step, has_ended: true, is_at_end: false };
        let lane = self.lanes.entry(name(Role::Agent, run)).or_insert(new);
        if std::mem::replace(&mut lane.is_at_end, is_end) && self.roles.ignores_row_after_end() {
            return lane.episode;
        }
        let begins = lane.has_ended && acts
            || is_set(Role::Start)
            || step.is_some() && step == lane.first_step;
        lane.episode = match cell(Role::Episode) {
            Some(Cell::Number(number)) if self.numbered_by.is_some() => number,
            Some(_) if self.numbered_by.is_some() => f64::NAN,
            Some(episode) => {
                let next = self.positions.len() as u32;
                (*self.positions.entry(fingerprint(episode, run)).or_insert(next)).into()
            }
            None => (lane.episode + f64::from(begins)).max(0.0),
        };
        lane.first_step = if begins { step } else { lane.first_step };
        lane.has_ended = is_end || lane.has_ended && !begins;
        lane.episode
    }

    /// Fails if the range had no rows.
    pub fn check(&self) -> Result<()> {
        let (low, high) = self.extent;
        if !self.has_kept {
            fail!(
                InvalidArgument,
                "episodes: none is in that range; expected some of {low} to {high}"
            );
        }
        Ok(())
    }

    pub fn note(&self) -> String {
        let range = match self.range {
            EpisodeRange { from, to: Some(to) } => format!("{} to {to}", from.unwrap_or(0)),
            EpisodeRange { from, to: None } => format!("from {} on", from.unwrap_or(0)),
        };
        match &self.numbered_by {
            Some(column) => format!("Read only episodes {range}, by {column:?}."),
            None if self.roles.of(Role::Episode).is_none()
                && self.roles.of(Role::Run).is_some() =>
            {
                format!("Read only episodes {range} of each run, counting from 0.")
            }
            None => format!("Read only episodes {range}, counting from 0 in the file's order."),
        }
    }
}
