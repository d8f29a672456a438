//! The bindings of the readers. Each hands back a saved graph or game, for the engine to open.

mod episodes;
mod games;
mod gzip;
mod learning;
mod pgeon;
mod traces;

use policygraph::Result;
use policygraph::formats::{check_text, save_graph};
use policygraph::graph::PolicyGraph;

fn hand_over(graph: &PolicyGraph) -> Result<String> {
    let saved = save_graph(graph);
    check_text(&saved).map(|()| saved)
}
