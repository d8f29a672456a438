//! What differs between the engines.

use crate::{Code, Error, Result, fail};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    DuckDb,
    Spark,
}

impl Dialect {
    pub fn chosen(option: &Value) -> Result<Self> {
        match option.as_str() {
            _ if option.is_null() => Ok(Self::DuckDb),
            Some("duckdb") => Ok(Self::DuckDb),
            Some("spark") => Ok(Self::Spark),
            _ => fail!(InvalidArgument, "dialect is {option}; expected \"duckdb\" or \"spark\""),
        }
    }

    pub fn pick<'a>(self, duckdb: &'a str, spark: &'a str) -> &'a str {
        if self == Self::DuckDb { duckdb } else { spark }
    }

    /// A quoted identifier.
    pub fn name(self, name: &str) -> Result<String> {
        // Spark substitutes variables before it parses, even between quotes.
        if name.is_empty() || name.contains('\0') || self == Self::Spark && name.contains("${") {
            let message = format!("SQL cannot spell the name {name:?}; expected another");
            return Err(Error::new(Code::InvalidArgument, message));
        }
        let quote = self.pick("\"", "`");
        Ok(format!("{quote}{}{quote}", name.replace(quote, &quote.repeat(2))))
    }

    /// A string literal.
    pub fn text(self, text: &str) -> String {
        let mut literal = String::from("('");
        for letter in text.chars() {
            match (self, letter) {
                (Self::DuckDb, '\'') => literal += "''",
                (Self::DuckDb, '\0') => literal += "' || chr(0) || '",
                (Self::Spark, '\'' | '\\' | '$' | '\0') => {
                    literal += &format!("\\u{:04x}", letter as u32);
                }
                _ => literal.push(letter),
            }
        }
        if text.contains('\0') { literal + "')" } else { format!("{}'", &literal[1..]) }
    }

    /// Stops the query when it is evaluated.
    pub fn error(self, message: &str) -> String {
        format!("{}({})", self.pick("error", "raise_error"), self.text(message))
    }
}

/// Without an exponent it would be a DECIMAL.
pub fn double(number: f64) -> String {
    if number.is_finite() { format!("{number}e0") } else { format!("CAST('{number}' AS DOUBLE)") }
}
