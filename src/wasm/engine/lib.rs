//! The bindings. They convert and delegate; `js/` wraps them in the public API.

mod agent;
mod environment;
mod export;
mod graph;
mod intentions;
mod job;
mod named;
mod options;
mod overcooked;
mod queue;
mod view;

use policygraph::api::{KITCHENS, Row};
use policygraph::graph::PolicyGraph;
use wasm_bindgen::JsValue;

// What the modules that `../envs` shares need of their crate.

const ENVIRONMENTS: &[Row] = KITCHENS;

fn graph_here(graph: PolicyGraph) -> JsValue {
    graph::GraphHandle::from(graph).into()
}
