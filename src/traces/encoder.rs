//! Encodes a column's cells as the values of a variable, or as actions.

use super::cell::Cell;
use super::dictionary::Dictionary;
use super::names::in_words;
use crate::discretize::bin_names;
use crate::formats::size::vocabulary_bytes;
use crate::state::{Action, MAX_ACTIONS, ValueId, Variable};
use crate::table::unexpected;
use crate::{Result, fail};

pub const MAX_CATEGORIES: usize = 65_535;
pub const ID_ADVICE: &str = "if it is an id, leave it out, and if it is a measure, give it cuts";

pub struct Encoder {
    pub name: String,
    title: String,
    /// None for categories.
    pub cuts: Option<Vec<f64>>,
    categories: Dictionary,
    most_categories: usize,
    /// The total weight and the weighted sum of each bin's numbers. The last bin is for empty cells.
    bins: Vec<(f64, f64)>,
}

impl Encoder {
    pub fn for_state(name: &str, cuts: Option<&[f64]>) -> Self {
        Self {
            name: name.into(),
            title: in_words(name),
            cuts: cuts.map(Vec::from),
            categories: Dictionary::default(),
            most_categories: MAX_CATEGORIES,
            bins: vec![(0.0, 0.0); cuts.map_or(0, |cuts| cuts.len() + 2)],
        }
    }

    pub fn for_action(name: &str, cuts: Option<&[f64]>) -> Self {
        Self { most_categories: MAX_ACTIONS, ..Self::for_state(name, cuts) }
    }

    pub fn len(&self) -> usize {
        self.categories.len() + self.bins.len()
    }

    /// Every code that it can give is below this.
    pub fn capacity(&self) -> usize {
        if self.cuts.is_some() { self.bins.len() } else { self.most_categories }
    }

    /// About what its values take in a saved vocabulary.
    pub fn bytes(&self) -> u64 {
        vocabulary_bytes(&self.title, self.len(), self.categories.bytes())
    }

    pub fn is_used(&self) -> bool {
        self.categories.len() > 0 || self.bins.iter().any(|&(total, _)| total > 0.0)
    }

    pub fn is_missing(&self, cell: Cell) -> bool {
        cell == Cell::Empty || self.cuts.is_some() && cell.numeric() == Cell::Empty
    }

    /// A bin, or a category numbered by first appearance. `variable` and `actions` renumber them.
    #[inline(always)]
    pub fn encode(&mut self, cell: Cell, weight: u64) -> Result<ValueId> {
        let Some(cuts) = &self.cuts else {
            let (code, most) = (self.categories.add(cell.category()), self.most_categories);
            if code >= most {
                fail!(Limit, "it passes the limit of {most} different values; {ID_ADVICE}");
            }
            return Ok(code as ValueId);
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
        Ok(bin as ValueId)
    }

    /// The names in canonical order, and each code's rank in that order.
    pub fn names(&self) -> (Vec<String>, Vec<ValueId>) {
        let Some(cuts) = &self.cuts else {
            let (order, ranks) = self.categories.sorted();
            return (
                order.iter().map(|&it| self.categories.get(it as usize).name()).collect(),
                ranks,
            );
        };
        let empty = (self.bins[cuts.len() + 1].0 > 0.0).then(String::new);
        (bin_names(cuts).chain(empty).collect(), (0..).take(self.bins.len()).collect())
    }

    pub fn variable(&self) -> (Variable, Vec<ValueId>) {
        let (names, ranks) = self.names();
        let (name, cuts) = (self.name.clone(), self.cuts.clone());
        (Variable { name, cuts, ..Variable::plain(&self.title, names) }, ranks)
    }

    pub fn actions(&self) -> (Vec<Action>, Vec<ValueId>) {
        let (title, (names, ranks)) = (&self.title, self.names());
        let action = |(index, name): (usize, String)| {
            let needs_title = self.cuts.is_some() || name.parse::<f64>().is_ok();
            let words = if needs_title { format!("{title} {name}") } else { name.clone() };
            let value = self.bins.get(index).and_then(|&(total, sum)| mean(sum, total));
            Action { phrase: format!("choose {words}"), name, value, values: None }
        };
        (names.into_iter().enumerate().map(action).collect(), ranks)
    }
}

/// Rounded, because the last digits of a sum depend on the order of the rows.
pub fn mean(sum: f64, total: f64) -> Option<f64> {
    Some(sum / total).filter(|it| it.is_finite()).and_then(|it| format!("{it:.5e}").parse().ok())
}
