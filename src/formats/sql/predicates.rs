//! A row's state. A grid's state is the name of each variable's value, and a tree's is
//! the number of its leaf, which is spelled out only after counting.

use super::dialect::{Dialect, double};
use super::stages::{Column, Stages};
use crate::Result;
use crate::discretize::Reducer;
use crate::graph::PolicyGraph;
use crate::state::{ColumnKind, Condition, NO, Question, Vocabulary, YES, column_index};

pub struct Predicates<'a> {
    pub vocabulary: &'a Vocabulary,
    reducer: Option<Reducer>,
    /// Whether the graph has a state in which every input is empty.
    pub has_empty_state: bool,
}

/// The names of the columns that the state is derived from.
pub fn inputs(vocabulary: &Vocabulary) -> Vec<&str> {
    if vocabulary.columns.is_empty() {
        return vocabulary.variables.iter().map(|it| it.name.as_str()).collect();
    }
    let inputs = vocabulary.columns.iter().filter(|it| it.expression.is_none());
    inputs.map(|it| it.name.as_str()).collect()
}

impl<'a> Predicates<'a> {
    pub fn new(graph: &'a PolicyGraph) -> Result<Self> {
        let vocabulary = graph.vocabulary();
        let has_columns = !vocabulary.columns.is_empty();
        let empty: Option<Vec<_>> = vocabulary.variables.iter().map(|it| it.value_id("")).collect();
        Ok(Self {
            vocabulary,
            reducer: has_columns.then(|| Reducer::new(vocabulary)).transpose()?,
            has_empty_state: empty.is_some_and(|state| graph.states().find(&state).is_some()),
        })
    }

    /// The inputs as numbers or as the names of categories.
    pub fn read(&self, stages: &mut Stages, cells: &[Column]) -> Vec<Column> {
        let (Vocabulary { variables, columns, .. }, mut row) = (self.vocabulary, Vec::new());
        for (index, (&cell, name)) in cells.iter().zip(inputs(self.vocabulary)).enumerate() {
            let (is_number, values) = match columns.get(index) {
                Some(column) => (column.kind != ColumnKind::Category, &column.values),
                None => (variables[index].cuts.is_some(), &variables[index].values),
            };
            row.push(match is_number {
                true => stages.number(cell, name),
                false => stages.known_category(cell, &mut values.iter().map(|it| &it.name)),
            });
        }
        row
    }

    /// No part of it is ever NULL. `inputs` are as `read` gives them.
    pub fn state(&self, stages: &mut Stages, inputs: &[Column]) -> Vec<Column> {
        let (Vocabulary { variables, columns, .. }, mut row) = (self.vocabulary, inputs.to_vec());
        for definition in self.reducer.iter().flat_map(Reducer::definitions) {
            row.push(stages.define(definition.syntax(), &row));
        }
        let (dialect, mut state) = (stages.dialect, Vec::new());
        if self.vocabulary.is_tree() {
            return vec![stages.add(&row, &self.leaf(dialect, &row, 0, &mut 0))];
        }
        for (index, variable) in variables.iter().enumerate() {
            let index = column_index(columns, &variable.name).unwrap_or(index);
            let (mut input, column) = (row[index], columns.get(index));
            let name = match (&variable.cuts, column.map(|it| (it.kind, &it.values))) {
                (Some(cuts), _) => {
                    bin(dialect, input, cuts, &|it| variable.values[it].name.clone())
                }
                (_, Some((ColumnKind::Flag, words))) => {
                    let [no, yes] = [0, 1].map(|it| dialect.text(&words[it].name));
                    format!("CASE WHEN {input} = 0 THEN {no} WHEN {input} <> 0 THEN {yes} END")
                }
                (_, Some((ColumnKind::Number, _))) => {
                    input = stages.category(input);
                    input.to_string()
                }
                _ => input.to_string(),
            };
            state.push(stages.add(&[input], &format!("coalesce({name}, '')")));
        }
        state
    }

    /// The number of the leaf that a row reaches from this test. Leaves count from no to yes.
    fn leaf(
        &self,
        dialect: Dialect,
        row: &[Column],
        variable: usize,
        leaves: &mut usize,
    ) -> String {
        let [no, yes] =
            [NO, YES].map(|value| match self.vocabulary.child(Condition { variable, value }) {
                Some(child) => self.leaf(dialect, row, child, leaves),
                None => std::mem::replace(leaves, *leaves + 1).to_string(),
            });
        let input = |name| row[column_index(&self.vocabulary.columns, name).expect("it is valid")];
        let test = self.vocabulary.variables[variable].test.as_ref().expect("it is a tree");
        let question = match &test.question {
            Question::Is { column, value } if value.is_empty() => {
                format!("{} IS NULL", input(column))
            }
            Question::Is { column, value } => {
                format!("{} = {}", input(column), dialect.text(value))
            }
            Question::AtLeast { terms, threshold } => {
                let mut sum = String::from("0e0");
                for (column, weight) in terms {
                    sum += &format!(" + {} * {}", double(*weight), input(column));
                }
                // Not `>=`, since NaN is above every number.
                format!("{sum} BETWEEN {} AND {}", double(*threshold), double(f64::INFINITY))
            }
        };
        format!("CASE WHEN {question}\n      THEN {yes} ELSE {no} END")
    }

    /// The name of a variable's value in a state. NULL if the state is.
    pub fn value(&self, state: &[Column], variable: usize) -> String {
        if !self.vocabulary.is_tree() {
            return state[variable].to_string();
        }
        let (leaf, first) = (state[0], self.first_leaf(variable));
        let middle = first + self.leaves(Condition { variable, value: NO });
        let end = middle + self.leaves(Condition { variable, value: YES });
        format!(
            "CASE WHEN {leaf} < {first} OR {leaf} >= {end} THEN 'not asked' \
             WHEN {leaf} < {middle} THEN 'no' WHEN {leaf} >= {middle} THEN 'yes' END"
        )
    }

    /// How many leaves lie under an answer.
    fn leaves(&self, answer: Condition) -> usize {
        let under = |variable, value| self.leaves(Condition { variable, value });
        self.vocabulary.child(answer).map_or(1, |child| under(child, NO) + under(child, YES))
    }

    fn first_leaf(&self, variable: usize) -> usize {
        self.vocabulary.parent(variable).map_or(0, |parent| {
            let passed = if parent.value == YES {
                self.leaves(Condition { value: NO, ..parent })
            } else {
                0
            };
            self.first_leaf(parent.variable) + passed
        })
    }
}

/// The name of a number's bin. NULL if the number is.
pub fn bin(
    dialect: Dialect,
    number: Column,
    cuts: &[f64],
    name: &dyn Fn(usize) -> String,
) -> String {
    let mut sql = format!("CASE WHEN {number} IS NULL THEN NULL");
    for (bin, &cut) in cuts.iter().enumerate() {
        sql += &format!(" WHEN {number} < {} THEN {}", double(cut), dialect.text(&name(bin)));
    }
    format!("{sql} ELSE {} END", dialect.text(&name(cuts.len())))
}
