//! Numbers in a cell that is read alone, so that its decimal mark may be a point or a comma.

use crate::graph::MAX_COUNT;
use crate::{Result, fail};

/// Refuses `1,000` and `1.000`, which may be one or a thousand.
pub fn number(name: &str, cell: &str) -> Result<f64> {
    let groups = cell.split_once(['.', ',']);
    if groups.is_some_and(|(high, low)| low.len() == 3 && !high.starts_with('0')) {
        fail!(InvalidFile, "{name} is {cell:?}; expected a number with no mark between thousands");
    }
    match parse(cell) {
        Some(number) => Ok(number),
        None => fail!(InvalidFile, "{name} is {cell:?}; expected a number"),
    }
}

pub fn whole_number(name: &str, cell: &str) -> Result<u64> {
    let number = number(name, cell)?;
    if number.fract() != 0.0 || !(0.0..=MAX_COUNT as f64).contains(&number) {
        fail!(InvalidFile, "{name} is {cell:?}; expected a whole number from 0 to {MAX_COUNT}");
    }
    Ok(number as u64)
}

pub fn probability(cell: &str) -> Result<f64> {
    match parse(cell).filter(|number| (0.0..=1.0 + 1e-9).contains(number)) {
        Some(probability) => Ok(probability),
        None => fail!(InvalidFile, "the probability is {cell:?}; expected a number from 0 to 1"),
    }
}

fn parse(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
