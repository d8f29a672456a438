//! A model's inputs and outputs, and the part of it that computes one output.

use crate::choice::{self, is_rearrangement};
use crate::graph::Graph;
use rten_onnx::onnx::{DataType, GraphProto, TypeProtoTensor, ValueInfoProto};
use serde_json::{Value, json};
use std::collections::HashSet;

/// The `inputs` and `outputs` of a `Signature` in `js/onnx/signature.ts`.
pub fn describe(proto: &GraphProto) -> Value {
    let graph = Graph::new(proto);
    // Old exporters list the weights as inputs too.
    let inputs = proto.input.iter().filter(|it| graph.constant(name(it)).is_none());
    let names: Vec<_> = inputs.clone().map(name).collect();
    let describe_input = |input| json!({ "name": name(input), "shape": shape(input) });
    let describe_output = |output| {
        let (choice, value) = choice::trace(&graph, name(output)).unzip();
        let value = value.unwrap_or(name(output));
        if names.contains(&graph.before(value, is_rearrangement)) && choice.is_none() {
            return None;
        }
        let affecting = graph.affecting(value);
        let integers = [DataType::INT64, DataType::INT32, DataType::UINT8, DataType::BOOL];
        Some(json!({
            "name": name(output),
            "value": value,
            "choice": choice,
            "isInteger": element_type(output).is_some_and(|it| integers.contains(&it)),
            "inputs": names.iter().copied().filter(|it| affecting.contains(it)).collect::<Vec<_>>(),
            "randomness": graph.randomness(value),
        }))
    };
    json!({
        "inputs": inputs.map(describe_input).collect::<Vec<_>>(),
        "outputs": proto.output.iter().filter_map(describe_output).collect::<Vec<_>>(),
    })
}

/// Makes `value` the only output, drops all that it does not need, and puts `observation` first.
pub fn extract(proto: &mut GraphProto, observation: &str, value: &str) {
    let needed: HashSet<String> =
        Graph::new(proto).needed_for(value).into_iter().map(String::from).collect();
    proto.node.retain(|node| node.output.iter().any(|it| needed.contains(it)));
    proto.initializer.retain(|it| it.name.as_ref().is_some_and(|it| needed.contains(it)));
    proto.input.retain(|it| name(it) == observation || needed.contains(name(it)));
    if let Some(index) = proto.input.iter().position(|it| name(it) == observation) {
        proto.input.swap(0, index);
    }
    proto.output = vec![ValueInfoProto { name: Some(value.into()), r#type: None }];
}

fn name(value: &ValueInfoProto) -> &str {
    value.name.as_deref().unwrap_or_default()
}

fn tensor_type(value: &ValueInfoProto) -> Option<&TypeProtoTensor> {
    value.r#type.as_ref()?.tensor_type.as_ref()
}

fn element_type(value: &ValueInfoProto) -> Option<DataType> {
    tensor_type(value)?.elem_type
}

/// With 0 for a size that is left open. Empty if none is declared.
fn shape(value: &ValueInfoProto) -> Vec<i64> {
    let sizes = tensor_type(value).and_then(|it| it.shape.as_ref()).into_iter();
    sizes.flat_map(|it| &it.dim).map(|it| it.dim_value.unwrap_or(0).max(0)).collect()
}
