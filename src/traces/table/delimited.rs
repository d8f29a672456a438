//! CSV and its kin.

use super::Rows;
use super::header::Shape;
use crate::explain::words::counted;
use crate::formats::splitter::{Record, Splitter};
use crate::{Result, fail};

pub struct Delimited {
    pub delimiter: u8,
    splitter: Splitter,
    sorter: Sorter,
}

/// Tells rows from what else a file holds.
struct Sorter {
    shape: Shape,
    /// How many columns there are up to the last that has a name.
    named: usize,
    titles: usize,
    blanks: usize,
    repeated_headers: usize,
}

impl Delimited {
    pub fn new(shape: Shape) -> Self {
        let sorter = Sorter { shape, named: 0, titles: 0, blanks: 0, repeated_headers: 0 };
        Self { delimiter: shape.delimiter, splitter: Splitter::new(shape.delimiter), sorter }
    }

    pub fn push(
        &mut self,
        mut text: &str,
        is_last: bool,
        header: &mut Vec<String>,
        rows: &mut Rows,
    ) -> Result<()> {
        while let Some(record) = self.splitter.next(&mut text, is_last)? {
            if self.sorter.is_row(&record, header) {
                self.sorter.check(&record, header.len())?;
                let width = header.len().min(record.ends.len());
                rows.push(record.line, record.text, &record.ends[..width]);
            }
        }
        Ok(())
    }

    pub fn notes(&self) -> Vec<String> {
        let Sorter { titles, blanks, repeated_headers, .. } = self.sorter;
        let skipped = [
            (titles, "row", " above the header"),
            (blanks, "empty row", ""),
            (repeated_headers, "repeat", " of the header"),
        ];
        let note = |(count, noun, rest)| format!("Skipped {}{rest}.", counted(count, noun));
        skipped.into_iter().filter(|&(count, ..)| count > 0).map(note).collect()
    }
}

impl Sorter {
    fn is_row(&mut self, record: &Record, header: &mut Vec<String>) -> bool {
        let unnamed = usize::from(self.shape.has_row_names);
        if record.is_blank() {
            self.blanks += 1;
        } else if self.titles < self.shape.titles {
            self.titles += 1;
        } else if header.is_empty() {
            header.resize(unnamed, String::new());
            header.extend(record.cells().map(String::from));
            self.named = header.iter().rposition(|name| !name.is_empty()).map_or(0, |it| it + 1);
        } else if repeats(record, &header[unnamed..self.named]) {
            self.repeated_headers += 1;
        } else {
            return true;
        }
        false
    }

    fn check(&self, record: &Record, width: usize) -> Result<()> {
        let (line, cells) = (record.line, record.ends.len());
        let delimiter = char::from(self.shape.delimiter);
        let is_like_row = |line: &str| line.matches(delimiter).count() + 1 >= width;
        let has_swallowed = |cell: &str| cell.lines().skip(1).any(is_like_row);
        if record.has_line_breaks && record.cells().any(has_swallowed) {
            fail!(
                InvalidFile,
                "line {line}: a quoted cell holds further rows; expected its closing quote"
            );
        }
        if cells < self.named
            || cells > width && record.cells().skip(width).any(|it| !it.is_empty())
        {
            let cells = counted(cells, "cell");
            fail!(InvalidFile, "line {line}: it has {cells}; expected {width}, as in the header");
        }
        Ok(())
    }
}

/// Files that were joined end to end repeat their header, and its byte-order mark.
fn repeats(record: &Record, header: &[String]) -> bool {
    record.ends.len() >= header.len()
        && record
            .cells()
            .zip(header)
            .all(|(cell, name)| cell.trim_start_matches('\u{feff}') == name)
}
