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
mod training;
mod view;

use policygraph::Result;
use policygraph::api::{KITCHENS, Row, kitchen};
use policygraph::graph::PolicyGraph;
use policygraph::learn::AnyTrainer;
use policygraph::wasm::from_js;
use wasm_bindgen::JsValue;

// What the modules that `../envs` shares need of their crate.

const ENVIRONMENTS: &[Row] = KITCHENS;

fn graph_here(graph: PolicyGraph) -> JsValue {
    graph::GraphHandle::from(graph).into()
}

fn start_training(spec: JsValue) -> Result<Box<dyn AnyTrainer>> {
    Ok(Box::new(from_js::<kitchen::TrainingSpec>(spec)?.start()?))
}
