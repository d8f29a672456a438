//! The bindings that train an agent in a kitchen, and that test one in edited states.

mod probe;
#[path = "../engine/queue.rs"]
mod queue;
mod trainer;

use policygraph::Result;
use policygraph::api::kitchen;
use policygraph::api::probes::TableSpec;
use policygraph::learn::AnyTrainer;
use policygraph::wasm::from_js;
use probe::ProbeHandle;
use wasm_bindgen::prelude::*;

fn start_training(spec: JsValue) -> Result<Box<dyn AnyTrainer>> {
    Ok(Box::new(from_js::<kitchen::TrainingSpec>(spec)?.start()?))
}

#[wasm_bindgen(js_name = whyNot)]
pub fn why_not(spec: JsValue, options: &JsValue) -> Result<ProbeHandle> {
    kitchen::why_not(from_js(spec)?, options).map(ProbeHandle)
}

#[wasm_bindgen]
pub fn sensitivity(spec: JsValue) -> Result<ProbeHandle> {
    kitchen::sensitivity(from_js(spec)?).map(ProbeHandle)
}

#[wasm_bindgen(js_name = tableSensitivity)]
pub fn table_sensitivity(spec: JsValue) -> Result<ProbeHandle> {
    Ok(ProbeHandle(from_js::<TableSpec>(spec)?.start()))
}
