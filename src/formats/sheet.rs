//! A CSV file whose columns are known by name, as a program or a spreadsheet saved it.

use crate::graph::MAX_COUNT;
use crate::{Code, Error, Result, fail};
use csv::{ReaderBuilder, StringRecord};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Titles and notes may stand above the header.
const MOST_ROWS_ABOVE_HEADER: usize = 20;

pub struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    header: Row,
}

pub struct Row {
    pub line: usize,
    cells: StringRecord,
}

impl<'a> Sheet<'a> {
    /// None unless an early row has all these headings, which are spelled as by [`plain_heading`].
    pub fn find(text: &'a str, headings: &[&str]) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let is_header = |row: &Row| headings.iter().all(|name| row.position(name).is_some());
            let header = rows(text, delimiter).take(MOST_ROWS_ABOVE_HEADER).find(is_header)?;
            Some(Self { text, delimiter, header })
        })
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.header.position(heading)
    }

    /// The first column that has one of these headings.
    pub fn require(&self, headings: &[&str], title: &str) -> Result<usize> {
        match headings.iter().find_map(|heading| self.column(heading)) {
            Some(column) => Ok(column),
            None => fail!(InvalidFile, "line {}: expected a column {title}", self.header.line),
        }
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header.cell(column)
    }

    /// The rows below the header. A fault in one is reported with its line.
    pub fn read<T>(&self, mut read_row: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        let width = self.header.cells.len();
        let mut checked = |row: &Row| {
            if row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                fail!(InvalidFile, "found {} cells; expected {width}", row.cells.len());
            }
            read_row(row)
        };
        let below = rows(self.text, self.delimiter).filter(|row| row.line > self.header.line);
        below.map(|row| checked(&row).map_err(|error| at_line(error, row.line))).collect()
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    fn position(&self, heading: &str) -> Option<usize> {
        self.cells.iter().position(|cell| plain_heading(cell) == heading)
    }
}

pub fn at_line(error: Error, line: usize) -> Error {
    error.within(Code::InvalidFile).at(format_args!("line {line}"))
}

/// Only the letters and digits, in lower case, up to any list in brackets: `P(s)` is `ps`.
fn plain_heading(cell: &str) -> String {
    let name = cell.chars().take_while(|&symbol| symbol != '[');
    name.filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

/// Those that are not empty.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let bytes = text.as_bytes();
    let mut builder = ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes);
    // The reader's own line numbers lag behind after a CRLF or an empty line.
    let (mut line, mut counted) = (1, 0);
    // Text in memory, with rows of any length, gives the reader nothing to fail on.
    let numbered = reader.into_records().flatten().map(move |cells| {
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        while counted < start || matches!(bytes.get(counted), Some(b'\r' | b'\n')) {
            line += usize::from(matches!(bytes[counted..], [b'\n', ..] | [b'\r', ..]));
            counted += if bytes[counted..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        Row { line, cells }
    });
    numbered.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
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
