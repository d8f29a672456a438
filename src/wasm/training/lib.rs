//! The bindings of training in a kitchen.

mod trainer;

use policygraph::Result;
use policygraph::api::kitchen;
use policygraph::learn::AnyTrainer;
use policygraph::wasm::from_js;
use wasm_bindgen::JsValue;

fn start_training(spec: JsValue) -> Result<Box<dyn AnyTrainer>> {
    Ok(Box::new(from_js::<kitchen::TrainingSpec>(spec)?.start()?))
}
