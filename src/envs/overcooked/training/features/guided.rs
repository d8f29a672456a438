//! GAIL's features. A few human games cover little of a kitchen, so these say which way each
//! target lies, which generalises to the states that the games miss.

use super::feature_values::{FeatureValues, cell, pose};
use super::{Features, OneHot};
use crate::envs::overcooked::{ACTION_COUNT, Grid, Plan, Plans, Pose, State, Tile};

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
/// The target that a counter is, by the kind of item on it.
const ON_COUNTER: [usize; 5] = [EMPTY_COUNTER, ONION, TOMATO, DISH, SOUP];

/// The partner's offset is clipped to this many cells each way.
const MAX_OFFSET: i32 = 2;

pub fn encode(
    grid: &Grid,
    values: &FeatureValues,
    plans: &Plans,
    state: &State,
    player: usize,
    features: &mut Features,
) {
    let (own, partner) = (state.cooks()[player], state.cooks()[1 - player]);
    let held = values.item(own.held);
    features.add(pose(grid, own.pose));
    features.add(pose(grid, partner.pose));
    features.add(offset(grid, own.pose, partner.pose));
    features.add(cell(grid, own.pose).and(held));
    features.add(values.item(partner.held).and(held));
    features.add(values.faced(grid, state, player, |pot| values.coarse_pot(pot)).and(held));
    for &pot in &state.items[grid.pots()] {
        features.add(values.pot(pot).and(held));
    }
    let nearest = nearest_targets(grid, values, plans.from(own.pose), state);
    for plan in &nearest[..TOMATO + usize::from(values.has_tomatoes)] {
        // A plan never begins with "stay", which therefore stands for no plan.
        features.add(OneHot { value: plan.action(), of: ACTION_COUNT }.and(held));
    }
}

fn offset(grid: &Grid, own: Pose, partner: Pose) -> OneHot {
    let (from, to) = (grid.spot_position(own.spot()), grid.spot_position(partner.spot()));
    let along = |axis: usize| OneHot {
        value: ((to[axis] - from[axis]).clamp(-MAX_OFFSET, MAX_OFFSET) + MAX_OFFSET) as usize,
        of: 2 * MAX_OFFSET as usize + 1,
    };
    along(0).and(along(1))
}

/// The shortest plan to each kind of target, out of `plans` by station.
fn nearest_targets(
    grid: &Grid,
    values: &FeatureValues,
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
        offer(POTS + values.coarse_pot(state.items[pot]).value, pot);
    }
    for &counter in &values.reachable_counters {
        offer(ON_COUNTER[state.items[counter].kind()], counter);
    }
    let fixed = [Tile::Onions, Tile::Tomatoes, Tile::Dishes, Tile::Serving];
    for (tile, target) in fixed.into_iter().zip([ONION, TOMATO, DISH, SERVING]) {
        grid.stations(tile).for_each(|station| offer(target, station));
    }
    nearest
}
