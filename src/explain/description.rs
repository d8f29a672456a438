//! A state in words: its exact conditions, and a short label.

use crate::state::{
    Condition, NamedState, Question, Test, Value, Vocabulary, YES, range_name, with_range,
};
use serde::Serialize;

/// How much can be read at a glance: the conditions, and the terms of all their sums.
pub(super) struct Room {
    conditions: usize,
    terms: usize,
}

const IN_A_LABEL: Room = Room { conditions: 3, terms: 0 };
pub(super) const IN_A_SENTENCE: Room = Room { conditions: 4, terms: 2 };

#[derive(Debug, Serialize)]
pub struct Description<'a> {
    pub state: NamedState<'a>,
    pub label: String,
    /// True if the label only says what mostly holds in the state.
    pub approximate: bool,
    /// Exact, each as part of a sentence.
    pub conditions: Vec<String>,
}

/// One condition in words, or several that read as one.
pub(super) struct Phrase {
    label: String,
    pub clause: String,
    /// The terms of the weighted sum that it spells out, or 0.
    terms: usize,
    /// Whether it is a learned test in the user's own words.
    is_named: bool,
}

/// Of a whole or partial state.
pub fn describe<'a>(vocabulary: &'a Vocabulary, state: &[Condition]) -> Description<'a> {
    let (phrases, rough) = (phrases(vocabulary, state), rough_label(vocabulary, state, IN_A_LABEL));
    let exact = || match phrases[..] {
        [] => "any situation".into(),
        _ => Vec::from_iter(phrases.iter().map(|it| it.label.as_str())).join(", "),
    };
    Description {
        state: vocabulary.named(state),
        approximate: rough.is_some(),
        label: rough.unwrap_or_else(exact),
        conditions: phrases.into_iter().map(|it| it.clause).collect(),
    }
}

/// `mostly: …`, for a node of a tree whose tests do not fit the room. The
/// user's own words are always part of it.
pub(super) fn rough_label(
    vocabulary: &Vocabulary,
    state: &[Condition],
    Room { conditions, terms }: Room,
) -> Option<String> {
    let (mostly, phrases) = (mostly(vocabulary, state)?, phrases(vocabulary, state));
    let is_brief =
        phrases.len() <= conditions && phrases.iter().map(|it| it.terms).sum::<usize>() <= terms;
    if is_brief || phrases.iter().all(|it| it.is_named || it.label == mostly) {
        return None;
    }
    let named = phrases.iter().filter(|it| it.is_named).map(|it| it.label.as_str());
    Some(format!("mostly: {}", Vec::from_iter(named.chain([mostly])).join(", ")))
}

/// What sets a node of a tree apart. None unless the conditions are the path to one.
fn mostly<'a>(vocabulary: &'a Vocabulary, state: &[Condition]) -> Option<&'a str> {
    let asked = asked(vocabulary, state);
    let last = *asked.last()?;
    let words = &vocabulary.variables[last.variable].test.as_ref()?.mostly[last.value as usize];
    (vocabulary.path(last) == asked && !words.is_empty()).then_some(words)
}

fn asked(vocabulary: &Vocabulary, state: &[Condition]) -> Vec<Condition> {
    state.iter().copied().filter(|&condition| vocabulary.is_asked(condition)).collect()
}

/// A learned test with its answer.
struct Answer<'a> {
    test: &'a Test,
    is_yes: bool,
    words: &'a Value,
}

/// Says the same as the conditions, with no test that another implies. Two bounds of a column or
/// sum become a range, and a column's excluded categories one list. Named tests stay as they are.
pub(super) fn phrases(vocabulary: &Vocabulary, state: &[Condition]) -> Vec<Phrase> {
    let (mut phrases, mut answers) = (Vec::new(), Vec::new());
    for condition in asked(vocabulary, state) {
        let words = vocabulary.value(condition);
        match &vocabulary.variables[condition.variable].test {
            Some(test) => answers.push(Answer { test, is_yes: condition.value == YES, words }),
            None => phrases.push(Phrase::new(words, None)),
        }
    }
    for at in (0..answers.len()).rev() {
        let answer = answers.remove(at);
        if answer.test.named || !answers.iter().any(|other| other.implies(&answer)) {
            answers.insert(at, answer);
        }
    }
    while !answers.is_empty() {
        let first = answers.remove(0);
        let mut phrase = Phrase::new(first.words, Some(first.test));
        answers.retain(|other| first.join(other, &mut phrase).is_none());
        phrases.push(phrase);
    }
    phrases
}

impl Phrase {
    fn new(words: &Value, test: Option<&Test>) -> Self {
        let is_named = test.is_some_and(|test| test.named);
        let terms =
            test.map(|test| test.question.columns().len()).filter(|&it| it > 1 && !is_named);
        let terms = terms.unwrap_or(0);
        Self { label: words.label.clone(), clause: words.clause.clone(), terms, is_named }
    }
}

impl Answer<'_> {
    fn implies(&self, other: &Self) -> bool {
        use Question::{AtLeast, Is};
        let (ours, theirs) = (&self.test.question, &other.test.question);
        match (ours, self.is_yes, theirs, other.is_yes) {
            (
                AtLeast { terms, threshold },
                is_yes,
                AtLeast { terms: same, threshold: bound },
                _,
            ) => {
                let is_tighter = if is_yes { threshold >= bound } else { threshold <= bound };
                terms == same && is_yes == other.is_yes && is_tighter
            }
            (Is { column, value }, true, Is { column: same, value: excluded }, false) => {
                column == same && value != excluded
            }
            // A missing number fails every bound.
            (Is { column, value }, true, sum @ AtLeast { .. }, false)
            | (sum @ AtLeast { .. }, true, Is { column, value }, false) => {
                value.is_empty() && sum.columns().contains(&column.as_str())
            }
            _ => false,
        }
    }

    /// Adds the other answer to this one's phrase. None if they do not read as one.
    fn join(&self, other: &Self, phrase: &mut Phrase) -> Option<()> {
        use Question::{AtLeast, Is};
        let (label, clause) = match (&self.test.question, &other.test.question) {
            _ if self.test.named || other.test.named => return None,
            (AtLeast { terms, threshold }, AtLeast { terms: same, threshold: bound })
                if terms == same =>
            {
                let (low, high, upper) =
                    if self.is_yes { (threshold, bound, other) } else { (bound, threshold, self) };
                let [old, new] = [None, Some(*low)].map(|low| range_name(low, Some(*high)));
                let narrow = |it: &str| with_range(it.trim_end_matches(" or missing"), &old, &new);
                (narrow(&upper.words.label)?, narrow(&upper.words.clause)?)
            }
            // "Below 3 or missing", and not missing.
            (Is { column, value }, bound @ AtLeast { .. })
            | (bound @ AtLeast { .. }, Is { column, value })
                if value.is_empty()
                    && bound.columns() == [column]
                    && !self.is_yes
                    && !other.is_yes =>
            {
                let words = if *bound == self.test.question { self.words } else { other.words };
                let given = |it: &str| it.strip_suffix(" or missing").map(String::from);
                (given(&words.label)?, given(&words.clause)?)
            }
            (Is { column, .. }, Is { column: same, .. })
                if column == same && !self.is_yes && !other.is_yes =>
            {
                let (subject, next) = other.words.clause.split_once(" not ")?;
                let rest = phrase.clause.strip_prefix(subject)?;
                let earlier = rest.strip_prefix(" not ").or(rest.strip_prefix(" neither "))?;
                let label = match other.words.label.split_once(": not ") {
                    Some((_, next)) => format!("{} or {next}", phrase.label),
                    None => format!("{}, {}", phrase.label, other.words.label),
                };
                (label, format!("{subject} neither {earlier} nor {next}"))
            }
            _ => return None,
        };
        (phrase.label, phrase.clause) = (label, clause);
        Some(())
    }
}
