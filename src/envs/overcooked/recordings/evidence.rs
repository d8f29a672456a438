//! The kitchen that some recordings were made in: a known one if it fits them, or else a new layout.

use super::replay::Recording;
use super::{Episode, StatedKitchen};
use crate::envs::overcooked::layout::recipe_keys::{
    DEFAULT_BONUS, DEFAULT_VALUE_AND_TIME, RecipeKeys, TIMES, VALUES,
};
use crate::envs::overcooked::{
    Ingredient, Kitchen, KitchenSpec, Orders, POT_SIZE, Position, Recipe, bundled_names,
};
use crate::formats::envelope::json;
use crate::rollout::Environment;
use crate::{Code, Result, fail};

/// The form of 2019 names its floor plan without giving it. This is that of Overcooked-AI's example.
const EXAMPLE: (&str, [&str; 4]) = ("mdp_test", ["XXPXX", "O   O", "T   T", "XDPSX"]);
/// The largest time or value of one onion that `per_ingredient` tries.
const MAX_PER_ONION: u32 = 1000;

/// Times or values by recipe, as far as the recordings show them.
type Amounts = [Option<f64>; 9];

pub struct Evidence<'a> {
    stated: &'a StatedKitchen,
    rows: Vec<String>,
    cooks: &'a [Position],
    orders: Orders,
    /// The kitchens to try before making one up.
    known: Vec<KitchenSpec>,
    times: Amounts,
    payments: Amounts,
}

impl<'a> Evidence<'a> {
    pub fn new(episode: &'a Episode, given: Option<&KitchenSpec>) -> Result<Self> {
        let (stated, start) = (&episode.stated, &episode.steps[0].state);
        let given_rows = given.map(KitchenSpec::build).transpose()?.map(|it| it.grid.rows());
        if stated.terrain.as_ref().zip(given_rows.as_ref()).is_some_and(|(a, b)| a != b) {
            fail!(
                Mismatch,
                "{} has another floor plan than the layout given; expected the same",
                episode.id
            );
        }
        let name = stated.name.as_deref().unwrap_or_default();
        let by_name = || match name == EXAMPLE.0 {
            true => Some(EXAMPLE.1.map(String::from).into()),
            false => Kitchen::load(name).ok().map(|kitchen| kitchen.grid.rows()),
        };
        let Some(rows) = stated.terrain.clone().or(given_rows).or_else(by_name) else {
            fail!(
                InvalidArgument,
                "layout: {} was played in {name:?}, whose floor plan the file does not give; expected the text of its .layout file",
                episode.id
            );
        };

        // Where no orders are listed, as in 2019, any full soup of one ingredient pays.
        let stocked = |recipe: &Recipe| {
            let fills =
                |(kind, symbol)| recipe.count(kind) == POT_SIZE && rows.concat().contains(symbol);
            Ingredient::ALL.into_iter().zip(['O', 'T']).any(fills)
        };
        let plain: Vec<Recipe> = Recipe::all().filter(stocked).collect();
        let orders = start.orders.map_or_else(|| Orders::new(&plain, &[]), Ok)?;
        let bundled = bundled_names().filter_map(|name| KitchenSpec::new(name).ok());
        let known = given.cloned().into_iter().chain(bundled).collect();
        let (times, payments) = ([stated.cook_time; 9], [None; 9]);
        Ok(Self { stated, rows, cooks: &start.cooks, orders, known, times, payments })
    }

    /// A kitchen with the right floor plan, in which to read the states.
    pub fn blank_kitchen(&self) -> Result<Kitchen> {
        let spec =
            KitchenSpec { layout: format!("{{{}}}", self.grid_entry()?), ..KitchenSpec::default() };
        spec.build().map_err(|error| error.within(Code::InvalidFile).at("the floor plan"))
    }

    /// Where recordings contradict each other the first wins, and the replay finds the rest.
    pub fn learn(&mut self, recordings: &[Recording], kitchen: &Kitchen) {
        let steps = recordings.iter().flat_map(|recording| &recording.episode.steps);
        for &(recipe, time) in steps.flat_map(|step| &step.state.times) {
            self.times[recipe.index()].get_or_insert(time);
        }
        let mut deliveries: Vec<_> =
            recordings.iter().flat_map(|it| it.deliveries(kitchen)).collect();
        deliveries.sort_by_key(|(soups, _)| soups.len());
        for (mut soups, reward) in deliveries {
            soups.retain(|&recipe| self.orders.wants(recipe));
            let explained: f64 = soups.iter().filter_map(|it| self.payments[it.index()]).sum();
            soups.retain(|recipe| self.payments[recipe.index()].is_none());
            for recipe in &soups {
                self.payments[recipe.index()] = Some((reward - explained) / soups.len() as f64);
            }
        }
    }

    pub fn kitchen(&self, old_dynamics: bool) -> Result<(KitchenSpec, Kitchen)> {
        let build = |spec: KitchenSpec| {
            let horizon = self.stated.horizon;
            let spec = KitchenSpec { old_dynamics: Some(old_dynamics), horizon, ..spec };
            spec.build().map(|kitchen| (spec, kitchen))
        };
        let mut known = self.known.iter().filter_map(|spec| build(spec.clone()).ok());
        match known.find(|(_, kitchen)| self.suits(kitchen)) {
            Some(found) => Ok(found),
            None => {
                build(KitchenSpec { layout: self.layout(old_dynamics)?, ..KitchenSpec::default() })
                    .map_err(|error| {
                        error.within(Code::InvalidFile).at("the kitchen of the recording")
                    })
            }
        }
    }

    fn suits(&self, kitchen: &Kitchen) -> bool {
        let agrees = |recipe: Recipe| {
            self.times[recipe.index()]
                .is_none_or(|time| time == f64::from(kitchen.recipes.time(recipe)))
                && self.payments[recipe.index()]
                    .is_none_or(|paid| paid == kitchen.recipes.pay(recipe, self.orders))
        };
        kitchen.grid.rows() == self.rows
            && kitchen.players() == self.cooks.len()
            && kitchen.start().orders == self.orders
            && kitchen.mixed_soups == self.mixes_soups()
            && Recipe::all().all(agrees)
    }

    /// It makes no difference where there is only one ingredient.
    fn mixes_soups(&self) -> bool {
        !(self.stated.is_2019 && ['O', 'T'].iter().all(|&it| self.rows.concat().contains(it)))
    }

    fn layout(&self, old_dynamics: bool) -> Result<String> {
        let listed = |recipes: Vec<Recipe>| {
            let order = |it: &Recipe| format!("{{\"ingredients\": {}}}", json(&it.ingredients()));
            recipes.iter().map(order).collect::<Vec<_>>().join(", ")
        };
        let mut values = self.payments;
        for recipe in self.orders.bonus() {
            values[recipe.index()] = values[recipe.index()].map(|paid| paid / DEFAULT_BONUS);
        }
        let mut entries = vec![
            self.grid_entry()?,
            format!("\"start_all_orders\": [{}]", listed(self.orders.all().collect())),
            format!("\"start_bonus_orders\": [{}]", listed(self.orders.bonus().collect())),
            format!("\"old_dynamics\": {}", if old_dynamics { "True" } else { "False" }),
        ];
        entries.extend((!self.mixes_soups()).then(|| "\"mixed_soups\": False".into()));
        entries.extend(self.amounts_entry(&self.times, &TIMES));
        entries.extend(self.amounts_entry(&values, &VALUES));
        Ok(format!("{{\n    {},\n}}\n", entries.join(",\n    ")))
    }

    /// Each player's digit is where the first game begins.
    fn grid_entry(&self) -> Result<String> {
        let mut rows: Vec<Vec<char>> = self.rows.iter().map(|row| row.chars().collect()).collect();
        if let Some(symbol) = rows.iter().flatten().find(|&&symbol| !" XPOTDS".contains(symbol)) {
            fail!(InvalidFile, "the floor plan has {symbol:?}; expected a space or one of XPOTDS");
        }
        for (&[x, y], digit) in self.cooks.iter().zip('1'..='9') {
            match rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
                Some(cell @ ' ') => *cell = digit,
                _ => {
                    fail!(InvalidFile, "a player starts at [{x}, {y}]; expected a free floor cell")
                }
            }
        }
        let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
        Ok(format!("\"grid\": \"\"\"{}\"\"\"", rows.join("\n               ")))
    }

    /// The simplest of a layout's ways to give the amounts seen. None where the default does.
    fn amounts_entry(&self, amounts: &Amounts, keys: &RecipeKeys) -> Option<String> {
        let RecipeKeys { for_all, by_order, by_ingredient: [onion, tomato], .. } = keys;
        let seen: Vec<_> =
            Recipe::all().filter_map(|it| Some((it, amounts[it.index()]?))).collect();
        let &(_, first) = seen.first()?;
        // A layout takes 0 for all soups to mean the default.
        if first != 0.0 && seen.iter().all(|&(_, amount)| amount == first) {
            return (first != DEFAULT_VALUE_AND_TIME).then(|| format!("\"{for_all}\": {first}"));
        }
        if let Some([per_onion, per_tomato]) = per_ingredient(&seen) {
            return Some(format!("\"{onion}\": {per_onion}, \"{tomato}\": {per_tomato}"));
        }
        let amount =
            |recipe: Recipe| amounts[recipe.index()].unwrap_or(DEFAULT_VALUE_AND_TIME).to_string();
        Some(format!(
            "\"{by_order}\": [{}]",
            self.orders.all().map(amount).collect::<Vec<_>>().join(", ")
        ))
    }
}

/// Whole amounts for an onion and a tomato that add up to each soup's.
fn per_ingredient(seen: &[(Recipe, f64)]) -> Option<[f64; 2]> {
    let counts = |recipe: Recipe| Ingredient::ALL.map(|kind| recipe.count(kind) as f64);
    let with_tomato = seen.iter().find(|(recipe, _)| counts(*recipe)[1] > 0.0);
    (1..=MAX_PER_ONION).map(f64::from).find_map(|onion| {
        let tomato = with_tomato.map_or(onion, |&(recipe, amount)| {
            let [onions, tomatoes] = counts(recipe);
            (amount - onions * onion) / tomatoes
        });
        let adds_up = |&(recipe, amount): &(Recipe, f64)| {
            let [onions, tomatoes] = counts(recipe);
            onions * onion + tomatoes * tomato == amount
        };
        (tomato > 0.0 && tomato.fract() == 0.0 && seen.iter().all(adds_up))
            .then_some([onion, tomato])
    })
}
