//! A state in one short line, for examples and saved games:
//! `1,2,up,dish 3,1,left | 2,0,soup:oot:8 0,2,onion`. It leaves out the orders and the clock.

use super::action::FACINGS;
use super::grid::{Grid, Position};
use super::item::{Item, Soup};
use super::recipe::{Ingredient, Orders};
use super::state::{Draft, State};
use crate::{Result, fail};

const PLAIN_ITEMS: [(&str, Item); 3] =
    [("onion", Item::Onion), ("tomato", Item::Tomato), ("dish", Item::Dish)];
const INGREDIENT_LETTERS: [char; 2] = ['o', 't'];

pub fn spell(state: &State, grid: &Grid) -> String {
    let mut words = Vec::new();
    for cook in state.cooks() {
        let [x, y] = grid.spot_position(cook.pose.spot());
        words.push(format!("{x},{y},{}{}", FACINGS[cook.pose.facing()], spell_item(cook.held)));
    }
    let objects = state.objects(grid);
    if !objects.is_empty() {
        words.push("|".into());
    }
    words.extend(objects.iter().map(|&([x, y], item)| format!("{x},{y}{}", spell_item(item))));
    words.join(" ")
}

/// With its leading comma.
pub fn spell_item(item: Item) -> String {
    if let Item::Soup(soup) = item {
        let letters = soup.ingredients().map(|each| INGREDIENT_LETTERS[each as usize]);
        return format!(",soup:{}:{}", letters.collect::<String>(), soup.tick);
    }
    let plain = PLAIN_ITEMS.iter().find(|plain| plain.1 == item);
    plain.map(|(name, _)| format!(",{name}")).unwrap_or_default()
}

pub fn draft(text: &str, orders: Orders) -> Result<Draft> {
    let (cooks, objects) = text.split_once('|').unwrap_or((text, ""));
    Ok(Draft {
        previous_actions: Vec::new(),
        cooks: read_words(cooks, read_cook, "a cook such as 1,2,up or 1,2,left,dish")?,
        objects: read_words(objects, read_object, "an object such as 0,2,onion or 2,0,soup:oot:8")?,
        orders,
        timestep: 0,
    })
}

fn read_words<T>(text: &str, read: fn(&str) -> Option<T>, expected: &str) -> Result<Vec<T>> {
    let read = |word| match read(word) {
        Some(value) => Ok(value),
        None => fail!(InvalidState, "found {word:?}; expected {expected}"),
    };
    text.split_whitespace().map(read).collect()
}

fn read_cook(word: &str) -> Option<(Position, usize, Item)> {
    let (position, rest) = read_position(word)?;
    let (facing, held) = match rest.split_once(',') {
        Some((facing, held)) => (facing, read_item(held)?),
        None => (rest, Item::Nothing),
    };
    Some((position, FACINGS.iter().position(|&name| name == facing)?, held))
}

fn read_object(word: &str) -> Option<(Position, Item)> {
    let (position, item) = read_position(word)?;
    Some((position, read_item(item)?))
}

fn read_position(word: &str) -> Option<(Position, &str)> {
    let mut parts = word.splitn(3, ',');
    Some(([parts.next()?.parse().ok()?, parts.next()?.parse().ok()?], parts.next()?))
}

fn read_item(word: &str) -> Option<Item> {
    let Some(soup) = word.strip_prefix("soup:") else {
        return PLAIN_ITEMS.iter().find(|plain| plain.0 == word).map(|plain| plain.1);
    };
    let (letters, tick) = soup.split_once(':')?;
    let ingredient = |letter| INGREDIENT_LETTERS.iter().position(|&known| known == letter);
    let ingredients = letters.chars().map(|letter| Some(Ingredient::ALL[ingredient(letter)?]));
    Soup::new(&ingredients.collect::<Option<Vec<_>>>()?, tick.parse().ok()?).ok().map(Item::Soup)
}
