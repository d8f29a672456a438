//! What is missing from a kitchen or out of reach in it, for someone who is drawing one.

use super::reachability::spots_by_cook;
use super::{KitchenSpec, read_grid};
use crate::envs::overcooked::{Kitchen, Position, Recipe, Tile};
use serde::Serialize;

const STATIONS: [(Tile, &str, &str); 5] = [
    (Tile::Pot, "pot", "pots"),
    (Tile::Onions, "onion dispenser", "onion dispensers"),
    (Tile::Tomatoes, "tomato dispenser", "tomato dispensers"),
    (Tile::Dishes, "dish dispenser", "dish dispensers"),
    (Tile::Serving, "serving hatch", "serving hatches"),
];

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub message: String,
    pub cells: Vec<Position>,
    /// Whether it stops the kitchen from loading, or from ever scoring.
    pub fatal: bool,
}

impl Problem {
    fn fatal(message: String) -> Self {
        Self { message, cells: Vec::new(), fatal: true }
    }
}

impl KitchenSpec {
    /// The fatal problems come first.
    pub fn problems(&self) -> Vec<Problem> {
        let error = match self.build() {
            Ok(kitchen) => return Reach::new(&kitchen).problems(),
            Err(error) => error,
        };
        match self.settings().and_then(|settings| read_grid(&settings)).map(|grid| grid.missing()) {
            Ok(missing) if !missing.is_empty() => missing
                .iter()
                .map(|what| Problem::fatal(format!("The kitchen needs {what}.")))
                .collect(),
            _ => vec![Problem::fatal(error.message)],
        }
    }
}

/// For each cook, the stations that it can use itself, or through cooks with whom it shares a counter.
struct Reach<'a> {
    kitchen: &'a Kitchen,
    by_cook: Vec<Vec<bool>>,
    /// Whether a cook is kept from part of its region by the others.
    is_crowded: bool,
}

impl<'a> Reach<'a> {
    fn new(kitchen: &'a Kitchen) -> Self {
        let grid = &kitchen.grid;
        let starts: Vec<usize> = kitchen.start().cooks().iter().map(|it| it.pose.spot()).collect();
        let (spots, is_crowded) = spots_by_cook(grid, &starts);
        let stations_beside = |spots: &Vec<bool>| {
            grid.faced_from(&Vec::from_iter(grid.poses().filter(|pose| spots[pose.spot()])))
        };
        let mut by_cook: Vec<Vec<bool>> = spots.iter().map(stations_beside).collect();
        for via in 0..starts.len() {
            let theirs = by_cook[via].clone();
            for ours in &mut by_cook {
                if grid.counters().any(|counter| ours[counter] && theirs[counter]) {
                    ours.iter_mut().zip(&theirs).for_each(|(ours, theirs)| *ours |= theirs);
                }
            }
        }
        Self { kitchen, by_cook, is_crowded }
    }

    fn problems(&self) -> Vec<Problem> {
        let grid = &self.kitchen.grid;
        let hint = if self.is_crowded { " The cooks have no room to pass each other." } else { "" };
        let obstacle = self.obstacle().map(|why| Problem::fatal(format!("{why}{hint}")));
        let mut problems = Vec::from_iter(obstacle);
        for (tile, name, plural) in STATIONS {
            let out_of_reach =
                grid.stations(tile).filter(|&at| !self.by_cook.iter().any(|reach| reach[at]));
            let cells: Vec<Position> = out_of_reach.map(|at| grid.station_position(at)).collect();
            let message = match cells[..] {
                [] => continue,
                [[x, y]] => {
                    format!("No cook can reach the {name} in row {}, column {}.", y + 1, x + 1)
                }
                _ => format!("No cook can reach {} of the {plural}.", cells.len()),
            };
            problems.push(Problem { message, cells, fatal: false });
        }
        for (player, reach) in self.by_cook.iter().enumerate() {
            if !STATIONS.iter().any(|&(tile, ..)| self.has(reach, tile)) {
                let cells =
                    vec![grid.spot_position(self.kitchen.start().cooks()[player].pose.spot())];
                let message = format!("Cook {} is walled in, and cannot help.", player + 1);
                problems.push(Problem { message, cells, fatal: false });
            }
        }
        problems
    }

    /// Why no soup can ever be served, if that is so.
    fn obstacle(&self) -> Option<&'static str> {
        let users = |pot: usize| self.by_cook.iter().filter(move |reach| reach[pot]);
        let can_make = |pot, recipe: Recipe| {
            let mut dispensers = recipe.ingredients().into_iter().map(Tile::dispenser_of);
            dispensers.all(|dispenser| users(pot).any(|reach| self.has(reach, dispenser)))
        };
        let can_fill = |&pot: &usize| self.kitchen.start().orders.all().any(|it| can_make(pot, it));
        let fillable: Vec<usize> = self.kitchen.grid.pots().filter(can_fill).collect();
        let with_dishes: Vec<_> = fillable
            .iter()
            .flat_map(|&pot| users(pot))
            .filter(|it| self.has(it, Tile::Dishes))
            .collect();
        if fillable.is_empty() {
            Some("The ingredients of an ordered soup cannot get to a pot.")
        } else if with_dishes.is_empty() {
            Some("No dish can get to a pot that can be filled.")
        } else if !with_dishes.iter().any(|reach| self.has(reach, Tile::Serving)) {
            Some("No soup can get from a pot to a serving hatch.")
        } else {
            None
        }
    }

    fn has(&self, reach: &[bool], tile: Tile) -> bool {
        self.kitchen.grid.stations(tile).any(|station| reach[station])
    }
}
