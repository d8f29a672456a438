//! A table with any columns, as CSV or JSON, that arrives in pieces.

use super::json::JsonReader;
use crate::Result;
use crate::table::{CsvReader, Decimal, MAX_ROW_BYTES, Rows, guess_shape};
use crate::traces::names::is_action;

/// Enough to find a header under title rows, and to see that the rows fit it.
const HEAD_LINE_BREAKS: usize = 200;
const HEAD_BYTES: usize = 4 * MAX_ROW_BYTES;

/// What the user says about a CSV file's spelling. What is None is guessed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub delimiter: Option<u8>,
    pub decimal: Option<Decimal>,
}

/// How the text ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Whole,
    /// The file is known to have lost its end, as when gzip stops early.
    CutShort,
}

impl End {
    pub fn new(is_cut_short: bool) -> Self {
        if is_cut_short { Self::CutShort } else { Self::Whole }
    }
}

pub struct TableStream {
    pub dialect: Dialect,
    /// The rows read since the caller last took them.
    pub rows: Rows,
    /// The action's column, if the user named it.
    action: Option<String>,
    keeps_episodes: bool,
    format: Format,
    end: Option<End>,
    /// Whether all text so far is ASCII, and so has no accents to compose.
    is_ascii: bool,
}

enum Format {
    /// The first text is held back until there is enough to guess from.
    Unknown {
        head: String,
        line_breaks: usize,
    },
    Csv(Box<CsvReader>),
    Json(Box<JsonReader>),
}

impl TableStream {
    pub fn new(dialect: Dialect, action: Option<String>, keeps_episodes: bool) -> Self {
        let format = Format::Unknown { head: String::new(), line_breaks: 0 };
        Self {
            dialect,
            action,
            keeps_episodes,
            rows: Rows::default(),
            format,
            end: None,
            is_ascii: true,
        }
    }

    /// An unnamed column has an empty name. JSON can add a column at any row.
    pub fn header(&self) -> Vec<String> {
        match &self.format {
            Format::Unknown { .. } => Vec::new(),
            Format::Csv(reader) => reader.header.clone(),
            Format::Json(reader) => reader.writer.flat.header(),
        }
    }

    /// None for JSON.
    pub fn delimiter(&self) -> Option<u8> {
        if let Format::Csv(reader) = &self.format { Some(reader.shape.delimiter) } else { None }
    }

    /// Whether each row has the number of its line. If not, the rows are numbered from 1.
    pub fn has_lines(&self) -> bool {
        !matches!(&self.format, Format::Json(reader) if !reader.writer.has_lines)
    }

    /// Whether the file gives this column once for each episode, and not for each step.
    pub fn describes_episode(&self, column: &str) -> bool {
        matches!(&self.format, Format::Json(reader) if reader.writer.describes_episode(column))
    }

    pub fn is_chat(&self) -> bool {
        matches!(&self.format, Format::Json(reader) if reader.writer.conversations > 0)
    }

    /// Says what was skipped or assumed.
    pub fn notes(&self) -> Vec<String> {
        let notes = match &self.format {
            Format::Unknown { .. } => Vec::new(),
            Format::Csv(reader) => reader.notes(),
            Format::Json(reader) => reader.writer.notes(),
        };
        notes.into_iter().chain(self.cut_note()).collect()
    }

    /// None unless the text has lost its end.
    pub fn cut_note(&self) -> Option<String> {
        let (cut_line, is_unclosed) = match &self.format {
            Format::Unknown { .. } => return None,
            Format::Csv(reader) => (reader.cut_line, false),
            Format::Json(reader) => (reader.framer.cut_line, reader.framer.is_unclosed()),
        };
        let is_cut = self.end == Some(End::CutShort) || self.end.is_some() && is_unclosed;
        match cut_line {
            Some(line) => Some(format!("Skipped the last row, on line {line}: it is cut off.")),
            None => is_cut.then(|| "Kept every whole row of a file that is cut off.".into()),
        }
    }

    pub fn push(&mut self, text: &str, end: Option<End>) -> Result<()> {
        self.end = end;
        match &mut self.format {
            Format::Csv(reader) => {
                reader.is_cut_short = end == Some(End::CutShort);
                self.is_ascii &= text.is_ascii();
                reader.push(text, end.is_some(), |row| {
                    if self.is_ascii {
                        self.rows.push(row)
                    } else {
                        self.rows.push_composed(row)
                    }
                    Ok(())
                })
            }
            Format::Json(reader) => reader.push(text, end.is_some(), &mut self.rows),
            Format::Unknown { head, line_breaks } => {
                *head += text;
                *line_breaks += text.matches(['\n', '\r']).count();
                if end.is_none() && *line_breaks < HEAD_LINE_BREAKS && head.len() <= HEAD_BYTES {
                    return Ok(());
                }
                let head = std::mem::take(head);
                self.format = self.guess_format(&head, end.is_some());
                self.push(&head, end)
            }
        }
    }

    fn guess_format(&self, head: &str, is_whole: bool) -> Format {
        let mut symbols = head.chars().filter(|symbol| !symbol.is_whitespace());
        let json =
            || Format::Json(Box::new(JsonReader::new(self.action.clone(), self.keeps_episodes)));
        let (first, second) =
            (head.lines().next().unwrap_or(""), head.lines().nth(1).unwrap_or(""));
        let is_comment = ["```", "//", "#"].iter().any(|mark| first.starts_with(mark));
        match (symbols.next(), symbols.next()) {
            // The reader of JSON can point to that line.
            _ if is_comment
                && (["{", "["].contains(&second)
                    || second.trim_start_matches('[').starts_with("{\"")) =>
            {
                json()
            }
            (Some('{'), _) | (Some('['), Some('{' | '[' | ']')) => json(),
            _ => {
                let shape = guess_shape(head, is_whole, self.dialect.delimiter, is_action);
                Format::Csv(Box::new(CsvReader::new(shape)))
            }
        }
    }
}
