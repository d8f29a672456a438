//! PPO's observation. It has no hints of where to go: those resemble a policy graph's predicates,
//! and would make the agent easier to explain than it should be.

use super::Features;
use super::alphabet::{Alphabet, cell, pose};
use crate::envs::overcooked::{Kitchen, State};

#[inline]
pub fn encode(
    kitchen: &Kitchen,
    alphabet: &Alphabet,
    state: &State,
    player: usize,
    features: &mut Features,
) {
    let grid = &kitchen.grid;
    let (own, partner) = (state.cooks()[player], state.cooks()[1 - player]);
    let (held, partner_held) = (alphabet.item(own.held), alphabet.item(partner.held));
    features.add(pose(grid, own.pose));
    features.add(pose(grid, partner.pose));
    features.add(held.and(partner_held));
    features.add(pose(grid, own.pose).and(held));
    features.add(cell(grid, partner.pose).and(partner_held));
    features.add(alphabet.faced(grid, state, player, |pot| alphabet.pot(pot)).and(held));
    for &pot in &state.items[grid.pots()] {
        features.add(alphabet.pot(pot));
    }
    // Most counters are empty, and an empty one has no feature.
    let counters = alphabet.reachable_counters();
    let things = held.of - 1;
    for (number, &counter) in counters.iter().enumerate() {
        if !state.items[counter].is_nothing() {
            features.mark(number * things + alphabet.item(state.items[counter]).value - 1);
        }
    }
    features.count += counters.len() * things;
}
