//! What a cell means, however it is spelled.

use super::Decimal;
use crate::table::is_digits;
use std::cmp::Ordering;

/// From this many digits on, a float cannot hold every whole number.
const LONG_ID: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Number(f64),
    Text(&'a str),
    Empty,
}

impl<'a> Cell<'a> {
    pub fn read(text: &'a str, decimal: Decimal) -> Self {
        match text.as_bytes() {
            [] => Self::Empty,
            &[digit @ b'0'..=b'9'] => Self::Number(f64::from(digit - b'0')),
            // As numbers, "007" and "7" would be one value, and so would two long ids.
            [b'0', ..] if is_digits(text) => Self::Text(text),
            bytes if bytes.len() >= LONG_ID && is_digits(text) => Self::Text(text),
            [first, ..] if first.is_ascii_alphabetic() => Self::word(text),
            _ => match decimal.number(text) {
                Some(number) if number.is_nan() => Self::Empty,
                // Adding zero turns -0 into 0.
                Some(number) => Self::Number(number + 0.0),
                None => Self::word(text),
            },
        }
    }

    fn word(text: &'a str) -> Self {
        match text {
            "True" | "TRUE" => Self::Text("true"),
            "False" | "FALSE" => Self::Text("false"),
            "NA" | "N/A" | "n/a" | "#N/A" | "<NA>" | "NaN" | "nan" | "NULL" | "null" => Self::Empty,
            "inf" | "Inf" | "Infinity" => Self::Number(f64::INFINITY),
            _ => Self::Text(text),
        }
    }

    /// For a column that must hold numbers: a number, `Empty`, or the text that is neither.
    #[inline(always)]
    pub fn numeric(self) -> Self {
        match self {
            // In other columns "None" may well be a category, such as what is held.
            Self::Text("None") => Self::Empty,
            Self::Text(text) if is_digits(text) => text.parse().map_or(self, Self::Number),
            _ => self,
        }
    }

    /// For a column of categories, whose names must differ. The text `0.5` among decimal commas
    /// would have the same name as the number, so it becomes that number.
    pub fn category(self) -> Self {
        let Self::Text(text) = self else { return self };
        let number = text.parse().ok().filter(|it: &f64| (it + 0.0).to_string() == text);
        number.map_or(self, Self::Number)
    }

    /// Reads `terminated` or `truncated`. Spreadsheets write booleans in their user's language.
    pub fn flag(self) -> Option<bool> {
        const YES: [&str; 7] = ["true", "t", "yes", "y", "wahr", "vrai", "verdadero"];
        const NO: [&str; 7] = ["false", "f", "no", "n", "falsch", "faux", "falso"];
        match self {
            Self::Text("false" | "None") | Self::Empty | Self::Number(0.0) => Some(false),
            Self::Number(number) => (number == 1.0).then_some(true),
            Self::Text(text) => {
                let is_in = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(text));
                is_in(&YES).then_some(true).or_else(|| is_in(&NO).then_some(false))
            }
        }
    }

    /// Its canonical text.
    pub fn name(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.into(),
            Self::Empty => String::new(),
        }
    }

    /// The canonical order: numbers by size, then text, then the empty cell.
    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Number(first), Self::Number(second)) => first.total_cmp(&second),
            (Self::Text(first), Self::Text(second)) => first.cmp(second),
            (Self::Empty, Self::Empty) => Ordering::Equal,
            (Self::Number(_), _) | (_, Self::Empty) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}
