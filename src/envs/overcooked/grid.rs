//! The floor plan, and the tables that make moving on it a lookup.

use super::action::{ACTION_COUNT, DIRECTIONS};
use super::recipe::Ingredient;
use crate::{Code, Error, Result};
use std::ops::Range;

pub const MAX_PLAYERS: usize = 4;
const MAX_SIDE: usize = 64;

/// Column, then row, from the top-left corner.
pub type Position = [i32; 2];

/// The order is that in which stations are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tile {
    Pot,
    Counter,
    Onions,
    Tomatoes,
    Dishes,
    Serving,
    Floor,
}

impl Tile {
    pub fn dispenser_of(ingredient: Ingredient) -> Self {
        [Self::Onions, Self::Tomatoes][ingredient as usize]
    }
}

const TILES: [(char, Tile); 7] = [
    ('P', Tile::Pot),
    ('X', Tile::Counter),
    ('O', Tile::Onions),
    ('T', Tile::Tomatoes),
    ('D', Tile::Dishes),
    ('S', Tile::Serving),
    (' ', Tile::Floor),
];

/// Where a cook stands and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose(u16);

impl Pose {
    pub fn new(spot: usize, facing: usize) -> Self {
        Self((spot * 4 + facing) as u16)
    }

    /// The floor cell's number, in reading order.
    pub fn spot(self) -> usize {
        self.index() / 4
    }

    pub fn facing(self) -> usize {
        self.index() % 4
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A cell's kind and number: a *spot* if it is floor, else a *station*.
type Cell = (Tile, u16);

/// All that a step needs to know of one pose.
#[derive(Clone, Debug, PartialEq)]
struct PoseFacts {
    ahead: Cell,
    /// By action: the next pose, if nobody is in the way.
    moves: [Pose; ACTION_COUNT],
}

/// Stations are numbered by kind, pots first and counters next, and within a kind in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    width: usize,
    cells: Vec<Cell>,
    spots: Vec<Position>,
    stations: Vec<Position>,
    /// The first station of each kind; the last entry is the number of stations.
    first_station: [usize; TILES.len()],
    by_pose: Vec<PoseFacts>,
    starts: Vec<Pose>,
}

impl Grid {
    /// Reads a layout's grid, whose text begins on `first_line` of its file.
    pub fn parse(text: &str, first_line: usize) -> Result<Self> {
        let blank_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
        let rows: Vec<&str> = text.trim().lines().map(str::trim).collect();
        let (tiles, starts) = read_rows(&rows).map_err(|(code, row, message)| {
            let line = first_line + blank_lines + row;
            Error::new(code, message).at(format_args!("line {line}, grid"))
        })?;
        Ok(Self::tabulate(&tiles, tiles.len() / rows.len(), &starts))
    }

    /// What every kitchen needs and this one lacks.
    pub fn missing(&self) -> Vec<&'static str> {
        let has = |tile| !self.stations(tile).is_empty();
        let needs = [
            (has(Tile::Pot), "a pot (P)"),
            (has(Tile::Dishes), "a dish dispenser (D)"),
            (has(Tile::Serving), "a serving hatch (S)"),
            (has(Tile::Onions) || has(Tile::Tomatoes), "an onion (O) or tomato (T) dispenser"),
        ];
        needs.into_iter().filter(|(is_there, _)| !is_there).map(|(_, what)| what).collect()
    }

    fn tabulate(tiles: &[Tile], width: usize, starts: &[usize]) -> Self {
        let mut cells = vec![(Tile::Floor, 0); tiles.len()];
        let (mut spots, mut stations) = (Vec::new(), Vec::new());
        let first_station = TILES.map(|(_, kind)| {
            let first = stations.len();
            let list = if kind == Tile::Floor { &mut spots } else { &mut stations };
            for index in (0..tiles.len()).filter(|&index| tiles[index] == kind) {
                cells[index] = (kind, list.len() as u16);
                list.push([(index % width) as i32, (index / width) as i32]);
            }
            first
        });
        let in_front = |&[x, y]: &Position| {
            DIRECTIONS.map(|[dx, dy]| cells[(y + dy) as usize * width + (x + dx) as usize])
        };
        let ahead: Vec<Cell> = spots.iter().flat_map(in_front).collect();
        let after = |pose: Pose, action: usize| match action {
            0..4 => match ahead[Pose::new(pose.spot(), action).index()] {
                (Tile::Floor, spot) => Pose::new(spot.into(), action),
                _ => Pose::new(pose.spot(), action),
            },
            _ => pose,
        };
        let poses = (0..ahead.len() as u16).map(Pose);
        let facts = |pose: Pose| PoseFacts {
            ahead: ahead[pose.index()],
            moves: std::array::from_fn(|action| after(pose, action)),
        };
        let by_pose = poses.map(facts).collect();
        let starts = starts.iter().map(|&index| Pose::new(cells[index].1.into(), 0)).collect();
        Self { width, cells, spots, stations, first_station, by_pose, starts }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The rows as a layout writes them, without the players' digits.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |&(tile, _): &Cell| TILES[tile as usize].0;
        self.cells.chunks(self.width).map(|row| row.iter().map(symbol).collect()).collect()
    }

    /// Each player's standard start.
    pub fn starts(&self) -> &[Pose] {
        &self.starts
    }

    pub fn spot_count(&self) -> usize {
        self.spots.len()
    }

    pub fn pose_count(&self) -> usize {
        self.by_pose.len()
    }

    pub fn poses(&self) -> impl Iterator<Item = Pose> + use<> {
        (0..self.pose_count() as u16).map(Pose)
    }

    pub fn station_count(&self) -> usize {
        self.stations.len()
    }

    /// The stations of a kind other than floor.
    pub fn stations(&self, tile: Tile) -> Range<usize> {
        self.first_station[tile as usize]..self.first_station[tile as usize + 1]
    }

    /// The ingredients that have a dispenser.
    pub fn ingredients(&self) -> impl Iterator<Item = Ingredient> {
        Ingredient::ALL.into_iter().filter(|&it| !self.stations(Tile::dispenser_of(it)).is_empty())
    }

    pub fn pots(&self) -> Range<usize> {
        self.stations(Tile::Pot)
    }

    pub fn counters(&self) -> Range<usize> {
        self.stations(Tile::Counter)
    }

    pub fn spot_position(&self, spot: usize) -> Position {
        self.spots[spot]
    }

    pub fn station_position(&self, station: usize) -> Position {
        self.stations[station]
    }

    /// The cell's kind, and its spot or station.
    pub fn at(&self, [x, y]: Position) -> Option<(Tile, usize)> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height()).then(|| {
            let (tile, number) = self.cells[y * self.width + x];
            (tile, number.into())
        })
    }

    /// The kind of the cell that a pose faces, and its spot or station.
    #[inline]
    pub fn ahead(&self, pose: Pose) -> (Tile, usize) {
        let (tile, number) = self.by_pose[pose.index()].ahead;
        (tile, number.into())
    }

    /// The station that a pose faces, unless it faces floor.
    pub fn station_ahead(&self, pose: Pose) -> Option<usize> {
        let (tile, number) = self.ahead(pose);
        (tile != Tile::Floor).then_some(number)
    }

    /// The pose after an action, if nobody is in the way.
    #[inline]
    pub fn after(&self, pose: Pose, action: usize) -> Pose {
        self.by_pose[pose.index()].moves[action]
    }

    /// The poses that a cook alone could walk or turn to: `start`, then the nearest first.
    pub fn reachable_poses(&self, start: Pose) -> Vec<Pose> {
        let (mut poses, mut is_found, mut next) = (vec![start], vec![false; self.pose_count()], 0);
        is_found[start.index()] = true;
        while let Some(&pose) = poses.get(next) {
            next += 1;
            for after in self.by_pose[pose.index()].moves {
                if !std::mem::replace(&mut is_found[after.index()], true) {
                    poses.push(after);
                }
            }
        }
        poses
    }

    /// By station, whether any of the poses faces it.
    pub fn faced_from(&self, poses: &[Pose]) -> Vec<bool> {
        let mut is_faced = vec![false; self.station_count()];
        poses.iter().filter_map(|&it| self.station_ahead(it)).for_each(|at| is_faced[at] = true);
        is_faced
    }
}

/// A fault's code, row and message.
type RowFault = (Code, usize, String);

/// The tiles in reading order, and the index of each player's start among them.
fn read_rows(rows: &[&str]) -> std::result::Result<(Vec<Tile>, Vec<usize>), RowFault> {
    let invalid = |row, message: String| Err((Code::InvalidLayout, row, message));
    let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
    if width > MAX_SIDE || height > MAX_SIDE {
        let message = format!("{width} × {height} cells; the limit is {MAX_SIDE} × {MAX_SIDE}");
        return Err((Code::Limit, 0, message));
    }
    let (mut tiles, mut starts) = (Vec::new(), [None; MAX_PLAYERS]);
    for (y, row) in rows.iter().enumerate() {
        let length = row.chars().count();
        if length != width {
            return invalid(
                y,
                format!("a row of {length} cells; expected {width}, as in the first"),
            );
        }
        for (x, symbol) in row.chars().enumerate() {
            let cell = format_args!("the cell in row {}, column {}", y + 1, x + 1);
            let tile = match (symbol.to_digit(10), TILES.iter().find(|tile| tile.0 == symbol)) {
                (_, Some(&(_, tile))) => tile,
                (Some(digit @ 1..), _) => {
                    let Some(start) = starts.get_mut(digit as usize - 1) else {
                        let message = format!("player {digit}; the limit is {MAX_PLAYERS} players");
                        return Err((Code::Limit, y, message));
                    };
                    if start.replace(tiles.len()).is_some() {
                        return invalid(y, format!("{cell} is a second {digit}; expected one"));
                    }
                    Tile::Floor
                }
                _ => {
                    let valid = "X, O, T, P, D, S, a space or a player's digit";
                    return invalid(y, format!("{cell} is {symbol:?}; expected {valid}"));
                }
            };
            if tile == Tile::Floor && (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
                return invalid(
                    y,
                    format!("{cell} is floor on the border; expected a closed room"),
                );
            }
            tiles.push(tile);
        }
    }
    let players = starts.iter().take_while(|start| start.is_some()).count();
    if players == 0 || starts[players..].iter().any(Option::is_some) {
        return invalid(0, format!("expected a {} where that player starts", players + 1));
    }
    Ok((tiles, starts.into_iter().flatten().collect()))
}
