//! A cook's six actions.

use crate::state::Action;

pub const ACTION_COUNT: usize = 6;
/// Actions 0–3 move, and double as the directions that a cook can face.
pub const DIRECTIONS: [[i32; 2]; 4] = [[0, -1], [0, 1], [1, 0], [-1, 0]];
pub const FACINGS: [&str; 4] = ["up", "down", "right", "left"];
pub const STAY: usize = 4;
pub const INTERACT: usize = 5;

/// Right, left, down, up: the order in which the paper's code tries directions.
pub const SEARCH_ORDER: [usize; 4] = [2, 3, 1, 0];

pub const NAMES: [&str; ACTION_COUNT] = ["Top", "Bottom", "Right", "Left", "Stay", "Interact"];
const PHRASES: [&str; ACTION_COUNT] =
    ["go up", "go down", "go right", "go left", "stay still", "interact"];

pub fn actions() -> Vec<Action> {
    let pairs = NAMES.into_iter().zip(PHRASES);
    pairs
        .map(|(name, phrase)| Action { name: name.into(), phrase: phrase.into(), value: None })
        .collect()
}

pub fn opposite(direction: usize) -> usize {
    direction ^ 1
}
