//! What a cook sees: the numbers of the features that hold, out of several hundred.
//!
//! There is no seat, clock or history among them, so one network plays both seats.

mod alphabet;
mod guided;
mod plain;

use crate::envs::overcooked::{Kitchen, Plans, State};
use crate::rollout::Environment;
use crate::{Result, fail};
use alphabet::Alphabet;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Every floor cell costs rows of weights, which every update has to visit.
const MAX_CELLS: usize = 32 * 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Observation {
    /// Where everyone and everything is.
    Plain,
    /// No counters' contents, but the next action towards each kind of target.
    Guided,
}

impl Observation {
    /// Saved weights mean nothing once a feature moves. Raise this whenever one does.
    pub const VERSION: u32 = 1;
}

pub struct Encoder {
    kitchen: Rc<Kitchen>,
    alphabet: Alphabet,
    /// Only for the guided observation.
    plans: Option<Plans>,
}

impl Encoder {
    pub fn new(observation: Observation, kitchen: Rc<Kitchen>) -> Result<Self> {
        let (players, width, height) =
            (kitchen.players(), kitchen.grid.width(), kitchen.grid.height());
        if players != 2 {
            fail!(
                InvalidArgument,
                "a trained agent needs a kitchen for 2 players; found {players}"
            );
        }
        if width * height > MAX_CELLS {
            fail!(
                Limit,
                "the kitchen has {width} × {height} cells; \
                 the limit for training is {MAX_CELLS} cells, such as 32 × 32"
            );
        }
        let plans = (observation == Observation::Guided).then(|| Plans::shortest(&kitchen.grid));
        Ok(Self { alphabet: Alphabet::new(&kitchen), kitchen, plans })
    }

    /// How many features there are. It follows from the grid and the cooking rule alone.
    pub fn feature_count(&self) -> usize {
        self.encode(self.kitchen.start(), 0, &mut Vec::new())
    }

    /// No observation has more active features than this.
    pub fn most_active(&self) -> usize {
        self.kitchen.start().items.len() + guided::MOST_BESIDE_POTS
    }

    /// Appends the features that hold, and returns how many there are in all.
    #[inline]
    pub fn encode(&self, state: &State, player: usize, active: &mut Vec<u32>) -> usize {
        let mut features = Features { active, count: 0 };
        match &self.plans {
            None => plain::encode(&self.kitchen, &self.alphabet, state, player, &mut features),
            Some(plans) => {
                guided::encode(&self.kitchen, &self.alphabet, plans, state, player, &mut features)
            }
        }
        features.count
    }
}

/// One value out of a known number.
#[derive(Clone, Copy)]
struct Choice {
    value: usize,
    of: usize,
}

impl Choice {
    /// Both at once: one feature for each pair of values.
    #[inline]
    fn and(self, other: Self) -> Self {
        Self { value: self.value * other.of + other.value, of: self.of * other.of }
    }
}

/// Lays groups of features end to end.
struct Features<'a> {
    active: &'a mut Vec<u32>,
    count: usize,
}

impl Features<'_> {
    #[inline]
    fn add(&mut self, choice: Choice) {
        debug_assert!(choice.value < choice.of);
        self.mark(choice.value);
        self.count += choice.of;
    }

    /// Makes a feature of the coming group active.
    #[inline]
    fn mark(&mut self, value: usize) {
        self.active.push((self.count + value) as u32);
    }
}

/// Many observations, end to end.
#[derive(Default)]
pub struct Observations {
    active: Vec<u32>,
    ends: Vec<usize>,
}

impl Observations {
    /// Returns the observation added.
    #[inline]
    pub fn push(&mut self, encoder: &Encoder, state: &State, player: usize) -> &[u32] {
        let start = self.active.len();
        encoder.encode(state, player, &mut self.active);
        self.ends.push(self.active.len());
        &self.active[start..]
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.active[start..self.ends[index]]
    }

    pub fn clear(&mut self) {
        self.active.clear();
        self.ends.clear();
    }
}
