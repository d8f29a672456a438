//! The user's own words for actions and values. Names stay, so that the graph still merges with
//! others and plays in the environment that was logged.

use super::PolicyGraph;
use crate::state::{Action, UNASKED, Value};
use crate::{Code, Error, Result, fail};

/// Words that begin with one of these have a subject of their own.
const SUBJECTS: [&str; 7] = ["I", "my", "the", "it", "there", "we", "they"];
/// So have words that go on with one of these.
const VERBS: [&str; 4] = ["is", "are", "has", "have"];

impl PolicyGraph {
    /// Gives the named actions new phrases, which follow "I will" in answers.
    pub fn with_phrases(mut self, phrases: Vec<(String, String)>) -> Result<Self> {
        set_phrases(&mut self.vocabulary.actions, phrases)?;
        Ok(self)
    }

    /// Gives a bin, a category or a learned test's answer a new label. Without a clause, one is
    /// made from the label.
    pub fn reword_value(
        &mut self,
        [variable, value]: [&str; 2],
        label: &str,
        clause: Option<&str>,
    ) -> Result<()> {
        let place = format!("values.{variable}");
        let index = self.vocabulary.variable_index(variable).map_err(|it| it.at("values"))?;
        let variable = &mut self.vocabulary.variables[index];
        let known = if variable.test.is_some() { UNASKED as usize } else { variable.values.len() };
        let names = variable.values[..known].iter().map(|it| it.name.as_str());
        let Some(at) = names.clone().position(|name| name == value) else {
            return Err(Error::unknown(Code::UnknownValue, "value", value, names).at(place));
        };
        if label.trim().is_empty() || clause.is_some_and(|it| it.trim().is_empty()) {
            fail!(InvalidArgument, "{place}.{value} is blank; expected a few words");
        }
        let is_sum = variable.test.as_mut().is_some_and(|test| {
            test.named = true;
            test.question.columns().len() > 1
        });
        let Value { label: old_label, clause: old_clause, .. } = &mut variable.values[at];
        let subject = old_clause.split_once(" is ").filter(|_| !is_sum).map(|it| it.0);
        *old_clause = clause.map_or_else(|| clause_of(label.trim(), subject), Into::into);
        *old_label = label.trim().into();
        Ok(())
    }
}

/// `phrases` are pairs of an action's name and its phrase.
pub fn set_phrases(actions: &mut [Action], phrases: Vec<(String, String)>) -> Result<()> {
    for (name, phrase) in phrases {
        // Not `Action::find`: an index would silently reword some other action of a log.
        let Some(action) = actions.iter_mut().find(|action| action.name == name) else {
            let names = actions.iter().map(|action| action.name.as_str());
            return Err(Error::unknown(Code::UnknownAction, "action", &name, names).at("actions"));
        };
        if phrase.trim().is_empty() {
            fail!(InvalidArgument, "actions.{name} is blank; expected what follows \"I will\"");
        }
        action.phrase = phrase;
    }
    Ok(())
}

/// `I am drifting left`, `the price is high`, or the words as they are if they make a clause.
fn clause_of(words: &str, subject: Option<&str>) -> String {
    let mut rest = words.split(' ');
    let first = rest.next().unwrap_or_default();
    match subject {
        _ if SUBJECTS.iter().any(|it| it.eq_ignore_ascii_case(first)) => words.into(),
        _ if rest.clone().any(|word| VERBS.contains(&word)) => words.into(),
        Some(subject) if !first.ends_with("ing") || rest.next().is_none() => {
            format!("{subject} is {words}")
        }
        _ => format!("I am {words}"),
    }
}
