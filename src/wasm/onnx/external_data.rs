//! Weights that a model keeps in other files.

use crate::graph::visit_graphs;
use rten_onnx::onnx::{DataLocation, GraphProto, TensorProto};
use std::collections::BTreeSet;

/// The names of those files.
pub fn files(graph: &mut GraphProto) -> BTreeSet<String> {
    let mut files = BTreeSet::new();
    visit_external(graph, &mut |tensor| {
        files.insert(entry(tensor, "location").unwrap_or_default().to_owned());
    });
    files
}

/// Moves one file's weights into the graph.
pub fn embed(graph: &mut GraphProto, file: &str, data: &[u8]) -> Result<(), String> {
    let mut result = Ok(());
    visit_external(graph, &mut |tensor| {
        if entry(tensor, "location").unwrap_or_default() != file {
            return;
        }
        let Some(bytes) = slice(tensor, data) else {
            let (size, name) = (data.len(), tensor.name.as_deref().unwrap_or_default());
            result = Err(format!(
                "{file:?} has {size} bytes, and lacks the weights {name:?}; \
                 expected the file that was saved with the model"
            ));
            return;
        };
        tensor.raw_data = Some(bytes.to_vec().into());
        (tensor.data_location, tensor.external_data) = Default::default();
    });
    result
}

fn slice<'a>(tensor: &TensorProto, data: &'a [u8]) -> Option<&'a [u8]> {
    let number = |key, default| entry(tensor, key).map_or(Some(default), |it| it.parse().ok());
    let rest = data.get(number("offset", 0)?..)?;
    rest.get(..number("length", rest.len())?)
}

fn entry<'a>(tensor: &'a TensorProto, key: &str) -> Option<&'a str> {
    tensor.external_data.iter().find(|it| it.key.as_deref() == Some(key))?.value.as_deref()
}

fn visit_external(graph: &mut GraphProto, visit: &mut dyn FnMut(&mut TensorProto)) {
    visit_graphs(graph, &mut |graph| {
        let attributes = graph.node.iter_mut().flat_map(|node| &mut node.attribute);
        let tensors = attributes.filter_map(|it| it.t.as_mut()).chain(&mut graph.initializer);
        tensors.filter(|it| it.data_location == Some(DataLocation::EXTERNAL)).for_each(&mut *visit);
    });
}
