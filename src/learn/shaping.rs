//! Small rewards on the way to a soup, in shares of the best soup's pay.
//!
//! The game's own shaped rewards pay for any ingredient and any soup. They would teach a learner
//! to cook soups that nobody ordered, and need not be in proportion to the recipes' values.

use super::menu::Menu;
use crate::envs::overcooked::{INTERACT, Ingredient, Item, Kitchen, Recipe, Shaping, State};

const INGREDIENT: f32 = 0.15;
const SOUP_PICKUP: f32 = 0.25;
/// The kitchen judges when a dish is needed.
const DISHES_ONLY: Shaping = Shaping { placement_in_pot: 0.0, dish_pickup: 0.15, soup_pickup: 0.0 };

/// What one step paid the team.
#[derive(Debug, Default, PartialEq)]
pub struct Earnings {
    pub served: f32,
    pub shaped: f32,
}

/// A kitchen that pays as a learner needs it to.
pub struct ShapedKitchen {
    pub kitchen: Kitchen,
    pub menu: Menu,
    /// By recipe: its share of the best pay.
    shares: Vec<f32>,
    /// By recipe: the best share that more ingredients, or none, can make of it.
    prospects: Vec<f32>,
    pots_before: Vec<Item>,
}

impl ShapedKitchen {
    pub fn new(kitchen: &Kitchen) -> Self {
        let (mut kitchen, menu) = (kitchen.clone(), Menu::of(kitchen));
        kitchen.shaping = DISHES_ONLY;
        let share = |recipe| menu.share(kitchen.recipes.pay(recipe, kitchen.start().orders));
        let prospect = |part: Recipe| {
            let extends = |whole: &Recipe| {
                Ingredient::ALL.iter().all(|&it| whole.count(it) >= part.count(it))
            };
            menu.recipes.iter().copied().filter(extends).map(share).fold(0.0, f32::max)
        };
        let (shares, prospects) = Recipe::all().map(|it| (share(it), prospect(it))).unzip();
        Self { kitchen, menu, shares, prospects, pots_before: Vec::new() }
    }

    #[inline]
    pub fn step(&mut self, state: &mut State, actions: [usize; 2]) -> Earnings {
        if !actions.contains(&INTERACT) {
            self.kitchen.apply(state, &actions);
            return Earnings::default();
        }
        self.pots_before.clear();
        for &pot in &state.items[self.kitchen.grid.pots()] {
            self.pots_before.push(pot);
        }
        let paid = self.kitchen.apply(state, &actions);
        let pots = self.pots_before.iter().zip(&state.items);
        let in_pots: f32 = pots.map(|(&before, &after)| self.pot_reward(before, after)).sum();
        Earnings {
            served: self.menu.share(paid.sparse[0]) + self.menu.share(paid.sparse[1]),
            shaped: in_pots + (paid.shaped[0] + paid.shaped[1]) as f32,
        }
    }

    /// Spoiling a pot takes back what its ingredients earned.
    fn pot_reward(&self, before: Item, after: Item) -> f32 {
        match before.soup() {
            Some(soup) if !soup.is_idle() && after.is_nothing() => {
                SOUP_PICKUP * self.shares[soup.recipe().index()]
            }
            Some(soup) if !soup.is_idle() => 0.0,
            _ => self.promise(after) - self.promise(before),
        }
    }

    fn promise(&self, pot: Item) -> f32 {
        pot.soup().map_or(0.0, |soup| {
            let worth = if soup.is_idle() { &self.prospects } else { &self.shares };
            INGREDIENT * soup.size() as f32 * worth[soup.recipe().index()]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::envs::overcooked::{STAY, Soup};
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
