//! Reward shaping: small rewards on the way to a soup, in shares of the best soup's pay.
//!
//! The game's own shaped rewards pay for any ingredient and any soup. They would teach a learner
//! to cook soups that nobody ordered, and need not be in proportion to the recipes' values.

use super::recipe_values::RecipeValues;
use crate::envs::overcooked::{INTERACT, Item, Kitchen, Recipe, Shaping, State};

const INGREDIENT: f32 = 0.15;
const SOUP_PICKUP: f32 = 0.25;
/// Of the game's own shaping only this is kept, since the rules know when a dish is needed.
const DISHES_ONLY: Shaping = Shaping { placement_in_pot: 0.0, dish_pickup: 0.15, soup_pickup: 0.0 };

#[derive(Debug, Default, PartialEq)]
pub struct TeamReward {
    pub served: f32,
    pub shaped: f32,
}

/// A kitchen that gives the rewards for training.
pub struct ShapedKitchen {
    pub kitchen: Kitchen,
    values: RecipeValues,
    /// By recipe: the best share of the pay that more ingredients, or none, can make of it.
    prospects: Vec<f32>,
    pots_before: Vec<Item>,
}

impl ShapedKitchen {
    pub fn new(kitchen: &Kitchen) -> Self {
        let values = RecipeValues::of(kitchen);
        let prospect = |part: Recipe| {
            let wholes = values.recipes.iter().filter(|whole| whole.includes(part));
            wholes.map(|&whole| values.share_of(whole)).fold(0.0, f32::max)
        };
        let prospects = Recipe::all().map(prospect).collect();
        let kitchen = Kitchen { shaping: DISHES_ONLY, ..kitchen.clone() };
        Self { kitchen, values, prospects, pots_before: Vec::new() }
    }

    #[inline]
    pub fn step(&mut self, state: &mut State, actions: [usize; 2]) -> TeamReward {
        if !actions.contains(&INTERACT) {
            self.kitchen.apply(state, &actions);
            return TeamReward::default();
        }
        self.pots_before.clear();
        for &pot in &state.items[self.kitchen.grid.pots()] {
            self.pots_before.push(pot);
        }
        let paid = self.kitchen.apply(state, &actions);
        let pots = self.pots_before.iter().zip(&state.items);
        let in_pots: f32 = pots.map(|(&before, &after)| self.pot_reward(before, after)).sum();
        TeamReward {
            served: self.values.share(paid.sparse[0]) + self.values.share(paid.sparse[1]),
            shaped: in_pots + (paid.shaped[0] + paid.shaped[1]) as f32,
        }
    }

    /// Spoiling a pot takes back what its ingredients earned.
    fn pot_reward(&self, before: Item, after: Item) -> f32 {
        match before.soup() {
            Some(soup) if !soup.is_idle() && after.is_nothing() => {
                SOUP_PICKUP * self.values.share_of(soup.recipe())
            }
            Some(soup) if !soup.is_idle() => 0.0,
            _ => self.potential(after) - self.potential(before),
        }
    }

    fn potential(&self, pot: Item) -> f32 {
        pot.soup().map_or(0.0, |soup| {
            let (recipe, prospect) = (soup.recipe(), self.prospects[soup.recipe().index()]);
            let share = if soup.is_idle() { prospect } else { self.values.share_of(recipe) };
            INGREDIENT * soup.size() as f32 * share
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::envs::overcooked::{Ingredient, STAY, Soup};
    use Ingredient::{Onion, Tomato};

    /// The shaped reward for using a pot of the bistro, where onion soup pays half of the best.
    fn reward(held: Item, contents: &[Ingredient], tick: i64) -> f32 {
        let mut shaped = ShapedKitchen::new(&Kitchen::load("tomato_bistro").unwrap());
        let mut state = shaped.kitchen.read_state("2,1,up 5,2,up").unwrap();
        state.cooks_mut()[0].held = held;
        state.items[0] = Soup::new(contents, tick).map_or(Item::Nothing, Item::Soup);
        shaped.step(&mut state, [INTERACT, STAY]).shaped
    }

    #[test]
    fn a_pot_pays_by_what_it_can_still_become() {
        assert_eq!(reward(Item::Tomato, &[], -1), INGREDIENT);
        assert_eq!(reward(Item::Onion, &[Onion], -1), 0.0);
        assert_eq!(reward(Item::Onion, &[Onion, Tomato], -1), -2.0 * INGREDIENT);
        assert_eq!(reward(Item::Nothing, &[Onion], -1), -INGREDIENT);
        assert_eq!(reward(Item::Nothing, &[Onion, Tomato, Tomato], -1), 0.0);
        assert_eq!(reward(Item::Dish, &[Onion; 3], 20), SOUP_PICKUP / 2.0);
        assert_eq!(reward(Item::Dish, &[Tomato; 3], 20), 0.0);
    }
}
