//! What a search found, as data and in words.

use super::Search;
use super::edit::Edit;
use crate::envs::overcooked::action::FACINGS;
use crate::envs::overcooked::item::ITEM_WORDS;
use crate::envs::overcooked::{Ingredient, Item, Kitchen, Position, State, StateJson, actions};
use crate::explain::counterfactual::{Counterfactual, Editable};
use crate::explain::{tested, words};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NamedEdit {
    /// `held`, `pot`, `counter` or `place`.
    pub kind: &'static str,
    /// The cook that the edit is about, if any.
    pub player: Option<usize>,
    pub actual_cell: Position,
    pub edited_cell: Position,
    /// What follows "if": "pot 0 were ready".
    pub text: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Alternative {
    pub edits: Vec<NamedEdit>,
    pub state: StateJson,
    pub probability: f32,
    pub probabilities: Vec<f32>,
    pub moves_cook: bool,
}

pub type Answer = tested::Answer<Alternative>;

impl Search {
    /// For a search that is done.
    pub fn answer(&self) -> Answer {
        let alternatives = self.found.iter().map(|it| self.alternative(it)).collect();
        Answer::new(self, &actions(), "kitchen", alternatives, |best| {
            let only = if best.moves_cook { "Only edits that move me were enough. " } else { "" };
            format!("{only}If {}", words::list(best.edits.iter().map(|edit| &edit.text), "and"))
        })
    }

    fn alternative(
        &self,
        Counterfactual { edits, state, policy, .. }: &Counterfactual<Kitchen>,
    ) -> Alternative {
        Alternative {
            edits: edits.iter().map(|&edit| self.name(edit, state)).collect(),
            state: StateJson::new(state, &self.env),
            probability: policy[self.question.action],
            probabilities: policy.to_vec(),
            moves_cook: edits.iter().any(|&it| self.env.is_last_resort(it, self.question.player)),
        }
    }

    fn name(&self, edit: Edit, edited: &State) -> NamedEdit {
        let (grid, actual) = (&self.env.grid, &self.question.state);
        let of_cook = |kind, player: usize, predicate: String| {
            let cell = |state: &State| grid.spot_position(state.cooks()[player].pose.spot());
            let text = match actual.cooks().len() {
                _ if player == self.question.player => format!("I {predicate}"),
                2 => format!("my partner {predicate}"),
                _ => format!("player {player} {predicate}"),
            };
            let (actual_cell, edited_cell) = (cell(actual), cell(edited));
            NamedEdit { kind, player: Some(player), actual_cell, edited_cell, text }
        };
        match edit {
            Edit::Held { player, item } => {
                of_cook("held", player, format!("were holding {}", item_words(item)))
            }
            Edit::Pose { player, pose } => {
                let facing = FACINGS[pose.facing()];
                let predicate = match pose.spot() == actual.cooks()[player].pose.spot() {
                    true => format!("were facing {facing}"),
                    false => {
                        format!("stood {} facing {facing}", at(grid.spot_position(pose.spot())))
                    }
                };
                of_cook("place", player, predicate)
            }
            Edit::Station { station, item } => {
                let cell = grid.station_position(station);
                let (kind, text) = match grid.pots().contains(&station) {
                    true => ("pot", format!("pot {station} {}", self.pot_words(item))),
                    false => (
                        "counter",
                        format!("the counter {} had {} on it", at(cell), item_words(item)),
                    ),
                };
                NamedEdit { kind, player: None, actual_cell: cell, edited_cell: cell, text }
            }
        }
    }

    fn pot_words(&self, item: Item) -> String {
        let Some(soup) = item.soup() else { return "were empty".into() };
        let left = self.env.recipes.time(soup.recipe()) - soup.tick;
        match left {
            _ if soup.is_idle() => format!("held {}", soup.recipe().words()),
            ..=0 => format!("had {} ready", item_words(item)),
            _ => {
                let wait = words::counted(left as usize, "step");
                format!("had {} {wait} from ready", item_words(item))
            }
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
