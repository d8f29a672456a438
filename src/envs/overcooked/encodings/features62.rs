//! The 62 features of 2019: a block for the player, one for its partner, and two positions.

use crate::envs::overcooked::{Cook, Item, Kitchen, Plans, Pose, Soup, State, Tile};

const BLOCK: usize = 29;
pub const LENGTH: usize = 2 * BLOCK + 4;

/// `features` starts as zeros.
pub fn write(kitchen: &Kitchen, plans: &Plans, state: &State, player: usize, features: &mut [f32]) {
    let cooks = [state.cooks()[player], state.cooks()[1 - player]];
    for (cook, block) in cooks.into_iter().zip(features.chunks_mut(BLOCK)) {
        write_block(kitchen, plans, state, cook, block);
    }
    let position = |cook: Cook| kitchen.grid.spot_position(cook.pose.spot());
    let [[x, y], [partner_x, partner_y]] = cooks.map(position);
    // A bug to keep: both players are told where player 0 is.
    let [first_x, first_y] = position(state.cooks()[0]);
    let positions = [partner_x - x, partner_y - y, first_x, first_y];
    features[2 * BLOCK..].copy_from_slice(&positions.map(|each| each as f32));
}

/// More bugs to keep: 11–14 (part-filled pots) and 21–22 (soups on counters) stay 0.
fn write_block(kitchen: &Kitchen, plans: &Plans, state: &State, cook: Cook, block: &mut [f32]) {
    let (grid, recipes, plans) = (&kitchen.grid, &kitchen.recipes, plans.from(cook.pose));
    block[cook.pose.facing()] = 1.0;
    let held = [cook.held == Item::Onion, cook.held.soup().is_some(), cook.held == Item::Dish];
    block[4..7].copy_from_slice(&held.map(f32::from));

    let [x, y] = grid.spot_position(cook.pose.spot());
    let mut point_to_nearest = |index: usize, tile, suits: &dyn Fn(usize) -> bool| {
        let reachable = grid.stations(tile).filter(|&at| suits(at) && plans[at].exists());
        if let Some(nearest) = reachable.min_by_key(|&at| plans[at].cost()) {
            let [to_x, to_y] = grid.station_position(nearest);
            (block[index], block[index + 1]) = ((to_x - x) as f32, (to_y - y) as f32);
        }
    };
    let soup = |pot: usize| state.items[pot].soup();
    let is_cooking = |soup: Soup| soup.is_cooking(recipes);
    let is_ready = |soup: Soup| soup.is_ready(recipes);
    point_to_nearest(7, Tile::Onions, &|_| cook.held != Item::Onion);
    point_to_nearest(9, Tile::Pot, &|pot| soup(pot).is_none());
    point_to_nearest(15, Tile::Pot, &|pot| soup(pot).is_some_and(is_cooking));
    point_to_nearest(17, Tile::Pot, &|pot| soup(pot).is_some_and(is_ready));
    point_to_nearest(19, Tile::Dishes, &|_| cook.held != Item::Dish);
    point_to_nearest(23, Tile::Serving, &|_| true);

    for (direction, is_blocked) in block[25..].iter_mut().enumerate() {
        *is_blocked = grid.station_ahead(Pose::new(cook.pose.spot(), direction)).is_some().into();
    }
}
