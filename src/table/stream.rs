//! A table with any columns, in either format, that arrives in pieces.

use super::csv::CsvReader;
use super::json_lines::JsonLinesReader;
use super::rows::{MAX_ROW_BYTES, Rows};
use super::{Decimal, header};
use crate::{Result, fail};
use serde::Deserialize;

/// Enough to find a header under title rows, and to see that the rows fit it.
const HEAD_LINE_BREAKS: usize = 200;
const HEAD_BYTES: usize = 4 * MAX_ROW_BYTES;

/// What the user says about a CSV file's spelling. What is None is guessed.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Dialect {
    pub delimiter: Option<u8>,
    pub decimal: Option<Decimal>,
}

pub struct TableStream {
    pub dialect: Dialect,
    /// The rows read since the caller last took them.
    pub rows: Rows,
    is_key: fn(&str) -> bool,
    format: Format,
}

enum Format {
    /// The first text is held back until there is enough to guess from.
    Unknown {
        head: String,
        line_breaks: usize,
    },
    Csv(Box<CsvReader>),
    JsonLines(Box<JsonLinesReader>),
}

impl TableStream {
    /// `is_key` recognises a heading that most files have, which helps to find the header.
    pub fn new(dialect: Dialect, is_key: fn(&str) -> bool) -> Self {
        let format = Format::Unknown { head: String::new(), line_breaks: 0 };
        Self { dialect, rows: Rows::default(), is_key, format }
    }

    /// An unnamed column has an empty name. JSON Lines can add a column at any row.
    pub fn header(&self) -> Vec<String> {
        match &self.format {
            Format::Unknown { .. } => Vec::new(),
            Format::Csv(reader) => reader.header.clone(),
            Format::JsonLines(reader) => reader.header(),
        }
    }

    /// None for JSON Lines.
    pub fn delimiter(&self) -> Option<u8> {
        if let Format::Csv(reader) = &self.format { Some(reader.shape.delimiter) } else { None }
    }

    /// Says what was skipped.
    pub fn notes(&self) -> Vec<String> {
        if let Format::Csv(reader) = &self.format { reader.notes() } else { Vec::new() }
    }

    pub fn push(&mut self, text: &str, is_last: bool) -> Result<()> {
        match &mut self.format {
            Format::Csv(reader) => reader.push(text, is_last, |row| {
                self.rows.push(row);
                Ok(())
            }),
            Format::JsonLines(reader) => reader.push(text, is_last, &mut self.rows),
            Format::Unknown { head, line_breaks } => {
                *head += text;
                *line_breaks += text.matches(['\n', '\r']).count();
                if !is_last && *line_breaks < HEAD_LINE_BREAKS && head.len() <= HEAD_BYTES {
                    return Ok(());
                }
                let head = std::mem::take(head);
                self.format = self.guess_format(&head, is_last)?;
                self.push(&head, is_last)
            }
        }
    }

    fn guess_format(&self, head: &str, is_whole: bool) -> Result<Format> {
        let delimiter = self.dialect.delimiter;
        if let Some(byte) = delimiter.filter(|it| !matches!(it, b'\t' | b' ' | b'!' | b'#'..=b'~'))
        {
            let found = String::from(char::from(byte));
            fail!(
                InvalidArgument,
                "delimiter is {found:?}; expected one ASCII character, and not a quote"
            );
        }
        let mut symbols = head.chars().filter(|symbol| !symbol.is_whitespace());
        Ok(match (symbols.next(), symbols.next()) {
            (Some('{'), _) => Format::JsonLines(Box::default()),
            (Some('['), Some('{' | '[' | ']')) => fail!(
                InvalidFile,
                "this is one JSON array; expected CSV, or JSON Lines with an object on each line"
            ),
            _ => {
                let shape = header::guess(head, is_whole, delimiter, self.is_key);
                Format::Csv(Box::new(CsvReader::new(shape)))
            }
        })
    }
}
