//! The things about a kitchen that could have been otherwise.

use crate::envs::overcooked::{
    ACTION_COUNT, Grid, Ingredient, Item, Kitchen, POT_SIZE, Pose, Soup, State, Tile,
};

/// One thing changed to something that play could bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Held {
        player: usize,
        item: Item,
    },
    /// In a pot or on a counter.
    Lying {
        station: usize,
        item: Item,
    },
    Place {
        player: usize,
        pose: Pose,
    },
}

impl Edit {
    /// Every edit of the state.
    pub fn all(kitchen: &Kitchen, state: &State) -> Vec<Self> {
        let grid = &kitchen.grid;
        let (portable, in_pots) = possible_items(kitchen, state);
        let (mut edits, mut places) = (Vec::new(), Vec::new());
        let mut in_reach = vec![false; grid.station_count()];
        for (player, cook) in state.cooks().iter().enumerate() {
            let others = portable.iter().filter(|&&item| item != cook.held);
            edits.extend(others.map(|&item| Self::Held { player, item }));
            for pose in poses_from(grid, cook.pose) {
                grid.station_ahead(pose).into_iter().for_each(|station| in_reach[station] = true);
                places.extend((pose != cook.pose).then_some(Self::Place { player, pose }));
            }
        }
        for (station, &present) in state.items.iter().enumerate().filter(|it| in_reach[it.0]) {
            let items = if grid.pots().contains(&station) { &in_pots } else { &portable };
            let others = items.iter().filter(|&&item| item != present);
            edits.extend(others.map(|&item| Self::Lying { station, item }));
        }
        edits.extend(places);
        edits
    }

    pub fn apply(self, state: &mut State) {
        match self {
            Self::Held { player, item } => state.cooks_mut()[player].held = item,
            Self::Lying { station, item } => state.items[station] = item,
            Self::Place { player, pose } => state.cooks_mut()[player].pose = pose,
        }
    }

    /// Whether the two change the same thing.
    pub fn rivals(self, other: Self) -> bool {
        match (self, other) {
            (Self::Held { player: a, .. }, Self::Held { player: b, .. })
            | (Self::Lying { station: a, .. }, Self::Lying { station: b, .. })
            | (Self::Place { player: a, .. }, Self::Place { player: b, .. }) => a == b,
            _ => false,
        }
    }

    pub fn moves(self, cook: usize) -> bool {
        matches!(self, Self::Place { player, .. } if player == cook)
    }
}

/// Edits that are each legal may still put two cooks on one cell.
pub fn is_legal(state: &State) -> bool {
    let spot = |player: usize| state.cooks()[player].pose.spot();
    (1..state.cooks().len()).all(|player| (0..player).all(|other| spot(other) != spot(player)))
}

/// What a hand or counter can hold, and what a pot can, on the way to an ordered soup.
fn possible_items(kitchen: &Kitchen, state: &State) -> (Vec<Item>, Vec<Item>) {
    let is_stocked = |ingredient: &Ingredient| {
        let tile = if *ingredient == Ingredient::Onion { Tile::Onions } else { Tile::Tomatoes };
        !kitchen.grid.stations(tile).is_empty()
    };
    let (mut portable, mut in_pots) = (vec![Item::Nothing, Item::Dish], vec![Item::Nothing]);
    portable.extend(Ingredient::ALL.into_iter().filter(is_stocked).map(Item::from));
    for recipe in state.orders.all() {
        let repeated = |ingredient| std::iter::repeat_n(ingredient, recipe.count(ingredient));
        let ingredients: Vec<_> = Ingredient::ALL.into_iter().flat_map(repeated).collect();
        let size = ingredients.len();
        // Under the old rule only a full pot cooks, and it never waits.
        if !ingredients.iter().all(is_stocked) || kitchen.old_dynamics && size < POT_SIZE {
            continue;
        }
        let soup = |size, tick: i16| Soup::new(&ingredients[..size], tick.into()).map(Item::Soup);
        let time = kitchen.recipes.time(recipe);
        let idle = (1..=size - usize::from(kitchen.old_dynamics)).map(|it| soup(it, Soup::IDLE));
        let ticks = [1, time / 2, time - 1, time].map(|tick| tick.max(1).min(time));
        for item in idle.chain(ticks.map(|tick| soup(size, tick))).flatten() {
            if !in_pots.contains(&item) {
                in_pots.push(item);
            }
        }
        portable.extend(soup(size, time));
    }
    (portable, in_pots)
}

/// The poses that a cook could walk or turn to, the nearest first.
fn poses_from(grid: &Grid, start: Pose) -> Vec<Pose> {
    let (mut poses, mut is_met, mut next) = (vec![start], vec![false; grid.pose_count()], 0);
    is_met[start.index()] = true;
    while let Some(&pose) = poses.get(next) {
        next += 1;
        for after in (0..ACTION_COUNT).map(|action| grid.after(pose, action)) {
            if !std::mem::replace(&mut is_met[after.index()], true) {
                poses.push(after);
            }
        }
    }
    poses
}
