//! From pieces of text to a header and rows.

mod delimited;
mod header;
mod json_lines;
mod rows;

pub use rows::{Row, Rows, found};

use super::Dialect;
use crate::formats::splitter::MAX_LINE_BYTES;
use crate::{Result, fail};
use delimited::Delimited;
use json_lines::JsonLines;

/// Enough to find a header under title rows, and to see that the rows fit it.
const HEAD_LINES: usize = 100;

#[derive(Default)]
pub struct Table {
    pub dialect: Dialect,
    /// An unnamed column has an empty name. JSON Lines can add to it at any row.
    pub header: Vec<String>,
    /// Those read since the caller last took them.
    pub rows: Rows,
    format: Option<Format>,
    /// The text so far, until the format is known, and how many lines it has.
    head: (String, usize),
}

enum Format {
    Delimited(Box<Delimited>),
    JsonLines(Box<JsonLines>),
}

impl Table {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// None for JSON Lines.
    pub fn delimiter(&self) -> Option<u8> {
        match &self.format {
            Some(Format::Delimited(format)) => Some(format.delimiter),
            _ => None,
        }
    }

    pub fn notes(&self) -> Vec<String> {
        match &self.format {
            Some(Format::Delimited(format)) => format.notes(),
            _ => Vec::new(),
        }
    }

    pub fn push(&mut self, text: &str, is_last: bool) -> Result<()> {
        let (header, rows) = (&mut self.header, &mut self.rows);
        match &mut self.format {
            Some(Format::Delimited(format)) => format.push(text, is_last, header, rows),
            Some(Format::JsonLines(format)) => format.push(text, is_last, header, rows),
            None => self.push_head(text, is_last),
        }
    }

    fn push_head(&mut self, text: &str, is_last: bool) -> Result<()> {
        let (head, lines) = &mut self.head;
        *head += text;
        *lines += text.matches(['\n', '\r']).count();
        let is_enough = is_last || *lines >= 2 * HEAD_LINES || head.len() > 4 * MAX_LINE_BYTES;
        if !is_enough {
            return Ok(());
        }
        let head = std::mem::take(head);
        let mut symbols = head.chars().filter(|symbol| !symbol.is_whitespace());
        self.format = Some(match (symbols.next(), symbols.next()) {
            (Some('{'), _) => Format::JsonLines(Box::default()),
            (Some('['), Some('{' | '[' | ']')) => fail!(
                InvalidFile,
                "this is one JSON array; expected CSV, or JSON Lines with an object on each line"
            ),
            _ => {
                let shape = header::find(&head, is_last, self.dialect.delimiter);
                Format::Delimited(Box::new(Delimited::new(shape)))
            }
        });
        self.push(&head, is_last)
    }
}
