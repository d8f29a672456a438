//! Picks the rows of data out of delimited text, and checks them against the header.

use super::header::{Shape, UNNAMED};
use super::rows::{Row, composed};
use super::splitter::{Record, Splitter};
use crate::explain::words::counted;
use crate::{Result, fail};

/// The last column's values are learned from this many rows, to tell a cut-off one by.
const LEARNED_ROWS: std::ops::Range<usize> = 20..1000;
const MOST_LEARNED_VALUES: usize = 64;

pub struct CsvReader {
    pub shape: Shape,
    /// Empty until it has been read. An unnamed column has an empty name.
    pub header: Vec<String>,
    /// The line that was skipped because the file ends in the middle of it.
    pub cut_line: Option<u64>,
    /// Whether the file is known to have lost its end.
    pub is_cut_short: bool,
    splitter: Splitter,
    /// How many columns there are up to the last that has a name.
    named: usize,
    rows: usize,
    last_cells: Vec<String>,
    titles: usize,
    blanks: usize,
    repeated_headers: usize,
    /// The first line with a closed quote around what looks like rows.
    quoted_rows: Option<u64>,
}

impl CsvReader {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            header: Vec::new(),
            cut_line: None,
            is_cut_short: false,
            splitter: Splitter::new(shape.delimiter),
            named: 0,
            rows: 0,
            last_cells: Vec::new(),
            titles: 0,
            blanks: 0,
            repeated_headers: 0,
            quoted_rows: None,
        }
    }

    /// Hands over each row of data that this piece of text completes.
    pub fn push(
        &mut self,
        mut text: &str,
        is_last: bool,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let shape = self.shape;
        let unnamed = usize::from(shape.has_row_names);
        while let Some(record @ Record { row, .. }) = self.splitter.next(&mut text, is_last)? {
            if row.is_blank() {
                self.blanks += 1;
                continue;
            }
            if self.titles < shape.titles {
                self.titles += 1;
                continue;
            }
            if self.header.is_empty() {
                self.header = names(row, shape);
                self.named =
                    self.header.iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 1);
                if !shape.lacks_header {
                    continue;
                }
            }
            if repeats(row, &self.header[unnamed..self.named]) {
                self.repeated_headers += 1;
                continue;
            }
            let (line, cells, width) = (row.line, row.width(), self.header.len());
            let is_short = shape.is_strict && cells < self.named;
            if shape.is_strict && record.spans_lines && holds_rows(row, shape.delimiter, width) {
                if record.has_open_quote {
                    fail!(
                        InvalidFile,
                        "line {line}: a quoted cell holds further rows; expected its closing quote"
                    );
                }
                self.quoted_rows.get_or_insert(line);
            }
            if shape.is_strict && record.is_unterminated && self.rows > 0 {
                let is_cut = self.rows >= LEARNED_ROWS.start && ends_early(row, &self.last_cells);
                if self.is_cut_short || is_short || record.has_open_quote || is_cut {
                    self.cut_line = Some(line);
                    continue;
                }
            }
            if is_short || cells > width && row.cells().skip(width).any(|cell| !cell.is_empty()) {
                let cells = counted(cells, "cell");
                fail!(
                    InvalidFile,
                    "line {line}: it has {cells}; expected {width}, as in the header"
                );
            }
            self.rows += 1;
            if self.rows < LEARNED_ROWS.end && self.last_cells.len() < MOST_LEARNED_VALUES {
                let last = row.cell(cells - 1);
                if !self.last_cells.iter().any(|known| known == last) {
                    self.last_cells.push(last.into());
                }
            }
            take(row.truncated(width))?;
        }
        Ok(())
    }

    /// Says what was skipped or assumed.
    pub fn notes(&self) -> Vec<String> {
        let skipped = [
            (self.titles, "row", " above the header"),
            (self.blanks, "empty row", ""),
            (self.repeated_headers, "repeat", " of the header"),
        ];
        let note = |(count, noun, rest)| format!("Skipped {}{rest}.", counted(count, noun));
        let quoted = self.quoted_rows.map(|line| {
            format!("Kept a quoted cell on line {line} whole, though its lines look like rows.")
        });
        skipped.into_iter().filter(|&(count, ..)| count > 0).map(note).chain(quoted).collect()
    }
}

fn names(first_row: Row, shape: Shape) -> Vec<String> {
    if shape.lacks_header {
        return (0..first_row.width()).map(|column| format!("{UNNAMED}_{column}")).collect();
    }
    let unnamed = shape.has_row_names.then_some("");
    let mut names = Vec::from_iter(unnamed.into_iter().chain(first_row.cells()));
    // numpy's `savetxt` writes the header as a comment.
    if shape.delimiter == b' ' && names.len() > 1 && names[0] == "#" {
        names.remove(0);
    }
    names[0] = names[0].strip_prefix("# ").unwrap_or(names[0]);
    names.into_iter().map(|name| composed(name).into()).collect()
}

fn holds_rows(row: Row, delimiter: u8, width: usize) -> bool {
    let is_like_row = |line: &str| line.matches(char::from(delimiter)).count() + 1 >= width;
    row.cells().any(|cell| cell.lines().skip(1).any(is_like_row))
}

/// Whether the row's last cell is only the beginning of one of the `known` values, as `Fal` is.
fn ends_early(row: Row, known: &[String]) -> bool {
    let last = row.cell(row.width() - 1);
    let is_comparable = match last {
        // A row that only holds a final state has more empty cells.
        "" => row.cells().filter(|cell| cell.is_empty()).count() == 1,
        "-" => true,
        _ => known.len() < MOST_LEARNED_VALUES && last.parse::<f64>().is_err(),
    };
    is_comparable
        && known.iter().all(|it| it != last)
        && known.iter().any(|it| it.starts_with(last))
}

/// Files that were joined end to end repeat their header, and its byte-order mark.
fn repeats(row: Row, header: &[String]) -> bool {
    row.width() >= header.len()
        && row.cells().zip(header).all(|(cell, name)| cell.trim_start_matches('\u{feff}') == name)
}
