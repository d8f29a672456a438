//! Current Overcooked-AI's 96 features: a block for the player, one for its partner, the offset
//! between them, and the player's position.

use crate::envs::overcooked::{Cook, Ingredient, Item, Kitchen, Plans, Pose, Soup, State, Tile};

const BLOCK: usize = 46;
pub const LENGTH: usize = 2 * BLOCK + 4;

/// `features` starts as zeros.
pub fn write(kitchen: &Kitchen, plans: &Plans, state: &State, player: usize, features: &mut [f32]) {
    let cooks = [state.cooks()[player], state.cooks()[1 - player]];
    for (cook, block) in cooks.into_iter().zip(features.chunks_mut(BLOCK)) {
        write_block(kitchen, plans, state, cook, block);
    }
    let [[x, y], [partner_x, partner_y]] =
        cooks.map(|cook| kitchen.grid.spot_position(cook.pose.spot()));
    let positions = [partner_x - x, partner_y - y, x, y];
    features[2 * BLOCK..].copy_from_slice(&positions.map(|each| each as f32));
}

/// Overcooked-AI's default planner reaches no counter. So nothing on one is ever the nearest, and
/// the offsets to a soup (14–15) and to an empty counter (20–21) stay 0.
fn write_block(kitchen: &Kitchen, plans: &Plans, state: &State, cook: Cook, block: &mut [f32]) {
    let (grid, recipes, plans) = (&kitchen.grid, &kitchen.recipes, plans.from(cook.pose));
    let [x, y] = grid.spot_position(cook.pose.spot());
    let nearest = |tile, except: Option<usize>| {
        let reachable = grid.stations(tile).filter(|&at| Some(at) != except && plans[at].exists());
        reachable.min_by_key(|&at| plans[at].cost())
    };
    let point_to = |station, offset: &mut [f32]| {
        let [to_x, to_y] = grid.station_position(station);
        (offset[0], offset[1]) = ((to_x - x) as f32, (to_y - y) as f32);
    };
    let count = |soup: Soup, counts: &mut [f32]| {
        for (count, ingredient) in counts.iter_mut().zip(Ingredient::ALL) {
            *count = soup.recipe().count(ingredient) as f32;
        }
    };

    block[cook.pose.facing()] = 1.0;
    for (item, flag, tile, offset) in [
        (Item::Onion, 4, Tile::Onions, 8),
        (Item::Tomato, 7, Tile::Tomatoes, 10),
        (Item::Dish, 6, Tile::Dishes, 12),
    ] {
        if cook.held == item {
            block[flag] = 1.0;
        } else if let Some(station) = nearest(tile, None) {
            point_to(station, &mut block[offset..]);
        }
    }
    if let Some(soup) = cook.held.soup() {
        block[5] = 1.0;
        count(soup, &mut block[16..]);
    }
    if let Some(station) = nearest(Tile::Serving, None) {
        point_to(station, &mut block[18..]);
    }

    let mut previous = None;
    for features in block[22..42].chunks_mut(10) {
        let Some(pot) = nearest(Tile::Pot, previous) else { break };
        previous = Some(pot);
        features[0] = 1.0;
        point_to(pot, &mut features[8..]);
        let Some(soup) = state.items[pot].soup() else {
            features[1] = 1.0;
            continue;
        };
        features[2] = (soup.is_full() || !soup.is_idle()).into();
        count(soup, &mut features[5..]);
        if soup.is_cooking(recipes) {
            (features[3], features[7]) = (1.0, (recipes.time(soup.recipe()) - soup.tick).into());
        }
        features[4] = soup.is_ready(recipes).into();
    }

    for (direction, is_blocked) in block[42..].iter_mut().enumerate() {
        *is_blocked = grid.station_ahead(Pose::new(cook.pose.spot(), direction)).is_some().into();
    }
}
