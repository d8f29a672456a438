//! What kind of file something is, by its beginning.

use super::pgeon::{EDGE_HEADINGS, NODE_HEADINGS, trajectory_cells};
use crate::table::{Table, whole_number};

/// Keys that show steps, or the messages of a chat.
const STEP_KEYS: [&str; 4] = ["\"action\":", "\"actions\":", "\"acts\":", "\"role\":"];

/// An environment's own kind of file: its name, and one way to tell it.
pub type FileKind = (&'static str, Signature);

pub enum Signature {
    /// An object in braces that contains one of these strings.
    Object(&'static [&'static str]),
    /// A table that has all of these headings.
    Table(&'static [&'static str]),
    Extension(&'static str),
}

/// `head` is the file's first bytes, and `text` the same decoded. The name only decides where the
/// content does not, so that a damaged file still goes to the reader that can say what is wrong.
pub fn identify(head: &[u8], text: &str, name: &str, more: &[FileKind]) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let by_name = || match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
        "csv" | "tsv" | "jsonl" | "ndjson" | "parquet" | "npz" | "npy" => Some("traces"),
        "gram" | "cypher" => Some("pgeon-gram"),
        "onnx" => Some("onnx"),
        "safetensors" => Some("agent"),
        other => find(more, |it| matches!(it, Signature::Extension(name) if *name == other)),
    };
    binary(head).or_else(|| object(text, more)).or_else(|| table(text, more)).or_else(by_name)
}

fn find(kinds: &[FileKind], fits: impl Fn(&Signature) -> bool) -> Option<&'static str> {
    kinds.iter().find(|(_, signature)| fits(signature)).map(|&(name, _)| name)
}

fn binary(head: &[u8]) -> Option<&'static str> {
    match head {
        // The length of a JSON header, then the header.
        [_, _, _, _, 0, 0, 0, 0, b'{', header @ ..] => {
            String::from_utf8_lossy(header).contains("policygraph/agent").then_some("agent")
        }
        // The readers of traces open these, or say what to do with them.
        [b'P', b'A', b'R', b'1', ..]
        | [0x93, b'N', b'U', b'M', ..]
        | [0x89, b'H', b'D', b'F', ..] => Some("traces"),
        [b'P', b'K', 3, 4, entry @ ..] if entry.windows(4).take(300).any(|it| it == b".npy") => {
            Some("traces")
        }
        // Protobuf: the IR version as field 1, then a later field of a model.
        [0x08, 1..=0x20, 0x12 | 0x1a | 0x22 | 0x28 | 0x32 | 0x3a | 0x42, ..] => Some("onnx"),
        _ => None,
    }
}

/// JSON, or a Python literal with comments.
fn object(text: &str, more: &[FileKind]) -> Option<&'static str> {
    let is_content = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(is_content);
    let first = lines.next().filter(|line| line.starts_with(['{', '[']))?;
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_one_of_many = first.ends_with('}') && lines.next().is_some_and(|it| it.starts_with('{'));
    Some(match () {
        _ if is_one_of_many => "traces",
        _ if has(&["\"policygraph/graph\""]) && first.starts_with('{') => "graph",
        _ if has(&STEP_KEYS) && !has(&["\"policygraph/"]) => "traces",
        _ if first.starts_with('[') => return None,
        _ => find(more, |it| matches!(it, Signature::Object(words) if has(words)))?,
    })
}

fn table(text: &str, more: &[FileKind]) -> Option<&'static str> {
    let has = |headings: &[&str]| Table::find(text, headings).is_some();
    let has_probability = |headings: &[&str]| {
        ["ps", "psas", "probability"].iter().any(|&share| has(&[headings, &[share]].concat()))
    };
    let first = text.split(['\n', '\r']).find(|line| !line.trim().is_empty())?;
    let cells = trajectory_cells(first);
    // A walk from state to state has an odd length. Other rows of numbers are a log without a header.
    let is_walk = cells.len() > 2
        && cells.len() % 2 == 1
        && cells.iter().all(|cell| whole_number("", cell).is_ok());
    let other = find(more, |it| matches!(it, Signature::Table(headings) if has(headings)));
    Some(match () {
        _ if text.contains("CREATE (") && text.contains(":State") => "pgeon-gram",
        _ if has_probability(&NODE_HEADINGS) => "pgeon-nodes",
        _ if has_probability(&EDGE_HEADINGS) => "pgeon-edges",
        _ if other.is_some() => other?,
        _ if is_walk => "pgeon-trajectories",
        _ if ["action", "choice"].iter().any(|&it| has(&[it])) => "traces",
        _ => return None,
    })
}
