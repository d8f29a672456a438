//! Reads JSON so that an error names its field.

use crate::{Code, Error, Result};
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// JavaScript's largest exact integer.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;

/// The message begins with the field, and ends with the line and column.
pub fn read<T: DeserializeOwned>(text: &str, code: Code) -> Result<T> {
    serde_json::from_str(text).map_err(|fault| in_field(text, &fault, code, true))
}

/// As `read`, but with no line and column, since the user did not write this value as JSON.
pub fn convert<T: DeserializeOwned>(value: &Value, code: Code) -> Result<T> {
    let text = value.to_string();
    serde_json::from_str(&text).map_err(|fault| in_field(&text, &fault, code, false))
}

/// Tracks the path while it reads, for types that validate themselves. `read` would blame their
/// errors on the enclosing field.
pub fn read_tracking<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|fault| {
        at_field(
            Error::new(Code::InvalidFile, fault.inner().to_string()),
            &fault.path().to_string(),
        )
    })?;
    json.end().map_err(|fault| Error::new(Code::InvalidFile, fault.to_string()))?;
    Ok(value)
}

fn in_field(text: &str, fault: &serde_json::Error, code: Code, with_line: bool) -> Error {
    let mut message = fault.to_string();
    if !with_line {
        message.truncate(message.rfind(" at line ").unwrap_or(message.len()));
    }
    let lines_before = text.split_inclusive('\n').take(fault.line().saturating_sub(1));
    let end = lines_before.map(str::len).sum::<usize>() + fault.column();
    let read = String::from_utf8_lossy(&text.as_bytes()[..end.min(text.len())]);
    at_field(Error::new(code, message), &field_at_end(&read))
}

fn at_field(error: Error, path: &str) -> Error {
    match path.trim_end_matches(['.', '?']) {
        "" => error,
        field => error.at(field),
    }
}

/// The path of the last token in this JSON prefix. It corrupts that token and parses the text again,
/// untyped and with tracking. Tracking for every type would add 21 kB (5%) to the gzipped engine,
/// which the site's first view of 600 kB has no room for.
fn field_at_end(read: &str) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "+-.".contains(letter);
    let kept = match read.strip_suffix(['"', '}', ']']) {
        Some(unclosed) => unclosed.strip_suffix('[').unwrap_or(unclosed),
        None => read.trim_end_matches(is_in_word),
    };
    let corrupted = format!("{kept}?");
    let reading =
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&corrupted));
    reading.map_or_else(|fault| fault.path().to_string(), |Skipped| String::new())
}

/// Any value, which is discarded. Unlike serde's `IgnoredAny`, it visits each field.
struct Skipped;

impl<'de> Deserialize<'de> for Skipped {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        json.deserialize_any(Self)
    }
}

macro_rules! skip {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> std::result::Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for Skipped {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a JSON value")
    }

    skip!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));
    skip!(visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Self, A::Error> {
        while entries.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::Deserialize;

    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "only read")]
    struct Row {
        name: String,
        counts: Vec<u8>,
        pair: Option<(u8, u8)>,
    }

    #[test]
    fn the_field_is_the_one_that_tracking_every_type_would_name() {
        let wrong_values =
            ["-1", "300", "1.5e3", "true", "null", "\"é\"", "\"\"", "[]", "[1]", "{}"];
        let rows = [
            r#"{"name": @, "counts": []}"#,
            "{\"name\": \"é\",\n\"counts\":@}",
            r#"{"name": "a", "counts": [@]}"#,
            r#"{"name": "a", "counts": [1,@, 2]}"#,
            r#"{"counts": [], "pair": @, "name": "a"}"#,
            r#"{"pair": @}"#,
            "@",
        ];
        for (row, value) in rows.iter().flat_map(|row| wrong_values.map(|value| (row, value))) {
            let text = format!("[{{\"name\":\"\",\"counts\":[]}}, {}]", row.replace('@', value));
            let mut json = serde_json::Deserializer::from_str(&text);
            let expected = serde_path_to_error::deserialize::<_, Vec<Row>>(&mut json).err();
            let found = read::<Vec<Row>>(&text, Code::InvalidFile).err();
            assert_eq!(found.map(|it| it.message), expected.map(|it| it.to_string()), "{text}");
        }
    }
}
