//! An agent as a safetensors file of 16-bit weights.

use super::network::{Network, OUTPUTS, VALUE};
use super::observation::Encoder;
use super::vector::{Row, WIDTH, ZERO, numbers, row_from};
use super::{AgentInfo, Observation};
use crate::envs::overcooked::{ACTION_COUNT, KitchenSpec};
use crate::json::MAX_INTEGER;
use crate::{Code, Error, Result, fail};
use half::f16;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::rc::Rc;

/// The only key of the metadata, whose value is JSON. Several keys would be written in no fixed
/// order, and the same agent would give different bytes.
const KEY: &str = "policygraph";
const FORMAT: &str = "policygraph/agent";
const VERSION: u32 = 1;
const ROW_BYTES: usize = WIDTH * size_of::<f16>();

#[derive(Serialize)]
struct Description<'a> {
    format: &'a str,
    version: u32,
    #[serde(flatten)]
    info: &'a AgentInfo,
}

/// Read before the rest, which a newer version may have changed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the description of an agent")]
struct Versions {
    format: String,
    version: u32,
    observation_version: Option<u32>,
}

/// Rounds the weights, and drops the value's, which only training needs.
pub fn round_as_saved(network: &mut Network) {
    network.head[VALUE] = ZERO;
    for row in network.layers_mut().into_iter().flatten() {
        *row = row_from(numbers(row).map(|weight| narrow(weight).to_f32()));
    }
}

fn narrow(weight: f32) -> f16 {
    f16::from_f32(weight).clamp(f16::MIN, f16::MAX)
}

pub fn write(info: &AgentInfo, network: &Network) -> Vec<u8> {
    let to_bytes = |rows: &[Row]| -> Vec<u8> {
        rows.iter().flat_map(numbers).flat_map(|&weight| narrow(weight).to_le_bytes()).collect()
    };
    let layers = [
        ("embedding", to_bytes(&network.embedding)),
        ("hidden", to_bytes(&network.hidden)),
        ("head", to_bytes(&network.head[..ACTION_COUNT])),
    ];
    let tensors = layers.iter().filter(|(_, bytes)| !bytes.is_empty()).map(|(name, bytes)| {
        let view = TensorView::new(Dtype::F16, vec![bytes.len() / ROW_BYTES, WIDTH], bytes);
        (*name, view.expect("the shape follows from the bytes"))
    });
    let description = Description { format: FORMAT, version: VERSION, info };
    let description = serde_json::to_string(&description).expect("plain data is valid JSON");
    let metadata = std::iter::once((KEY.into(), description)).collect();
    safetensors::serialize(tensors, Some(metadata)).expect("the tensors are consistent")
}

pub fn read(bytes: &[u8]) -> Result<(AgentInfo, Network)> {
    let damaged = |fault| {
        let message = format!("it is damaged, cut short or not a safetensors file ({fault})");
        Error::new(Code::InvalidFile, message)
    };
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let Some(description) = header.metadata().as_ref().and_then(|keys| keys.get(KEY)) else {
        fail!(
            InvalidFile,
            "its metadata has no key {KEY:?}; expected an agent saved by policygraph"
        );
    };
    let info = read_info(description)?;
    let features = feature_count(&info)
        .map_err(|error| Error::new(Code::InvalidFile, error.message).at("metadata"))?;

    let tensors = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let has_hidden_layer = info.algorithm.has_hidden_layer();
    let embedding = read_layer(&tensors, "embedding", features)?;
    let hidden = if has_hidden_layer { read_layer(&tensors, "hidden", WIDTH)? } else { Vec::new() };
    let mut head = [ZERO; OUTPUTS];
    head[..ACTION_COUNT].copy_from_slice(&read_layer(&tensors, "head", ACTION_COUNT)?);
    let expected = 2 + usize::from(has_hidden_layer);
    if tensors.len() != expected {
        fail!(InvalidFile, "it has {} tensors; expected {expected}", tensors.len());
    }
    Ok((info, Network { embedding, hidden, head }))
}

fn read_info(description: &str) -> Result<AgentInfo> {
    let Versions { format, version, observation_version } = parse(description)?;
    if format != FORMAT {
        fail!(InvalidFile, "its format is {format:?}; expected {FORMAT:?}");
    }
    check_version(&format!("{FORMAT} version"), version, VERSION)?;
    if let Some(found) = observation_version {
        check_version("observation version", found, Observation::VERSION)?;
    }
    let info: AgentInfo = parse(description)?;
    if info.observation != info.algorithm.observation() {
        fail!(InvalidFile, "its observation is not that of a {} agent", info.algorithm);
    }
    for (field, number) in [("seed", info.seed), ("steps", info.steps)] {
        if number > MAX_INTEGER {
            fail!(InvalidFile, "metadata: {field} is {number}; expected at most {MAX_INTEGER}");
        }
    }
    Ok(info)
}

fn parse<T: serde::de::DeserializeOwned>(description: &str) -> Result<T> {
    crate::json::read(description, Code::InvalidFile).map_err(|error| error.at("metadata"))
}

fn check_version(what: &str, found: u32, known: u32) -> Result<()> {
    if found > known {
        fail!(
            NewerVersion,
            "it has {what} {found}, and this release reads up to version {known}; update policygraph"
        );
    }
    if found < known {
        fail!(InvalidFile, "it has {what} {found}; expected {known}");
    }
    Ok(())
}

/// How many rows the embedding must have, in any kitchen that the agent accepts.
fn feature_count(info: &AgentInfo) -> Result<usize> {
    // Orders have no bearing on it, and these are valid under both cooking rules.
    let orders = json!([{ "ingredients": ["onion", "onion", "onion"] }]);
    let layout: Value = json!({ "grid": info.grid.join("\n"), "start_all_orders": orders });
    let old_dynamics = Some(info.old_dynamics);
    let spec = KitchenSpec { layout: layout.to_string(), old_dynamics, ..KitchenSpec::default() };
    Ok(Encoder::new(info.observation, Rc::new(spec.build()?))?.feature_count())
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
