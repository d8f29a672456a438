//! Reads the Python dict in a `.layout` file, without evaluating anything.
//!
//! Written here because JSON5 and Python-literal crates read neither `"""` strings nor
//! `float('inf')`, and lose the line numbers.

use crate::{Code, Error, Result, fail};
use serde_json::{Map, Value};

pub const MAX_DEPTH: usize = 32;
/// How `float('inf')` is kept, since JSON has no such number.
pub const INFINITY: &str = "inf";

/// A key of the outermost dict.
pub struct Entry {
    pub key: String,
    /// The line on which the value begins.
    pub line: usize,
    pub value: Value,
}

pub fn parse(text: &str) -> Result<Vec<Entry>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader { rest: &text, line: 1 };
    reader.skip_blanks();
    reader.expect("{", "'{' to open the layout")?;
    let entries = reader.entries(1)?;
    if !reader.rest.is_empty() {
        return Err(reader.expected("the end of the file"));
    }
    Ok(entries)
}

/// Between calls, `rest` begins with a token.
struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Result<Value> {
        if depth > MAX_DEPTH {
            fail!(Limit, "line {}: the limit is {MAX_DEPTH} levels of nesting", self.line);
        }
        if self.take("{") {
            let pairs = self.entries(depth + 1)?.into_iter().map(|entry| (entry.key, entry.value));
            return Ok(Value::Object(Map::from_iter(pairs)));
        }
        for (open, close) in [("[", "]"), ("(", ")")] {
            if self.take(open) {
                return self.list(close, |reader| reader.value(depth + 1)).map(Value::Array);
            }
        }
        if self.rest.starts_with(['"', '\'']) {
            return self.string().map(Value::String);
        }
        self.word()
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<Entry>> {
        self.list("}", |reader| {
            let key = reader.string()?;
            reader.expect(":", "':' after the key")?;
            Ok(Entry { key, line: reader.line, value: reader.value(depth)? })
        })
    }

    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(",") && !self.rest.starts_with(close) {
                return Err(self.expected(&format!("',' or '{close}'")));
            }
        }
        Ok(items)
    }

    fn word(&mut self) -> Result<Value> {
        let ends_word = |symbol: char| !symbol.is_alphanumeric() && !"+-._".contains(symbol);
        let word = &self.rest[..self.rest.find(ends_word).unwrap_or(self.rest.len())];
        let value = match word {
            "None" | "null" => Value::Null,
            "True" | "true" => Value::Bool(true),
            "False" | "false" => Value::Bool(false),
            "float" => return self.infinity(),
            _ => match word.parse::<f64>() {
                Ok(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
                Ok(number) if number.is_finite() => number.into(),
                _ => return Err(self.expected("a string, number, list, dict, True, False or None")),
            },
        };
        self.take(word);
        Ok(value)
    }

    fn infinity(&mut self) -> Result<Value> {
        let is_call = self.take("float") && self.take("(");
        if is_call && (self.take("'inf'") || self.take("\"inf\"")) && self.take(")") {
            return Ok(INFINITY.into());
        }
        Err(self.expected("float('inf'), the only call allowed"))
    }

    fn string(&mut self) -> Result<String> {
        let quotes = ["\"\"\"", "'''", "\"", "'"];
        let Some(quote) = quotes.into_iter().find(|quote| self.rest.starts_with(quote)) else {
            return Err(self.expected("a key in quotes"));
        };
        let mut string = String::new();
        let mut symbols = self.rest[quote.len()..].chars();
        while !symbols.as_str().starts_with(quote) {
            match symbols.next() {
                Some('\\') => match symbols.next() {
                    Some('n') => string.push('\n'),
                    Some('\n') => {}
                    escaped => string.extend(escaped),
                },
                Some(symbol) if symbol != '\n' || quote.len() == 3 => string.push(symbol),
                _ => {
                    fail!(InvalidLayout, "line {}: expected {quote} to close the string", self.line)
                }
            }
        }
        self.skip(self.rest.len() - symbols.as_str().len() + quote.len());
        self.skip_blanks();
        Ok(string)
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.rest.starts_with(token);
        if found {
            self.skip(token.len());
            self.skip_blanks();
        }
        found
    }

    fn expect(&mut self, token: &str, what: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Skips white space and comments.
    fn skip_blanks(&mut self) {
        loop {
            self.skip(self.rest.len() - self.rest.trim_start().len());
            if !self.rest.starts_with('#') {
                return;
            }
            self.skip(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn skip(&mut self, bytes: usize) {
        self.line += self.rest[..bytes].matches('\n').count();
        self.rest = &self.rest[bytes..];
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.rest.lines().next() {
            Some(line) => format!("`{}`", line.trim_end().chars().take(24).collect::<String>()),
            None => "the end of the file".into(),
        };
        let message = format!("line {}: expected {what}, found {found}", self.line);
        Error::new(Code::InvalidLayout, message)
    }
}
