//! Small pieces of English.

use super::description::phrases;
use crate::graph::PolicyGraph;
use crate::state::{Condition, Vocabulary};

/// `1,204`
pub fn number(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}

/// Zero of nothing.
pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// Rounding never turns "rarely" into "never", or "nearly always" into "always".
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "under 1%".into(),
        100.0 if share < 1.0 => "over 99%".into(),
        rounded => format!("{rounded}%"),
    }
}

/// `82% of 1,204 times`, or `2 of 3 times` where a percentage would suggest more than is known.
fn frequency(count: u64, total: u64) -> String {
    match total {
        1 if count == 1 => "the one time this came up".into(),
        1 => "this came up once".into(),
        2..20 => format!("{count} of {total} times"),
        _ if count == 0 => format!("0 of {} times", number(total)),
        _ => format!("{} of {} times", percent(count as f64 / total as f64), number(total)),
    }
}

/// The frequency or, in a graph without counts, `82% of the time`.
pub fn rate(graph: &PolicyGraph, count: u64, total: u64) -> String {
    match graph.has_counts() {
        true => frequency(count, total),
        false => format!("{} of the time", percent(share(count, total))),
    }
}

/// `1 change`, `2 changes`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count as u64), if count == 1 { "" } else { "s" })
}

/// `a, b and c`
pub fn list(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `the pole leans left and the cart is moving right`
pub fn clauses(vocabulary: &Vocabulary, conditions: &[Condition]) -> String {
    list(phrases(vocabulary, conditions).into_iter().map(|it| it.clause), "and")
}

/// The text must begin with one of our own words.
pub fn capitalised(text: &str) -> String {
    text[..1].to_ascii_uppercase() + &text[1..]
}

/// To a power of ten that is at most a hundredth of the range.
pub fn rounded(value: f64, range: f64) -> f64 {
    let decimals = (2.0 - libm::log10(range).floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}").parse::<f64>().expect("a number") + 0.0
}
