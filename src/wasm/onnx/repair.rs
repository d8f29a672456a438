//! Rewrites valid nodes that rten refuses, or computes otherwise than ONNX specifies.

use crate::graph::{Graph, input, integer_attribute, operator, visit_graphs};
use rten_onnx::onnx::{AttributeProto, AttributeType, GraphProto, NodeProto};

const SELU_ALPHA: f32 = 1.673_263_2;
const SELU_GAMMA: f32 = 1.050_701;

pub fn repair(graph: &mut GraphProto, opset: i64) {
    visit_graphs(graph, &mut |graph| {
        let index = Graph::new(graph);
        let repaired = |it: &NodeProto| replacement(it, &index, opset).unwrap_or(vec![it.clone()]);
        graph.node = graph.node.iter().flat_map(repaired).collect();
    });
}

fn replacement<'a>(old: &'a NodeProto, graph: &Graph<'a>, opset: i64) -> Option<Vec<NodeProto>> {
    let (from, to) = (input(old, 0), old.output.first()?.as_str());
    let [a, b, c] = ["a", "b", "c"].map(|suffix| format!("{to}/policygraph/{suffix}"));
    let with = |attribute| {
        let mut new = old.clone();
        new.attribute.push(attribute);
        vec![new]
    };
    let find = |name| old.attribute.iter().find(|it| it.name.as_deref() == Some(name));
    Some(match operator(old) {
        "Dropout" => {
            let is_zero = |index| graph.scalar(input(old, index)) == Some(0.0);
            let is_idle = input(old, 2).is_empty() || is_zero(2) || is_zero(1);
            is_idle.then(|| vec![node("Identity", &[from], &[to], [])])?
        }
        // rten reads only this attribute's length, for its default strides, pads and dilations.
        "Conv" | "ConvInteger" | "ConvTranspose" if find("kernel_shape").is_none() => {
            let kernel = graph.constant(input(old, 1)).and_then(|it| it.dims.get(2..));
            with(integers("kernel_shape", kernel.unwrap_or(&[1, 1])))
        }
        "MaxPool" | "AveragePool" if find("strides").is_none() => {
            with(integers("strides", &vec![1; find("kernel_shape")?.ints.len()]))
        }
        "Mish" => vec![
            node("Softplus", &[from], &[&a], []),
            node("Tanh", &[&a], &[&b], []),
            node("Mul", &[from, &b], &[to], []),
        ],
        "Selu" => {
            let number = |name, default| find(name).and_then(|it| it.f).unwrap_or(default);
            vec![
                node("Elu", &[from], &[&a], [float("alpha", number("alpha", SELU_ALPHA))]),
                node("Constant", &[], &[&b], [float("value_float", number("gamma", SELU_GAMMA))]),
                node("Mul", &[&a, &b], &[to], []),
            ]
        }
        // Until opset 13 these ran over all the axes from `axis` on, and by default from the second.
        name @ ("Softmax" | "LogSoftmax") if opset < 13 => {
            let axis = integer_attribute(old, "axis").unwrap_or(1);
            vec![
                node("Flatten", &[from], &[&a], [integer("axis", axis)]),
                node(name, &[&a], &[&b], []),
                node("Shape", &[from], &[&c], []),
                node("Reshape", &[&b, &c], &[to], []),
            ]
        }
        _ => return None,
    })
}

/// Among equals rten's ArgMax and ArgMin take the last, where ONNX and rten's TopK take the first.
pub fn repair_ties(graph: &mut GraphProto) {
    let repaired = |old: NodeProto| {
        let (name @ ("ArgMax" | "ArgMin"), [to]) = (operator(&old), &old.output[..]) else {
            return vec![old];
        };
        let number = |name, default| integer_attribute(&old, name).unwrap_or(default);
        let (from, axis, keeps) = (input(&old, 0), number("axis", 0), number("keepdims", 1));
        if number("select_last_index", 0) == 1 {
            let attributes = [integer("axis", axis), integer("keepdims", keeps)];
            return vec![node(name, &[from], &[to], attributes)];
        }
        let [one, top, at] = ["one", "top", "at"].map(|it| format!("{to}/policygraph/{it}"));
        let order = [integer("axis", axis), integer("largest", (name == "ArgMax").into())];
        vec![
            node("Constant", &[], &[&one], [integers("value_ints", &[1])]),
            node("TopK", &[from, &one], &[&top, &at], order),
            match keeps {
                0 => node("Squeeze", &[&at], &[to], [integers("axes", &[axis])]),
                _ => node("Identity", &[&at], &[to], []),
            },
        ]
    };
    visit_graphs(graph, &mut |graph| {
        graph.node = graph.node.drain(..).flat_map(repaired).collect()
    });
}

fn node<const N: usize>(
    operator: &str,
    inputs: &[&str],
    outputs: &[&str],
    attributes: [AttributeProto; N],
) -> NodeProto {
    let owned = |names: &[&str]| names.iter().map(|&it| it.into()).collect();
    NodeProto {
        op_type: Some(operator.into()),
        input: owned(inputs),
        output: owned(outputs),
        attribute: attributes.into(),
        ..Default::default()
    }
}

fn float(name: &str, value: f32) -> AttributeProto {
    let (name, r#type) = (Some(name.into()), Some(AttributeType::FLOAT));
    AttributeProto { name, r#type, f: Some(value), ..Default::default() }
}

fn integer(name: &str, value: i64) -> AttributeProto {
    let (name, r#type) = (Some(name.into()), Some(AttributeType::INT));
    AttributeProto { name, r#type, i: Some(value), ..Default::default() }
}

fn integers(name: &str, values: &[i64]) -> AttributeProto {
    let (name, r#type) = (Some(name.into()), Some(AttributeType::INTS));
    AttributeProto { name, r#type, ints: values.into(), ..Default::default() }
}
