//! What a cell means, however it is spelled.

use super::Decimal;
use super::interner::Interner;
use crate::table::is_digits;
use std::cmp::Ordering;

/// More digits than a float holds exactly.
const LONG_ID: usize = 16;
/// Begins a number's key. No UTF-8 has this byte.
const NUMBER: u8 = 0xFF;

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
            // Elsewhere it may well be a category, such as what is held.
            Self::Text("None") => Self::Empty,
            Self::Text(text) if is_digits(text) => text.parse().map_or(self, Self::Number),
            _ => self,
        }
    }

    /// For a category, which is known by its name: text that is a number's name is that number,
    /// as `0.5` is among decimal commas.
    pub fn category(self) -> Self {
        let Self::Text(text) = self else { return self };
        let number = text.parse().ok().filter(|it: &f64| (it + 0.0).to_string() == text);
        number.map_or(self, Self::Number)
    }

    /// An end flag. Spreadsheets write it in their user's language.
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

    /// Numbers by size, then text, then the empty cell.
    fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Number(first), Self::Number(second)) => first.total_cmp(&second),
            (Self::Text(first), Self::Text(second)) => first.cmp(second),
            (Self::Empty, Self::Empty) => Ordering::Equal,
            (Self::Number(_), _) | (_, Self::Empty) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

/// Numbers distinct cells in the order they come.
#[derive(Default)]
pub struct Dictionary {
    keys: Interner<u8>,
}

impl Dictionary {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn bytes(&self) -> usize {
        self.keys.items()
    }

    pub fn add(&mut self, cell: Cell) -> usize {
        match cell {
            Cell::Number(number) => {
                let mut key = [NUMBER; 9];
                key[1..].copy_from_slice(&number.to_le_bytes());
                self.keys.add(&key)
            }
            Cell::Text(text) => self.keys.add(text.as_bytes()),
            Cell::Empty => self.keys.add(&[]),
        }
    }

    pub fn get(&self, number: usize) -> Cell<'_> {
        match self.keys.get(number) {
            [NUMBER, bytes @ ..] => {
                Cell::Number(f64::from_le_bytes(bytes.try_into().unwrap_or_default()))
            }
            [] => Cell::Empty,
            text => Cell::Text(str::from_utf8(text).unwrap_or_default()),
        }
    }

    /// The cells' numbers in canonical order, and each number's place in that order.
    pub fn sorted(&self) -> (Vec<u32>, Vec<u32>) {
        let mut cells: Vec<_> = (0..self.len()).map(|it| (self.get(it), it as u32)).collect();
        cells.sort_unstable_by(|first, second| first.0.compare(second.0));
        let mut ranks = vec![0; cells.len()];
        for (rank, &(_, number)) in cells.iter().enumerate() {
            ranks[number as usize] = rank as u32;
        }
        (cells.into_iter().map(|(_, number)| number).collect(), ranks)
    }
}
