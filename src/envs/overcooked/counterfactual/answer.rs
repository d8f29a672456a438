//! What a search found, as data and in words.

use super::edit::Edit;
use super::search::{Found, Search};
use super::{Policy, lead};
use crate::envs::overcooked::{Ingredient, Item, Position, Soup, State, StateJson, actions};
use crate::explain::words;
use serde::Serialize;

/// By direction.
const FACINGS: [&str; 4] = ["up", "down", "right", "left"];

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
    /// Whose hands or place.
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
        let (action, actual, actions) = (self.question.action, self.actual, actions());
        let usual = most_probable(&actual);
        let alternatives: Vec<_> = self.found.iter().map(|it| self.alternative(it)).collect();
        let share = |probability: f32| words::percent(probability.into());
        let (phrase, chance) = (&actions[action].phrase, share(actual[action]));
        let habit = match actual[usual] > actual[action] {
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
            _ if lead(&actual, action) > 1.0 => (
                Verdict::Already,
                format!("As things are, my first choice is to {phrase} ({chance})."),
            ),
            Some(best) => {
                let only =
                    if best.moves_cook { " Only edits that move me were enough." } else { "" };
                let edits = words::list(best.edits.iter().map(|edit| &edit.text), "and");
                let outcome =
                    format!("my first choice would be to {phrase} ({})", share(best.probability));
                (Verdict::Found, format!("{habit}{only} If {edits}, {outcome}."))
            }
            None => (Verdict::None, format!("{habit} {}", self.admission())),
        };
        Answer {
            verdict,
            action: actions[action].name.clone(),
            usual: actions[usual].name.clone(),
            probability: actual[action],
            probabilities: actual.into(),
            alternatives,
            trials: self.trials,
            exhaustive: self.is_exhaustive,
            text,
        }
    }

    fn admission(&self) -> String {
        format!(
            "No small edit {} to make that my first choice: I was tried in {} with up to {}.",
            if self.is_exhaustive { "is enough" } else { "was found" },
            words::counted(self.trials, "kitchen"),
            words::counted(self.question.max_edits, "change")
        )
    }

    fn alternative(&self, Found { edits, state, policy }: &Found) -> Alternative {
        Alternative {
            edits: edits.iter().map(|&edit| self.name(edit, state)).collect(),
            state: StateJson::new(state, &self.kitchen),
            probability: policy[self.question.action],
            probabilities: policy.to_vec(),
            moves_cook: edits.iter().any(|edit| edit.moves(self.question.player)),
        }
    }

    fn name(&self, edit: Edit, edited: &State) -> NamedEdit {
        let (grid, actual) = (&self.kitchen.grid, &self.question.state);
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
            Edit::Place { player, pose } => {
                let facing = FACINGS[pose.facing()];
                let predicate = match pose.spot() == actual.cooks()[player].pose.spot() {
                    true => format!("were facing {facing}"),
                    false => {
                        format!("stood {} facing {facing}", at(grid.spot_position(pose.spot())))
                    }
                };
                of_cook("place", player, predicate)
            }
            Edit::Lying { station, item } => {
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
        let left = self.kitchen.recipes.time(soup.recipe()) - soup.tick;
        match left {
            _ if soup.is_idle() => format!("held {}", contents(soup)),
            ..=0 => format!("had {} ready", item_words(item)),
            _ => {
                let wait = words::counted(left as usize, "step");
                format!("had {} {wait} from ready", item_words(item))
            }
        }
    }
}

fn most_probable(policy: &Policy) -> usize {
    (0..policy.len())
        .fold(0, |best, action| if policy[action] > policy[best] { action } else { best })
}

fn at([x, y]: Position) -> String {
    format!("in column {}, row {}", x + 1, y + 1)
}

fn item_words(item: Item) -> String {
    match item {
        Item::Nothing => "nothing".into(),
        Item::Onion => "an onion".into(),
        Item::Tomato => "a tomato".into(),
        Item::Dish => "a dish".into(),
        Item::Soup(soup) if soup.recipe().count(Ingredient::Onion) == 3 => "a soup".into(),
        Item::Soup(soup) => format!("a soup of {}", contents(soup)),
    }
}

/// `2 onions and 1 tomato`
fn contents(soup: Soup) -> String {
    let names = [["onion", "onions"], ["tomato", "tomatoes"]];
    let part = |(ingredient, names): (Ingredient, [&str; 2])| {
        let count = soup.recipe().count(ingredient);
        (count > 0).then(|| format!("{count} {}", names[usize::from(count > 1)]))
    };
    words::list(Ingredient::ALL.into_iter().zip(names).filter_map(part), "and")
}
