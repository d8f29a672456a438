use super::{Episode, Episodes, Schema};
use crate::ranking::sort_by_key;
use crate::{Result, fail};
use std::sync::Arc;

pub const MAX_EPISODES: usize = 20_000;
pub const MAX_BYTES: usize = 256 << 20;

/// Its multiples spread evenly, and never fall in step with environments that take turns.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Keeps every episode until a limit is reached, and from then on an even sample. Which are kept
/// depends on their numbers alone, not on their order, length or outcome.
#[derive(Default)]
pub struct EvenSample {
    kept: Vec<Arc<Episode>>,
    bytes: usize,
    /// The share of all numbers that is left out, in units of 2^-64.
    left_out: u64,
}

impl EvenSample {
    /// Once false for a number, it stays so.
    pub fn wants(&self, number: u64) -> bool {
        number.wrapping_mul(GOLDEN_RATIO) <= !self.left_out
    }

    /// An episode without a step is passed over.
    pub fn add(&mut self, episode: Episode) -> Result<()> {
        if episode.steps() == 0 || !self.wants(episode.number) {
            return Ok(());
        }
        self.bytes += episode.bytes();
        self.kept.push(Arc::new(episode));
        while self.bytes > MAX_BYTES || self.kept.len() > MAX_EPISODES {
            if self.kept.iter().all(|it| it.number == self.kept[0].number) {
                fail!(
                    Limit,
                    "episode {:?} alone passes the limit of {} MiB or {MAX_EPISODES} players",
                    self.kept[0].id,
                    MAX_BYTES >> 20
                );
            }
            self.thin();
        }
        Ok(())
    }

    /// Leaves out a tenth more.
    pub fn thin(&mut self) {
        self.left_out += !self.left_out / 10;
        let mut kept = std::mem::take(&mut self.kept);
        kept.retain(|it| self.wants(it.number));
        (self.bytes, self.kept) = (kept.iter().map(|it| it.bytes()).sum(), kept);
    }

    /// `total` counts the source's episodes, kept or not, once for each player.
    pub fn finish(mut self, schema: Schema, total: usize) -> Result<Episodes> {
        if self.kept.is_empty() {
            fail!(EmptyGraph, "no episode has an action; expected at least one");
        }
        sort_by_key(&mut self.kept, |it| it.number);
        let total = if self.left_out == 0 { self.kept.len() } else { total };
        Ok(Episodes { schema: Arc::new(schema), kept: self.kept, total })
    }
}
