use crate::support::*;
use policygraph::Code;
use policygraph::envs::overcooked::SavedGame;
use policygraph::explain::what;
use policygraph::formats::{load_graph, save_graph};
use serde_json::{Value, json};

const GRAPH_V1: &str = include_str!("../fixtures/graph-v1.json");
const GAME_V1: &str = include_str!("../fixtures/game-v1.json");

fn edited(text: &str, pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(text).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    serde_json::to_string_pretty(&file).unwrap()
}

#[test]
fn saving_and_loading_a_graph_changes_nothing() {
    let fitted = run("tomato_bistro", scripted_pair(), 1, 0..2).graph.unwrap();
    for graph in (0..40).map(arbitrary_graph).chain([fitted]) {
        let (text, loaded) = (save_graph(&graph), load_graph(&save_graph(&graph)).unwrap());
        assert_eq!(save_graph(&loaded), text);
        assert_eq!((loaded.stats(), loaded.entropy()), (graph.stats(), graph.entropy()));
        assert_eq!(what(&loaded, &[]).unwrap().text, what(&graph, &[]).unwrap().text);
    }
}

#[test]
fn version_1_files_open_whole_however_they_were_saved() {
    let reformatted = |text: &str| {
        format!("\u{feff}{}", edited(text, "/version", json!(1)).replace('\n', "\r\n"))
    };
    for text in [GRAPH_V1.into(), reformatted(GRAPH_V1)] {
        assert_eq!(save_graph(&load_graph(&text).unwrap()), GRAPH_V1);
    }
    for text in [GAME_V1.into(), reformatted(GAME_V1)] {
        assert_eq!(SavedGame::load(&text).unwrap().save(), GAME_V1);
    }
}

#[test]
fn a_malformed_graph_is_refused_with_its_field() {
    let first_state = serde_json::from_str::<Value>(GRAPH_V1).unwrap()["nodes"][0]["state"].take();
    for (pointer, value, expected) in [
        ("/format", json!("policygraph/game"), "format: found \"policygraph/game\""),
        ("/nodes/2/visits", json!(-1), "nodes[2].visits: invalid value"),
        ("/nodes/2/visits", json!(0), "nodes[2]: "),
        ("/nodes/1/state/0", json!(9), "nodes[1]: its state has value 9 for held; expected 0 to 4"),
        ("/nodes/1/state", json!([0]), "nodes[1]: its state has 1 values"),
        ("/nodes/1/state", first_state, "nodes[1].state: nodes[0] has it too"),
        ("/nodes/0/decisions", json!([1]), "nodes[0]: its decisions have 1 counts"),
        ("/edges/3/2", json!(999), "edges[3]: it names node 999"),
        ("/edges/3/1", json!(6), "edges[3]: it names action 6"),
        ("/edges/3/3", json!(99_999), "edges[3]: its count is 99999"),
        ("/edges/3", json!("x"), "edges[3]: invalid type"),
        ("/vocabulary/actions/1/name", json!("Top"), "vocabulary: actions: \"Top\" appears twice"),
        ("/vocabulary/variables/0/values", json!([]), "vocabulary: variables[0].values: expected"),
    ] {
        let error = load_graph(&edited(GRAPH_V1, pointer, value)).unwrap_err();
        assert!(error.message.starts_with(expected), "{error}");
        assert_eq!(error.code, Code::InvalidFile);
    }
    let cut_short = GRAPH_V1.lines().take(9).collect::<Vec<_>>().join("\n");
    assert!(load_graph(&cut_short).unwrap_err().message.contains("line 9"));
    let too_many = edited(GRAPH_V1, "/nodes/0/visits", json!(u64::MAX));
    assert_eq!(load_graph(&too_many).unwrap_err().code, Code::Limit);
}

#[test]
fn a_malformed_game_is_refused_with_its_field() {
    for (pointer, value, expected) in [
        ("/actions", json!(["012"]), "actions: found 1 strings; expected 2"),
        ("/actions", json!(["012", "01"]), "actions[1]: found 2 steps; expected 3"),
        ("/actions", json!(["012", "0é"]), "actions[1]: step 1 is 'é'"),
        ("/start/players/0/position", json!([0, 0]), "start: players[0].position"),
        ("/kitchen/layout", json!("{"), "kitchen: line 1"),
    ] {
        let error = SavedGame::load(&edited(GAME_V1, pointer, value)).err().unwrap();
        assert!(error.message.starts_with(expected), "{error}");
    }
}

#[test]
fn a_newer_version_is_refused_by_name_whatever_it_holds() {
    let error =
        load_graph(r#"{"format": "policygraph/graph", "version": 3, "nodes": 0}"#).unwrap_err();
    assert_eq!(error.code, Code::NewerVersion);
    assert!(error.message.contains("policygraph/graph version 3"), "{error}");
    let game = SavedGame::load(&edited(GAME_V1, "/version", json!(7)));
    assert_eq!(game.err().unwrap().code, Code::NewerVersion);
}
