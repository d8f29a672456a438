//! Reads JSON so that an error names its field.

use crate::{Code, Error, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// JavaScript's largest exact integer.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;

/// The message begins with the field, and ends with the line and column.
pub fn read<T: DeserializeOwned>(text: &str, code: Code) -> Result<T> {
    serde_json::from_str(text).map_err(|fault| in_field(&field_of(&fault, text), &fault, code))
}

/// As `read`, for types with `#[serde(try_from)]`, whose errors come only after the next value has
/// begun. It adds about 400 gzipped bytes for each type, so the engine's own files use `read`.
pub fn read_tracked<T: DeserializeOwned>(text: &str, code: Code) -> Result<T> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|fault| {
        in_field(fault.path().to_string().trim_end_matches(['.', '?']), fault.inner(), code)
    })?;
    json.end().map_err(|fault| in_field("", &fault, code))?;
    Ok(value)
}

/// As `read`, but with no line and column, since the user did not write this value as JSON.
pub fn convert<T: DeserializeOwned>(value: &Value, code: Code) -> Result<T> {
    read(&value.to_string(), code).map_err(|mut error| {
        error.message.truncate(error.message.rfind(" at line ").unwrap_or(error.message.len()));
        error
    })
}

fn in_field(field: &str, fault: &serde_json::Error, code: Code) -> Error {
    let error = Error::new(code, fault.to_string());
    if field.is_empty() { error } else { error.at(field) }
}

/// The field at the fault's line and column, such as `nodes[2].state`.
fn field_of(fault: &serde_json::Error, text: &str) -> String {
    enum Place {
        Index(usize),
        /// None between an object's entries.
        Key(Option<String>),
    }
    let lines = text.split_inclusive('\n').take(fault.line().saturating_sub(1));
    // A fault of syntax points at a byte that was not taken.
    let column = fault.column().saturating_sub(fault.is_syntax().into());
    let end = lines.map(str::len).sum::<usize>() + column;
    let (mut places, mut string, mut is_escaped) = (Vec::new(), None, false);
    for (at, byte) in text.bytes().enumerate().take(end) {
        match (string, byte, places.last_mut()) {
            (Some(_), ..) if is_escaped => is_escaped = false,
            (Some(_), b'\\', _) => is_escaped = true,
            (Some(start), b'"', place) => {
                if let Some(Place::Key(key @ None)) = place {
                    *key = serde_json::from_str(&text[start..=at]).ok();
                }
                string = None;
            }
            (Some(_), ..) => {}
            (_, b'"', _) => string = Some(at),
            (_, b'[', _) => places.push(Place::Index(0)),
            (_, b'{', _) => places.push(Place::Key(None)),
            (_, b']' | b'}', _) => _ = places.pop(),
            (_, b',', Some(Place::Index(index))) => *index += 1,
            (_, b',', Some(Place::Key(key))) => *key = None,
            _ => {}
        }
    }
    const BETWEEN_VALUES: [&str; 5] = [
        "duplicate field",
        "expected `",
        "trailing",
        "EOF while parsing a list",
        "EOF while parsing an object",
    ];
    let message = fault.to_string();
    if BETWEEN_VALUES.iter().any(|start| message.starts_with(start)) {
        places.pop();
    }
    let mut path = String::new();
    for place in places {
        match place {
            Place::Index(index) => path += &format!("[{index}]"),
            Place::Key(Some(key)) if path.is_empty() => path = key,
            Place::Key(Some(key)) => path += &format!(".{key}"),
            Place::Key(None) => {}
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn a_value_of_the_wrong_type_is_located_as_by_tracking() {
        type Nested = BTreeMap<String, Vec<BTreeMap<String, (u8, String)>>>;
        let text = "{\"é\": [], \"a\\\"[,\": [{}, {\"b\": [1, \"]\\\\\"],\n \"c\": [2, \"{\"]}], \"d\": [{}]}";
        assert!(read::<Nested>(text, Code::InvalidFile).is_ok());
        for value in ["[]", "{}", "1", "2", "\"{\"", "[2, \"{\"]", "[{}]"] {
            for wrong in ["null", "-12.5", "[[0]]", "{\"x\": 0}", "tru", "?"] {
                let damaged = text.replace(value, wrong);
                let found = read::<Nested>(&damaged, Code::InvalidFile);
                assert!(found.is_err());
                assert_eq!(found, read_tracked(&damaged, Code::InvalidFile), "{damaged}");
            }
        }
    }
}
