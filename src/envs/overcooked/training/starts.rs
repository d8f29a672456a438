//! Random start states. They show a learner the end of a recipe before it can reach it.

use crate::envs::overcooked::{Ingredient, Item, Kitchen, POT_SIZE, Pose, Recipe, Soup, State};
use crate::rollout::Rng;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// How many counters hold something, on average. A fixed share would clutter a large kitchen.
const FILLED_COUNTERS: f32 = 3.0;
const MAX_FILLED_SHARE: f32 = 0.3;

pub struct RandomStarts {
    /// By seat: the floor cells that it can walk to.
    regions: [Vec<usize>; 2],
    ingredients: Vec<Ingredient>,
    /// Those that pay.
    recipes: Vec<Recipe>,
}

impl RandomStarts {
    pub fn new(kitchen: &Kitchen) -> Self {
        let Kitchen { grid, start, .. } = kitchen;
        let pays =
            |&it: &Recipe| kitchen.can_cook(it) && kitchen.recipes.pay(it, start.orders) > 0.0;
        let region = |seat: usize| {
            let mut is_found = vec![false; grid.spot_count()];
            let spots = grid.reachable_poses(start.cooks()[seat].pose).into_iter().map(Pose::spot);
            spots.filter(|&spot| !std::mem::replace(&mut is_found[spot], true)).collect()
        };
        Self {
            regions: [0, 1].map(region),
            ingredients: grid.ingredients().collect(),
            recipes: Recipe::all().filter(pays).collect(),
        }
    }

    /// Some recipe must pay.
    pub fn draw(&self, kitchen: &Kitchen, rng: &mut Rng) -> State {
        let mut state = kitchen.start().clone();
        let spots = loop {
            let spots = self.regions.each_ref().map(|region| pick(region, rng));
            if spots[0] != spots[1] {
                break spots;
            }
        };
        for (cook, spot) in state.cooks_mut().iter_mut().zip(spots) {
            cook.pose = Pose::new(spot, pick(&[0, 1, 2, 3], rng));
            cook.held = if rng.random() { self.item(2, kitchen, rng) } else { Item::Nothing };
        }
        for pot in &mut state.items[kitchen.grid.pots()] {
            *pot = self.pot(kitchen, rng);
        }
        let counters = &mut state.items[kitchen.grid.counters()];
        let share = (FILLED_COUNTERS / counters.len() as f32).min(MAX_FILLED_SHARE);
        for counter in counters {
            let is_filled = rng.random::<f32>() < share;
            *counter = if is_filled { self.item(4, kitchen, rng) } else { Item::Nothing };
        }
        state
    }

    /// An ingredient is `odds` times as likely as a dish, and as a soup.
    fn item(&self, odds: u32, kitchen: &Kitchen, rng: &mut Rng) -> Item {
        match rng.random_range(0..odds + 2) {
            0 => Item::Dish,
            1 => {
                let recipe = pick(&self.recipes, rng);
                soup(&contents(recipe, rng), kitchen.recipes.time(recipe))
            }
            _ => pick(&self.ingredients, rng).into(),
        }
    }

    /// Anywhere on the way to a soup that pays.
    fn pot(&self, kitchen: &Kitchen, rng: &mut Rng) -> Item {
        let recipe = pick(&self.recipes, rng);
        let (contents, time) = (contents(recipe, rng), kitchen.recipes.time(recipe));
        let most_idle = if kitchen.old_dynamics { POT_SIZE - 1 } else { recipe.size() };
        match rng.random_range(0..most_idle as u32 + 3) as usize {
            0 => Item::Nothing,
            size if size <= most_idle => soup(&contents[..size], Soup::IDLE),
            stage if stage == most_idle + 1 => soup(&contents, rng.random_range(0..=time)),
            _ => soup(&contents, time),
        }
    }
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    *choices.choose(rng).expect("there is something to choose from")
}

/// In a random order.
fn contents(recipe: Recipe, rng: &mut Rng) -> Vec<Ingredient> {
    let mut contents = recipe.ingredients();
    rand::seq::SliceRandom::shuffle(&mut contents[..], rng);
    contents
}

fn soup(contents: &[Ingredient], tick: i16) -> Item {
    Item::Soup(Soup::new(contents, tick.into()).expect("part of a recipe is a valid soup"))
}
