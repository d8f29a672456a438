//! Learned predicates. Each variable is one test of a decision tree, and a leaf is a state: the
//! tests on its path are `NO` or `YES`, and all others are `UNASKED`.
//!
//! The tests are in the order in which they were learned, so the first few make a smaller tree.

use super::{ColumnKind, Condition, ValueId, Vocabulary, column_index};
use crate::{Result, fail};
use serde::{Deserialize, Serialize};

pub const NO: ValueId = 0;
pub const YES: ValueId = 1;
pub const UNASKED: ValueId = 2;
pub const TEST_VALUES: [&str; 3] = ["no", "yes", "not asked"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a test with a parent, a question and two descriptions")]
pub struct Test {
    /// The earlier test and answer that lead here. Only the first test has none.
    pub parent: Option<(usize, ValueId)>,
    pub question: Question,
    /// For `NO` and `YES`: roughly what sets the observations that get there apart from all others.
    pub mostly: [String; 2],
    /// Whether the user has given its answers words, which are then never simplified away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub named: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// Whether a weighted sum of columns, added up in this order, reaches the threshold. A missing
    /// number makes it `NO`.
    AtLeast { terms: Vec<(String, f64)>, threshold: f64 },
    /// Whether a column holds this category. The empty one asks of any column whether it is missing.
    Is { column: String, value: String },
}

impl Question {
    pub fn columns(&self) -> Vec<&str> {
        match self {
            Self::AtLeast { terms, .. } => terms.iter().map(|term| term.0.as_str()).collect(),
            Self::Is { column, .. } => vec![column],
        }
    }
}

impl Vocabulary {
    pub fn is_tree(&self) -> bool {
        self.variables.first().is_some_and(|variable| variable.test.is_some())
    }

    /// False for a test that a state does not ask.
    pub fn is_asked(&self, condition: Condition) -> bool {
        condition.value != UNASKED || !self.is_tree()
    }

    /// The test and answer that lead to this one.
    pub fn parent(&self, variable: usize) -> Option<Condition> {
        let (variable, value) = self.variables[variable].test.as_ref()?.parent?;
        Some(Condition { variable, value })
    }

    /// The answers from the root down to this one.
    pub fn path(&self, last: Condition) -> Vec<Condition> {
        let mut path =
            Vec::from_iter(std::iter::successors(Some(last), |it| self.parent(it.variable)));
        path.reverse();
        path
    }

    /// The test that follows an answer. None at a leaf.
    pub fn child(&self, answer: Condition) -> Option<usize> {
        (answer.variable + 1..self.variables.len()).find(|&it| self.parent(it) == Some(answer))
    }

    pub(super) fn check_test(&self, index: usize) -> Result<()> {
        let variable = &self.variables[index];
        let Some(test) = variable.test.as_ref().filter(|_| self.is_tree()) else {
            if self.is_tree() || variable.test.is_some() {
                fail!(InvalidArgument, "expected one for every variable, or for none");
            }
            return Ok(());
        };
        if !variable.values.iter().map(|value| &value.name).eq(TEST_VALUES) {
            fail!(InvalidArgument, "expected the values {}", TEST_VALUES.join(", "));
        }
        let is_free = |it: Condition| {
            it.variable < index && it.value < UNASKED && self.child(it) == Some(index)
        };
        if !self.parent(index).map_or(index == 0, is_free) {
            fail!(InvalidArgument, "parent: expected an earlier test's answer that has no other");
        }
        let is_sum = matches!(test.question, Question::AtLeast { .. });
        for name in test.question.columns() {
            let kind = self.columns[column_index(&self.columns, name)?].kind;
            if is_sum && kind == ColumnKind::Category {
                fail!(InvalidArgument, "{name} holds categories; expected numbers in a sum");
            }
        }
        Ok(())
    }
}
