//! One step of a real episode, in a graph's terms.

use crate::discretize::{Reducer, Situation, Terms, UNKNOWN};
use crate::state::{Condition, Datum, Vocabulary, conditions_of};
use crate::{Result, fail};

#[derive(Clone, Debug, Default)]
pub struct Moment {
    /// Whole, but for values that the graph has never met.
    pub state: Vec<Condition>,
    /// The vocabulary's columns, encoded. Empty if only the state is known.
    pub columns: Vec<f64>,
    /// None in an episode's final state.
    pub action: Option<usize>,
}

impl Moment {
    /// The terms need every variable of the vocabulary or, if it has columns and so a reducer,
    /// every input. They may have more.
    pub fn read(vocabulary: &Vocabulary, reducer: Option<&Reducer>, terms: &Terms) -> Result<Self> {
        let given = |name: &String| terms.iter().find(|term| term.0 == *name).map(|term| &term.1);
        if let Some(reducer) = reducer {
            let data = reducer.inputs().iter().map(|it| it.read(given(&it.name)?).ok());
            if let Some(row) = data.collect() {
                return Ok(Self::observed(reducer, vocabulary, row));
            }
        }
        let mut state = Vec::new();
        if vocabulary.is_tree() {
            state = Situation::read(vocabulary, terms)?.conditions;
            if state.len() < vocabulary.variables.len() {
                fail!(InvalidState, "it reaches no leaf; expected a whole state or observation");
            }
            return Ok(Self { state, ..Self::default() });
        }
        for (index, variable) in vocabulary.variables.iter().enumerate() {
            let Some(value) = given(&variable.name) else {
                fail!(InvalidState, "{} has no value; expected a whole state", variable.name);
            };
            state.extend(
                variable.find_value(value).map(|value| Condition { variable: index, value }),
            );
        }
        Ok(Self { state, ..Self::default() })
    }

    /// From a datum for each of the reducer's inputs.
    pub fn observed(reducer: &Reducer, vocabulary: &Vocabulary, mut row: Vec<Datum>) -> Self {
        let mut values = vec![0; vocabulary.variables.len()];
        reducer.reduce(&mut row, &mut values);
        let mut state = conditions_of(values);
        state.retain(|condition| condition.value != UNKNOWN);
        let columns = vocabulary.columns.iter().zip(row).map(|(column, it)| column.encode(it));
        Self { state, columns: columns.collect(), action: None }
    }
}
