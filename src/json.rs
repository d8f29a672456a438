//! Reads JSON so that an error names its field.

use crate::{Code, Error, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// JavaScript's largest exact integer.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;

/// The message begins with the field, and ends with the line and column.
pub fn read<T: DeserializeOwned>(text: &str, code: Code) -> Result<T> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|it| in_field(&it, code))?;
    json.end().map_err(|fault| Error::new(code, fault.to_string()))?;
    Ok(value)
}

/// As `read`, but with no line and column, since the user did not write this value as JSON.
pub fn convert<T: DeserializeOwned>(value: &Value, code: Code) -> Result<T> {
    read(&value.to_string(), code).map_err(|mut error| {
        error.message.truncate(error.message.rfind(" at line ").unwrap_or(error.message.len()));
        error
    })
}

fn in_field(fault: &serde_path_to_error::Error<serde_json::Error>, code: Code) -> Error {
    let error = Error::new(code, fault.inner().to_string());
    match fault.path().to_string().trim_end_matches(['.', '?']) {
        "" => error,
        field => error.at(field),
    }
}
