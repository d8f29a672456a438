//! From a column's cells to a variable's values, or to actions.

use super::cell::{Cell, Dictionary};
use super::names::in_words;
use crate::formats::size::vocabulary_bytes;
use crate::state::{Action, MAX_ACTIONS, Value, ValueId, Variable};
use crate::table::unexpected;
use crate::{Result, fail};

pub type Code = u16;
const MAX_VALUES: usize = Code::MAX as usize;
pub const ID_ADVICE: &str = "if it is an id, leave it out, and if it is a measure, give it cuts";

pub struct Coder {
    pub name: String,
    title: String,
    /// None for categories.
    cuts: Option<Vec<f64>>,
    categories: Dictionary,
    most_categories: usize,
    /// By bin, and last for empty cells: the weight and the weighted sum of what fell into it.
    bins: Vec<(f64, f64)>,
}

impl Coder {
    pub fn of_state(name: &str, cuts: Option<&[f64]>) -> Self {
        Self {
            name: name.into(),
            title: in_words(name),
            cuts: cuts.map(Vec::from),
            categories: Dictionary::default(),
            most_categories: MAX_VALUES,
            bins: vec![(0.0, 0.0); cuts.map_or(0, |cuts| cuts.len() + 2)],
        }
    }

    pub fn of_action(name: &str, cuts: Option<&[f64]>) -> Self {
        Self { most_categories: MAX_ACTIONS, ..Self::of_state(name, cuts) }
    }

    pub fn len(&self) -> usize {
        self.categories.len() + self.bins.len()
    }

    pub fn bytes(&self) -> u64 {
        vocabulary_bytes(&self.title, self.len(), self.categories.bytes())
    }

    pub fn is_used(&self) -> bool {
        self.categories.len() > 0 || self.bins.iter().any(|&(total, _)| total > 0.0)
    }

    pub fn is_missing(&self, cell: Cell) -> bool {
        cell == Cell::Empty || self.cuts.is_some() && cell.numeric() == Cell::Empty
    }

    /// Codes hold until `variable` or `actions` puts them in order.
    #[inline(always)]
    pub fn code(&mut self, cell: Cell, weight: u64) -> Result<Code> {
        let Some(cuts) = &self.cuts else {
            let (code, most) = (self.categories.add(cell.category()), self.most_categories);
            if code >= most {
                fail!(Limit, "it passes the limit of {most} different values; {ID_ADVICE}");
            }
            return Ok(code as Code);
        };
        let (bin, number) = match cell.numeric() {
            Cell::Number(number) => (cuts.partition_point(|&cut| cut <= number), number),
            Cell::Empty => (cuts.len() + 1, 0.0),
            Cell::Text(text) => {
                return Err(unexpected(
                    text,
                    "a number, or cuts of null if the column holds categories",
                ));
            }
        };
        let (total, sum) = &mut self.bins[bin];
        (*total, *sum) = (*total + weight as f64, *sum + weight as f64 * number);
        Ok(bin as Code)
    }

    /// The names in canonical order, and each code's place in it.
    fn names(&self) -> (Vec<String>, Vec<ValueId>) {
        let Some(cuts) = &self.cuts else {
            let (order, ranks) = self.categories.sorted();
            return (
                order.iter().map(|&it| self.categories.get(it as usize).name()).collect(),
                ranks,
            );
        };
        let name = |bin: usize| match (cuts[..bin].last(), cuts.get(bin)) {
            (None, None) => "any number".into(),
            (None, Some(high)) => format!("below {high}"),
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more"),
        };
        let empty = (self.bins[cuts.len() + 1].0 > 0.0).then(String::new);
        ((0..=cuts.len()).map(name).chain(empty).collect(), (0..).take(self.bins.len()).collect())
    }

    pub fn variable(&self) -> (Variable, Vec<ValueId>) {
        let (title, (names, places)) = (self.title.clone(), self.names());
        let value = |name: String| {
            let words = if name.is_empty() { "missing" } else { &name };
            Value {
                label: format!("{title}: {words}"),
                clause: format!("{title} is {words}"),
                name,
            }
        };
        let values = names.into_iter().map(value).collect();
        (Variable { name: self.name.clone(), title, values, cuts: self.cuts.clone() }, places)
    }

    pub fn actions(&self) -> (Vec<Action>, Vec<ValueId>) {
        let (title, (names, places)) = (&self.title, self.names());
        let action = |(index, name): (usize, String)| {
            let needs_title = self.cuts.is_some() || name.parse::<f64>().is_ok();
            let words = if needs_title { format!("{title} {name}") } else { name.clone() };
            let mean = self.bins.get(index).map(|(total, sum)| sum / total);
            // Rounded, because the last digits of a sum depend on the order of the rows.
            let value =
                mean.filter(|it| it.is_finite()).and_then(|it| format!("{it:.5e}").parse().ok());
            Action { phrase: format!("choose {words}"), name, value }
        };
        (names.into_iter().enumerate().map(action).collect(), places)
    }
}
