//! Turns JSON values into the cells of a row. Nested objects and arrays become columns such as
//! `obs.x` and `obs_0`.

use super::rows::{MAX_COLUMNS, MAX_ROW_BYTES, Rows, composed, row_too_long};
use super::rows::{too_many_columns, unexpected};
use crate::{Code, Error, Result};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::ops::Range;

const MAX_NAME_BYTES: usize = 1000;

#[derive(Default)]
pub struct Flattener {
    /// The path of each column so far, in the order of first appearance.
    columns: IndexSet<String, FxBuildHasher>,
    path: String,
    text: String,
    /// Each column's range in `text`.
    cells: Vec<Option<Range<usize>>>,
    /// The error that stopped serde, whose own errors cannot carry a code.
    fault: Option<Error>,
}

/// Quotes the `NaN` and `Infinity` that Python writes and JSON lacks.
pub fn strict_json(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let (mut strict, mut rest, mut in_string) = (String::new(), text, false);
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
    strict.into()
}

/// The error for a record that begins on this line of the file.
pub fn json_fault(fault: &serde_json::Error, line: u64) -> Error {
    let place = format!(" at line {} column ", fault.line());
    let message = fault.to_string().replace(&place, " at character ");
    let expected = if fault.line() > 1 { "valid JSON" } else { "a whole JSON object on each line" };
    let line = line + fault.line().saturating_sub(1) as u64;
    Error::new(Code::InvalidFile, format!("line {line}: {message}; expected {expected}"))
}

impl Flattener {
    pub fn header(&self) -> Vec<String> {
        self.columns.iter().map(|path| path.trim().into()).collect()
    }

    /// Adds a value to the row, under this key. The keys of an object under `""` stand alone.
    pub fn add(&mut self, key: &str, json: &str, line: u64) -> Result<()> {
        self.path.clear();
        self.path += &composed(key);
        let mut json = serde_json::Deserializer::from_str(json);
        self.deserialize(&mut json).and_then(|()| json.end()).map_err(|fault| {
            let own = self.fault.take().map(|error| error.at(format_args!("line {line}")));
            own.unwrap_or_else(|| json_fault(&fault, line))
        })
    }

    /// Ends the row, and gives it this number.
    pub fn finish_row(&mut self, number: u64, rows: &mut Rows) -> Result<()> {
        if self.text.len() > MAX_ROW_BYTES {
            return Err(row_too_long(number));
        }
        let cells = self.cells.iter().map(|it| &self.text[it.clone().unwrap_or_default()]);
        rows.push_cells(number, cells);
        self.discard_row();
        Ok(())
    }

    pub fn discard_row(&mut self) {
        self.text.clear();
        self.cells.fill(None);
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
        self.put(composed(value))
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
            self.path.extend([if parent > 0 { "." } else { "" }, &composed(&key)]);
            entries.next_value_seed(&mut *self)?;
            self.path.truncate(parent);
        }
        Ok(())
    }
}
