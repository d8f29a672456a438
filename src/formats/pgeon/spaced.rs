//! States whose predicates are joined by spaces: `Light(RED) Ahead(lane 1;car, bus)`.
//!
//! pgeon escapes nothing, so only the matching bracket says where a predicate ends.

use super::names::Terms;
use crate::state::MAX_VARIABLES;

/// The pairs of variable and value, as `parse_state` gives them. None for any other form.
pub fn parse(text: &str) -> Option<Terms> {
    let (mut terms, mut rest) = (Terms::new(), text.trim());
    while !rest.is_empty() {
        let (name, inside) = rest.split_once('(').filter(|(name, _)| is_name(name))?;
        let (arguments, after) = split_arguments(inside)?;
        let (value, earlier) = arguments.split_last()?;
        let variable = match earlier {
            [] => name.into(),
            _ => format!("{name}({})", earlier.join(";")),
        };
        // Our own export writes an absent value so.
        let value = if *value == "\"\"" { "" } else { value };
        terms.push((variable, value.into()));
        rest = after.trim_start();
        if terms.len() > MAX_VARIABLES || (!rest.is_empty() && rest == after) {
            return None;
        }
    }
    Some(terms)
}

/// Without spaces, so that a sentence with brackets in it stays whole.
fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && word.chars().all(|symbol| symbol.is_alphanumeric() || "_-.".contains(symbol))
}

/// The arguments up to the bracket that closes them, and the text after it.
fn split_arguments(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, symbol) in text.match_indices(['(', ')', ';']) {
        match (symbol, depth) {
            ("(", _) => depth += 1,
            (_, 0) => {
                arguments.push(Some(text[start..at].trim()).filter(|it| !it.is_empty())?);
                start = at + 1;
                if symbol == ")" {
                    return Some((arguments, &text[start..]));
                }
            }
            (")", _) => depth -= 1,
            _ => {}
        }
    }
    None
}
