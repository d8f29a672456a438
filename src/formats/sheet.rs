//! A CSV file whose columns are known by name, as a program or a spreadsheet saved it.

use super::splitter::{Record, Splitter};
use crate::graph::MAX_COUNT;
use crate::{Code, Error, Result, fail};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Titles and notes may stand above the header.
const MOST_ROWS_ABOVE_HEADER: usize = 20;

pub struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    header: Vec<String>,
    header_line: u64,
}

impl<'a> Sheet<'a> {
    /// None unless an early row has all these headings, which are spelled as by [`plain_heading`].
    pub fn find(text: &'a str, headings: &[&str]) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let (mut splitter, mut rest, mut above) = (Splitter::new(delimiter), text, 0);
            while above < MOST_ROWS_ABOVE_HEADER {
                let row = splitter.next(&mut rest, true).ok()??;
                if headings.iter().all(|&name| row.cells().any(|it| plain_heading(it) == name)) {
                    let header = row.cells().map(String::from).collect();
                    return Some(Self { text, delimiter, header, header_line: row.line });
                }
                above += usize::from(!row.is_blank());
            }
            None
        })
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.header.iter().position(|cell| plain_heading(cell) == heading)
    }

    /// The first column that has one of these headings.
    pub fn require(&self, headings: &[&str], title: &str) -> Result<usize> {
        match headings.iter().find_map(|heading| self.column(heading)) {
            Some(column) => Ok(column),
            None => fail!(InvalidFile, "line {}: expected a column {title}", self.header_line),
        }
    }

    pub fn heading(&self, column: usize) -> &str {
        &self.header[column]
    }

    /// The rows below the header. A fault in one is reported with its line.
    pub fn read(&self, mut read_row: impl FnMut(&Record) -> Result<()>) -> Result<()> {
        let (mut splitter, mut rest) = (Splitter::new(self.delimiter), self.text);
        while let Some(row) = splitter.next(&mut rest, true)? {
            let (line, width) = (row.line, self.header.len());
            if line <= self.header_line || row.is_blank() {
                continue;
            }
            if row.cells().skip(width).any(|cell| !cell.is_empty()) {
                fail!(InvalidFile, "line {line}: found {} cells; expected {width}", row.ends.len());
            }
            read_row(&row).map_err(|error| at_line(error, line))?;
        }
        Ok(())
    }
}

pub fn at_line(error: Error, line: u64) -> Error {
    error.within(Code::InvalidFile).at(format_args!("line {line}"))
}

/// Only the letters and digits, in lower case, up to any list in brackets: `P(s)` is `ps`.
fn plain_heading(cell: &str) -> String {
    let name = cell.chars().take_while(|&symbol| symbol != '[');
    name.filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

/// With a decimal point or comma. Refuses `1,000` and `1.000`, which may be one or a thousand.
pub fn number(name: &str, cell: &str) -> Result<f64> {
    let groups = cell.split_once(['.', ',']);
    if groups.is_some_and(|(high, low)| low.len() == 3 && !high.starts_with('0')) {
        fail!(InvalidFile, "{name} is {cell:?}; expected a number with no mark between thousands");
    }
    match decimal(cell) {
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
    match decimal(cell).filter(|number| (0.0..=1.0 + 1e-9).contains(number)) {
        Some(probability) => Ok(probability),
        None => fail!(InvalidFile, "the probability is {cell:?}; expected a number from 0 to 1"),
    }
}

fn decimal(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
