//! Damage to whole words, after which a file usually still parses and so reaches further.

use policygraph::rollout::Rng;
use rand::RngExt;

/// At the edges of their types, in wasm too.
const NUMBERS: &str = "0 1 2 3 4 5 -1 0.5 255 10000 32767 65536 2147483647 -2147483648 4294967295 \
                       4294967296 4503599627370495 9007199254740991 9007199254740993 \
                       18446744073709551615 1e308 -1e308 1e-320 inf NaN null";
const DEBRIS: [&str; 16] =
    ["{", "}", "[", "]", "(", ")", ",", ":", "\"", "\\", "\n", "\r", " ", "#", "é", "\u{feff}"];

pub fn damage(text: &str, rng: &mut Rng) -> String {
    let mut tokens = tokens(text);
    let edges: Vec<&str> = NUMBERS.split(' ').collect();
    let numbers: Vec<usize> =
        (0..tokens.len()).filter(|&at| tokens[at].parse::<f64>().is_ok()).collect();
    let words: Vec<usize> = (0..tokens.len()).filter(|&at| is_word(tokens[at])).collect();
    let mut below = |end: usize| rng.random_range(0..end);
    let at = below(tokens.len());
    match below(8) {
        0..3 if !numbers.is_empty() => {
            tokens[numbers[below(numbers.len())]] = edges[below(edges.len())];
        }
        3..5 if !words.is_empty() => {
            let other = tokens[words[below(words.len())]];
            tokens[words[below(words.len())]] = other;
        }
        5 => tokens[at] = DEBRIS[below(DEBRIS.len())],
        kind => {
            // From one comma or line break to a later one, which is often a whole item or row.
            let starts = (at..tokens.len()).filter(|&it| [",", "\n"].contains(&tokens[it]));
            let start = starts.clone().next().unwrap_or(at);
            let mut ends = starts.filter(|&it| it > start && tokens[it] == tokens[start]);
            let end = ends.nth(below(4)).unwrap_or(start + 1);
            let twice = tokens[start..end].repeat(if kind == 6 { 2 } else { 0 });
            tokens.splice(start..end, twice);
        }
    }
    tokens.concat()
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || "_.-".contains(symbol)
}

/// Words and single marks, then an empty token.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|symbol| !is_in_word(symbol)).unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(word.max(first.len_utf8()));
        tokens.push(token);
    }
    tokens.push("");
    tokens
}
