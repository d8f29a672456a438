//! For each parser: whatever it accepts must be usable. The engine's tests run these too.
//!
//! Each check returns `None` if the input was refused, and panics if something is wrong.

mod expressions;
mod graphs;
mod kitchens;
mod traces;

pub use expressions::expression;
pub use graphs::{graph, pgeon, state};
pub use kitchens::{agent, game, kitchen_state, layout, recordings};
pub use traces::{assert_same_decisions, read_all, traces};

/// Stands between the files, or the file and the options, of one input.
const DIVIDER: &str = "\n====\n";

pub fn identify(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    let (text, name) = parts(&text);
    policygraph::formats::identify(input, text, name, policygraph::envs::overcooked::FILE_KINDS)
        .map(drop)
}

fn parts(text: &str) -> (&str, &str) {
    text.split_once(DIVIDER).unwrap_or((text, ""))
}

fn text(input: &[u8]) -> Option<&str> {
    str::from_utf8(input).ok()
}
