//! What a question is about: a state's variables, an observation's columns, or some of each.

use super::{Reducer, Terms, value_name};
use crate::state::{
    Condition, Datum, NO, Question, TEST_VALUES, Test, UNASKED, Variable, Vocabulary, column_index,
    conditions_of,
};
use crate::{Code, Error, Result, fail};

/// With fewer, an unknown name is more likely a slip.
const MANY_COLUMNS: usize = 4;

pub struct Situation<'a> {
    pub conditions: Vec<Condition>,
    /// By column of the vocabulary, what the question gave or implies. Empty if it has no columns.
    pub given: Vec<Option<Datum<'a>>>,
}

impl<T: AsRef<[Condition]> + ?Sized> From<&T> for Situation<'_> {
    fn from(conditions: &T) -> Self {
        Self { conditions: conditions.as_ref().into(), given: Vec::new() }
    }
}

impl<'a> Situation<'a> {
    /// An observation usually has more columns than a graph uses. So names that the vocabulary lacks
    /// are passed over if the others make a whole state, or are many columns of a tree.
    pub fn read(vocabulary: &Vocabulary, terms: &'a Terms) -> Result<Self> {
        let mut situation = Self { conditions: Vec::new(), given: Vec::new() };
        let mut unknown = None;
        let (mut stated, mut given) = (Vec::new(), vec![None; vocabulary.columns.len()]);
        for term @ (name, text) in terms {
            let variable = vocabulary.find_variable(name);
            let column = column_index(&vocabulary.columns, name).ok();
            match (column, variable) {
                (None, Err(error)) => unknown = unknown.or(Some((name, error))),
                (Some(column), Err(_)) => {
                    let datum = vocabulary.columns[column].read(text)?;
                    if let Datum::Text(text) = datum {
                        vocabulary.columns[column].category(text)?;
                    }
                    given[column] = Some(datum);
                }
                // A flag's test has the flag's name, and other values.
                (Some(column), Ok(_))
                    if vocabulary.is_tree() && !TEST_VALUES.contains(&&**text) =>
                {
                    given[column] = Some(vocabulary.columns[column].read(text)?);
                }
                (column, Ok(_)) => {
                    // It may be a bin's name, which tells a definition nothing.
                    if let Some(column) = column {
                        given[column] = vocabulary.columns[column].read(text).ok();
                    }
                    stated.push(term.clone());
                }
            }
        }
        let is_observation = vocabulary.is_tree() && given.iter().flatten().count() >= MANY_COLUMNS;
        if vocabulary.columns.is_empty() {
            situation.conditions = vocabulary.resolve(&stated)?;
        } else {
            situation.derive(vocabulary, stated, given)?;
        }
        let is_whole = situation.conditions.len() == vocabulary.variables.len();
        match unknown.filter(|_| !is_whole && !is_observation) {
            Some((name, _)) if !vocabulary.columns.is_empty() => {
                let names = vocabulary.columns.iter().map(|column| column.name.as_str());
                Err(Error::unknown(Code::UnknownPredicate, "predicate", name, names))
            }
            Some((_, error)) => Err(error),
            None => Ok(situation),
        }
    }

    fn derive(
        &mut self,
        vocabulary: &Vocabulary,
        mut stated: Vec<(String, String)>,
        mut given: Vec<Option<Datum<'a>>>,
    ) -> Result<()> {
        let reducer = Reducer::new(vocabulary)?;
        let mut row = Vec::from_iter(given.iter().map(|it| it.unwrap_or(Datum::Missing)));
        let inputs = reducer.inputs().len();
        for (column, definition) in (inputs..).zip(reducer.definitions()) {
            if definition.columns().iter().all(|&it| given[it].is_some()) {
                row[column] = Datum::of(definition.evaluate(&row));
                given[column] = Some(row[column]);
                let column = (&vocabulary.columns[column], row[column]);
                if vocabulary.variable_index(&column.0.name).is_ok() {
                    stated.push((column.0.name.clone(), value_name(column.0, column.1)));
                }
            }
        }
        self.conditions = vocabulary.resolve(&stated)?;
        if vocabulary.is_tree() {
            let answer = |test: usize| {
                // A test that never met a missing number has nothing to say of one.
                let Variable { test: asked, values, .. } = &vocabulary.variables[test];
                let takes_missing = values[NO as usize].clause.ends_with("missing")
                    || matches!(asked, Some(Test { question: Question::Is { .. }, .. }));
                let is_known =
                    |&it: &usize| given[it].is_some_and(|it| takes_missing || it != Datum::Missing);
                let is_settled = reducer.columns_of(test).iter().all(is_known);
                is_settled.then(|| reducer.value(test, &row))
            };
            self.conditions = tree_conditions(vocabulary, &self.conditions, &answer)?;
        }
        self.given = given;
        Ok(())
    }

    /// Whether the question gave every column, and they make a whole state.
    pub fn is_observation(&self, vocabulary: &Vocabulary) -> bool {
        let has_all = !self.given.is_empty() && self.given.iter().all(Option::is_some);
        has_all && self.conditions.len() == vocabulary.variables.len()
    }
}

/// The stated answers with those that lead to them, and the answers that an observation settles
/// wherever it could get to. A leaf's become a whole state.
fn tree_conditions(
    vocabulary: &Vocabulary,
    stated: &[Condition],
    settled: &dyn Fn(usize) -> Option<u32>,
) -> Result<Vec<Condition>> {
    let mut values = vec![UNASKED; vocabulary.variables.len()];
    for &last in stated.iter().filter(|it| it.value != UNASKED) {
        for Condition { variable, value } in vocabulary.path(last) {
            let known = Some(values[variable]).filter(|&it| it != UNASKED);
            if known.or_else(|| settled(variable)).is_some_and(|known| known != value) {
                let name = &vocabulary.variables[variable].name;
                fail!(InvalidState, "the state needs both answers to {name}; expected one path");
            }
            values[variable] = value;
        }
    }
    let (mut is_reached, mut is_leaf) = (Vec::new(), true);
    for test in 0..values.len() {
        let allows = |it: Condition| {
            is_reached[it.variable] && [it.value, UNASKED].contains(&values[it.variable])
        };
        is_reached.push(vocabulary.parent(test).is_none_or(allows));
        if is_reached[test] && values[test] == UNASKED {
            values[test] = settled(test).unwrap_or(UNASKED);
            is_leaf &= values[test] != UNASKED;
        }
    }
    let mut conditions = conditions_of(values);
    conditions.retain(|it| is_leaf || it.value != UNASKED);
    Ok(conditions)
}
