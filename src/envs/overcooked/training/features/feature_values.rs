//! The values that each group of features tells apart: only those that can arise in the kitchen.

use super::OneHot;
use crate::envs::overcooked::training::recipe_values::RecipeValues;
use crate::envs::overcooked::{Grid, Item, Kitchen, POT_SIZE, Pose, Recipe, Soup, State, Tile};

/// A started soup's stage, by the steps that it has left to cook. The last is for any more.
const STAGE_BY_REMAINING: [u8; 22] =
    [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 6];
const STAGES: usize = 7;

pub struct FeatureValues {
    pub has_tomatoes: bool,
    /// By recipe: whether it pays the most (0), less (1) or nothing (2). Without this a learner
    /// could not tell that it has started the wrong soup until it served it.
    grade: Vec<usize>,
    grades: usize,
    /// By recipe.
    times: Vec<i32>,
    /// The stations of the counters beside floor.
    pub reachable_counters: Vec<usize>,
}

impl FeatureValues {
    pub fn new(kitchen: &Kitchen) -> Self {
        let (recipe_values, grid) = (RecipeValues::of(kitchen), &kitchen.grid);
        let grades = if recipe_values.recipes.len() == 1 { 1 } else { 3 };
        let grade = |recipe: Recipe| {
            let share = recipe_values.share_of(recipe);
            (usize::from(share < 1.0) + usize::from(share <= 0.0)).min(grades - 1)
        };
        let is_faced = grid.faced_from(&Vec::from_iter(grid.poses()));
        Self {
            has_tomatoes: !grid.stations(Tile::Tomatoes).is_empty(),
            grade: Recipe::all().map(grade).collect(),
            grades,
            times: Recipe::all().map(|recipe| kitchen.recipes.time(recipe).into()).collect(),
            reachable_counters: grid.counters().filter(|&at| is_faced[at]).collect(),
        }
    }

    /// What is held, or lies on a counter. The value 0 is nothing.
    #[inline]
    pub fn item(&self, item: Item) -> OneHot {
        let tomato = 2 + usize::from(self.has_tomatoes);
        let value = match item {
            Item::Nothing => 0,
            Item::Dish => 1,
            Item::Onion => 2,
            Item::Tomato => tomato,
            Item::Soup(soup) => tomato + 1 + self.grade[soup.recipe().index()],
        };
        OneHot { value, of: tomato + 1 + self.grades }
    }

    /// Empty, each set of ingredients that has not started cooking, then each grade at each stage.
    #[inline]
    pub fn pot(&self, item: Item) -> OneHot {
        let fillings = if self.has_tomatoes { self.times.len() } else { POT_SIZE };
        let value = match item.soup() {
            None => 0,
            Some(soup) if soup.is_idle() && self.has_tomatoes => 1 + soup.recipe().index(),
            Some(soup) if soup.is_idle() => soup.size(),
            Some(soup) => {
                1 + fillings + self.grade[soup.recipe().index()] * STAGES + self.stage(soup)
            }
        };
        OneHot { value, of: 1 + fillings + self.grades * STAGES }
    }

    /// Has room, is full or cooking, or is ready.
    #[inline]
    pub fn coarse_pot(&self, item: Item) -> OneHot {
        let value = match item.soup() {
            None => 0,
            Some(soup) if soup.is_idle() => usize::from(soup.is_full()),
            Some(soup) => 1 + usize::from(self.stage(soup) == 0),
        };
        OneHot { value, of: 3 }
    }

    /// The cell in front of a player, with its contents. `pot` describes those of a pot.
    #[inline]
    pub fn faced(
        &self,
        grid: &Grid,
        state: &State,
        player: usize,
        pot: impl Fn(Item) -> OneHot,
    ) -> OneHot {
        const FIRST_COUNTER: usize = 6;
        let first_pot = FIRST_COUNTER + self.item(Item::Nothing).of;
        let value = match grid.ahead(state.cooks()[player].pose) {
            (Tile::Floor, spot) => usize::from(spot == state.cooks()[1 - player].pose.spot()),
            (Tile::Onions, _) => 2,
            (Tile::Tomatoes, _) => 3,
            (Tile::Dishes, _) => 4,
            (Tile::Serving, _) => 5,
            (Tile::Counter, station) => FIRST_COUNTER + self.item(state.items[station]).value,
            (Tile::Pot, station) => first_pot + pot(state.items[station]).value,
        };
        OneHot { value, of: first_pot + pot(Item::Nothing).of }
    }

    #[inline]
    fn stage(&self, soup: Soup) -> usize {
        let remaining = self.times[soup.recipe().index()] - i32::from(soup.tick);
        STAGE_BY_REMAINING[(remaining.max(0) as usize).min(STAGE_BY_REMAINING.len() - 1)].into()
    }
}

#[inline]
pub fn pose(grid: &Grid, pose: Pose) -> OneHot {
    OneHot { value: pose.index(), of: grid.pose_count() }
}

#[inline]
pub fn cell(grid: &Grid, pose: Pose) -> OneHot {
    OneHot { value: pose.spot(), of: grid.spot_count() }
}
