use crate::hand_over;
use policygraph::Result;
use policygraph::envs::overcooked;
use policygraph::formats::{self, PgeonFiles, PgeonGraph};
use wasm_bindgen::prelude::*;

/// Returns a saved graph, followed by the notes.
#[wasm_bindgen(js_name = readPgeon)]
pub fn read_pgeon(
    nodes: Option<String>,
    edges: Option<String>,
    trajectories: Option<String>,
    gram: Option<String>,
    actions: Vec<String>,
) -> Result<Vec<String>> {
    let [nodes, edges, trajectories, gram] =
        [&nodes, &edges, &trajectories, &gram].map(Option::as_deref);
    let files = PgeonFiles { nodes, edges, trajectories, gram };
    let PgeonGraph { graph, mut notes } =
        formats::read_pgeon(&files, &actions, overcooked::recognize)?;
    notes.insert(0, hand_over(&graph)?);
    Ok(notes)
}

/// Whether a file is pgeon's, or which other kind.
#[wasm_bindgen(js_name = identifyFile)]
pub fn identify_file(head: &[u8], text: &str, name: &str) -> Option<String> {
    formats::identify(head, text, name, overcooked::FILE_KINDS).map(String::from)
}
