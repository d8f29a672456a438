//! The bindings of CartPole, MountainCar and LunarLander. Agents, jobs, replays, probes and training
//! are the kitchen's own bindings, compiled for these environments.

#[path = "../engine/agent.rs"]
mod agent;
#[path = "../engine/environment.rs"]
mod environment;
mod episode;
#[path = "../engine/job.rs"]
mod job;
#[path = "../agents/probe.rs"]
mod probe;
#[path = "../engine/queue.rs"]
mod queue;
#[path = "../agents/trainer.rs"]
mod trainer;

use policygraph::Result;
use policygraph::api::{FEATURE_ENVS, Row, features};
use policygraph::formats::save_graph;
use policygraph::graph::PolicyGraph;
use policygraph::learn::AnyTrainer;
use policygraph::wasm::from_js;
use wasm_bindgen::JsValue;

const ENVIRONMENTS: &[Row] = FEATURE_ENVS;

/// Graphs live in the engine's memory, so even on the same thread one crosses as text.
fn graph_here(graph: PolicyGraph) -> JsValue {
    save_graph(&graph).into()
}

fn start_training(spec: JsValue) -> Result<Box<dyn AnyTrainer>> {
    from_js::<features::TrainingSpec>(spec)?.start()
}
