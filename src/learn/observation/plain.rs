//! PPO's observation. It has no hints of where to go: those resemble a policy graph's predicates,
//! and would make the agent easier to explain than it should be.

use super::Features;
use super::alphabet::{Alphabet, cell, pose};
use crate::overcooked::{Item, Kitchen, State};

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
    for &counter in alphabet.reachable_counters() {
        match state.items[counter] {
            Item::Nothing => features.count += held.of - 1,
            item => features.add_unless_first(alphabet.item(item)),
        }
    }
}
