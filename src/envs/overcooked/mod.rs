//! The game Overcooked-AI: layouts, rules, encodings, predicates and a scripted cook.

mod action;
mod built_in;
pub mod counterfactual;
mod encodings;
mod game;
mod grid;
mod item;
mod layout;
mod plans;
mod predicates;
mod published;
mod recipe;
mod recordings;
mod rules;
mod saved_game;
mod scripted;
mod state;
mod state_json;
mod state_text;
mod training;

pub use action::{ACTION_COUNT, INTERACT, STAY, actions, find_action};
pub use built_in::read_options;
pub use encodings::{Encoder, Encoding};
pub use game::Game;
pub use grid::{Grid, MAX_PLAYERS, Pose, Position, Tile};
pub use item::{Item, Soup};
pub use layout::{KitchenSpec, Problem, bundled_names};
pub use plans::{Plan, Plans};
pub use predicates::{PredicateSpec, Predicates};
pub use published::{recognize, respell};
pub use recipe::{Ingredient, Orders, POT_SIZE, Recipe, Recipes};
pub use recordings::{RecordingOptions, read_recordings};
pub use rules::{Kitchen, Rewards, Shaping};
pub use saved_game::{GameRecord, SavedGame};
pub use scripted::ScriptedCook;
pub use state::{Cook, State};
pub use state_json::StateJson;
pub use training::{Algorithm, TrainedAgent, Trainer, Training};

use crate::formats::{FileKind, Signature};

/// The kinds of file that are about kitchens, in the order in which to try them.
pub const FILE_KINDS: &[FileKind] = &[
    ("game", Signature::Object(&["\"policygraph/game\""])),
    ("overcooked-trajectories", Signature::Object(&["\"ep_", "\"mdp_params\"", "\"env_params\""])),
    ("overcooked-trials", Signature::Table(&recordings::TRIAL_HEADINGS)),
    ("layout", Signature::Object(&["\"grid\"", "'grid'", "“grid”"])),
    ("layout", Signature::Extension("layout")),
];
