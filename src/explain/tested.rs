//! What a search for counterfactuals found, as data and in words.

use super::counterfactual::{Counterfactual, Editable, Search};
use super::words;
use crate::ranking::index_of_most;
use crate::state::Action;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// The words and the JSON of an environment's edits.
pub trait Describe: Editable + Sized {
    /// What a state is called.
    const NOUN: &str;

    fn name_edit(&self, edit: Self::Edit, actual: &Self::State, edited: &Self::State) -> NamedEdit;
    fn state_json(&self, state: &Self::State) -> String;
    /// What tells whether a state is familiar: "50 episodes".
    fn experience(&self) -> String;
    fn details(&self, _found: &Counterfactual<Self>) -> Value {
        Value::Object(Default::default())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct NamedEdit {
    /// An object with the environment's own fields.
    #[serde(flatten)]
    pub details: Value,
    /// What follows "if": "the door were open".
    pub text: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Alternative {
    pub edits: Vec<NamedEdit>,
    pub state: Box<RawValue>,
    pub probability: f64,
    pub probabilities: Vec<f64>,
    pub familiar: bool,
    /// An object with the environment's own fields.
    #[serde(flatten)]
    pub details: Value,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The action is the most probable one as things are.
    Already,
    Found,
    None,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    pub verdict: Verdict,
    pub action: String,
    pub usual: String,
    pub probability: f64,
    pub probabilities: Vec<f64>,
    pub alternatives: Vec<Alternative>,
    pub trials: usize,
    pub exhaustive: bool,
    pub text: String,
}

impl Answer {
    /// For a search that is done.
    pub fn new<E: Describe>(search: &Search<E>, actions: &[Action]) -> Self {
        let (action, actual) = (search.question.action, &search.actual);
        let usual = index_of_most(actual.iter().map(|&it| it.into()));
        let (phrase, chance) = (&actions[action].phrase, share(actual[action]));
        let (rival, rival_chance) = (&actions[usual].phrase, share(actual[usual]));
        let is_greedy = is_certain(actual);
        let mut preference = match actual[usual] > actual[action] {
            true if is_greedy => format!("As things are, I {rival}."),
            true => {
                format!("I am more likely to {rival} ({rival_chance}) than to {phrase} ({chance}).")
            }
            false => {
                format!("I am no more likely to {phrase} ({chance}) than to do another thing.")
            }
        };
        if !search.env.has_effect(&search.question.state) {
            preference += &format!(" Here it would do nothing to {phrase}.");
        }
        let alternatives: Vec<_> =
            search.found.iter().map(|found| Alternative::new(search, found, phrase)).collect();
        let (verdict, text) = match alternatives.first() {
            _ if search.needs_no_edit() && is_greedy => {
                (Verdict::Already, format!("As things are, my choice is to {phrase}."))
            }
            _ if search.needs_no_edit() => (
                Verdict::Already,
                format!("As things are, my first choice is to {phrase} ({chance})."),
            ),
            Some(best) => (Verdict::Found, format!("{preference} {}", best.text)),
            None => (Verdict::None, format!("{preference} {}", failure_text(search))),
        };
        Self {
            verdict,
            action: actions[action].name.clone(),
            usual: actions[usual].name.clone(),
            probability: actual[action].into(),
            probabilities: widened(actual),
            alternatives,
            trials: search.trials,
            exhaustive: search.is_exhaustive,
            text,
        }
    }
}

impl Alternative {
    fn new<E: Describe>(search: &Search<E>, found: &Counterfactual<E>, phrase: &str) -> Self {
        let (env, Counterfactual { edits, state, policy, flaws, .. }) = (&search.env, found);
        let named: Vec<_> =
            edits.iter().map(|&edit| env.name_edit(edit, &search.question.state, state)).collect();
        let chance = policy[search.question.action];
        let outcome = match is_certain(&search.actual) && is_certain(policy) {
            true => format!("I would {phrase}"),
            false => format!("my first choice would be to {phrase} ({})", share(chance)),
        };
        let condition = words::list(named.iter().map(|edit| &edit.text), "and");
        let mut text = format!("If {condition}, {outcome}.");
        if flaws.lacks_effect {
            text += " But that would have no effect there.";
        }
        if flaws.is_unfamiliar {
            let (noun, episodes) = (E::NOUN, env.experience());
            text += &format!(
                " That {noun} is outside my experience: I met none like it in {episodes}."
            );
        }
        Self {
            edits: named,
            state: raw(env.state_json(state)),
            probability: chance.into(),
            probabilities: widened(policy),
            familiar: !flaws.is_unfamiliar,
            details: env.details(found),
            text,
        }
    }
}

/// Percentages say nothing of an agent that always plays its first choice.
pub(super) fn is_certain(policy: &[f32]) -> bool {
    policy.iter().all(|&it| it == 0.0 || it == 1.0)
}

pub(super) fn share(probability: f32) -> String {
    words::percent(probability.into())
}

/// So that JSON gives the numbers that asking the agent does.
pub(super) fn widened(policy: &[f32]) -> Vec<f64> {
    policy.iter().map(|&it| it.into()).collect()
}

pub(super) fn raw(json: String) -> Box<RawValue> {
    RawValue::from_string(json).expect("the engine writes JSON")
}

fn failure_text<E: Describe>(search: &Search<E>) -> String {
    format!(
        "No small edit {} to make that my first choice: I was tried in {} with up to {}.",
        if search.is_exhaustive && !E::ARE_A_SAMPLE { "is enough" } else { "was found" },
        words::counted(search.trials, E::NOUN),
        words::counted(search.question.max_edits, "change")
    )
}
