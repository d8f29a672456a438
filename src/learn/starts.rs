//! Random states to begin from. They show a learner the end of a recipe before it can reach it.

use super::menu::Menu;
use crate::envs::overcooked::{
    Grid, Ingredient, Item, Kitchen, POT_SIZE, Pose, Recipe, Soup, State,
};
use crate::rollout::Rng;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// How many counters hold something, on average. More would bury a large kitchen in litter.
const LITTER: f32 = 3.0;
const MOST_LITTERED_SHARE: f32 = 0.3;

pub struct RandomStarts {
    /// By seat: the floor cells that it can walk to.
    regions: [Vec<usize>; 2],
    ingredients: Vec<Ingredient>,
    /// Those that pay.
    recipes: Vec<Recipe>,
}

impl RandomStarts {
    pub fn new(kitchen: &Kitchen, menu: &Menu) -> Self {
        let start = kitchen.start();
        let pays = |&recipe: &Recipe| kitchen.recipes.pay(recipe, start.orders) > 0.0;
        Self {
            regions: [0, 1].map(|seat| region(&kitchen.grid, start.cooks()[seat].pose.spot())),
            ingredients: menu.ingredients.clone(),
            recipes: menu.recipes.iter().copied().filter(pays).collect(),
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
        let share = (LITTER / counters.len() as f32).min(MOST_LITTERED_SHARE);
        for counter in counters {
            let is_littered = rng.random::<f32>() < share;
            *counter = if is_littered { self.item(4, kitchen, rng) } else { Item::Nothing };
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
    let repeated = |ingredient| std::iter::repeat_n(ingredient, recipe.count(ingredient));
    let mut contents: Vec<_> = Ingredient::ALL.into_iter().flat_map(repeated).collect();
    rand::seq::SliceRandom::shuffle(&mut contents[..], rng);
    contents
}

fn soup(contents: &[Ingredient], tick: i16) -> Item {
    Item::Soup(Soup::new(contents, tick.into()).expect("part of a recipe is a valid soup"))
}

fn region(grid: &Grid, start: usize) -> Vec<usize> {
    let (mut spots, mut is_found) = (vec![start], vec![false; grid.spot_count()]);
    is_found[start] = true;
    let mut next = 0;
    while let Some(&spot) = spots.get(next) {
        next += 1;
        for direction in 0..4 {
            let neighbour = grid.after(Pose::new(spot, direction), direction).spot();
            if !std::mem::replace(&mut is_found[neighbour], true) {
                spots.push(neighbour);
            }
        }
    }
    spots
}
