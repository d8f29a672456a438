//! What a scripted cook should do next, leaving aside how to get there.

use super::rooms::Rooms;
use crate::envs::overcooked::recipe::POT_SIZE;
use crate::envs::overcooked::{ACTION_COUNT, Ingredient, Item, Kitchen, Recipe, Soup, State, Tile};

/// Stations of which any one will do.
#[derive(Default)]
pub struct Errand {
    pub stations: Vec<usize>,
    /// The cook should stand ready there, but an interact would do nothing yet.
    pub is_early: bool,
}

impl Errand {
    fn to(stations: impl IntoIterator<Item = usize>) -> Option<Self> {
        let stations: Vec<usize> = stations.into_iter().collect();
        (!stations.is_empty()).then_some(Self { stations, is_early: false })
    }

    fn early(self) -> Self {
        Self { is_early: true, ..self }
    }
}

/// The kitchen as one cook reasons about it.
pub struct Outlook<'a> {
    kitchen: &'a Kitchen,
    rooms: &'a Rooms,
    state: &'a State,
    player: usize,
    /// The cooks in other rooms.
    elsewhere: Vec<usize>,
}

impl<'a> Outlook<'a> {
    pub fn new(kitchen: &'a Kitchen, rooms: &'a Rooms, state: &'a State, player: usize) -> Self {
        let reach = |cook: usize| rooms.reach(state.cooks()[cook].pose);
        // Cooks in one room reach the same stations.
        let is_elsewhere = |&other: &usize| reach(other) != reach(player);
        let elsewhere = (0..state.cooks().len()).filter(is_elsewhere).collect();
        Self { kitchen, rooms, state, player, elsewhere }
    }

    /// An errand without stations means that there is nothing to do.
    pub fn errand(&self) -> Errand {
        let held = self.state.cooks()[self.player].held;
        let errand = match held {
            Item::Nothing => self.find_work(),
            Item::Soup(_) => Errand::to(self.mine(Tile::Serving)).or_else(|| self.pass_on(held)),
            Item::Dish => self.use_dish(),
            Item::Onion | Item::Tomato => self.use_ingredient(held),
        };
        errand.unwrap_or_default()
    }

    fn find_work(&self) -> Option<Errand> {
        let can_serve = self.mine(Tile::Serving).next().is_some();
        let plated = self.mine(Tile::Counter).filter(|&at| self.soup(at).is_some() && can_serve);
        let to_start = self.mine(Tile::Pot).filter(|&pot| self.awaits_start(pot));
        let items = [Item::Dish, Item::Onion, Item::Tomato];
        let fetch_any = |is_short: &dyn Fn(Item) -> bool| {
            items.into_iter().filter(|&item| is_short(item)).find_map(|item| self.fetch(item))
        };
        Errand::to(plated)
            .or_else(|| Errand::to(to_start))
            .or_else(|| {
                fetch_any(&|item| self.is_urgent(item) && self.demand(item) > self.supply(item))
            })
            .or_else(|| fetch_any(&|item| self.demand(item) > self.supply(item)))
            // A partner may sit on what it holds, so I do not count on it for ever.
            .or_else(|| {
                fetch_any(&|item| self.pots_wanting(item).any(|pot| self.is_mine_now(pot, item)))
            })
            .or_else(|| self.clear_hatch())
            .or_else(|| self.wait_at_hatch())
    }

    fn use_dish(&self) -> Option<Errand> {
        let pots = || self.pots_wanting(Item::Dish).filter(|&pot| self.reaches(self.player, pot));
        Errand::to(pots().filter(|&pot| self.is_ready(pot)))
            .or_else(|| Errand::to(pots()).map(Errand::early))
            .or_else(|| self.pass_on(Item::Dish))
    }

    fn use_ingredient(&self, held: Item) -> Option<Errand> {
        let pots = || self.pots_wanting(held).filter(|&pot| self.reaches(self.player, pot));
        let filled = |&pot: &usize| self.soup(pot).map_or(0, Soup::size);
        let fullest = pots().map(|pot| filled(&pot)).max();
        Errand::to(pots().filter(|pot| Some(filled(pot)) == fullest)).or_else(|| {
            let needs_hands = self.mine(Tile::Pot).any(|pot| self.needs_my_hands(pot));
            let has_pots = self.mine(Tile::Pot).next().is_some();
            if has_pots && !needs_hands { None } else { self.pass_on(held) }
        })
    }

    /// Puts the item where a cook in another room can use it, or else anywhere.
    fn pass_on(&self, item: Item) -> Option<Errand> {
        let use_at = if item.soup().is_some() { Tile::Serving } else { Tile::Pot };
        let is_free = |&counter: &usize| self.state.items[counter].is_nothing();
        let free = || self.mine(Tile::Counter).filter(is_free);
        if self.mine(use_at).next().is_none() && (use_at == Tile::Serving || self.demand(item) > 0)
        {
            return Errand::to(self.open_hatches(use_at));
        }
        Errand::to(free().filter(|&counter| !self.is_hatch(counter))).or_else(|| Errand::to(free()))
    }

    fn fetch(&self, item: Item) -> Option<Errand> {
        let dispenser = match item {
            Item::Onion => Tile::Onions,
            Item::Tomato => Tile::Tomatoes,
            _ => Tile::Dishes,
        };
        let can_use = self.pots_wanting(item).any(|pot| self.reaches(self.player, pot));
        let has_pots = self.mine(Tile::Pot).next().is_some();
        if !can_use && (has_pots || self.open_hatches(Tile::Pot).is_empty()) {
            return None;
        }
        let lies_there = |&counter: &usize| self.state.items[counter] == item;
        let lying = self.mine(Tile::Counter).filter(lies_there);
        let lying = lying.filter(|&counter| can_use || !self.is_hatch(counter));
        Errand::to(lying.chain(self.mine(dispenser)))
    }

    /// The free counters that lead to a kind of station. The last is kept for soups, if they must
    /// come back this way.
    fn open_hatches(&self, to: Tile) -> Vec<usize> {
        let hatches = || self.mine(Tile::Counter).filter(|&counter| self.is_hatch_to(counter, to));
        let mut open: Vec<_> = hatches().filter(|&at| self.state.items[at].is_nothing()).collect();
        let soups_return = !hatches().any(|hatch| self.is_hatch_to(hatch, Tile::Serving));
        if soups_return && open.len() == 1 && hatches().count() > 1 {
            open.clear();
        }
        open
    }

    /// With every hatch full of things that nobody needs, nothing else can be passed.
    fn clear_hatch(&self) -> Option<Errand> {
        let hatches = || self.mine(Tile::Counter).filter(|&counter| self.is_hatch(counter));
        if hatches().any(|hatch| self.state.items[hatch].is_nothing()) {
            return None;
        }
        let is_unwanted = |item: Item| item.soup().is_none() && self.demand(item) == 0;
        Errand::to(hatches().filter(|&hatch| is_unwanted(self.state.items[hatch])))
    }

    fn wait_at_hatch(&self) -> Option<Errand> {
        Errand::to(self.mine(Tile::Counter).filter(|&at| self.is_hatch(at))).map(Errand::early)
    }

    /// How many of the item the pots could take.
    fn demand(&self, item: Item) -> usize {
        self.kitchen.grid.pots().map(|pot| self.wants(pot, item)).sum()
    }

    /// How many of the item are on their way without me.
    fn supply(&self, item: Item) -> usize {
        let held = self.others().filter(|&other| self.state.cooks()[other].held == item).count();
        let has_pots = self.mine(Tile::Pot).next().is_some();
        let is_passed =
            |&at: &usize| self.state.items[at] == item && self.is_hatch_to(at, Tile::Pot);
        held + if has_pots { 0 } else { self.mine(Tile::Counter).filter(is_passed).count() }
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

    fn is_mine_now(&self, pot: usize, item: Item) -> bool {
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
        let is_possible = |recipe: &Recipe| {
            let fits = |ingredient, dispenser| match recipe
                .count(ingredient)
                .cmp(&count(soup, ingredient))
            {
                std::cmp::Ordering::Greater => !self.kitchen.grid.stations(dispenser).is_empty(),
                order => order.is_eq(),
            };
            let can_cook = !self.kitchen.old_dynamics || recipe.size() == POT_SIZE;
            can_cook
                && fits(Ingredient::Onion, Tile::Onions)
                && fits(Ingredient::Tomato, Tile::Tomatoes)
        };
        let loss = |recipe: &Recipe| -self.kitchen.recipes.pay(*recipe, self.state.orders);
        let better =
            |a: &Recipe, b: &Recipe| loss(a).total_cmp(&loss(b)).then(a.size().cmp(&b.size()));
        Recipe::all().filter(is_possible).min_by(better)
    }

    fn awaits_start(&self, pot: usize) -> bool {
        let is_complete =
            |soup: Soup| soup.is_idle() && self.goal(Some(soup)) == Some(soup.recipe());
        !self.kitchen.old_dynamics && self.soup(pot).is_some_and(is_complete)
    }

    /// Whether the pot is stuck unless I put down what I hold.
    fn needs_my_hands(&self, pot: usize) -> bool {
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

    /// Whether a cook in another room reaches this counter.
    fn is_hatch(&self, counter: usize) -> bool {
        self.across(counter).next().is_some()
    }

    fn is_hatch_to(&self, counter: usize, tile: Tile) -> bool {
        let stations = self.kitchen.grid.stations(tile);
        self.across(counter)
            .any(|other| stations.clone().any(|station| self.reaches(other, station)))
    }

    fn across(&self, counter: usize) -> impl Iterator<Item = usize> {
        self.elsewhere.iter().copied().filter(move |&other| self.reaches(other, counter))
    }

    /// The stations of a kind that I can reach.
    fn mine(&self, tile: Tile) -> impl Iterator<Item = usize> {
        self.kitchen.grid.stations(tile).filter(|&station| self.reaches(self.player, station))
    }

    fn reaches(&self, player: usize, station: usize) -> bool {
        self.rooms.reach(self.state.cooks()[player].pose)[station]
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.state.cooks().len()).filter(|&other| other != self.player)
    }
}

fn count(soup: Option<Soup>, ingredient: Ingredient) -> usize {
    soup.into_iter().flat_map(Soup::ingredients).filter(|&each| each == ingredient).count()
}
