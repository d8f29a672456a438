//! States and their differences by name, as answers give them.

use super::{Condition, Vocabulary};
use serde::{Serialize, Serializer};
use std::borrow::Cow;

/// A whole or partial state. It serialises as an object from variable to value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedState<'a>(pub Vec<(&'a str, &'a str)>);

impl Serialize for NamedState<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change<'a> {
    pub variable: &'a str,
    /// None where the first state left the variable open.
    pub from: Option<Cow<'a, str>>,
    pub to: Cow<'a, str>,
    #[serde(skip)]
    pub from_clause: Option<Cow<'a, str>>,
    #[serde(skip)]
    pub to_clause: Cow<'a, str>,
}

impl Vocabulary {
    pub fn named(&self, conditions: &[Condition]) -> NamedState<'_> {
        let asked = conditions.iter().filter(|&&condition| self.is_asked(condition));
        NamedState(asked.map(|&condition| self.names(condition)).collect())
    }

    /// The conditions of `to` that `from` does not have.
    pub fn changes(&self, from: &[Condition], to: &[Condition]) -> Vec<Change<'_>> {
        let change = |&new: &Condition| {
            let old = from.iter().find(|old| old.variable == new.variable && self.is_asked(**old));
            let (old, (variable, to)) = (old.map(|&old| self.value(old)), self.names(new));
            Change {
                variable,
                from: old.map(|old| old.name.as_str().into()),
                to: to.into(),
                from_clause: old.map(|old| old.clause.as_str().into()),
                to_clause: self.value(new).clause.as_str().into(),
            }
        };
        to.iter()
            .filter(|condition| self.is_asked(**condition) && !from.contains(condition))
            .map(change)
            .collect()
    }
}
