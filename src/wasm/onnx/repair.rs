//! Rewrites valid nodes that rten refuses, or computes otherwise than ONNX specifies.

use crate::graph::{Graph, attribute, input, integer_attribute, operator, visit_graphs};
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
    let find = |name| attribute(old, name);
    Some(match operator(old) {
        "Dropout" => {
            let is_zero = |index| graph.is_zero(input(old, index));
            let is_idle = input(old, 2).is_empty() || is_zero(2) || is_zero(1);
            is_idle.then(|| vec![node("Identity", &[from], &[to], [])])?
        }
        "Conv" | "ConvInteger" | "MaxPool" | "AveragePool" => {
            vec![with_explicit_window(old, graph)]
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

/// rten's defaults need `kernel_shape`, it has none for a pool's strides, and it pads `SAME_LOWER`
/// as `SAME_UPPER`.
fn with_explicit_window<'a>(old: &'a NodeProto, graph: &Graph<'a>) -> NodeProto {
    let list = |name| attribute(old, name).map(|it| it.ints.clone());
    let of_weights = || Some(graph.constant(input(old, 1))?.dims.get(2..)?.to_vec());
    let kernel = list("kernel_shape").or_else(of_weights);
    let ones = vec![1; kernel.as_ref().map_or(2, Vec::len)];
    let [strides, dilations] = ["strides", "dilations"].map(|it| list(it).unwrap_or(ones.clone()));
    let mut attributes = vec![
        // Of a convolution's, rten reads only the length.
        integers("kernel_shape", kernel.as_ref().unwrap_or(&ones)),
        integers("strides", &strides),
    ];
    if attribute(old, "auto_pad").is_some_and(|it| it.s.as_deref() == Some("SAME_LOWER")) {
        let Some(kernel) = kernel.filter(|_| strides == ones) else {
            // The padding depends on the input's size. rten refuses an operator of this name.
            return NodeProto {
                op_type: Some(format!("{}(SAME_LOWER)", operator(old))),
                ..old.clone()
            };
        };
        let totals = kernel.iter().zip(dilations).map(|(size, apart)| (size - 1) * apart);
        let (mut pads, after): (Vec<_>, Vec<_>) = totals.map(|it| (it - it / 2, it / 2)).unzip();
        pads.extend(after);
        attributes.extend([integers("pads", &pads), string("auto_pad", "NOTSET")]);
    }
    let mut new = old.clone();
    new.attribute.retain(|it| attributes.iter().all(|ours| ours.name != it.name));
    new.attribute.extend(attributes);
    new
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

fn string(name: &str, value: &str) -> AttributeProto {
    let (name, r#type) = (Some(name.into()), Some(AttributeType::STRING));
    AttributeProto { name, r#type, s: Some(value.into()), ..Default::default() }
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
