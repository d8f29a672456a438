//! A whole CSV text whose columns are known by their headings.

use super::csv::CsvReader;
use super::header::{self, Shape};
use super::rows::Row;
use crate::{Code, Error, Result, fail};

/// Its methods take headings in the spelling of [`normalize`].
pub struct Table<'a> {
    text: &'a str,
    shape: Shape,
    header: Vec<String>,
    header_line: u64,
}

impl<'a> Table<'a> {
    /// None unless an early row has all these headings.
    pub fn find(text: &'a str, headings: &[&str]) -> Option<Self> {
        let (shape, (header, header_line)) = header::search(text, |row| {
            let has_all = headings.iter().all(|&name| row.cells().any(|it| normalize(it) == name));
            has_all.then(|| (row.cells().map(String::from).collect(), row.line))
        })?;
        Some(Self { text, shape, header, header_line })
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.header.iter().position(|cell| normalize(cell) == heading)
    }

    /// The column of the first of these headings that is present. An error calls it `title`.
    pub fn require(&self, headings: &[&str], title: &str) -> Result<usize> {
        match headings.iter().find_map(|heading| self.column(heading)) {
            Some(column) => Ok(column),
            None => fail!(InvalidFile, "line {}: expected a column {title}", self.header_line),
        }
    }

    /// A column's heading as the file spells it.
    pub fn heading(&self, column: usize) -> &str {
        &self.header[column]
    }

    /// Hands over each row of data, and adds its line to any error.
    pub fn read(&self, mut read_row: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let take = |row: Row| read_row(row).map_err(|error| at_line(error, row.line));
        CsvReader::new(self.shape).push(self.text, true, take)
    }
}

pub fn at_line(error: Error, line: u64) -> Error {
    error.within(Code::InvalidFile).at(format_args!("line {line}"))
}

/// Only the letters and digits, in lower case, up to any list in brackets: `P(s)` is `ps`.
fn normalize(heading: &str) -> String {
    let name = heading.chars().take_while(|&symbol| symbol != '[');
    name.filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_may_be_short_or_span_lines_but_not_long() {
        let text = "Title\n\nID;Value\n1\n;\n2;\"a\nb;c\"\nID;Value\n3;d;e\n";
        let mut rows = Vec::new();
        let outcome = Table::find(text, &["id", "value"]).unwrap().read(|row| {
            rows.push(format!("{}: {}={}", row.line, row.cell(0), row.cell(1)));
            Ok(())
        });
        assert_eq!(rows, ["4: 1=", "6: 2=a\nb;c"]);
        let message = outcome.unwrap_err().message;
        assert_eq!(message, "line 9: it has 3 cells; expected 2, as in the header");
    }
}
