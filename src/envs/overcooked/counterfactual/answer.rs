//! What a search found, as data and in words.

use super::Search;
use super::edit::Edit;
use crate::envs::overcooked::action::FACINGS;
use crate::envs::overcooked::item::ITEM_WORDS;
use crate::envs::overcooked::{Ingredient, Item, Kitchen, Position, State, StateJson, actions};
use crate::explain::counterfactual::{Counterfactual, Editable};
use crate::explain::words;
use crate::ranking::index_of_most;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The action is the most probable one as things are.
    Already,
    Found,
    None,
}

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

#[derive(Debug, Serialize)]
pub struct Answer {
    pub verdict: Verdict,
    pub action: String,
    pub usual: String,
    pub probability: f32,
    pub probabilities: Vec<f32>,
    pub alternatives: Vec<Alternative>,
    pub trials: usize,
    pub exhaustive: bool,
    pub text: String,
}

impl Search {
    /// For a search that is done.
    pub fn answer(&self) -> Answer {
        let (action, actual, actions) = (self.question.action, &self.actual, actions());
        let usual = index_of_most(actual.iter().map(|&it| it.into()));
        let alternatives: Vec<_> = self.found.iter().map(|it| self.alternative(it)).collect();
        let share = |probability: f32| words::percent(probability.into());
        let (phrase, chance) = (&actions[action].phrase, share(actual[action]));
        let preference = match actual[usual] > actual[action] {
            true => format!(
                "I am more likely to {} ({}) than to {phrase} ({chance}).",
                actions[usual].phrase,
                share(actual[usual])
            ),
            false => {
                format!("I am no more likely to {phrase} ({chance}) than to do another thing.")
            }
        };
        let (verdict, text) = match alternatives.first() {
            _ if self.needs_no_edit() => (
                Verdict::Already,
                format!("As things are, my first choice is to {phrase} ({chance})."),
            ),
            Some(best) => {
                let only =
                    if best.moves_cook { " Only edits that move me were enough." } else { "" };
                let edits = words::list(best.edits.iter().map(|edit| &edit.text), "and");
                let outcome =
                    format!("my first choice would be to {phrase} ({})", share(best.probability));
                (Verdict::Found, format!("{preference}{only} If {edits}, {outcome}."))
            }
            None => (Verdict::None, format!("{preference} {}", self.failure_text())),
        };
        Answer {
            verdict,
            action: actions[action].name.clone(),
            usual: actions[usual].name.clone(),
            probability: actual[action],
            probabilities: actual.clone(),
            alternatives,
            trials: self.trials,
            exhaustive: self.is_exhaustive,
            text,
        }
    }

    fn failure_text(&self) -> String {
        format!(
            "No small edit {} to make that my first choice: I was tried in {} with up to {}.",
            if self.is_exhaustive { "is enough" } else { "was found" },
            words::counted(self.trials, "kitchen"),
            words::counted(self.question.max_edits, "change")
        )
    }

    fn alternative(
        &self,
        Counterfactual { edits, state, policy }: &Counterfactual<Kitchen>,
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
