//! Reading an ONNX graph: which node makes a value, and what a value depends on.

use rten_onnx::onnx::{AttributeProto, DataType, GraphProto, NodeProto, TensorProto};
use std::collections::{HashMap, HashSet};

pub fn operator(node: &NodeProto) -> &str {
    node.op_type.as_deref().unwrap_or_default()
}

/// Empty for an input that is left out.
pub fn input(node: &NodeProto, index: usize) -> &str {
    node.input.get(index).map_or("", String::as_str)
}

pub fn attribute<'a>(node: &'a NodeProto, name: &str) -> Option<&'a AttributeProto> {
    node.attribute.iter().find(|it| it.name.as_deref() == Some(name))
}

pub fn integer_attribute(node: &NodeProto, name: &str) -> Option<i64> {
    attribute(node, name)?.i
}

/// Visits the graph after the branches and loop bodies within it.
pub fn visit_graphs(graph: &mut GraphProto, visit: &mut dyn FnMut(&mut GraphProto)) {
    let attributes = graph.node.iter_mut().flat_map(|node| &mut node.attribute);
    attributes.filter_map(|it| it.g.as_mut()).for_each(|inner| visit_graphs(inner, visit));
    visit(graph);
}

/// The node, and those in its branches and loop bodies, which may read any outer value.
fn with_inner_nodes(node: &NodeProto) -> Vec<&NodeProto> {
    let inner = node.attribute.iter().filter_map(|it| it.g.as_ref()).flat_map(|it| &it.node);
    inner.flat_map(with_inner_nodes).chain([node]).collect()
}

pub struct Graph<'a> {
    producers: HashMap<&'a str, &'a NodeProto>,
    initializers: HashMap<&'a str, &'a TensorProto>,
}

impl<'a> Graph<'a> {
    pub fn new(graph: &'a GraphProto) -> Self {
        let made_by = |node: &'a NodeProto| node.output.iter().map(move |it| (it.as_str(), node));
        let named = |tensor: &'a TensorProto| Some((tensor.name.as_deref()?, tensor));
        Self {
            producers: graph.node.iter().flat_map(made_by).filter(|it| !it.0.is_empty()).collect(),
            initializers: graph.initializer.iter().filter_map(named).collect(),
        }
    }

    pub fn producer(&self, value: &str) -> Option<&'a NodeProto> {
        self.producers.get(value).copied()
    }

    /// Goes back from a value through first inputs, for as long as the nodes pass the test.
    pub fn before(&self, mut value: &'a str, passes: impl Fn(&NodeProto) -> bool) -> &'a str {
        // A damaged graph may have a cycle.
        for _ in 0..self.producers.len() {
            match self.producer(value) {
                Some(node) if passes(node) => value = input(node, 0),
                _ => break,
            }
        }
        value
    }

    pub fn constant(&self, value: &'a str) -> Option<&'a TensorProto> {
        let value = self.before(value, |node| operator(node) == "Identity");
        match self.producer(value) {
            Some(node) if operator(node) == "Constant" => node.attribute.first()?.t.as_ref(),
            _ => self.initializers.get(value).copied(),
        }
    }

    /// The value of a constant with one element.
    pub fn scalar(&self, value: &'a str) -> Option<f64> {
        if let Some(given) = self.producer(value).and_then(|it| attribute(it, "value_float")) {
            return given.f.map(f64::from);
        }
        let tensor = self.constant(value).filter(|it| it.dims.iter().all(|&size| size == 1))?;
        let Some(raw) = &tensor.raw_data else {
            let float = tensor.float_data.first().map(|&it| it.into());
            let flag = tensor.int32_data.first().map(|&it| it.into());
            return float.or(tensor.double_data.first().copied()).or(flag);
        };
        let raw = raw.borrow();
        match tensor.data_type? {
            DataType::FLOAT => Some(f32::from_le_bytes(raw[..].try_into().ok()?).into()),
            DataType::DOUBLE => Some(f64::from_le_bytes(raw[..].try_into().ok()?)),
            DataType::BOOL => raw.first().map(|&it| it.into()),
            _ => None,
        }
    }

    pub fn is_zero(&self, value: &'a str) -> bool {
        let is_all_zeros = |tensor: &TensorProto| match &tensor.raw_data {
            Some(raw) => raw.borrow().iter().all(|&it| it == 0),
            None => !tensor.float_data.is_empty() && tensor.float_data.iter().all(|&it| it == 0.0),
        };
        self.scalar(value) == Some(0.0) || self.constant(value).is_some_and(is_all_zeros)
    }

    /// Every value that must be there to compute this one, and itself.
    pub fn needed_for(&self, value: &'a str) -> HashSet<&'a str> {
        self.ancestors(value, |_| 0)
    }

    /// Those whose contents can change this one. Exporters keep an unused input alive by taking
    /// its shape, or by multiplying it by zero.
    pub fn affecting(&self, value: &'a str) -> HashSet<&'a str> {
        self.ancestors(value, |node| match operator(node) {
            "Shape" | "Size" => 1,
            "Mul" | "MatMul" | "Gemm" if node.input.iter().take(2).any(|it| self.is_zero(it)) => 2,
            _ => 0,
        })
    }

    /// An operator that draws random numbers on the way to the value.
    pub fn randomness(&self, value: &'a str) -> Option<&'a str> {
        let nodes = self.affecting(value).into_iter().filter_map(|it| self.producer(it));
        // Each idle Dropout has been removed.
        let is_random = |name: &&str| {
            name.starts_with("Random") || matches!(*name, "Multinomial" | "Bernoulli" | "Dropout")
        };
        nodes.flat_map(with_inner_nodes).map(operator).filter(is_random).min()
    }

    /// `skipped` tells how many of a node's first inputs not to follow.
    fn ancestors(
        &self,
        value: &'a str,
        skipped: impl Fn(&'a NodeProto) -> usize,
    ) -> HashSet<&'a str> {
        let (mut found, mut queue) = (HashSet::from([value]), vec![value]);
        while let Some(value) = queue.pop() {
            let Some(node) = self.producer(value) else { continue };
            let inputs = with_inner_nodes(node).into_iter().flat_map(|it| &it.input);
            let followed = inputs.skip(skipped(node)).map(String::as_str);
            queue.extend(followed.filter(|it| !it.is_empty() && found.insert(it)));
        }
        found
    }
}
