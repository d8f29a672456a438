//! An edit as data and in words.

use super::edit::Edit;
use crate::envs::overcooked::action::FACINGS;
use crate::envs::overcooked::item::ITEM_WORDS;
use crate::envs::overcooked::{Ingredient, Item, Kitchen, Position, State};
use crate::explain::tested::NamedEdit;
use crate::explain::words;
use serde_json::json;

impl Edit {
    /// As the cook `asked` would say it.
    pub(super) fn name(
        self,
        kitchen: &Kitchen,
        actual: &State,
        edited: &State,
        asked: usize,
    ) -> NamedEdit {
        let grid = &kitchen.grid;
        let named = |kind: &str, player: Option<usize>, [actual, edited]: [Position; 2], text| {
            let details = json!({ "kind": kind, "player": player, "actualCell": actual, "editedCell": edited });
            NamedEdit { details, text }
        };
        let of_cook = |kind, player: usize, predicate: String| {
            let cell = |state: &State| grid.spot_position(state.cooks()[player].pose.spot());
            let subject = if player == asked { "I".into() } else { other_cook(actual, player) };
            named(
                kind,
                Some(player),
                [cell(actual), cell(edited)],
                format!("{subject} {predicate}"),
            )
        };
        match self {
            Self::Held { player, item } => {
                of_cook("held", player, format!("were holding {}", item_words(item)))
            }
            Self::Pose { player, pose } => {
                let facing = FACINGS[pose.facing()];
                let predicate = match pose.spot() == actual.cooks()[player].pose.spot() {
                    true => format!("were facing {facing}"),
                    false => {
                        format!("stood {} facing {facing}", at(grid.spot_position(pose.spot())))
                    }
                };
                of_cook("place", player, predicate)
            }
            Self::Station { station, item } => {
                let cell = grid.station_position(station);
                let (kind, text) = match grid.pots().contains(&station) {
                    true => ("pot", format!("pot {station} {}", pot_words(kitchen, item))),
                    false => (
                        "counter",
                        format!("the counter {} had {} on it", at(cell), item_words(item)),
                    ),
                };
                named(kind, None, [cell, cell], text)
            }
        }
    }
}

pub(super) fn other_cook(state: &State, player: usize) -> String {
    if state.cooks().len() == 2 { "my partner".into() } else { format!("player {player}") }
}

fn pot_words(kitchen: &Kitchen, item: Item) -> String {
    let Some(soup) = item.soup() else { return "were empty".into() };
    let left = kitchen.recipes.time(soup.recipe()) - soup.tick;
    match left {
        _ if soup.is_idle() => format!("held {}", soup.recipe().words()),
        ..=0 => format!("had {} ready", item_words(item)),
        _ => {
            let wait = words::counted(left as usize, "step");
            format!("had {} {wait} from ready", item_words(item))
        }
    }
}

fn at([x, y]: Position) -> String {
    format!("in column {}, row {}", x + 1, y + 1)
}

fn item_words(item: Item) -> String {
    match item {
        Item::Soup(soup) if soup.recipe().count(Ingredient::Onion) < 3 => {
            format!("a soup of {}", soup.recipe().words())
        }
        _ => ITEM_WORDS[item.kind()].1.into(),
    }
}
