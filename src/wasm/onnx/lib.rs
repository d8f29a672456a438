//! Reads and runs ONNX models. It knows nothing of environments: `js/onnx/` picks the input and
//! the output, and the engine encodes the observations and reads the results.
//!
//! Errors are plain messages, which `js/run/onnx-model.ts` files under a code.

mod choice;
mod external_data;
mod graph;
mod repair;
mod signature;

use rten::{DataType, Dimension, Model, NodeId, Value, ValueType};
use rten_onnx::onnx::{GraphProto, ModelProto};
use rten_tensor::{AsView, Layout};
use wasm_bindgen::prelude::*;

/// A `Signature` of `js/onnx/signature.ts`, as JSON.
#[wasm_bindgen(js_name = describeModel)]
pub fn describe_model(bytes: Vec<u8>) -> Result<String, String> {
    let (model, mut graph) = parse(bytes)?;
    repair::repair(&mut graph, opset(&model));
    let mut signature = signature::describe(&graph);
    signature["externalFiles"] = external_data::files(&mut graph).into_iter().collect();
    Ok(signature.to_string())
}

/// The model with the weights that it keeps in `file` inside it.
#[wasm_bindgen(js_name = embedWeights)]
pub fn embed_weights(bytes: Vec<u8>, file: &str, data: &[u8]) -> Result<Vec<u8>, String> {
    let (model, mut graph) = parse(bytes)?;
    external_data::embed(&mut graph, file, data)?;
    write(model, graph)
}

/// The part of a model that computes one value from the observation.
#[wasm_bindgen]
pub struct ModelHandle {
    model: Model,
    output_shape: Vec<usize>,
}

#[wasm_bindgen]
impl ModelHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, observation: &str, value: &str) -> Result<Self, String> {
        let (model, mut graph) = parse(bytes)?;
        repair::repair(&mut graph, opset(&model));
        signature::extract(&mut graph, observation, value);
        repair::repair_ties(&mut graph);
        let model = Model::load(write(model, graph)?).map_err(text)?;
        Ok(Self { model, output_shape: Vec::new() })
    }

    /// Any other input is needed only for its shape, and gets zeros for as many `rows`.
    pub fn run(&mut self, shape: &[usize], input: &[f32], rows: usize) -> Result<Vec<f32>, String> {
        let mut inputs = Vec::new();
        for (index, &id) in self.model.input_ids().iter().enumerate() {
            let size = |(axis, dimension)| match dimension {
                Dimension::Fixed(size) => size,
                _ if axis == 0 => rows,
                _ => 1,
            };
            let value = if index == 0 {
                self.tensor(id, shape, input)
            } else {
                let declared = self.model.input_shape(index).into_iter().flatten();
                let shape: Vec<_> = declared.enumerate().map(size).collect();
                self.tensor(id, &shape, &vec![0.0; shape.iter().product()])
            };
            inputs.push((id, value?.into()));
        }
        let output = self.model.run(inputs, self.model.output_ids(), None).map_err(text)?.remove(0);
        self.output_shape = output.shape().to_vec();
        match output {
            Value::FloatTensor(it) => Ok(it.to_vec()),
            Value::Int32Tensor(it) => Ok(it.iter().map(|&it| it as f32).collect()),
            Value::UInt8Tensor(it) => Ok(it.iter().map(|&it| it.into()).collect()),
            _ => Err(format!("its output has the type {}; expected numbers", output.dtype())),
        }
    }

    /// Of the last run.
    #[wasm_bindgen(js_name = outputShape)]
    pub fn output_shape(&self) -> Vec<usize> {
        self.output_shape.clone()
    }

    /// In the input's own type. rten computes float64 and float16 as float32, and int64 as int32.
    fn tensor(&self, input: NodeId, shape: &[usize], data: &[f32]) -> Result<Value, String> {
        let values = data.iter().copied();
        match self.model.node_info(input).and_then(|it| it.dtype()) {
            Some(ValueType::Tensor(DataType::Int32)) => {
                Value::from_shape(shape, values.map(|it| it as i32).collect()).map_err(text)
            }
            Some(ValueType::Tensor(DataType::UInt8)) => {
                Value::from_shape(shape, values.map(|it| it as u8).collect()).map_err(text)
            }
            _ => Value::from_shape(shape, data.to_vec()).map_err(text),
        }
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

fn parse(bytes: Vec<u8>) -> Result<(ModelProto, GraphProto), String> {
    let mut model = ModelProto::parse_buf(&bytes).map_err(|it| format!("parse error: {it}"))?;
    let graph = model.graph.take().ok_or("parse error: it holds no graph")?;
    Ok((model, graph))
}

fn write(model: ModelProto, graph: GraphProto) -> Result<Vec<u8>, String> {
    ModelProto { graph: Some(graph), ..model }.write_buf().map_err(text)
}

/// The version of the standard operators.
fn opset(model: &ModelProto) -> i64 {
    let mut imports = model.opset_import.iter();
    let standard = imports.find(|it| matches!(it.domain.as_deref(), None | Some("" | "ai.onnx")));
    standard.and_then(|it| it.version).unwrap_or(i64::MAX)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
