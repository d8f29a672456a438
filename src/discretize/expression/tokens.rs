//! The words of an expression, and how to spell a name or a text so that it reads back.

use super::syntax::FUNCTIONS;
use super::{Fault, Parsed};
use crate::state::number_in;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Text(String),
    Name(String),
    /// A position in `FUNCTIONS`. Its opening bracket is part of the token.
    Function(usize),
    /// Punctuation or a keyword, in its standard spelling.
    Symbol(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "true", "false"];
/// Each comes before any that it starts with.
const PUNCTUATION: [&str; 17] =
    ["**", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ","];
const SYNONYMS: [(&str, &str); 5] =
    [("&&", "and"), ("||", "or"), ("!", "not"), ("^", "**"), ("−", "-")];

/// The name as an expression must write it: in backticks, unless it reads back without.
pub fn spell_name(name: &str) -> String {
    match read(name) {
        Ok((Token::Name(read), _)) if read == name => read,
        _ => quoted(name, '`'),
    }
}

/// The text in double quotes, as an expression must write it.
pub fn spell_text(text: &str) -> String {
    quoted(text, '"')
}

/// A backtick is doubled, as in SQL. A text has backslashes, as in Python.
fn quoted(content: &str, quote: char) -> String {
    let mut spelled = String::from(quote);
    for letter in content.chars() {
        match (quote, letter) {
            ('`', '`') => spelled.push('`'),
            ('"', '"' | '\\') => spelled.push('\\'),
            _ => {}
        }
        spelled.push(letter);
    }
    spelled.push(quote);
    spelled
}

/// The token with which the text starts, and its length in bytes.
pub fn read(text: &str) -> Parsed<(Token, usize)> {
    let Some(first) = text.chars().next() else { return Ok((Token::End, 0)) };
    if let Some(symbol) = PUNCTUATION.iter().find(|symbol| text.starts_with(**symbol)) {
        return Ok((Token::Symbol(symbol), symbol.len()));
    }
    if let Some((spelled, symbol)) = SYNONYMS.iter().find(|it| text.starts_with(it.0)) {
        return Ok((Token::Symbol(symbol), spelled.len()));
    }
    let expected = match first {
        '"' | '\'' | '`' => return read_quoted(text, first),
        '0'..='9' | '.' => return read_number(text),
        '=' => "expected == to compare, or <= or >=",
        '&' => "expected and, or &&",
        '|' => "expected or, or ||; for a magnitude write abs(x)",
        '“' | '”' | '‘' | '’' => "expected a straight quote: \" or '",
        _ if is_letter(first) => return Ok(read_word(text)),
        _ => {
            "expected a number, a name or an operator; a name with this character needs `backticks`"
        }
    };
    Err(Fault::new(0, expected))
}

fn is_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphabetic()
}

/// The bytes up to the first character that is neither a letter, a digit nor one of `others`.
fn word_length(text: &str, others: &[u8]) -> usize {
    let is_part =
        |it| is_letter(it) || it.is_ascii_digit() || others.iter().any(|&o| it == o.into());
    text.char_indices().find(|it| !is_part(it.1)).map_or(text.len(), |it| it.0)
}

fn read_word(text: &str) -> (Token, usize) {
    let mut end = word_length(text, b".");
    let word = &text[..end];
    let standard = match word {
        "True" => "true",
        "False" => "false",
        _ => word,
    };
    if let Some(keyword) = KEYWORDS.iter().find(|keyword| **keyword == standard) {
        return (Token::Symbol(keyword), end);
    }
    if let Some(function) = FUNCTIONS.iter().position(|function| function.0 == word)
        && let Some(arguments) = text[end..].trim_start().strip_prefix('(')
    {
        return (Token::Function(function), text.len() - arguments.len());
    }
    // Brackets around plain words belong to the name: `obs[0].x`, `door(Front)`.
    while let Some(&opening @ (b'(' | b'[')) = text.as_bytes().get(end) {
        let closing = end + 1 + word_length(&text[end + 1..], b",");
        if text.as_bytes().get(closing) != Some(if opening == b'(' { &b')' } else { &b']' }) {
            break;
        }
        end = closing + 1;
        if text[end..].starts_with('.') {
            end += word_length(&text[end..], b".");
        }
    }
    (Token::Name(text[..end].into()), end)
}

fn read_number(text: &str) -> Parsed<(Token, usize)> {
    let mut end = word_length(text, b".");
    if let [.., b'e' | b'E'] = text.as_bytes()[..end]
        && let Some(b'+' | b'-') = text.as_bytes().get(end)
    {
        end += 1 + word_length(&text[end + 1..], b".");
    }
    match number_in(&text[..end]) {
        Some(number) if number.is_finite() => Ok((Token::Number(number), end)),
        _ => Err(Fault::new(
            0,
            "expected a number such as 0.5 or 1e-3; a product needs *, and a name that starts \
             with a digit needs `backticks`",
        )),
    }
}

fn read_quoted(text: &str, quote: char) -> Parsed<(Token, usize)> {
    let (mut content, mut letters) = (String::new(), text[1..].chars());
    while let Some(mut letter) = letters.next() {
        let end = text.len() - letters.as_str().len();
        if letter == '`' && quote == '`' && text[end..].starts_with('`') {
            letters.next();
        } else if letter == quote {
            return Ok((
                if quote == '`' { Token::Name(content) } else { Token::Text(content) },
                end,
            ));
        } else if letter == '\\' && quote != '`' {
            let Some(escaped @ ('\\' | '"' | '\'')) = letters.next() else {
                return Err(Fault::new(end - 1, "expected a quote or \\ after a backslash"));
            };
            letter = escaped;
        }
        content.push(letter);
    }
    Err(Fault::new(0, &format!("this {quote} is never closed; expected another")))
}
