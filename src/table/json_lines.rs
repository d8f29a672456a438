//! Reads JSON Lines. Nested objects and arrays become columns such as `obs.x` and `obs_0`.

use super::rows::{MAX_COLUMNS, MAX_ROW_BYTES, Rows, row_too_long, too_many_columns, unexpected};
use crate::{Code, Error, Result};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt::{self, Display, Write};
use std::ops::Range;

const MAX_NAME_BYTES: usize = 1000;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Default)]
pub struct JsonLinesReader {
    lines: u64,
    follows_return: bool,
    unfinished: String,
    flat: Flattener,
}

/// Turns one JSON object into cells.
#[derive(Default)]
struct Flattener {
    /// The path of each column so far, in the order of first appearance.
    columns: IndexSet<String, FxBuildHasher>,
    path: String,
    text: String,
    /// Each column's range in `text`.
    cells: Vec<Option<Range<usize>>>,
    /// The error that stopped serde, whose own errors cannot carry a code.
    fault: Option<Error>,
}

impl JsonLinesReader {
    pub fn header(&self) -> Vec<String> {
        self.flat.columns.iter().map(|path| path.trim().into()).collect()
    }

    pub fn push(&mut self, text: &str, is_last: bool, rows: &mut Rows) -> Result<()> {
        for piece in text.split_inclusive(LINE_ENDS).chain(is_last.then_some("\n")) {
            if std::mem::replace(&mut self.follows_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            self.unfinished += piece;
            if self.unfinished.len() > MAX_ROW_BYTES {
                return Err(row_too_long(self.lines + 1));
            }
            if piece.ends_with(LINE_ENDS) {
                self.lines += 1;
                self.read_line(rows)
                    .map_err(|error| error.at(format_args!("line {}", self.lines)))?;
                self.unfinished.clear();
            }
        }
        Ok(())
    }

    fn read_line(&mut self, rows: &mut Rows) -> Result<()> {
        let line = self.unfinished.trim();
        if line.is_empty() {
            return Ok(());
        }
        if !line.starts_with('{') {
            return Err(unexpected(line, "a JSON object"));
        }
        if let Err(error) = self.flat.read(line) {
            let Some(strict) = quote_constants(line) else { return Err(error) };
            self.flat.read(&strict)?;
        }
        let Flattener { text, cells, .. } = &self.flat;
        rows.push_cells(self.lines, cells.iter().map(|it| &text[it.clone().unwrap_or_default()]));
        Ok(())
    }
}

/// Quotes the `NaN` and `Infinity` that Python writes and JSON lacks. None if the line has neither.
fn quote_constants(line: &str) -> Option<String> {
    let (mut strict, mut rest, mut in_string) = (String::new(), line, false);
    while let Some(symbol) = rest.chars().next() {
        let constant = ["NaN", "Infinity", "-Infinity"].into_iter().find(|it| rest.starts_with(it));
        if let Some(constant) = constant.filter(|_| !in_string) {
            strict.extend(["\"", constant, "\""]);
            rest = &rest[constant.len()..];
            continue;
        }
        in_string ^= symbol == '"';
        let is_escape = rest.starts_with("\\\"") || rest.starts_with("\\\\");
        let (taken, after) = rest.split_at(symbol.len_utf8() + usize::from(is_escape));
        strict += taken;
        rest = after;
    }
    (strict != line).then_some(strict)
}

impl Flattener {
    fn read(&mut self, line: &str) -> Result<()> {
        self.path.clear();
        self.text.clear();
        self.cells.fill(None);
        let mut json = serde_json::Deserializer::from_str(line);
        self.deserialize(&mut json).and_then(|()| json.end()).map_err(|fault| {
            let message = fault.to_string().replace(" at line 1 column ", " at character ");
            let message = format!("{message}; expected a whole JSON object on each line");
            self.fault.take().unwrap_or(Error::new(Code::InvalidFile, message))
        })
    }

    fn refuse<E: de::Error>(&mut self, fault: Error) -> E {
        self.fault = Some(fault);
        E::custom("")
    }

    fn put<E: de::Error>(&mut self, value: impl Display) -> std::result::Result<(), E> {
        if self.path.len() > MAX_NAME_BYTES {
            let message = format!("a key passes the limit of {MAX_NAME_BYTES} bytes");
            return Err(self.refuse(Error::new(Code::Limit, message)));
        }
        let known = self.columns.get_index_of(&self.path);
        let column = known.unwrap_or_else(|| self.columns.insert_full(self.path.clone()).0);
        if column >= MAX_COLUMNS {
            return Err(self.refuse(too_many_columns()));
        }
        let start = self.text.len();
        write!(self.text, "{value}").map_err(E::custom)?;
        self.cells.resize(self.columns.len(), None);
        if self.cells[column].replace(start..self.text.len()).is_some() {
            return Err(self.refuse(unexpected(&self.path, "each key once")));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Flattener {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> std::result::Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Flattener {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    /// A null makes no column, since it may stand for a whole array.
    fn visit_unit<E>(self) -> std::result::Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> std::result::Result<(), E> {
        self.put(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> std::result::Result<(), E> {
        self.put(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<(), E> {
        self.put(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> std::result::Result<(), E> {
        self.put(format_args!("{value:?}"))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> std::result::Result<(), E> {
        self.put(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        let parent = self.path.len();
        for index in 0.. {
            write!(self.path, "_{index}").map_err(de::Error::custom)?;
            let item = items.next_element_seed(&mut *self)?;
            self.path.truncate(parent);
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<(), A::Error> {
        let parent = self.path.len();
        while let Some(key) = entries.next_key::<String>()? {
            self.path.extend([if parent > 0 { "." } else { "" }, &key]);
            entries.next_value_seed(&mut *self)?;
            self.path.truncate(parent);
        }
        Ok(())
    }
}
