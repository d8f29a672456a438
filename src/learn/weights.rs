//! A network as a safetensors file of 16-bit weights, with a description in its metadata.

use super::network::{Network, OUTPUTS, Shape};
use super::vector::{Row, WIDTH, ZERO, numbers, row_from};
use crate::{Code, Error, Result, fail};
use half::f16;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

/// The only key of the metadata, whose value is JSON. Several keys would be written in no fixed
/// order, and the same agent would give different bytes.
const KEY: &str = "policygraph";
const ROW_BYTES: usize = WIDTH * size_of::<f16>();

/// Rounds the weights, and drops the outputs other than the actions' logits.
pub fn round_as_saved(network: &mut Network) {
    network.head[network.shape.actions..].fill(ZERO);
    for row in network.layers_mut().into_iter().flatten() {
        *row = row_from(numbers(row).map(|weight| narrow(weight).to_f32()));
    }
}

fn narrow(weight: f32) -> f16 {
    f16::from_f32(weight).clamp(f16::MIN, f16::MAX)
}

pub fn write(network: &Network, description: String) -> Vec<u8> {
    let to_bytes = |rows: &[Row]| -> Vec<u8> {
        rows.iter().flat_map(numbers).flat_map(|&weight| narrow(weight).to_le_bytes()).collect()
    };
    let layers = [
        ("embedding", to_bytes(&network.embedding)),
        ("hidden", to_bytes(&network.hidden)),
        ("head", to_bytes(&network.head[..network.shape.actions])),
    ];
    let tensors = layers.iter().filter(|(_, bytes)| !bytes.is_empty()).map(|(name, bytes)| {
        let view = TensorView::new(Dtype::F16, vec![bytes.len() / ROW_BYTES, WIDTH], bytes);
        (*name, view.expect("the shape follows from the bytes"))
    });
    let metadata = std::iter::once((KEY.into(), description)).collect();
    safetensors::serialize(tensors, Some(metadata)).expect("the tensors are consistent")
}

pub fn read_description(bytes: &[u8]) -> Result<String> {
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    match header.metadata().as_ref().and_then(|keys| keys.get(KEY)) {
        Some(description) => Ok(description.clone()),
        None => fail!(
            InvalidFile,
            "its metadata has no key {KEY:?}; expected an agent saved by policygraph"
        ),
    }
}

pub fn read(bytes: &[u8], shape: Shape) -> Result<Network> {
    let Shape { features, has_hidden_layer, actions } = shape;
    let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let embedding = read_layer(&tensors, "embedding", features)?;
    let hidden = if has_hidden_layer { read_layer(&tensors, "hidden", WIDTH)? } else { Vec::new() };
    let mut head = [ZERO; OUTPUTS];
    head[..actions].copy_from_slice(&read_layer(&tensors, "head", actions)?);
    let expected = 2 + usize::from(has_hidden_layer);
    if tensors.len() != expected {
        fail!(InvalidFile, "it has {} tensors; expected {expected}", tensors.len());
    }
    Ok(Network { shape, embedding, hidden, head })
}

fn damaged(fault: SafeTensorError) -> Error {
    let message = format!("it is damaged, cut short or not a safetensors file ({fault})");
    Error::new(Code::InvalidFile, message)
}

fn read_layer(tensors: &SafeTensors, name: &str, rows: usize) -> Result<Vec<Row>> {
    let Ok(tensor) = tensors.tensor(name) else {
        fail!(InvalidFile, "it has no tensor {name:?}");
    };
    let (dtype, shape) = (tensor.dtype(), tensor.shape());
    if dtype != Dtype::F16 || shape != [rows, WIDTH] {
        fail!(InvalidFile, "tensor {name:?} is {dtype} {shape:?}; expected F16 [{rows}, {WIDTH}]");
    }
    let read_row = |bytes: &[u8]| {
        let (pairs, _) = bytes.as_chunks();
        row_from(std::array::from_fn(|unit| f16::from_le_bytes(pairs[unit]).to_f32()))
    };
    let layer: Vec<Row> = tensor.data().chunks_exact(ROW_BYTES).map(read_row).collect();
    if let Some(weight) = layer.iter().flat_map(numbers).find(|weight| !weight.is_finite()) {
        fail!(InvalidFile, "tensor {name:?} holds {weight}; expected finite weights");
    }
    Ok(layer)
}
