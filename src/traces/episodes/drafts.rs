//! The episodes that are being read. Any of them may still go on, so all count against the limits.

use crate::episodes::{Episode, EvenSample, MAX_BYTES, MAX_EPISODES, Series};
use crate::state::ValueId;
use crate::traces::cell::Cell;
use crate::traces::episode_ids::{Ranges, fingerprint};
use crate::traces::sequences::{EncodedRow, NO_ACTION, Sink};
use crate::{Result, fail};
use rustc_hash::FxHashMap;

/// About what a row or a draft takes apart from its numbers.
const OVERHEAD: usize = 256;

/// What a row holds, until it is linked. A list that it lacks is empty.
#[derive(Default)]
pub struct RowValues {
    pub observation: Vec<f64>,
    pub next: Vec<f64>,
    pub action_parts: Vec<f64>,
    pub outcomes: Vec<f64>,
    pub reward: f64,
    /// What the log calls its run and its episode.
    pub names: [String; 2],
}

/// One agent's part in one episode, so far.
#[derive(Default)]
pub struct Draft {
    pub names: [String; 2],
    pub restarts: u32,
    /// Step after step: its action's code, its reward, the action's parts, and the observation.
    steps: Vec<f64>,
    /// The observation after the latest action, if it is known.
    last: Vec<f64>,
    /// The rewards from before the first action.
    early_reward: f64,
    /// Whether the latest step's action is that of the next row.
    awaits_action: bool,
    pub outcomes: Vec<f64>,
    terminated: bool,
    truncated: bool,
}

/// How many numbers a row has of each kind.
#[derive(Clone, Copy, Default)]
pub struct Widths {
    pub columns: usize,
    pub action_parts: usize,
    pub outcomes: usize,
}

#[derive(Default)]
pub struct Drafts {
    widths: Widths,
    /// Whether a row's action was chosen in the row before.
    is_shifted: bool,
    has_episodes: bool,
    sample: EvenSample,
    /// The fingerprints of all episodes so far, and how many they are.
    seen: Ranges,
    count: u64,
    /// By fingerprint, the numbers of those in the sample.
    numbers: FxHashMap<u64, u64>,
    /// By the node that they were given, the rows that wait to be linked, with their episodes.
    waiting: FxHashMap<u32, (u64, RowValues)>,
    latest_node: u32,
    /// By episode number and agent.
    pub kept: FxHashMap<(u64, u32), Draft>,
    bytes: usize,
    pub is_sampled: bool,
}

impl Widths {
    fn step(self) -> usize {
        2 + self.action_parts + self.columns
    }

    fn row_bytes(self) -> usize {
        OVERHEAD + size_of::<f64>() * (self.step() + self.columns + self.outcomes)
    }
}

impl Drafts {
    pub fn new(widths: Widths, is_shifted: bool, has_episodes: bool) -> Self {
        Self { widths, is_shifted, has_episodes, ..Self::default() }
    }

    /// None if the sample leaves that episode out.
    fn number(&mut self, episode: u64) -> Option<u64> {
        if !self.numbers.contains_key(&episode) && self.seen.insert(episode) {
            self.numbers.extend(self.sample.wants(self.count).then_some((episode, self.count)));
            self.count += 1;
        }
        self.numbers.get(&episode).copied()
    }

    /// Without an episode column, only linking the row tells which episode it is of.
    pub fn may_want(&mut self, row: &EncodedRow) -> bool {
        !self.has_episodes || self.number(row.episode).is_some()
    }

    /// Returns the node to link the row by.
    pub fn hold(&mut self, row: &EncodedRow, values: RowValues) -> Result<u32> {
        // This never gives `NO_NODE`.
        self.latest_node = (self.latest_node + 1) % u32::MAX;
        self.waiting.insert(self.latest_node, (row.episode, values));
        self.bytes += self.widths.row_bytes();
        self.keep_within_limits(row).map(|()| self.latest_node)
    }

    fn keep_within_limits(&mut self, row: &EncodedRow) -> Result<()> {
        while self.bytes > MAX_BYTES || self.kept.len().max(self.numbers.len()) > MAX_EPISODES {
            if self.numbers.len() <= 1 {
                fail!(
                    Limit,
                    "line {}: one episode passes the limit of {} MiB or {MAX_EPISODES} agents; name the episodes as columns.episode, or fewer columns as columns.state",
                    row.line,
                    MAX_BYTES >> 20
                );
            }
            self.sample.thin();
            self.is_sampled = true;
            let Self { sample, numbers, waiting, kept, widths, has_episodes, .. } = self;
            numbers.retain(|_, number| sample.wants(*number));
            kept.retain(|(number, _), _| sample.wants(*number));
            waiting.retain(|_, (episode, _)| !*has_episodes || numbers.contains_key(episode));
            self.bytes = (waiting.len() + kept.len()) * widths.row_bytes()
                + kept.values().map(|it| size_of_val(&*it.steps)).sum::<usize>();
        }
        Ok(())
    }
}

impl Sink for Drafts {
    fn take(&mut self, row: &EncodedRow, _: u32, restarts: u32) -> Result<()> {
        let Some((_, mut values)) = self.waiting.remove(&row.node) else { return Ok(()) };
        self.bytes -= self.widths.row_bytes();
        let position = if self.has_episodes { Cell::Empty } else { Cell::Number(restarts.into()) };
        let Some(number) = self.number(fingerprint(position, row.episode)) else { return Ok(()) };
        let draft = self.kept.entry((number, row.agent)).or_insert_with(|| {
            self.bytes += self.widths.row_bytes();
            let (names, outcomes) =
                (std::mem::take(&mut values.names), vec![f64::NAN; self.widths.outcomes]);
            Draft { names, restarts, outcomes, ..Draft::default() }
        });
        let before = size_of_val(&*draft.steps);
        draft.add(row, values, self.widths, self.is_shifted);
        self.bytes += size_of_val(&*draft.steps) - before;
        self.keep_within_limits(row)
    }
}

impl Draft {
    fn add(&mut self, row: &EncodedRow, values: RowValues, widths: Widths, is_shifted: bool) {
        let RowValues { observation, next, action_parts, outcomes, reward, .. } = values;
        (self.terminated, self.truncated) = (row.terminated, row.truncated);
        for (known, value) in self.outcomes.iter_mut().zip(outcomes).filter(|it| !it.1.is_nan()) {
            *known = value;
        }
        let acts = row.action != NO_ACTION && !observation.is_empty();
        // A reward without an action of its own belongs to the agent's latest.
        let is_own = acts && !is_shifted;
        match self.steps.rchunks_exact_mut(widths.step()).next() {
            _ if is_own => {}
            Some(latest) => {
                latest[1] += reward;
                if self.awaits_action {
                    latest[2..][..action_parts.len()].copy_from_slice(&action_parts);
                }
            }
            None => self.early_reward += reward,
        }
        self.awaits_action = acts && is_shifted;
        if acts {
            if self.steps.capacity() - self.steps.len() < widths.step() {
                // Doubling would waste up to half of the limit.
                self.steps.reserve_exact(widths.step() + self.steps.len() / 8);
            }
            let reward = std::mem::take(&mut self.early_reward) + if is_own { reward } else { 0.0 };
            self.steps.extend(
                [row.action.into(), reward].iter().chain(&action_parts).chain(&observation),
            );
            self.last = next;
        } else if observation.iter().any(|it| !it.is_nan()) {
            self.last = observation;
        }
    }

    /// `ranks` gives each code's action. `is_constant` says which columns the final observation
    /// takes from the last step. `total_reward` is paid at that step.
    pub fn finish(
        mut self,
        widths: Widths,
        ranks: &[ValueId],
        is_constant: &[bool],
        total_reward: f64,
    ) -> Episode {
        let first_column = 2 + widths.action_parts;
        if let Some(latest) = self.steps.rchunks_exact_mut(widths.step()).next() {
            latest[1] += if total_reward.is_nan() { 0.0 } else { total_reward };
            for (column, value) in self.last.iter_mut().enumerate() {
                if is_constant[column] && value.is_nan() {
                    *value = latest[first_column + column];
                }
            }
        }
        let values = |at: usize| self.steps.chunks_exact(widths.step()).map(move |step| step[at]);
        let series = |values: &mut dyn Iterator<Item = f64>| Series::new(&Vec::from_iter(values));
        let observed = |column: usize| {
            series(&mut values(first_column + column).chain(self.last.get(column).copied()))
        };
        Episode {
            observations: (0..widths.columns).map(observed).collect(),
            actions: series(&mut values(0).map(|code| ranks[code as usize].into())),
            action_parts: (2..first_column).map(|at| series(&mut values(at))).collect(),
            rewards: series(&mut values(1)),
            progress: values(1).zip(0..).filter(|it| it.0 > 0.0).map(|it| it.1).collect(),
            outcomes: self.outcomes,
            terminated: self.terminated,
            truncated: self.truncated,
            ..Episode::default()
        }
    }
}
