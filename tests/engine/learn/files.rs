//! Agent files, whole and damaged.

use super::support::agent_path;
use policygraph::Code;
use policygraph::envs::overcooked::{Algorithm, TrainedAgent};
use serde_json::{Value, json};

fn file() -> Vec<u8> {
    std::fs::read(agent_path(Algorithm::Gail, "cramped_room")).unwrap()
}

/// The header and the weights.
fn split(file: &[u8]) -> (Value, &[u8]) {
    let (length, rest) = file.split_first_chunk().unwrap();
    let (header, weights) = rest.split_at(u64::from_le_bytes(*length) as usize);
    (serde_json::from_slice(header).unwrap(), weights)
}

fn description(header: &Value) -> Value {
    serde_json::from_str(header["__metadata__"]["policygraph"].as_str().unwrap()).unwrap()
}

fn with_header(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let file = file();
    let (mut header, weights) = split(&file);
    edit(&mut header);
    let header = header.to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), weights].concat()
}

fn with_metadata(key: &str, value: Value) -> Vec<u8> {
    with_header(|header| {
        let mut description = description(header);
        description[key] = value;
        header["__metadata__"]["policygraph"] = description.to_string().into();
    })
}

#[track_caller]
fn assert_refused(bytes: &[u8], code: Code, words: &str) {
    let error = TrainedAgent::load(bytes).map(|_| ()).unwrap_err();
    assert!(error.code == code && error.message.contains(words), "{error:?}");
}

#[test]
fn a_file_describes_its_agent_and_saves_as_it_was() {
    let file = file();
    assert!(TrainedAgent::load(&file).unwrap().save() == file);
    let (header, _) = split(&file);
    assert_eq!(header["head"]["dtype"], "F16");
    let expected = json!({
        "format": "policygraph/agent",
        "version": 1,
        "algorithm": "gail",
        "kitchen": "cramped_room",
        "grid": ["XXPXX", "O  2O", "X1  X", "XDXSX"],
        "oldDynamics": true,
        "observation": "guided",
        "observationVersion": 1,
        "seed": 1,
        "steps": 800_000,
        "command": "npm run train -- gail cramped_room",
    });
    assert_eq!(description(&header), expected);
}

#[test]
fn a_file_of_the_wrong_length_or_kind_is_refused() {
    let file = file();
    for length in (0..file.len()).step_by(97).chain([file.len() - 1]) {
        assert_refused(&file[..length], Code::InvalidFile, "cut short");
    }
    assert_refused(&[&file[..], &[0]].concat(), Code::InvalidFile, "damaged");
    assert_refused(b"{\"format\": \"something else\"}", Code::InvalidFile, "not a safetensors");
    let anonymous = with_header(|header| header["__metadata__"] = json!({}));
    assert_refused(&anonymous, Code::InvalidFile, "saved by policygraph");
}

#[test]
fn a_newer_file_asks_for_an_update() {
    assert_refused(&with_metadata("version", json!(2)), Code::NewerVersion, "agent version 2");
    let newer = with_metadata("observationVersion", json!(2));
    assert_refused(&newer, Code::NewerVersion, "observation version 2");
}

#[test]
fn wrong_metadata_is_named() {
    for (key, value, words) in [
        ("format", json!("policygraph-graph"), "format"),
        ("version", json!(0), "version 0"),
        ("algorithm", json!("dqn"), "algorithm"),
        ("observation", json!("plain"), "observation"),
        ("seed", json!(-1), "seed"),
        ("steps", json!(1_u64 << 53), "steps is 9007199254740992"),
        ("grid", json!([]), "grid"),
        ("grid", json!(["XXPXX", "O   O", "X1  X", "XDXSX"]), "2 players"),
        ("grid", json!(["XXPXXX", "O  2 O", "X1   X", "XDXSXX"]), "tensor \"embedding\""),
        ("oldDynamics", json!(false), "tensor \"embedding\""),
    ] {
        assert_refused(&with_metadata(key, value), Code::InvalidFile, words);
    }
}

#[test]
fn wrong_tensors_are_named() {
    let reshaped = with_header(|header| header["head"]["shape"] = json!([64, 6]));
    assert_refused(&reshaped, Code::InvalidFile, "\"head\" is F16 [64, 6]; expected F16 [6, 64]");
    let retyped = with_header(|header| header["head"]["dtype"] = json!("BF16"));
    assert_refused(&retyped, Code::InvalidFile, "\"head\" is BF16");
    let renamed =
        with_header(|it| it["other"] = it.as_object_mut().unwrap().remove("hidden").unwrap());
    assert_refused(&renamed, Code::InvalidFile, "no tensor \"hidden\"");
    for (bits, words) in [(0x7e00_u16, "NaN"), (0xfc00, "-inf")] {
        let mut file = file();
        *file.last_chunk_mut().unwrap() = bits.to_le_bytes();
        assert_refused(&file, Code::InvalidFile, words);
    }
}

#[test]
fn no_damaged_byte_of_the_header_panics() {
    let file = file();
    let header_end = file.len() - split(&file).1.len();
    for at in 0..header_end {
        for byte in [0xff, b'9', b'"'] {
            let mut damaged = file.clone();
            damaged[at] = byte;
            match TrainedAgent::load(&damaged) {
                // Such as another seed: the weights must be as they were.
                Ok(agent) => assert!(split(&agent.save()).1 == &file[header_end..]),
                Err(error) => assert!(matches!(error.code, Code::InvalidFile | Code::NewerVersion)),
            }
        }
    }
}
