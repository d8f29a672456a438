//! The grid encodings, indexed `[x][y][plane]`. Planes 0–9 are the two cooks in both.

use crate::envs::overcooked::{Ingredient, Item, Kitchen, Position, State, Tile};

const STATIONS_26: &[Tile] =
    &[Tile::Pot, Tile::Counter, Tile::Onions, Tile::Tomatoes, Tile::Dishes, Tile::Serving];
const STATIONS_20: &[Tile] = &[Tile::Pot, Tile::Counter, Tile::Onions, Tile::Dishes, Tile::Serving];
const FIRST_STATION_PLANE: usize = 10;
const URGENCY_PLANE: usize = 25;
const URGENT_STEPS: u32 = 40;

pub fn is_urgent(kitchen: &Kitchen, state: &State) -> bool {
    kitchen.horizon.saturating_sub(state.timestep) < URGENT_STEPS
}

pub struct Planes<'a> {
    kitchen: &'a Kitchen,
    values: &'a mut [f32],
    /// 26, or 20 for the 2019 form.
    depth: usize,
}

impl<'a> Planes<'a> {
    pub fn new(kitchen: &'a Kitchen, values: &'a mut [f32]) -> Self {
        let depth = values.len() / (kitchen.grid.width() * kitchen.grid.height());
        Self { kitchen, values, depth }
    }

    pub fn draw_stations(&mut self) {
        let (grid, tiles) =
            (&self.kitchen.grid, if self.is_2019() { STATIONS_20 } else { STATIONS_26 });
        for (&tile, plane) in tiles.iter().zip(FIRST_STATION_PLANE..) {
            grid.stations(tile).for_each(|at| self.set(grid.station_position(at), plane, 1));
        }
    }

    pub fn draw_state(&mut self, state: &State, player: usize) {
        let (grid, cooks) =
            (&self.kitchen.grid, [state.cooks()[player], state.cooks()[1 - player]]);
        let draw = if self.is_2019() { Self::draw_item_2019 } else { Self::draw_item };
        for (index, cook) in cooks.into_iter().enumerate() {
            let position = grid.spot_position(cook.pose.spot());
            self.set(position, index, 1);
            self.set(position, 2 + 4 * index + cook.pose.facing(), 1);
            draw(self, position, cook.held, false);
        }
        for (station, &item) in state.items.iter().enumerate() {
            // The 2019 bug: a held object hides all others of its kind, even the soups in pots.
            if !(self.is_2019() && cooks.iter().any(|cook| cook.held.kind() == item.kind())) {
                draw(self, grid.station_position(station), item, grid.pots().contains(&station));
            }
        }
        if !self.is_2019() && is_urgent(self.kitchen, state) {
            self.values.chunks_mut(self.depth).for_each(|cell| cell[URGENCY_PLANE] = 1.0);
        }
    }

    fn draw_item(&mut self, at: Position, item: Item, in_pot: bool) {
        let recipes = &self.kitchen.recipes;
        match item {
            Item::Nothing => {}
            Item::Dish => self.set(at, 22, 1),
            Item::Onion => self.set(at, 23, 1),
            Item::Tomato => self.set(at, 24, 1),
            Item::Soup(soup) => {
                let is_filling = in_pot && soup.is_idle();
                for (ingredient, plane) in
                    Ingredient::ALL.into_iter().zip(if is_filling { 16.. } else { 18.. })
                {
                    self.set(at, plane, soup.recipe().count(ingredient) as i16);
                }
                if in_pot && !is_filling {
                    self.set(at, 20, recipes.time(soup.recipe()) - soup.tick);
                }
                self.set(at, 21, (!in_pot || soup.is_ready(recipes)).into());
            }
        }
    }

    fn draw_item_2019(&mut self, at: Position, item: Item, in_pot: bool) {
        match item {
            Item::Soup(soup) if in_pot => {
                self.set(at, 15, soup.size() as i16);
                self.set(at, 16, soup.tick.max(0));
            }
            Item::Soup(_) => self.set(at, 17, 1),
            Item::Dish => self.set(at, 18, 1),
            Item::Onion => self.set(at, 19, 1),
            Item::Nothing | Item::Tomato => {}
        }
    }

    fn is_2019(&self) -> bool {
        self.depth == 20
    }

    fn set(&mut self, [x, y]: Position, plane: usize, value: i16) {
        let cell = x as usize * self.kitchen.grid.height() + y as usize;
        self.values[cell * self.depth + plane] = value.into();
    }
}
