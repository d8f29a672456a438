//! The keys that give recipes their values and cooking times.

use super::python_literal::INFINITY;
use super::settings::Settings;
use crate::Result;
use crate::envs::overcooked::{Ingredient, Recipe, Recipes};
use serde::Deserialize;

pub const DEFAULT_VALUE_AND_TIME: f64 = 20.0;
pub const DEFAULT_BONUS: f64 = 2.0;
/// Three times this still fits a soup's tick.
const MAX_TIME: f64 = 10_000.0;
/// Keeps sums of rewards finite and exact.
const MAX_VALUE: f64 = 1e9;

/// The three ways to give the recipes' values, or their times. A layout may use one.
pub struct RecipeKeys {
    pub for_all: &'static str,
    pub by_order: &'static str,
    pub by_ingredient: [&'static str; 2],
    accepts: fn(f64) -> bool,
    expected: &'static str,
}

pub const VALUES: RecipeKeys = RecipeKeys {
    for_all: "delivery_reward",
    by_order: "recipe_values",
    by_ingredient: ["onion_value", "tomato_value"],
    accepts: |value| value.abs() <= MAX_VALUE,
    expected: "a number within a billion of 0",
};

pub const TIMES: RecipeKeys = RecipeKeys {
    for_all: "cook_time",
    by_order: "recipe_times",
    by_ingredient: ["onion_time", "tomato_time"],
    accepts: |time| time.fract() == 0.0 && (0.0..=MAX_TIME).contains(&time),
    expected: "a whole number of steps from 0 to 10,000",
};

/// `listed` is `start_all_orders` as the file writes it.
pub fn read_recipes(settings: &Settings, listed: &[Recipe]) -> Result<Recipes> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number or float('inf')")]
    enum Bonus {
        Number(f64),
        Word(String),
    }
    let order_bonus = match settings.get("order_bonus")? {
        None => DEFAULT_BONUS,
        Some(Bonus::Number(bonus)) => bonus,
        Some(Bonus::Word(word)) if word == INFINITY => f64::INFINITY,
        Some(_) => return Err(settings.fault("order_bonus", "expected a number or float('inf')")),
    };
    let values = VALUES.read(settings, listed)?;
    let times = TIMES.read(settings, listed)?.map(|time| time as i16);
    Ok(Recipes { values, times, order_bonus })
}

impl RecipeKeys {
    fn read(&self, settings: &Settings, listed: &[Recipe]) -> Result<[f64; 9]> {
        let check = |key, number: f64| match (self.accepts)(number) {
            true => Ok(number),
            false => {
                Err(settings.fault(key, format!("found {number}; expected {}", self.expected)))
            }
        };
        let number = |key| settings.get(key)?.map(|number| check(key, number)).transpose();
        let [onion_key, tomato_key] = self.by_ingredient;
        let for_all = number(self.for_all)?;
        let by_order: Option<Vec<f64>> = settings.get(self.by_order)?;
        let by_ingredient = match (number(onion_key)?, number(tomato_key)?) {
            (Some(onion), Some(tomato)) => Some([onion, tomato]),
            (None, None) => None,
            (Some(_), _) => {
                return Err(settings.fault(onion_key, format!("expected {tomato_key} too")));
            }
            (_, Some(_)) => {
                return Err(settings.fault(tomato_key, format!("expected {onion_key} too")));
            }
        };
        let given = [
            for_all.map(|_| self.for_all),
            by_order.as_ref().map(|_| self.by_order),
            by_ingredient.map(|_| onion_key),
        ];
        if let [first, second, ..] = given.into_iter().flatten().collect::<Vec<_>>()[..] {
            return Err(
                settings.fault(second, format!("{first} is given too; expected one of them"))
            );
        }

        let mut amounts = [for_all.filter(|&all| all != 0.0).unwrap_or(DEFAULT_VALUE_AND_TIME); 9];
        if let Some(numbers) = by_order {
            if numbers.len() != listed.len() || listed.is_empty() {
                let (found, orders) = (numbers.len(), listed.len());
                let message = format!(
                    "found {found} numbers; expected one for each of start_all_orders, which lists {orders}"
                );
                return Err(settings.fault(self.by_order, message));
            }
            for (recipe, number) in listed.iter().zip(numbers) {
                amounts[recipe.index()] = check(self.by_order, number)?;
            }
        }
        if let Some(each) = by_ingredient.filter(|each| !each.contains(&0.0)) {
            for recipe in Recipe::all() {
                let share = |kind: Ingredient| each[kind as usize] * recipe.count(kind) as f64;
                amounts[recipe.index()] = Ingredient::ALL.map(share).iter().sum();
            }
        }
        Ok(amounts)
    }
}
