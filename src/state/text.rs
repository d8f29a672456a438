//! A state as text: `held(Key), door(Front;Open)`.

use super::MAX_VARIABLES;
use crate::{Code, Error, Result, fail};

const JOINERS: [char; 3] = [',', '&', '+'];
const SEPARATORS: [char; 7] = [',', '&', '+', '(', ')', ';', '"'];

/// Reads the pairs of variable and value. A variable is a name with every argument but the last.
pub fn parse_state(text: &str) -> Result<Vec<(String, String)>> {
    parse(text, false)
}

/// The same for a question, where a space may join two predicates, as in some of pgeon's files.
pub fn parse_asked_state(text: &str) -> Result<Vec<(String, String)>> {
    parse(text, true)
}

/// The same for what a discretizer returns. Any other text is the value of one variable, as in an
/// imported graph.
pub fn read_state(text: &str) -> Vec<(String, String)> {
    let parsed = parse_state(text).ok().filter(|terms| !terms.is_empty());
    parsed.unwrap_or_else(|| vec![("state".into(), text.into())])
}

fn parse(text: &str, spaces_join: bool) -> Result<Vec<(String, String)>> {
    let mut reader = Reader { text, rest: text.trim_start() };
    let mut terms = Vec::new();
    while !reader.rest.is_empty() {
        if terms.len() == MAX_VARIABLES {
            fail!(Limit, "state text: it passes the limit of {MAX_VARIABLES} variables");
        }
        terms.push(reader.term()?);
        let is_spaced = spaces_join && text[..text.len() - reader.rest.len()].ends_with(' ');
        if !reader.rest.is_empty() && !reader.take(&JOINERS) && !is_spaced {
            return Err(reader.expected("',', '&' or '+'"));
        }
    }
    Ok(terms)
}

/// Writes pairs of variable and value so that [`parse_state`] reads them back.
pub fn spell_state<'a>(terms: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let spell = |(variable, value): (&str, &str)| {
        let with_arguments = variable.strip_suffix(')').and_then(|open| open.split_once('('));
        match with_arguments {
            Some((name, arguments)) if is_bare(name) && arguments.split(';').all(is_bare) => {
                format!("{name}({arguments};{})", spell_word(value))
            }
            _ => format!("{}({})", spell_word(variable), spell_word(value)),
        }
    };
    terms.into_iter().map(spell).collect::<Vec<_>>().join(", ")
}

fn is_bare(word: &str) -> bool {
    !word.is_empty() && word.trim() == word && !word.contains(SEPARATORS)
}

fn spell_word(word: &str) -> String {
    if is_bare(word) { word.into() } else { serde_json::Value::from(word).to_string() }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Reader<'_> {
    fn term(&mut self) -> Result<(String, String)> {
        let mut variable = self.word("a predicate's name")?;
        if !self.take(&['(']) {
            return Err(self.expected("'('"));
        }
        let (mut value, mut has_arguments) = (self.word("a value")?, false);
        while self.take(&[';']) {
            variable.extend([if has_arguments { ";" } else { "(" }, &value]);
            (value, has_arguments) = (self.word("a value")?, true);
        }
        if !self.take(&[')']) {
            return Err(self.expected("')'"));
        }
        variable.extend(has_arguments.then_some(")"));
        Ok((variable, value))
    }

    fn word(&mut self, what: &str) -> Result<String> {
        let (word, length) = if self.rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
            (strings.next().and_then(|string| string.ok()), strings.byte_offset())
        } else {
            let length = self.rest.find(SEPARATORS).unwrap_or(self.rest.len());
            ((length > 0).then(|| self.rest[..length].trim_end().to_string()), length)
        };
        let word = word.ok_or_else(|| self.expected(what))?;
        self.rest = self.rest[length..].trim_start();
        Ok(word)
    }

    fn take(&mut self, any_of: &[char]) -> bool {
        let after = self.rest.strip_prefix(any_of);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }

    fn expected(&self, what: &str) -> Error {
        let character = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        let message = format!(
            "state text, character {character}: expected {what}, \
             as in held(Key), door(Front;Open)"
        );
        Error::new(Code::InvalidState, message)
    }
}
