//! GAIL's observation. A few human games cover little of a kitchen, so it says which way each
//! target lies, which carries over to the states that they miss.

use super::alphabet::{Alphabet, cell, pose};
use super::{Choice, Features};
use crate::envs::overcooked::{ACTION_COUNT, Grid, Item, Kitchen, Plan, Plans, Pose, State, Tile};

const ONION: usize = 0;
const DISH: usize = 1;
const SOUP: usize = 2;
const SERVING: usize = 3;
const EMPTY_COUNTER: usize = 4;
/// Three targets: a pot with room, one that is cooking, one that is ready.
const POTS: usize = 5;
/// Last, so that a kitchen without tomatoes can leave it out.
const TOMATO: usize = 8;
const TARGETS: usize = TOMATO + 1;

pub const MOST_BESIDE_POTS: usize = 6 + TARGETS;

/// The partner's offset is told up to this many cells each way.
const SIGHT: i32 = 2;

pub fn encode(
    kitchen: &Kitchen,
    alphabet: &Alphabet,
    plans: &Plans,
    state: &State,
    player: usize,
    features: &mut Features,
) {
    let grid = &kitchen.grid;
    let (own, partner) = (state.cooks()[player], state.cooks()[1 - player]);
    let held = alphabet.item(own.held);
    features.add(pose(grid, own.pose));
    features.add(pose(grid, partner.pose));
    features.add(offset(grid, own.pose, partner.pose));
    features.add(cell(grid, own.pose).and(held));
    features.add(alphabet.item(partner.held).and(held));
    features.add(alphabet.faced(grid, state, player, |pot| alphabet.pot_in_brief(pot)).and(held));
    for &pot in &state.items[grid.pots()] {
        features.add(alphabet.pot(pot).and(held));
    }
    let nearest = nearest_targets(grid, alphabet, plans.from(own.pose), state);
    for plan in &nearest[..TOMATO + usize::from(alphabet.has_tomatoes)] {
        // A plan never begins with "stay", which therefore stands for no plan.
        features.add(Choice { value: plan.action(), of: ACTION_COUNT }.and(held));
    }
}

fn offset(grid: &Grid, own: Pose, partner: Pose) -> Choice {
    let (from, to) = (grid.spot_position(own.spot()), grid.spot_position(partner.spot()));
    let along = |axis: usize| Choice {
        value: ((to[axis] - from[axis]).clamp(-SIGHT, SIGHT) + SIGHT) as usize,
        of: 2 * SIGHT as usize + 1,
    };
    along(0).and(along(1))
}

/// The shortest plan to each kind of target, out of `plans` by station.
fn nearest_targets(
    grid: &Grid,
    alphabet: &Alphabet,
    plans: &[Plan],
    state: &State,
) -> [Plan; TARGETS] {
    let mut nearest = [Plan::NONE; TARGETS];
    let mut offer = |target: usize, station: usize| {
        if plans[station].cost() < nearest[target].cost() {
            nearest[target] = plans[station];
        }
    };
    for pot in grid.pots() {
        offer(POTS + alphabet.pot_in_brief(state.items[pot]).value, pot);
    }
    for &counter in alphabet.reachable_counters() {
        let target = match state.items[counter] {
            Item::Nothing => EMPTY_COUNTER,
            Item::Onion => ONION,
            Item::Tomato => TOMATO,
            Item::Dish => DISH,
            Item::Soup(_) => SOUP,
        };
        offer(target, counter);
    }
    let fixed = [Tile::Onions, Tile::Tomatoes, Tile::Dishes, Tile::Serving];
    for (tile, target) in fixed.into_iter().zip([ONION, TOMATO, DISH, SERVING]) {
        grid.stations(tile).for_each(|station| offer(target, station));
    }
    nearest
}
