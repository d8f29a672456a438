//! From a name or the text of a `.layout` file to a kitchen.

mod bundled;
mod problems;
mod python_literal;
mod reachability;
pub(super) mod recipe_keys;
mod settings;

pub use bundled::bundled_names;
pub use problems::Problem;

use super::recipe::{OrderJson, POT_SIZE};
use super::{Grid, Kitchen, Orders, Recipe, Shaping, State, StateJson, Tile};
use crate::{Result, fail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use settings::Settings;

const DEFAULT_HORIZON: u32 = 400;
const MAX_HORIZON: u32 = 1_000_000;
const MAX_LAYOUT_BYTES: usize = 1 << 20;

/// A kitchen as plain data: what a worker receives, and what saved files record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a kitchen with a layout")]
pub struct KitchenSpec {
    /// The name of a bundled kitchen.
    pub name: Option<String>,
    /// The text of a `.layout` file.
    pub layout: String,
    /// Wins over the layout's `old_dynamics`. With neither, a cook starts the pot even in a layout
    /// of 2019, since saved games rely on that. See [`Self::implies_old_dynamics`].
    pub old_dynamics: Option<bool>,
    pub horizon: Option<u32>,
    /// Layout keys to set or replace.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub overrides: Map<String, Value>,
}

impl KitchenSpec {
    /// From a bundled kitchen's name or alias, or from a layout's text.
    pub fn new(name_or_layout: &str) -> Result<Self> {
        if name_or_layout.contains(['{', '\n']) {
            return Ok(Self { layout: name_or_layout.into(), ..Self::default() });
        }
        let bundled = bundled::find(name_or_layout.trim())?;
        Ok(Self {
            name: Some(bundled.name.into()),
            layout: bundled.layout.into(),
            ..Self::default()
        })
    }

    /// Whether this is a layout of 2019 for which nobody has chosen a cooking rule, and which
    /// allows the old one. Whoever opens a layout then sets `old_dynamics`, so that files record it.
    pub fn implies_old_dynamics(&self) -> bool {
        let is_open = |it: Settings| it.is_2019() && !it.has("old_dynamics");
        self.old_dynamics.is_none()
            && self.settings().is_ok_and(is_open)
            && self.build_under(Some(true)).is_ok()
    }

    fn settings(&self) -> Result<Settings<'_>> {
        if self.layout.len() > MAX_LAYOUT_BYTES {
            fail!(
                Limit,
                "the layout has {} bytes; the limit is {MAX_LAYOUT_BYTES}",
                self.layout.len()
            );
        }
        Settings::parse(&self.layout, &self.overrides)
    }

    pub fn build(&self) -> Result<Kitchen> {
        self.build_under(self.old_dynamics)
    }

    fn build_under(&self, old_dynamics: Option<bool>) -> Result<Kitchen> {
        let horizon = self.horizon.unwrap_or(DEFAULT_HORIZON);
        if !(1..=MAX_HORIZON).contains(&horizon) {
            fail!(InvalidArgument, "horizon is {horizon}; expected 1 to {MAX_HORIZON}");
        }
        let settings = self.settings()?;
        let grid = read_grid(&settings)?;
        if let missing @ [_, ..] = &grid.missing()[..] {
            return Err(settings.fault("grid", format!("expected {}", missing.join(", and "))));
        }
        if settings.get::<usize>("max_num_ingredients")?.is_some_and(|size| size != POT_SIZE) {
            return Err(settings.fault("max_num_ingredients", "expected 3, the only size of pot"));
        }

        let listed = read_orders(&settings, "start_all_orders")?;
        let mut orders = Orders::new(&listed, &read_orders(&settings, "start_bonus_orders")?)
            .map_err(|error| settings.locate("start_bonus_orders", error))?;
        let old_dynamics = old_dynamics.or(settings.get("old_dynamics")?).unwrap_or(false);
        let mut mixed_soups = settings.get("mixed_soups")?;
        let lists_no_orders = !settings.has("start_all_orders");
        if old_dynamics && (lists_no_orders || settings.get("full_orders_only")? == Some(true)) {
            let has_both =
                [Tile::Onions, Tile::Tomatoes].iter().all(|&it| !grid.stations(it).is_empty());
            // With one ingredient mixing cannot matter, and the default matches the bundled kitchens.
            let mixes = !(lists_no_orders && settings.is_2019() && has_both);
            orders = full_orders(orders, &grid, *mixed_soups.get_or_insert(mixes));
        }
        if old_dynamics && orders.all().any(|recipe| recipe.size() != POT_SIZE) {
            let message = "with old dynamics only a full pot cooks; \
                           expected a list of orders with 3 ingredients each";
            return Err(settings.fault("start_all_orders", message));
        }
        let recipes = recipe_keys::read_recipes(&settings, &listed)?;
        let start = match settings.get::<StateJson>("start_state")? {
            None => State::standard(&grid, orders),
            Some(json) => (json.draft(Orders::EVERYTHING))
                .and_then(|draft| draft.into_state(&grid, &recipes))
                .map_err(|error| settings.locate("start_state", error))?,
        };
        Ok(Kitchen {
            grid,
            recipes,
            shaping: read_shaping(&settings)?,
            old_dynamics,
            mixed_soups: mixed_soups.unwrap_or(true),
            horizon,
            start,
        })
    }
}

impl Kitchen {
    /// From a bundled kitchen's name or a layout's text, with nothing overridden.
    pub fn load(name_or_layout: &str) -> Result<Self> {
        let spec = KitchenSpec::new(name_or_layout)?;
        spec.build_under(spec.implies_old_dynamics().then_some(true))
    }

    /// The bundled kitchen with this floor plan, whose games and agents may suit this one.
    pub fn bundled_twin(&self) -> Option<(&'static str, Self)> {
        let mut bundled = bundled_names().filter_map(|name| Some((name, Self::load(name).ok()?)));
        bundled.find(|(_, twin)| twin.grid.rows() == self.grid.rows())
    }
}

fn read_grid(settings: &Settings) -> Result<Grid> {
    match settings.get::<String>("grid")? {
        Some(rows) => Grid::parse(&rows, settings.line("grid")),
        None => Err(settings.fault("grid", "expected this key, with the kitchen's rows")),
    }
}

fn read_orders(settings: &Settings, key: &str) -> Result<Vec<Recipe>> {
    let orders: Vec<OrderJson> = settings.get(key)?.unwrap_or_default();
    OrderJson::recipes(&orders).map_err(|error| settings.locate(key, error))
}

/// The orders for a full pot that the dispensers can fill. If there is none, all stay.
fn full_orders(orders: Orders, grid: &Grid, mixed_soups: bool) -> Orders {
    let fills_pot = |recipe: Recipe| {
        let counts = grid.ingredients().map(|ingredient| recipe.count(ingredient));
        counts.filter(|&count| mixed_soups || count == POT_SIZE).sum::<usize>() == POT_SIZE
    };
    orders.only(fills_pot).unwrap_or(orders)
}

fn read_shaping(settings: &Settings) -> Result<Shaping> {
    #[derive(Default, Deserialize)]
    #[serde(rename_all = "SCREAMING_SNAKE_CASE", expecting = "a dict of rewards, or None")]
    struct Params {
        placement_in_pot_rew: Option<f64>,
        dish_pickup_reward: Option<f64>,
        soup_pickup_reward: Option<f64>,
    }
    let params: Params = settings.get("rew_shaping_params")?.unwrap_or_default();
    Ok(Shaping {
        placement_in_pot: params.placement_in_pot_rew.unwrap_or(3.0),
        dish_pickup: params.dish_pickup_reward.unwrap_or(3.0),
        soup_pickup: params.soup_pickup_reward.unwrap_or(5.0),
    })
}
