//! Choosing predicates by set or by name.

use super::extra::Extra;
use super::predicate::Predicate;
use crate::{Code, Error, Result};
use serde::{Deserialize, Serialize};

/// The paper's sets, and what each leaves out of the ten.
const SETS: [(&str, &[Predicate]); 4] = [
    ("D11", &[Predicate::HeldPartner, Predicate::PartnerZone]),
    ("D12", &[Predicate::PartnerZone]),
    ("D13", &[Predicate::HeldPartner]),
    ("D14", &[]),
];

/// The set that `learn` chooses among.
pub(super) const ALL: &str = "all";

/// A discretizer as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PredicateSpec {
    /// Sets such as `D11`, predicates such as `pot_state`, or variables such as `pot_state(Pot0)`.
    pub names: Vec<String>,
    /// Keeps the two planning faults of the paper's code.
    pub as_published: bool,
}

impl PredicateSpec {
    pub fn new(names: &[&str]) -> Self {
        Self { names: names.iter().map(|&name| name.into()).collect(), as_published: false }
    }

    /// Those of `all` that are named, in the order of `all`.
    pub(super) fn select(&self, all: &[Predicate]) -> Result<Vec<Predicate>> {
        let covers = |name: &str, predicate: &Predicate| match SETS.iter().find(|set| set.0 == name)
        {
            Some((_, left_out)) => {
                !left_out.contains(predicate) && !matches!(predicate, Predicate::Extra(_))
            }
            // A tree that copies the previous action explains nothing.
            None if name == ALL => *predicate != Predicate::Extra(Extra::PreviousAction),
            None => name == predicate.family() || name == predicate.name(),
        };
        if let Some(name) = self.names.iter().find(|name| !all.iter().any(|it| covers(name, it))) {
            let mut valid: Vec<&str> = SETS.iter().map(|set| set.0).collect();
            valid.extend(all.iter().map(|predicate| predicate.family()));
            valid.dedup();
            return Err(Error::unknown(Code::UnknownPredicate, "predicate", name, valid));
        }
        let is_named =
            |predicate: &Predicate| self.names.iter().any(|name| covers(name, predicate));
        Ok(all.iter().copied().filter(is_named).collect())
    }
}
