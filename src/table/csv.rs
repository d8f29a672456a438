//! Picks the rows of data out of delimited text, and checks them against the header.

use super::header::Shape;
use super::rows::Row;
use super::splitter::{Record, Splitter};
use crate::explain::words::counted;
use crate::{Result, fail};

pub struct CsvReader {
    pub shape: Shape,
    /// Empty until it has been read. An unnamed column has an empty name.
    pub header: Vec<String>,
    splitter: Splitter,
    /// How many columns there are up to the last that has a name.
    named: usize,
    titles: usize,
    blanks: usize,
    repeated_headers: usize,
}

impl CsvReader {
    pub fn new(shape: Shape) -> Self {
        let (header, splitter) = (Vec::new(), Splitter::new(shape.delimiter));
        Self { shape, header, splitter, named: 0, titles: 0, blanks: 0, repeated_headers: 0 }
    }

    /// Hands over each row of data that this piece of text completes.
    pub fn push(
        &mut self,
        mut text: &str,
        is_last: bool,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let (shape, header) = (self.shape, &mut self.header);
        let unnamed = usize::from(shape.has_row_names);
        while let Some(record @ Record { row, .. }) = self.splitter.next(&mut text, is_last)? {
            if row.is_blank() {
                self.blanks += 1;
            } else if self.titles < shape.titles {
                self.titles += 1;
            } else if header.is_empty() {
                header.resize(unnamed, String::new());
                header.extend(row.cells().map(String::from));
                self.named = header.iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 1);
            } else if repeats(row, &header[unnamed..self.named]) {
                self.repeated_headers += 1;
            } else {
                check(record, shape, self.named, header.len())?;
                take(row.truncated(header.len()))?;
            }
        }
        Ok(())
    }

    /// Says what was skipped.
    pub fn notes(&self) -> Vec<String> {
        let skipped = [
            (self.titles, "row", " above the header"),
            (self.blanks, "empty row", ""),
            (self.repeated_headers, "repeat", " of the header"),
        ];
        let note = |(count, noun, rest)| format!("Skipped {}{rest}.", counted(count, noun));
        skipped.into_iter().filter(|&(count, ..)| count > 0).map(note).collect()
    }
}

fn check(record: Record, shape: Shape, named: usize, width: usize) -> Result<()> {
    let Record { row, spans_lines } = record;
    let (line, cells) = (row.line, row.width());
    let is_like_row = |line: &str| line.matches(char::from(shape.delimiter)).count() + 1 >= width;
    let holds_rows = |cell: &str| cell.lines().skip(1).any(is_like_row);
    if shape.is_strict && spans_lines && row.cells().any(holds_rows) {
        fail!(
            InvalidFile,
            "line {line}: a quoted cell holds further rows; expected its closing quote"
        );
    }
    let is_long = cells > width && row.cells().skip(width).any(|cell| !cell.is_empty());
    if is_long || shape.is_strict && cells < named {
        let cells = counted(cells, "cell");
        fail!(InvalidFile, "line {line}: it has {cells}; expected {width}, as in the header");
    }
    Ok(())
}

/// Files that were joined end to end repeat their header, and its byte-order mark.
fn repeats(row: Row, header: &[String]) -> bool {
    row.width() >= header.len()
        && row.cells().zip(header).all(|(cell, name)| cell.trim_start_matches('\u{feff}') == name)
}
