//! What a scripted cook should do next, leaving aside how to get there.
//!
//! Cooks in different regions pass items over *shared* counters, which both can reach.

use super::regions::Regions;
use crate::envs::overcooked::recipe::POT_SIZE;
use crate::envs::overcooked::{ACTION_COUNT, Ingredient, Item, Kitchen, Recipe, Soup, State, Tile};
use std::cmp::Ordering;

/// Stations to interact with, of which any one will do.
#[derive(Default)]
pub struct Subgoal {
    pub stations: Vec<usize>,
    /// The cook should stand ready there, but an interact would do nothing yet.
    pub must_wait: bool,
}

impl Subgoal {
    fn to(stations: impl IntoIterator<Item = usize>) -> Option<Self> {
        let stations: Vec<usize> = stations.into_iter().collect();
        (!stations.is_empty()).then_some(Self { stations, must_wait: false })
    }

    fn waiting(self) -> Self {
        Self { must_wait: true, ..self }
    }
}

/// Chooses one cook's subgoal in one state.
pub struct SubgoalChooser<'a> {
    kitchen: &'a Kitchen,
    regions: &'a Regions,
    state: &'a State,
    player: usize,
    /// The cooks in other regions.
    elsewhere: Vec<usize>,
}

impl<'a> SubgoalChooser<'a> {
    pub fn new(
        kitchen: &'a Kitchen,
        regions: &'a Regions,
        state: &'a State,
        player: usize,
    ) -> Self {
        let reach = |cook: usize| regions.reach(state.cooks()[cook].pose);
        // Cooks in one region reach the same stations.
        let is_elsewhere = |&other: &usize| reach(other) != reach(player);
        let elsewhere = (0..state.cooks().len()).filter(is_elsewhere).collect();
        Self { kitchen, regions, state, player, elsewhere }
    }

    /// A subgoal without stations means that there is nothing to do.
    pub fn subgoal(&self) -> Subgoal {
        let held = self.state.cooks()[self.player].held;
        let subgoal = match held {
            Item::Nothing => self.find_work(),
            Item::Soup(_) => {
                Subgoal::to(self.reachable(Tile::Serving)).or_else(|| self.pass_on(held))
            }
            Item::Dish => self.use_dish(),
            Item::Onion | Item::Tomato => self.use_ingredient(held),
        };
        subgoal.unwrap_or_default()
    }

    fn find_work(&self) -> Option<Subgoal> {
        let can_serve = self.reaches_any(Tile::Serving);
        let plated =
            self.reachable(Tile::Counter).filter(|&at| self.soup(at).is_some() && can_serve);
        let to_start = self.reachable(Tile::Pot).filter(|&pot| self.awaits_start(pot));
        let items = [Item::Dish, Item::Onion, Item::Tomato];
        let fetch_any = |is_short: &dyn Fn(Item) -> bool| {
            items.into_iter().filter(|&item| is_short(item)).find_map(|item| self.fetch(item))
        };
        Subgoal::to(plated)
            .or_else(|| Subgoal::to(to_start))
            .or_else(|| {
                fetch_any(&|item| self.is_urgent(item) && self.demand(item) > self.supply(item))
            })
            .or_else(|| fetch_any(&|item| self.demand(item) > self.supply(item)))
            // A partner may never use what it holds, so in the end its items are ignored.
            .or_else(|| {
                fetch_any(&|item| self.pots_wanting(item).any(|pot| self.can_use_now(pot, item)))
            })
            .or_else(|| self.clear_shared_counter())
            .or_else(|| self.wait_at_shared_counter())
    }

    fn use_dish(&self) -> Option<Subgoal> {
        let pots = || self.pots_wanting(Item::Dish).filter(|&pot| self.reaches(self.player, pot));
        Subgoal::to(pots().filter(|&pot| self.is_ready(pot)))
            .or_else(|| Subgoal::to(pots()).map(Subgoal::waiting))
            .or_else(|| self.pass_on(Item::Dish))
    }

    fn use_ingredient(&self, held: Item) -> Option<Subgoal> {
        let pots = || self.pots_wanting(held).filter(|&pot| self.reaches(self.player, pot));
        let filled = |&pot: &usize| self.soup(pot).map_or(0, Soup::size);
        let fullest = pots().map(|pot| filled(&pot)).max();
        Subgoal::to(pots().filter(|pot| Some(filled(pot)) == fullest)).or_else(|| {
            let needs_hands = self.reachable(Tile::Pot).any(|pot| self.needs_free_hands(pot));
            if self.reaches_any(Tile::Pot) && !needs_hands { None } else { self.pass_on(held) }
        })
    }

    /// Puts the item where a cook in another region can use it, or else anywhere.
    fn pass_on(&self, item: Item) -> Option<Subgoal> {
        let use_at = if item.soup().is_some() { Tile::Serving } else { Tile::Pot };
        let is_free = |&counter: &usize| self.state.items[counter].is_nothing();
        let free = || self.reachable(Tile::Counter).filter(is_free);
        if !self.reaches_any(use_at) && (use_at == Tile::Serving || self.demand(item) > 0) {
            return Subgoal::to(self.free_counters_to(use_at));
        }
        Subgoal::to(free().filter(|&counter| !self.is_shared(counter)))
            .or_else(|| Subgoal::to(free()))
    }

    fn fetch(&self, item: Item) -> Option<Subgoal> {
        let dispenser = item.ingredient().map_or(Tile::Dishes, Tile::dispenser_of);
        let can_use = self.pots_wanting(item).any(|pot| self.reaches(self.player, pot));
        if !can_use && (self.reaches_any(Tile::Pot) || self.free_counters_to(Tile::Pot).is_empty())
        {
            return None;
        }
        let lies_there = |&counter: &usize| self.state.items[counter] == item;
        let lying = self.reachable(Tile::Counter).filter(lies_there);
        let lying = lying.filter(|&counter| can_use || !self.is_shared(counter));
        Subgoal::to(lying.chain(self.reachable(dispenser)))
    }

    /// The free counters that lead to a kind of station. The last is kept for soups, if they must
    /// come back this way.
    fn free_counters_to(&self, to: Tile) -> Vec<usize> {
        let shared = || self.reachable(Tile::Counter).filter(|&counter| self.leads_to(counter, to));
        let mut open: Vec<_> = shared().filter(|&at| self.state.items[at].is_nothing()).collect();
        let soups_return = !shared().any(|at| self.leads_to(at, Tile::Serving));
        if soups_return && open.len() == 1 && shared().count() > 1 {
            open.clear();
        }
        open
    }

    /// With every shared counter full of things that nobody needs, nothing else can be passed.
    fn clear_shared_counter(&self) -> Option<Subgoal> {
        let shared = || self.reachable(Tile::Counter).filter(|&counter| self.is_shared(counter));
        if shared().any(|at| self.state.items[at].is_nothing()) {
            return None;
        }
        let is_unwanted = |item: Item| item.soup().is_none() && self.demand(item) == 0;
        Subgoal::to(shared().filter(|&at| is_unwanted(self.state.items[at])))
    }

    fn wait_at_shared_counter(&self) -> Option<Subgoal> {
        Subgoal::to(self.reachable(Tile::Counter).filter(|&at| self.is_shared(at)))
            .map(Subgoal::waiting)
    }

    /// How many of the item the pots could take.
    fn demand(&self, item: Item) -> usize {
        self.kitchen.grid.pots().map(|pot| self.wants(pot, item)).sum()
    }

    /// How many of the item are on their way without this cook.
    fn supply(&self, item: Item) -> usize {
        let held = self.others().filter(|&other| self.state.cooks()[other].held == item).count();
        let is_passed = |&at: &usize| self.state.items[at] == item && self.leads_to(at, Tile::Pot);
        let passed = self.reachable(Tile::Counter).filter(is_passed);
        held + if self.reaches_any(Tile::Pot) { 0 } else { passed.count() }
    }

    /// A dish can wait while no soup is nearly done.
    fn is_urgent(&self, item: Item) -> bool {
        const STEPS_TO_FETCH: i16 = 8;
        let recipes = &self.kitchen.recipes;
        let nearly_done = |soup: Soup| {
            !soup.is_idle() && soup.tick >= recipes.time(soup.recipe()) - STEPS_TO_FETCH
        };
        item != Item::Dish
            || self.kitchen.grid.pots().filter_map(|pot| self.soup(pot)).any(nearly_done)
    }

    fn can_use_now(&self, pot: usize, item: Item) -> bool {
        self.reaches(self.player, pot) && (item != Item::Dish || self.is_ready(pot))
    }

    fn pots_wanting(&self, item: Item) -> impl Iterator<Item = usize> {
        self.kitchen.grid.pots().filter(move |&pot| self.wants(pot, item) > 0)
    }

    fn wants(&self, pot: usize, item: Item) -> usize {
        let soup = self.soup(pot);
        match item.ingredient() {
            _ if !(0..self.state.cooks().len()).any(|cook| self.reaches(cook, pot)) => 0,
            Some(_) if soup.is_some_and(|soup| !soup.is_idle()) => 0,
            Some(ingredient) => {
                self.goal(soup).map_or(0, |goal| goal.count(ingredient) - count(soup, ingredient))
            }
            None => usize::from(item == Item::Dish && soup.is_some_and(|soup| !soup.is_idle())),
        }
    }

    /// The best-paying recipe that the pot can still become.
    fn goal(&self, soup: Option<Soup>) -> Option<Recipe> {
        let Kitchen { grid, recipes, old_dynamics, .. } = self.kitchen;
        let is_possible = |recipe: &Recipe| {
            let fits = |&it: &Ingredient| match recipe.count(it).cmp(&count(soup, it)) {
                Ordering::Greater => !grid.stations(Tile::dispenser_of(it)).is_empty(),
                order => order.is_eq(),
            };
            (!old_dynamics || recipe.size() == POT_SIZE) && Ingredient::ALL.iter().all(fits)
        };
        let loss = |recipe: &Recipe| -recipes.pay(*recipe, self.state.orders);
        let better =
            |a: &Recipe, b: &Recipe| loss(a).total_cmp(&loss(b)).then(a.size().cmp(&b.size()));
        Recipe::all().filter(is_possible).min_by(better)
    }

    fn awaits_start(&self, pot: usize) -> bool {
        let is_complete =
            |soup: Soup| soup.is_idle() && self.goal(Some(soup)) == Some(soup.recipe());
        !self.kitchen.old_dynamics && self.soup(pot).is_some_and(is_complete)
    }

    /// Whether the pot is stuck unless this cook puts down what it holds.
    fn needs_free_hands(&self, pot: usize) -> bool {
        let helps = |other: usize| {
            let held = self.state.cooks()[other].held;
            self.reaches(other, pot) && self.wants(pot, held) > 0 && !self.is_ready(pot)
        };
        let has_dish =
            |other: usize| self.reaches(other, pot) && self.state.cooks()[other].held == Item::Dish;
        let is_collected = self.is_ready(pot)
            && self.others().any(|other| has_dish(other) && self.is_beside(other, pot));
        !self.others().any(helps) && !is_collected
    }

    /// Whether the cook faces the station, or can after one action.
    fn is_beside(&self, player: usize, station: usize) -> bool {
        let (grid, pose) = (&self.kitchen.grid, self.state.cooks()[player].pose);
        (0..ACTION_COUNT)
            .any(|action| grid.station_ahead(grid.after(pose, action)) == Some(station))
    }

    fn is_ready(&self, pot: usize) -> bool {
        self.soup(pot).is_some_and(|soup| soup.is_ready(&self.kitchen.recipes))
    }

    fn soup(&self, station: usize) -> Option<Soup> {
        self.state.items[station].soup()
    }

    /// Whether a cook in another region reaches this counter.
    fn is_shared(&self, counter: usize) -> bool {
        self.cooks_across(counter).next().is_some()
    }

    fn leads_to(&self, counter: usize, tile: Tile) -> bool {
        let stations = self.kitchen.grid.stations(tile);
        self.cooks_across(counter)
            .any(|other| stations.clone().any(|station| self.reaches(other, station)))
    }

    fn cooks_across(&self, counter: usize) -> impl Iterator<Item = usize> {
        self.elsewhere.iter().copied().filter(move |&other| self.reaches(other, counter))
    }

    /// The stations of a kind that this cook can reach.
    fn reachable(&self, tile: Tile) -> impl Iterator<Item = usize> {
        self.kitchen.grid.stations(tile).filter(|&station| self.reaches(self.player, station))
    }

    fn reaches_any(&self, tile: Tile) -> bool {
        self.reachable(tile).next().is_some()
    }

    fn reaches(&self, player: usize, station: usize) -> bool {
        self.regions.reach(self.state.cooks()[player].pose)[station]
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.state.cooks().len()).filter(|&other| other != self.player)
    }
}

fn count(soup: Option<Soup>, ingredient: Ingredient) -> usize {
    soup.into_iter().flat_map(Soup::ingredients).filter(|&each| each == ingredient).count()
}
