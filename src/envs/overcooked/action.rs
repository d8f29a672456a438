//! A cook's six actions.

use crate::Result;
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
/// The directions and `STAY`, as text.
const STEPS: [&str; 5] = ["0,-1", "0,1", "1,0", "-1,0", "0,0"];
const PHRASES: [&str; ACTION_COUNT] =
    ["go up", "go down", "go right", "go left", "stay still", "interact"];

pub fn actions() -> Vec<Action> {
    let pairs = NAMES.into_iter().zip(PHRASES);
    pairs.map(|(name, phrase)| Action { phrase: phrase.into(), ..Action::plain(name) }).collect()
}

/// [`Action::find`], which for a cook's six actions also takes Overcooked-AI's spelling.
pub fn find_action(actions: &[Action], text: &str) -> Result<usize> {
    match upstream_action(text) {
        Some(found) if actions.len() == ACTION_COUNT && actions[found].name == NAMES[found] => {
            Ok(found)
        }
        _ => Action::find(actions, text),
    }
}

/// Reads `interact` in either case, or a step as JSON or Python prints it: `[0, -1]`, `(0, -1)`.
pub fn upstream_action(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'[', step @ .., b']'] | [b'(', step @ .., b')'] => {
            let symbols = || step.iter().filter(|&&symbol| symbol != b' ');
            STEPS.iter().position(|known| symbols().eq(known.as_bytes()))
        }
        b"interact" | b"INTERACT" => Some(INTERACT),
        _ => None,
    }
}

pub fn opposite(direction: usize) -> usize {
    direction ^ 1
}
