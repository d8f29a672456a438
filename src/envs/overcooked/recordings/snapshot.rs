//! A recorded state and a recorded action, in the JSON of 2019 or of later versions.

use crate::envs::overcooked::action::{DIRECTIONS, FACINGS, upstream_action};
use crate::envs::overcooked::recipe::OrderJson;
use crate::envs::overcooked::state_json::{IngredientJson, StateJson};
use crate::envs::overcooked::state_text::spell_item;
use crate::envs::overcooked::{Ingredient, Item, Orders, POT_SIZE, Position, Recipe, Soup};
use crate::{Error, Result, fail};
use serde::Deserialize;
use serde_json::Value;

/// A state, kept small since a file has very many.
#[derive(Deserialize)]
#[serde(try_from = "StateJson<RecordedObject>")]
pub struct Snapshot {
    /// In the one-line form, which has no orders or clock.
    pub text: String,
    pub cooks: Vec<Position>,
    pub orders: Option<Orders>,
    pub timestep: u32,
    /// The cooking times that its soups state.
    pub times: Vec<(Recipe, f64)>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a name and a position")]
struct RecordedObject {
    name: String,
    position: Position,
    #[serde(rename = "_ingredients", default)]
    ingredients: Vec<IngredientJson>,
    cooking_tick: Option<i64>,
    cook_time: Option<f64>,
    /// A soup of 2019: its one kind of ingredient, how many, and the steps cooked.
    state: Option<(Ingredient, usize, i64)>,
}

impl TryFrom<StateJson<RecordedObject>> for Snapshot {
    type Error = Error;

    fn try_from(file: StateJson<RecordedObject>) -> Result<Self> {
        let (mut text, mut times) = (String::new(), Vec::new());
        for player in &file.players {
            let ([x, y], found) = (player.position, player.orientation);
            let Some(facing) = DIRECTIONS.iter().position(|&step| step == found) else {
                fail!(InvalidFile, "an orientation is {found:?}; expected one such as [0, -1]");
            };
            let held = player.held_object.as_ref().map(|it| it.spell(&mut times)).transpose()?;
            text += &format!("{x},{y},{}{} ", FACINGS[facing], held.unwrap_or_default());
        }
        text += "|";
        for object in &file.objects {
            let [x, y] = object.position;
            text += &format!(" {x},{y}{}", object.spell(&mut times)?);
        }
        let bonus = recipes(&file.bonus_orders.unwrap_or_default())?;
        let orders = file.all_orders.map(|all| Orders::new(&recipes(&all)?, &bonus)).transpose()?;
        let cooks = file.players.iter().map(|player| player.position).collect();
        Ok(Self { text, cooks, orders, timestep: file.timestep, times })
    }
}

impl RecordedObject {
    /// With its leading comma. Adds a soup's cooking time to `times`.
    fn spell(&self, times: &mut Vec<(Recipe, f64)>) -> Result<String> {
        match self.name.as_str() {
            "soup" => {}
            name @ ("onion" | "tomato" | "dish") => return Ok(format!(",{name}")),
            name => {
                fail!(InvalidFile, "an object is {name:?}; expected onion, tomato, dish or soup")
            }
        }
        let idle = Soup::IDLE.into();
        let soup = match self.state {
            Some((kind, size @ ..POT_SIZE, _)) => Soup::new(&vec![kind; size], idle)?,
            Some((kind, POT_SIZE, tick)) => Soup::new(&[kind; POT_SIZE], tick)?,
            Some((_, size, _)) => {
                fail!(InvalidFile, "a soup has {size} ingredients; expected 1 to 3")
            }
            None => {
                let ingredients: Vec<_> = self.ingredients.iter().map(|it| it.name).collect();
                Soup::new(&ingredients, self.cooking_tick.unwrap_or(idle))?
            }
        };
        times.extend(self.cook_time.filter(|&time| time >= 0.0).map(|time| (soup.recipe(), time)));
        Ok(spell_item(Item::Soup(soup)))
    }
}

/// The ordered recipes, each once.
fn recipes(orders: &[OrderJson]) -> Result<Vec<Recipe>> {
    let recipe = |order: &OrderJson| Ok(Soup::new(&order.ingredients, 0)?.recipe());
    let listed = orders.iter().map(recipe).collect::<Result<Vec<_>>>()?;
    Ok(Recipe::all().filter(|recipe| listed.contains(recipe)).collect())
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct RecordedAction(pub u8);

impl TryFrom<Value> for RecordedAction {
    type Error = String;

    fn try_from(value: Value) -> std::result::Result<Self, String> {
        let index = match <[f64; 2]>::deserialize(&value) {
            // Adding zero turns -0 into 0.
            Ok([x, y]) => upstream_action(&format!("[{},{}]", x + 0.0, y + 0.0)),
            Err(_) => value.as_str().and_then(|text| upstream_action(&text.to_lowercase())),
        };
        let expected =
            || format!("found {value}; expected a step such as [0, -1], or \"interact\"");
        index.map(|index| Self(index as u8)).ok_or_else(expected)
    }
}
