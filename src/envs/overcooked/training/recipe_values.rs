//! Each recipe's pay as a share of the best, so that the hyperparameters hold for any kitchen.

use crate::envs::overcooked::{Kitchen, Recipe};

pub struct RecipeValues {
    /// The recipes that the kitchen can cook.
    pub recipes: Vec<Recipe>,
    pub best_pay: f64,
    /// By recipe.
    pays: Vec<f64>,
}

impl RecipeValues {
    pub fn of(kitchen: &Kitchen) -> Self {
        let recipes: Vec<_> = Recipe::all().filter(|&recipe| kitchen.can_cook(recipe)).collect();
        let pay = |recipe| kitchen.recipes.pay(recipe, kitchen.start().orders);
        let best_pay = recipes.iter().copied().map(pay).fold(0.0, f64::max);
        Self { recipes, best_pay, pays: Recipe::all().map(pay).collect() }
    }

    pub fn share_of(&self, recipe: Recipe) -> f32 {
        self.share(self.pays[recipe.index()])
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
