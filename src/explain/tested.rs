//! What a search for counterfactuals found, as data and in words.

use super::counterfactual::{Editable, Search};
use super::words;
use crate::ranking::index_of_most;
use crate::state::Action;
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
pub struct Answer<Alternative> {
    pub verdict: Verdict,
    pub action: String,
    pub usual: String,
    /// Widened, so that JSON gives the numbers that asking the agent does.
    pub probability: f64,
    pub probabilities: Vec<f64>,
    pub alternatives: Vec<Alternative>,
    pub trials: usize,
    pub exhaustive: bool,
    pub text: String,
}

impl<Alternative> Answer<Alternative> {
    /// For a search that is done. `noun` is what a state is called, and `supposition` gives the
    /// words of an alternative up to the comma: "If the door were open".
    pub fn new<E: Editable>(
        search: &Search<E>,
        actions: &[Action],
        noun: &str,
        alternatives: Vec<Alternative>,
        supposition: impl FnOnce(&Alternative) -> String,
    ) -> Self {
        let (action, actual) = (search.question.action, &search.actual);
        let usual = index_of_most(actual.iter().map(|&it| it.into()));
        let share = |probability: f32| words::percent(probability.into());
        let (phrase, chance) = (&actions[action].phrase, share(actual[action]));
        let (rival, rival_chance) = (&actions[usual].phrase, share(actual[usual]));
        // Percentages say nothing of an agent that always plays its first choice.
        let is_greedy = actual.iter().all(|&it| it == 0.0 || it == 1.0);
        let preference = match actual[usual] > actual[action] {
            true if is_greedy => format!("As things are, I {rival}."),
            true => {
                format!("I am more likely to {rival} ({rival_chance}) than to {phrase} ({chance}).")
            }
            false => {
                format!("I am no more likely to {phrase} ({chance}) than to do another thing.")
            }
        };
        let (verdict, text) = match search.found.first().zip(alternatives.first()) {
            _ if search.needs_no_edit() && is_greedy => {
                (Verdict::Already, format!("As things are, my choice is to {phrase}."))
            }
            _ if search.needs_no_edit() => (
                Verdict::Already,
                format!("As things are, my first choice is to {phrase} ({chance})."),
            ),
            Some((found, best)) => {
                let outcome = match found.policy[action] {
                    1.0 if is_greedy => format!("I would {phrase}"),
                    chance => format!("my first choice would be to {phrase} ({})", share(chance)),
                };
                (Verdict::Found, format!("{preference} {}, {outcome}.", supposition(best)))
            }
            None => (Verdict::None, format!("{preference} {}", failure_text(search, noun))),
        };
        Self {
            verdict,
            action: actions[action].name.clone(),
            usual: actions[usual].name.clone(),
            probability: actual[action].into(),
            probabilities: actual.iter().map(|&it| it.into()).collect(),
            alternatives,
            trials: search.trials,
            exhaustive: search.is_exhaustive,
            text,
        }
    }
}

fn failure_text<E: Editable>(search: &Search<E>, noun: &str) -> String {
    format!(
        "No small edit {} to make that my first choice: I was tried in {} with up to {}.",
        if search.is_exhaustive && !E::ARE_A_SAMPLE { "is enough" } else { "was found" },
        words::counted(search.trials, noun),
        words::counted(search.question.max_edits, "change")
    )
}
