//! What a kitchen can cook, and what that is worth beside its best soup.

use crate::envs::overcooked::{Ingredient, Kitchen, POT_SIZE, Recipe, Tile};

/// Learning from shares of the best pay makes the settings hold for any recipe values.
pub struct Menu {
    /// Those that have a dispenser.
    pub ingredients: Vec<Ingredient>,
    /// Those that the dispensers and the cooking rule allow.
    pub recipes: Vec<Recipe>,
    pub best_pay: f64,
}

impl Menu {
    pub fn of(kitchen: &Kitchen) -> Self {
        let dispensers = Ingredient::ALL.into_iter().zip([Tile::Onions, Tile::Tomatoes]);
        let present = dispensers.filter(|&(_, tile)| !kitchen.grid.stations(tile).is_empty());
        let ingredients: Vec<_> = present.map(|(ingredient, _)| ingredient).collect();
        let can_cook = |recipe: &Recipe| {
            let available: usize = ingredients.iter().map(|&it| recipe.count(it)).sum();
            available == recipe.size() && (!kitchen.old_dynamics || available == POT_SIZE)
        };
        let recipes: Vec<_> = Recipe::all().filter(can_cook).collect();
        let pay = |&recipe: &Recipe| kitchen.recipes.pay(recipe, kitchen.start().orders);
        let best_pay = recipes.iter().map(pay).fold(0.0, f64::max);
        Self { ingredients, recipes, best_pay }
    }

    /// From -1 to 1, even where a bonus is infinite.
    #[inline]
    pub fn share(&self, pay: f64) -> f32 {
        match pay {
            0.0 => 0.0,
            _ if pay >= self.best_pay => 1.0,
            _ => (pay / self.best_pay).max(-1.0) as f32,
        }
    }
}
