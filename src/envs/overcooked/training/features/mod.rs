//! A network's input: the indices of the active binary features, out of several hundred.
//!
//! There is no seat, time step or history among them, so one network plays both seats.

mod feature_values;
mod guided;
mod plain;

use super::algorithm::{Algorithm, Settings};
use crate::envs::overcooked::{ACTION_COUNT, Kitchen, Plans, State};
use crate::learn::{Network, Observations, Outputs, Shape};
use crate::{Result, fail};
use feature_values::FeatureValues;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Every floor cell costs rows of weights, which every update has to visit.
const MAX_CELLS: usize = 32 * 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FeatureSet {
    /// Where everyone and everything is.
    Plain,
    /// No counters' contents, but the next action towards each kind of target.
    Guided,
}

impl FeatureSet {
    /// Saved weights mean nothing once a feature moves. Raise this whenever one does.
    pub const VERSION: u32 = 1;
}

pub struct FeatureEncoder {
    kitchen: Rc<Kitchen>,
    values: FeatureValues,
    /// Only for the guided features.
    plans: Option<Plans>,
    has_hidden_layer: bool,
    buffer: Vec<u32>,
}

impl FeatureEncoder {
    pub fn new(algorithm: Algorithm, kitchen: Rc<Kitchen>) -> Result<Self> {
        let (players, width, height) =
            (kitchen.start().cooks().len(), kitchen.grid.width(), kitchen.grid.height());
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
        let Settings { features, has_hidden_layer, .. } = *algorithm.settings();
        let plans = (features == FeatureSet::Guided).then(|| Plans::shortest(&kitchen.grid));
        Ok(Self {
            values: FeatureValues::new(&kitchen),
            kitchen,
            plans,
            has_hidden_layer,
            buffer: Vec::new(),
        })
    }

    /// The network's shape, which follows from the grid and the cooking rule alone.
    pub fn shape(&self) -> Shape {
        let features = self.encode(self.kitchen.start(), 0, &mut Vec::new());
        Shape { features, has_hidden_layer: self.has_hidden_layer, actions: ACTION_COUNT }
    }

    /// Adds a player's observation to a list, and returns it.
    #[inline]
    pub fn push<'a>(&self, state: &State, player: usize, to: &'a mut Observations) -> &'a [u32] {
        to.push(|active| _ = self.encode(state, player, active))
    }

    /// Runs a network on a player's observation.
    pub fn forward(&mut self, network: &Network, state: &State, player: usize) -> Outputs {
        let mut active = std::mem::take(&mut self.buffer);
        active.clear();
        self.encode(state, player, &mut active);
        self.buffer = active;
        network.forward(&self.buffer)
    }

    /// Appends the active features, and returns how many features there are in all.
    #[inline]
    fn encode(&self, state: &State, player: usize, active: &mut Vec<u32>) -> usize {
        let (grid, mut features) = (&self.kitchen.grid, Features { active, count: 0 });
        match &self.plans {
            None => plain::encode(grid, &self.values, state, player, &mut features),
            Some(plans) => guided::encode(grid, &self.values, plans, state, player, &mut features),
        }
        features.count
    }
}

/// A group of `of` features, in which the one at `value` is active.
#[derive(Clone, Copy)]
struct OneHot {
    value: usize,
    of: usize,
}

impl OneHot {
    /// The feature cross: one feature for each pair of values.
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
    fn add(&mut self, choice: OneHot) {
        debug_assert!(choice.value < choice.of);
        self.mark(choice.value);
        self.count += choice.of;
    }

    /// Makes a feature of the next group active.
    #[inline]
    fn mark(&mut self, value: usize) {
        self.active.push((self.count + value) as u32);
    }
}
