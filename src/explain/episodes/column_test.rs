//! A test of one column, as data and in words.

use super::listing::Cell;
use crate::explain::words;
use crate::state::Column;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColumnTest {
    pub column: usize,
    pub check: Check,
    /// Whether it holds of the known values that fail the check.
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    AtLeast {
        threshold: f64,
        absolute: bool,
    },
    /// A category, or a flag's 0 or 1.
    Is(usize),
}

/// A test as answers give it.
#[derive(Debug, Serialize)]
pub struct NamedTest {
    variable: String,
    #[serde(flatten)]
    check: NamedCheck,
    #[serde(skip_serializing_if = "Option::is_none")]
    absolute: Option<bool>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
enum NamedCheck {
    AtLeast(f64),
    Below(f64),
    Is(Cell),
    IsNot(Cell),
}

impl ColumnTest {
    #[inline]
    pub fn holds(self, value: f64) -> bool {
        let passes = match self.check {
            Check::AtLeast { threshold, absolute: true } => value.abs() >= threshold,
            Check::AtLeast { threshold, .. } => value >= threshold,
            Check::Is(code) => value == code as f64,
        };
        (passes != self.is_negated) & !value.is_nan()
    }

    /// Its column, and whether it reads a number without its sign or rules a category out.
    pub fn family(self) -> (usize, bool) {
        match self.check {
            Check::AtLeast { absolute, .. } => (self.column, absolute),
            // "Not ok" may score higher than "timeout", and yet not hold up.
            Check::Is(_) => (self.column, self.is_negated),
        }
    }

    pub fn named(self, columns: &[Column]) -> NamedTest {
        let column = &columns[self.column];
        let (check, absolute) = match (self.check, self.is_negated) {
            (Check::AtLeast { threshold, absolute }, false) => {
                (NamedCheck::AtLeast(threshold), Some(absolute))
            }
            (Check::AtLeast { threshold, absolute }, true) => {
                (NamedCheck::Below(threshold), Some(absolute))
            }
            (Check::Is(code), false) => (NamedCheck::Is(Cell::new(column, code as f64)), None),
            (Check::Is(code), true) => (NamedCheck::IsNot(Cell::new(column, code as f64)), None),
        };
        NamedTest { variable: column.name.clone(), check, absolute }
    }

    fn clause(self, columns: &[Column]) -> String {
        let column = &columns[self.column];
        let (threshold, absolute) = match self.check {
            Check::AtLeast { threshold, absolute } => (column.quantity(threshold), absolute),
            Check::Is(code) if self.is_negated => return negated(&column.values[code].clause),
            Check::Is(code) => return column.values[code].clause.clone(),
        };
        let range = match (self.is_negated, absolute) {
            (false, false) => format!("{threshold} or more"),
            (false, true) => format!("{threshold} or more in either direction"),
            (true, false) => format!("below {threshold}"),
            (true, true) => format!("less than {threshold} from zero"),
        };
        format!("{} is {range}", column.subject)
    }
}

fn negated(clause: &str) -> String {
    const NEGATIONS: [(&str, &str); 8] = [
        (" is not ", " is "),
        (" hold 0 ", " hold some "),
        (" holding nothing", " holding something"),
        (" is ", " is not "),
        (" am ", " am not "),
        (" has ", " does not have "),
        (" holds ", " does not hold "),
        (" hold ", " do not hold "),
    ];
    let negation = NEGATIONS.into_iter().find(|it| clause.matches(it.0).count() == 1);
    match negation.filter(|_| !clause.starts_with("no ")) {
        Some((plain, negated)) => clause.replace(plain, negated),
        None => format!("it is not so that {clause}"),
    }
}

/// `the door is open and my speed is below 2`
pub fn clauses(tests: &[ColumnTest], columns: &[Column]) -> String {
    words::list(tests.iter().map(|it| it.clause(columns)), "and")
}

/// The names of the tests' columns, each once.
pub fn variables(tests: &[ColumnTest], columns: &[Column]) -> Vec<String> {
    let mut names = Vec::from_iter(tests.iter().map(|it| columns[it.column].name.clone()));
    names.dedup();
    names
}
