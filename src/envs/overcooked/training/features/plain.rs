//! PPO's features. They give no hints of where to go: those resemble a policy graph's predicates,
//! and would make the agent easier to explain than it should be.

use super::Features;
use super::feature_values::{FeatureValues, cell, pose};
use crate::envs::overcooked::{Grid, State};

#[inline]
pub fn encode(
    grid: &Grid,
    values: &FeatureValues,
    state: &State,
    player: usize,
    features: &mut Features,
) {
    let (own, partner) = (state.cooks()[player], state.cooks()[1 - player]);
    let (held, partner_held) = (values.item(own.held), values.item(partner.held));
    features.add(pose(grid, own.pose));
    features.add(pose(grid, partner.pose));
    features.add(held.and(partner_held));
    features.add(pose(grid, own.pose).and(held));
    features.add(cell(grid, partner.pose).and(partner_held));
    features.add(values.faced(grid, state, player, |pot| values.pot(pot)).and(held));
    for &pot in &state.items[grid.pots()] {
        features.add(values.pot(pot));
    }
    // Most counters are empty, and an empty one has no feature.
    let counters = &values.reachable_counters;
    let things = held.of - 1;
    for (number, &counter) in counters.iter().enumerate() {
        if !state.items[counter].is_nothing() {
            features.mark(number * things + values.item(state.items[counter]).value - 1);
        }
    }
    features.count += counters.len() * things;
}
