//! The states that a desire speaks of, which a learned graph may be unable to tell.

use crate::discretize::{Situation, Terms};
use crate::graph::PolicyGraph;
use crate::state::{
    ColumnKind, Condition, Datum, NO, Question, Value, ValueId, Vocabulary, YES, column_index,
    parse_range,
};
use crate::{Result, fail};

/// Where a flag's 0 ends and its 1 begins.
const FLAG_CUT: f64 = 0.5;

/// Whatever meets all the requirements of any one list.
#[derive(Clone, Debug, Default)]
pub struct Region(pub Vec<Vec<Requirement>>);

#[derive(Clone, Copy, Debug)]
pub enum Requirement {
    /// A variable has one of the values from the first to the last.
    Values(usize, ValueId, ValueId),
    /// A column that is no variable, as `Column::encode` gives it, is from the first number to
    /// below the second. If they are NaN, it is missing.
    Column(usize, f64, f64),
}

/// What is known of one moment.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub graph: &'a PolicyGraph,
    /// By variable. None for a value that the graph has never met.
    pub value: &'a dyn Fn(usize) -> Option<ValueId>,
    /// The vocabulary's columns, encoded. Empty if only the state is known.
    pub columns: &'a [f64],
}

impl From<Condition> for Requirement {
    fn from(Condition { variable, value }: Condition) -> Self {
        Self::Values(variable, value, value)
    }
}

impl Region {
    /// Adds a partial state, and returns those of its conditions that the graph has never met.
    ///
    /// A desire may name a value that the agent never reached, so an unknown value just matches
    /// nothing. It is an error only if the vocabulary `is_complete`, or has it in another case.
    pub fn include(
        &mut self,
        vocabulary: &Vocabulary,
        terms: &Terms,
        is_complete: bool,
    ) -> Result<Vec<String>> {
        if let Some(state) = whole_observation(vocabulary, terms) {
            self.0.push(state.into_iter().map(Requirement::from).collect());
            return Ok(Vec::new());
        }
        let (mut unseen, mut stated, mut required) = (Vec::new(), Vec::new(), Vec::new());
        for term @ (name, text) in terms {
            let is_unseen = |known: &[Value]| {
                !is_complete && !known.iter().any(|it| it.name.eq_ignore_ascii_case(text))
            };
            if let Some(index) = column_meant(vocabulary, term)? {
                let column = &vocabulary.columns[index];
                if column.kind == ColumnKind::Category
                    && !text.is_empty()
                    && is_unseen(&column.values)
                {
                    unseen.push(format!("{name} is {text}"));
                } else {
                    let (low, high) = range_of(vocabulary, index, text)?;
                    required.push(Requirement::Column(index, low, high));
                }
                continue;
            }
            let index = vocabulary.variable_index(name)?;
            let variable = &vocabulary.variables[index];
            let is_known = variable.test.is_some() || variable.find_value(text).is_some();
            match variable.bins_in(text) {
                Some((low, high)) => required.push(Requirement::Values(index, low, high)),
                None if !is_known && is_unseen(&variable.values) => {
                    unseen.push(format!("{name} is {text}"));
                }
                None => stated.push(term.clone()),
            }
        }
        if unseen.is_empty() {
            for condition in vocabulary.resolve(&stated)? {
                let path = vocabulary.path(condition).into_iter();
                required
                    .extend(path.filter(|_| vocabulary.is_asked(condition)).map(Requirement::from));
            }
            self.0.push(required);
        }
        Ok(unseen)
    }

    /// None if the facts leave it open.
    pub(super) fn has(&self, facts: Facts) -> Option<bool> {
        let lacks =
            |all: &Vec<Requirement>| any(all.iter().map(|it| it.holds(facts).map(|it| !it)));
        any(self.0.iter().map(|all| lacks(all).map(|it| !it)))
    }
}

/// "Or", where None is unknown.
pub(super) fn any(truths: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut so_far = Some(false);
    for truth in truths {
        match truth {
            Some(true) => return truth,
            Some(false) => {}
            None => so_far = None,
        }
    }
    so_far
}

/// None if the term is about a variable. A flag's test has the flag's name, and other values.
fn column_meant(vocabulary: &Vocabulary, (name, text): &(String, String)) -> Result<Option<usize>> {
    let column = column_index(&vocabulary.columns, name);
    match vocabulary.variables.iter().find(|variable| variable.name == *name) {
        Some(it) if it.test.is_some() && it.value_id(text).is_none() => Ok(column.ok()),
        None if !vocabulary.columns.is_empty() => column.map(Some),
        _ => Ok(None),
    }
}

/// Plain numbers for every column stand for the state that they fall in.
fn whole_observation(vocabulary: &Vocabulary, terms: &Terms) -> Option<Vec<Condition>> {
    vocabulary.columns.iter().find(|column| column.kind == ColumnKind::Number)?;
    terms.iter().try_for_each(|term| column_index(&vocabulary.columns, &term.0).map(drop)).ok()?;
    let situation = Situation::read(vocabulary, terms).ok()?;
    situation.is_observation(vocabulary).then_some(situation.conditions)
}

/// A plain number stands for its bin, as it does for a variable. A tree's tests of that column
/// alone are the cuts.
fn range_of(vocabulary: &Vocabulary, index: usize, text: &str) -> Result<(f64, f64)> {
    let column = &vocabulary.columns[index];
    let mut range = (f64::NEG_INFINITY, f64::INFINITY);
    let number = match (column.kind, parse_range(text)) {
        _ if text.is_empty() => return Ok((f64::NAN, f64::NAN)),
        (ColumnKind::Category, _) => {
            return column.category(text).map(|it| (it as f64, it as f64 + 1.0));
        }
        (ColumnKind::Number, Some((low, high))) if low.zip(high).is_none_or(|it| it.0 < it.1) => {
            return Ok((low.unwrap_or(range.0), high.unwrap_or(range.1)));
        }
        _ => column.read(text)?.number(),
    };
    let tests = vocabulary.variables.iter().filter_map(|variable| variable.test.as_ref());
    let cuts = tests.filter_map(|test| cut_of(vocabulary, &test.question, index));
    for cut in cuts.chain((column.kind == ColumnKind::Flag).then_some(FLAG_CUT)) {
        match cut <= number {
            true => range.0 = range.0.max(cut),
            false => range.1 = range.1.min(cut),
        }
    }
    if range.0.is_infinite() && range.1.is_infinite() {
        fail!(
            UnknownValue,
            "{} has no bin for {text:?}; expected a range, such as \"below 1\", \"1 to 2\" or \"2 or more\"",
            column.name
        );
    }
    Ok(range)
}

/// The threshold of a question about this column alone.
fn cut_of(vocabulary: &Vocabulary, question: &Question, column: usize) -> Option<f64> {
    let (Question::AtLeast { terms, threshold }, column) = (question, &vocabulary.columns[column])
    else {
        return None;
    };
    let is_alone = matches!(&terms[..], [(name, 1.0)] if *name == column.name);
    is_alone.then_some(if column.kind == ColumnKind::Flag { FLAG_CUT } else { *threshold })
}

impl Requirement {
    fn holds(self, facts: Facts) -> Option<bool> {
        match self {
            Self::Values(variable, low, high) => {
                Some((facts.value)(variable).is_some_and(|it| (low..=high).contains(&it)))
            }
            Self::Column(column, low, high) => match facts.columns.get(column) {
                Some(number) if low.is_nan() => Some(number.is_nan()),
                Some(number) => Some((low..high).contains(number)),
                None => path_settles(facts, column, low, high),
            },
        }
    }
}

/// Whether the tests on a leaf's path put the column inside the range or outside it.
fn path_settles(facts: Facts, index: usize, low: f64, high: f64) -> Option<bool> {
    let vocabulary = facts.graph.vocabulary();
    let (column, mut from, mut below) =
        (&vocabulary.columns[index], f64::NEG_INFINITY, f64::INFINITY);
    let mut may_be_missing = false;
    for (at, variable) in vocabulary.variables.iter().enumerate() {
        let (test, answer) = (variable.test.as_ref()?, (facts.value)(at)?);
        match (&test.question, answer, cut_of(vocabulary, &test.question, index)) {
            (_, YES, Some(cut)) => from = from.max(cut),
            (_, NO, Some(cut)) => {
                below = below.min(cut);
                may_be_missing |= variable.values[NO as usize].clause.ends_with(" or missing");
            }
            (Question::Is { column: name, value }, NO | YES, _) if *name == column.name => {
                let is_wanted =
                    column.encode(Datum::Text(value)) == low || value.is_empty() && low.is_nan();
                if answer == YES || is_wanted {
                    return Some(answer == YES && is_wanted);
                }
            }
            _ => {}
        }
    }
    let is_inside = low <= from && below <= high && (from.is_finite() || !may_be_missing);
    (is_inside || below <= low || high <= from).then_some(is_inside)
}
