//! Runs an ONNX model with one float input. It knows nothing of kitchens: the engine encodes the
//! observations and reads the outputs.

use rten::{Dimension, Model, NodeId, Value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ModelHandle {
    model: Model,
    input: NodeId,
}

/// Errors are plain messages, which `js/onnx/` files under a code.
#[wasm_bindgen]
impl ModelHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let model = Model::load(bytes).map_err(|error| error.to_string())?;
        match *model.input_ids() {
            [input] => Ok(Self { model, input }),
            ref inputs => {
                let name = |&id| model.node_info(id).and_then(|node| node.name()).unwrap_or("?");
                let names: Vec<_> = inputs.iter().map(name).collect();
                Err(format!("it has the inputs {names:?}; expected one, the observation"))
            }
        }
    }

    /// With 0 for a size that the model leaves open. Empty if it declares no shape.
    #[wasm_bindgen(js_name = inputShape)]
    pub fn input_shape(&self) -> Vec<usize> {
        let size = |dimension| if let Dimension::Fixed(size) = dimension { size } else { 0 };
        self.model.input_shape(0).into_iter().flatten().map(size).collect()
    }

    /// Returns the first output that has `width` floats for each row of the batch.
    pub fn run(&self, shape: &[usize], input: Vec<f32>, width: usize) -> Result<Vec<f32>, String> {
        let input = Value::from_shape(shape, input).map_err(|error| error.to_string())?;
        let inputs = vec![(self.input, input.into())];
        let outputs = self.model.run(inputs, self.model.output_ids(), None);
        let mut shapes = Vec::new();
        for output in outputs.map_err(|error| error.to_string())? {
            match floats(output) {
                Some((found, data))
                    if found.last() == Some(&width) && data.len() == shape[0] * width =>
                {
                    return Ok(data);
                }
                other => shapes.extend(other.map(|(found, _)| found)),
            }
        }
        Err(format!(
            "its float outputs have the shapes {shapes:?}; expected [{}, {width}]",
            shape[0]
        ))
    }
}

/// Gives the next call a fresh instance, since a crash keeps all the memory that it had taken.
#[wasm_bindgen(js_name = scheduleRestart)]
pub fn schedule_restart() {
    wasm_bindgen::handler::schedule_reinit();
}

/// To be that next call: the bindings would write any argument into the old instance's memory.
#[wasm_bindgen(js_name = completeRestart)]
pub fn complete_restart() {}

/// The shape and contents of a float tensor of up to three dimensions.
fn floats(value: Value) -> Option<(Vec<usize>, Vec<f32>)> {
    fn of_rank<const N: usize>(value: &Value) -> Option<(Vec<usize>, Vec<f32>)> {
        let (shape, data) = value.clone().into_shape_vec::<f32, N>().ok()?;
        Some((shape.into(), data))
    }
    of_rank::<2>(&value).or_else(|| of_rank::<1>(&value)).or_else(|| of_rank::<3>(&value))
}
