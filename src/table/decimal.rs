//! A file's decimal mark, and numbers as different countries write them.

use super::rows::{Row, unexpected};
use crate::Result;

const LONGEST_NUMBER: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// What a cell shows about the meaning of a point or a comma.
#[derive(PartialEq)]
enum Evidence {
    /// `0,5`
    Decimal,
    /// `1,234`
    DecimalOrThousands,
}

impl Decimal {
    /// The decimal mark, and the one that may group thousands.
    fn marks(self) -> (char, char) {
        if self == Self::Point { ('.', ',') } else { (',', '.') }
    }

    pub fn number(self, text: &str) -> Option<f64> {
        let is_plain = self == Self::Point || !has_mark(text);
        let plain = is_plain.then(|| text.parse().ok()).flatten();
        plain.or_else(|| self.parse_localised(text)).or_else(|| self.parse_negative(text))
    }

    /// Accountants write `(0.5)` or `0.5-`. Without a fraction, such text may as well be a label.
    fn parse_negative(self, text: &str) -> Option<f64> {
        let bracketed = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let size = bracketed.or_else(|| text.strip_suffix('-'))?;
        let (whole, fraction) = size.split_once('.').filter(|_| self == Self::Point)?;
        (is_digits(whole) && is_digits(fraction)).then(|| size.parse().ok().map(|it: f64| -it))?
    }

    /// For numbers with a decimal comma, grouped thousands or a Unicode minus.
    fn parse_localised(self, text: &str) -> Option<f64> {
        if text.len() >= LONGEST_NUMBER || !text.ends_with(|last: char| last.is_ascii_digit()) {
            return None;
        }
        let (mark, thousands) = self.marks();
        if self == Self::Comma
            && let Some(number) = parse_with_comma(text)
        {
            return Some(number);
        }
        let separators = [thousands, '\u{a0}', '\u{202f}', '\''];
        let (whole, fraction) = unsigned(text).split_once(mark).unwrap_or((unsigned(text), ""));
        let mut groups = whole.split(separators);
        let is_grouped =
            groups.next().is_some_and(is_leading_group) && groups.all(|it| it.len() == 3);
        if fraction.contains(separators) || whole.contains(separators) && !is_grouped {
            return None;
        }
        text.replace(separators, "").replace(mark, ".").replace('−', "-").parse().ok()
    }

    fn evidence_in(self, text: &str) -> Option<Evidence> {
        let (whole, fraction) = unsigned(text).split_once(self.marks().0)?;
        self.number(text)?;
        let is_unsure = is_leading_group(whole) && fraction.len() == 3 && is_digits(fraction);
        Some(if is_unsure { Evidence::DecimalOrThousands } else { Evidence::Decimal })
    }

    /// Guesses the mark that these rows use, from the first of them that show it.
    pub fn guess<'a>(
        rows: impl Iterator<Item = Row<'a>>,
        header: &[String],
        delimiter: u8,
    ) -> Result<Self> {
        const ENOUGH: usize = 2000;
        let (mut points, mut commas, mut unsure_point, mut unsure_comma) = (0, 0, false, None);
        for row in rows {
            for (column, name) in header.iter().enumerate() {
                let text = row.cell(column);
                if !has_mark(text) {
                    continue;
                }
                match (Self::Point.evidence_in(text), Self::Comma.evidence_in(text)) {
                    (Some(Evidence::Decimal), _) => points += 1,
                    (_, Some(Evidence::Decimal)) => commas += 1,
                    (Some(_), _) => unsure_point = true,
                    (_, Some(_)) => drop(unsure_comma.get_or_insert((row, name, text))),
                    _ => {}
                }
            }
            if points + commas >= ENOUGH {
                break;
            }
        }
        // Between commas, "1,2" beside 0.5 is a pair of numbers.
        if points > 0 && (points >= commas || delimiter == b',') {
            return Ok(Self::Point);
        }
        if commas > 0 || delimiter == b';' && !unsure_point {
            return Ok(Self::Comma);
        }
        let Some((row, name, text)) = unsure_comma else { return Ok(Self::Point) };
        let expected = "a sign of whether its comma marks decimals or thousands; \
                        set `decimal` to \",\" or \".\"";
        Err(row.locate(name, unexpected(text, expected)))
    }
}

/// Swaps points and commas for the standard parser. The text is shorter than `LONGEST_NUMBER`.
fn parse_with_comma(text: &str) -> Option<f64> {
    let mut swapped = [0; LONGEST_NUMBER];
    for (to, from) in swapped.iter_mut().zip(text.bytes()) {
        *to = match from {
            b',' => b'.',
            b'.' => b',',
            _ => from,
        };
    }
    str::from_utf8(&swapped[..text.len()]).ok()?.parse().ok()
}

fn has_mark(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'.' | b','))
}

fn unsigned(text: &str) -> &str {
    text.trim_start_matches(['-', '+', '−'])
}

pub fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this can be the first group of a number with grouped thousands.
fn is_leading_group(group: &str) -> bool {
    (1..=3).contains(&group.len()) && is_digits(group) && !group.starts_with('0')
}
