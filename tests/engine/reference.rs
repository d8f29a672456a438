//! Reads the reference data in `../shared`.

use policygraph::envs::overcooked::{Kitchen, State};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

/// The path of a file or folder. A test that calls this is marked `#[ignore]`, so that it shows as
/// skipped without the data. `npm test` includes such tests wherever the data is.
pub fn path(name: &str) -> PathBuf {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    assert!(shared.exists(), "expected the reference data in ../shared");
    shared.join(name)
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries.filter(|path| path.is_file()).collect();
    files.sort();
    files
}

pub fn json_lines(path: &Path) -> impl Iterator<Item = Value> + use<> {
    let text = BufReader::new(flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()));
    text.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// The reference's compact `p` and `o`, spelled as our one-line form.
pub fn line_of(compact: &Value) -> String {
    let item = |item: &Value| item.as_str().map_or(String::new(), |item| format!(",{item}"));
    let facing = |index: &Value| ["up", "down", "right", "left"][index.as_u64().unwrap() as usize];
    let cook = |p: &Value| format!("{},{},{}{}", p[0], p[1], facing(&p[2]), item(&p[3]));
    let mut words: Vec<String> = items(&compact["p"]).iter().map(cook).collect();
    words.extend((!items(&compact["o"]).is_empty()).then(|| "|".into()));
    words.extend(items(&compact["o"]).iter().map(|o| format!("{},{}{}", o[0], o[1], item(&o[2]))));
    words.join(" ")
}

/// A state as `predicates/` and `agents/` write it.
pub fn state_2019(kitchen: &Kitchen, state: &Value) -> State {
    let cook = |player: &Value| {
        let steps = [[0, -1], [0, 1], [1, 0], [-1, 0]].map(Value::from);
        let facing = steps.iter().position(|step| *step == player["orientation"]);
        let held = if player["held"] == "soup" { &"soup:ooo:20".into() } else { &player["held"] };
        serde_json::json!([player["position"][0], player["position"][1], facing, held])
    };
    let object = |object: &Value| {
        let item = match object["onions"].as_u64() {
            Some(3) => format!("soup:ooo:{}", object["cook_time"]).into(),
            Some(onions) => format!("soup:{}:-1", "o".repeat(onions as usize)).into(),
            None => object["name"].clone(),
        };
        serde_json::json!([object["position"][0], object["position"][1], item])
    };
    let cooks: Vec<_> = items(&state["players"]).iter().map(cook).collect();
    let objects: Vec<_> = items(&state["objects"]).iter().map(object).collect();
    kitchen.read_state(&line_of(&serde_json::json!({"p": cooks, "o": objects}))).unwrap()
}
