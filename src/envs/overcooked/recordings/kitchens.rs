//! The kitchen that some recordings were made in: a known one if it fits them, or else a new layout.

use super::replay::Recording;
use super::{Episode, Setting};
use crate::envs::overcooked::{
    Ingredient, Kitchen, KitchenSpec, Orders, POT_SIZE, Position, Recipe, bundled_names,
};
use crate::formats::envelope::json;
use crate::rollout::Environment;
use crate::{Code, Result, fail};

/// The form of 2019 names its floor plan without giving it. This is that of Overcooked-AI's example.
const EXAMPLE: (&str, [&str; 4]) = ("mdp_test", ["XXPXX", "O   O", "T   T", "XDPSX"]);
/// What a layout assumes.
const USUAL_FIGURE: f64 = 20.0;
const USUAL_BONUS: f64 = 2.0;
/// The most that an onion is tried as adding to a soup's time or value.
const MOST_PER_ONION: u32 = 1000;

/// The keys for one figure of all soups, for a list of them, and for an onion and a tomato.
type Keys = [&'static str; 4];
const TIME_KEYS: Keys = ["cook_time", "recipe_times", "onion_time", "tomato_time"];
const VALUE_KEYS: Keys = ["delivery_reward", "recipe_values", "onion_value", "tomato_value"];

/// By recipe, as far as the recordings show.
type Figures = [Option<f64>; 9];

pub struct Facts<'a> {
    setting: &'a Setting,
    rows: Vec<String>,
    cooks: &'a [Position],
    orders: Orders,
    /// The kitchens to try before making one up.
    known: Vec<KitchenSpec>,
    times: Figures,
    payments: Figures,
}

impl<'a> Facts<'a> {
    pub fn new(episode: &'a Episode, given: Option<&KitchenSpec>) -> Result<Self> {
        let (setting, start) = (&episode.setting, &episode.steps[0].state);
        let given_rows = given.map(KitchenSpec::build).transpose()?.map(|it| it.grid.rows());
        if setting.terrain.as_ref().zip(given_rows.as_ref()).is_some_and(|(a, b)| a != b) {
            fail!(
                Mismatch,
                "{} has another floor plan than the layout given; expected the same",
                episode.id
            );
        }
        let name = setting.name.as_deref().unwrap_or_default();
        let by_name = || match name == EXAMPLE.0 {
            true => Some(EXAMPLE.1.map(String::from).into()),
            false => Kitchen::load(name).ok().map(|kitchen| kitchen.grid.rows()),
        };
        let Some(rows) = setting.terrain.clone().or(given_rows).or_else(by_name) else {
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
        let (times, payments) = ([setting.cook_time; 9], [None; 9]);
        Ok(Self { setting, rows, cooks: &start.cooks, orders, known, times, payments })
    }

    /// One with the right floor plan, in which to read the states.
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
            let horizon = self.setting.horizon;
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
        !(self.setting.is_2019 && ['O', 'T'].iter().all(|&it| self.rows.concat().contains(it)))
    }

    fn layout(&self, old_dynamics: bool) -> Result<String> {
        let listed = |recipes: Vec<Recipe>| {
            let order = |recipe: &Recipe| {
                let each = |kind| std::iter::repeat_n(kind, recipe.count(kind));
                let ingredients: Vec<_> = Ingredient::ALL.into_iter().flat_map(each).collect();
                format!("{{\"ingredients\": {}}}", json(&ingredients))
            };
            recipes.iter().map(order).collect::<Vec<_>>().join(", ")
        };
        let mut values = self.payments;
        for recipe in self.orders.bonus() {
            values[recipe.index()] = values[recipe.index()].map(|paid| paid / USUAL_BONUS);
        }
        let mut entries = vec![
            self.grid_entry()?,
            format!("\"start_all_orders\": [{}]", listed(self.orders.all().collect())),
            format!("\"start_bonus_orders\": [{}]", listed(self.orders.bonus().collect())),
            format!("\"old_dynamics\": {}", if old_dynamics { "True" } else { "False" }),
        ];
        entries.extend((!self.mixes_soups()).then(|| "\"mixed_soups\": False".into()));
        entries.extend(self.figure_entry(&self.times, TIME_KEYS));
        entries.extend(self.figure_entry(&values, VALUE_KEYS));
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

    /// The simplest of a layout's ways to give the figures seen. None where the default does.
    fn figure_entry(
        &self,
        figures: &Figures,
        [for_all, by_order, onion, tomato]: Keys,
    ) -> Option<String> {
        let seen: Vec<_> =
            Recipe::all().filter_map(|it| Some((it, figures[it.index()]?))).collect();
        let &(_, first) = seen.first()?;
        // A layout takes 0 for all soups to mean the default.
        if first != 0.0 && seen.iter().all(|&(_, figure)| figure == first) {
            return (first != USUAL_FIGURE).then(|| format!("\"{for_all}\": {first}"));
        }
        if let Some([per_onion, per_tomato]) = per_ingredient(&seen) {
            return Some(format!("\"{onion}\": {per_onion}, \"{tomato}\": {per_tomato}"));
        }
        let figure = |recipe: Recipe| figures[recipe.index()].unwrap_or(USUAL_FIGURE).to_string();
        Some(format!(
            "\"{by_order}\": [{}]",
            self.orders.all().map(figure).collect::<Vec<_>>().join(", ")
        ))
    }
}

/// Whole figures for an onion and a tomato that add up to each soup's.
fn per_ingredient(seen: &[(Recipe, f64)]) -> Option<[f64; 2]> {
    let amounts = |recipe: Recipe| Ingredient::ALL.map(|kind| recipe.count(kind) as f64);
    let with_tomato = seen.iter().find(|(recipe, _)| amounts(*recipe)[1] > 0.0);
    (1..=MOST_PER_ONION).map(f64::from).find_map(|onion| {
        let tomato = with_tomato.map_or(onion, |&(recipe, figure)| {
            let [onions, tomatoes] = amounts(recipe);
            (figure - onions * onion) / tomatoes
        });
        let adds_up = |&(recipe, figure): &(Recipe, f64)| {
            let [onions, tomatoes] = amounts(recipe);
            onions * onion + tomatoes * tomato == figure
        };
        (tomato > 0.0 && tomato.fract() == 0.0 && seen.iter().all(adds_up))
            .then_some([onion, tomato])
    })
}
