//! A state in Overcooked-AI's JSON form.

use super::action::DIRECTIONS;
use super::grid::Position;
use super::item::{Item, Soup};
use super::recipe::{Ingredient, OrderJson, Orders, Recipe, Recipes};
use super::rules::Kitchen;
use super::state::{Cook, Draft, State};
use crate::{Code, Result, fail, json};
use serde::{Deserialize, Serialize};

/// Recordings have an `Object` of their own, which also reads the soups of 2019.
#[derive(Debug, Serialize, Deserialize)]
#[serde(expecting = "a state with players and objects")]
pub struct StateJson<Object = ObjectJson> {
    pub(super) players: Vec<CookJson<Object>>,
    #[serde(default = "Vec::new")]
    pub(super) objects: Vec<Object>,
    pub(super) bonus_orders: Option<Vec<OrderJson>>,
    pub(super) all_orders: Option<Vec<OrderJson>>,
    #[serde(default)]
    pub(super) timestep: u32,
    /// Ours, for the predicate `previous_action`.
    #[serde(skip_serializing)]
    previous_actions: Option<Vec<usize>>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(expecting = "a player with a position and an orientation")]
pub(super) struct CookJson<Object> {
    pub position: Position,
    pub orientation: Position,
    pub held_object: Option<Object>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(expecting = "an object with a name and a position")]
pub struct ObjectJson {
    name: ObjectName,
    position: Option<Position>,
    #[serde(rename = "_ingredients", default, skip_serializing_if = "Vec::is_empty")]
    ingredients: Vec<IngredientJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cooking_tick: Option<i64>,
    #[serde(flatten, skip_deserializing)]
    progress: Option<Progress>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ObjectName {
    Onion,
    Tomato,
    Dish,
    Soup,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(expecting = "an ingredient with a name")]
pub(super) struct IngredientJson {
    pub name: Ingredient,
    position: Option<Position>,
}

/// Written for a soup and ignored on reading, as in Overcooked-AI.
#[derive(Debug, Serialize)]
struct Progress {
    is_cooking: bool,
    is_ready: bool,
    is_idle: bool,
    cook_time: i16,
    #[serde(rename = "_cooking_tick")]
    tick: i16,
}

impl StateJson {
    pub fn new(state: &State, kitchen: &Kitchen) -> Self {
        let object = |position, item| ObjectJson::new(position, item, &kitchen.recipes);
        let cook = |cook: &Cook| {
            let position = kitchen.grid.spot_position(cook.pose.spot());
            let orientation = DIRECTIONS[cook.pose.facing()];
            CookJson { position, orientation, held_object: object(position, cook.held) }
        };
        let objects = state.objects(&kitchen.grid).into_iter();
        Self {
            players: state.cooks().iter().map(cook).collect(),
            objects: objects.filter_map(|(position, item)| object(position, item)).collect(),
            bonus_orders: Some(state.orders.bonus().map(OrderJson::from).collect()),
            all_orders: Some(state.orders.all().map(OrderJson::from).collect()),
            timestep: state.timestep,
            previous_actions: None,
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        json::read(text, Code::InvalidState)
    }

    /// An absent list of orders is taken from `usual`.
    pub(super) fn draft(&self, usual: Orders) -> Result<Draft> {
        let mut cooks = Vec::new();
        for (index, cook) in self.players.iter().enumerate() {
            let Some(facing) = DIRECTIONS.iter().position(|&step| step == cook.orientation) else {
                let found = cook.orientation;
                fail!(
                    InvalidState,
                    "players[{index}].orientation: found {found:?}; expected one of {DIRECTIONS:?}"
                );
            };
            let held = cook.held_object.as_ref().map_or(Ok(Item::Nothing), ObjectJson::item);
            let held =
                held.map_err(|error| error.at(format_args!("players[{index}].held_object")))?;
            cooks.push((cook.position, facing, held));
        }
        let mut objects = Vec::new();
        for (index, object) in self.objects.iter().enumerate() {
            let Some(position) = object.position else {
                fail!(InvalidState, "objects[{index}]: expected a position");
            };
            let item = object.item().map_err(|error| error.at(format_args!("objects[{index}]")))?;
            objects.push((position, item));
        }
        let read = |field, orders: &Option<Vec<OrderJson>>, usual: Vec<Recipe>| match orders {
            Some(orders) => OrderJson::recipes(orders).map_err(|error| error.at(field)),
            None => Ok(usual),
        };
        let all = read("all_orders", &self.all_orders, usual.all().collect())?;
        let still_ordered = usual.bonus().filter(|recipe| all.is_empty() || all.contains(recipe));
        let bonus = read("bonus_orders", &self.bonus_orders, still_ordered.collect())?;
        Ok(Draft {
            cooks,
            objects,
            orders: Orders::new(&all, &bonus)?,
            timestep: self.timestep,
            previous_actions: self.previous_actions.clone().unwrap_or_default(),
        })
    }
}

impl ObjectJson {
    fn new(position: Position, item: Item, recipes: &Recipes) -> Option<Self> {
        let name = match item {
            Item::Nothing => return None,
            Item::Onion => ObjectName::Onion,
            Item::Tomato => ObjectName::Tomato,
            Item::Dish => ObjectName::Dish,
            Item::Soup(_) => ObjectName::Soup,
        };
        let (position, soup) = (Some(position), item.soup());
        let ingredients = soup.into_iter().flat_map(Soup::ingredients);
        Some(Self {
            name,
            position,
            ingredients: ingredients.map(|name| IngredientJson { name, position }).collect(),
            cooking_tick: soup.map(|soup| soup.tick.into()),
            progress: soup.map(|soup| Progress {
                is_cooking: soup.is_cooking(recipes),
                is_ready: soup.is_ready(recipes),
                is_idle: soup.is_idle(),
                cook_time: if soup.is_idle() { Soup::IDLE } else { recipes.time(soup.recipe()) },
                tick: soup.tick,
            }),
        })
    }

    fn item(&self) -> Result<Item> {
        Ok(match self.name {
            ObjectName::Onion => Item::Onion,
            ObjectName::Tomato => Item::Tomato,
            ObjectName::Dish => Item::Dish,
            ObjectName::Soup => {
                let ingredients: Vec<_> = self.ingredients.iter().map(|each| each.name).collect();
                Item::Soup(Soup::new(&ingredients, self.cooking_tick.unwrap_or(Soup::IDLE.into()))?)
            }
        })
    }
}
