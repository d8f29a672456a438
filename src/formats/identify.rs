//! What kind of file something is, by its beginning.

use super::pgeon::{EDGE_HEADINGS, NODE_HEADINGS, trajectory_cells};
use super::sheet::{Sheet, whole_number};
use crate::envs::overcooked::recordings::TRIAL_HEADINGS;

/// `head` is the file's first bytes, and `text` the same decoded. The name only decides where the
/// content does not, so that a damaged file still goes to the reader that can say what is wrong.
pub fn identify(head: &[u8], text: &str, name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let by_name = || match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
        "csv" | "tsv" | "jsonl" | "ndjson" => Some("traces"),
        "gram" | "cypher" => Some("pgeon-gram"),
        "layout" => Some("layout"),
        "onnx" => Some("onnx"),
        "safetensors" => Some("agent"),
        _ => None,
    };
    binary(head).or_else(|| object(text)).or_else(|| table(text)).or_else(by_name)
}

fn binary(head: &[u8]) -> Option<&'static str> {
    match head {
        // The length of a JSON header, then the header.
        [_, _, _, _, 0, 0, 0, 0, b'{', header @ ..] => {
            String::from_utf8_lossy(header).contains("policygraph/agent").then_some("agent")
        }
        // Protobuf: the IR version as field 1, then a later field of a model.
        [0x08, 1..=0x20, 0x12 | 0x1a | 0x22 | 0x28 | 0x32 | 0x3a | 0x42, ..] => Some("onnx"),
        _ => None,
    }
}

/// JSON, or the Python of a layout.
fn object(text: &str) -> Option<&'static str> {
    let is_content = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(is_content);
    let first = lines.next().filter(|line| line.starts_with('{'))?;
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_one_of_many = first.ends_with('}') && lines.next().is_some_and(|it| it.starts_with('{'));
    Some(match () {
        _ if is_one_of_many => "traces",
        _ if has(&["\"policygraph/graph\""]) => "graph",
        _ if has(&["\"policygraph/game\""]) => "game",
        _ if has(&["\"ep_", "\"mdp_params\"", "\"env_params\""]) => "overcooked-trajectories",
        _ if has(&["\"grid\"", "'grid'", "“grid”"]) => "layout",
        _ => return None,
    })
}

fn table(text: &str) -> Option<&'static str> {
    let has = |headings: &[&str]| Sheet::find(text, headings).is_some();
    let has_probability = |headings: &[&str]| {
        ["ps", "psas", "probability"].iter().any(|&share| has(&[headings, &[share]].concat()))
    };
    let first = text.split(['\n', '\r']).find(|line| !line.trim().is_empty())?;
    let cells = trajectory_cells(first);
    let is_walk = cells.len() > 2 && cells.iter().all(|cell| whole_number("", cell).is_ok());
    Some(match () {
        _ if text.contains("CREATE (") && text.contains(":State") => "pgeon-gram",
        _ if has_probability(&NODE_HEADINGS) => "pgeon-nodes",
        _ if has_probability(&EDGE_HEADINGS) => "pgeon-edges",
        _ if has(&TRIAL_HEADINGS) => "overcooked-trials",
        _ if is_walk => "pgeon-trajectories",
        _ if has(&["action"]) => "traces",
        _ => return None,
    })
}
