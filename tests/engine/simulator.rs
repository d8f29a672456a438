use crate::reference::{self, items, line_of};
use crate::support::CLASSIC_KITCHENS;
use policygraph::envs::overcooked::{GameRecord, SavedGame};
use policygraph::envs::overcooked::{INTERACT, Kitchen, KitchenSpec, STAY, StateJson};
use serde_json::{Value, json};

fn rewards(recorded: &Value) -> Vec<f64> {
    let number = |it: &Value| if it == "inf" { f64::INFINITY } else { it.as_f64().unwrap() };
    items(recorded).iter().map(number).collect()
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn every_reference_step_matches_in_state_and_both_rewards() {
    let folder = reference::path("overcooked");
    let (mut episodes, mut steps) = (0, 0);
    for episode in
        reference::files(&folder.join("episodes")).iter().flat_map(|it| reference::json_lines(it))
    {
        let (id, name) = (&episode["id"], episode["layout"].as_str().unwrap());
        let spec = KitchenSpec {
            layout: std::fs::read_to_string(folder.join(format!("layouts/{name}.layout"))).unwrap(),
            old_dynamics: episode["old_dynamics"].as_bool(),
            overrides: episode["overrides"].as_object().unwrap().clone(),
            ..KitchenSpec::default()
        };
        let kitchen = spec.build().unwrap_or_else(|error| panic!("{id}: {error}"));
        let mut state = kitchen.read_state(&line_of(&episode["start"])).unwrap();
        if episode["standard_start"] == true {
            assert_eq!(&state, kitchen.start(), "{id}");
        }
        for (index, step) in items(&episode["steps"]).iter().enumerate() {
            let actions: Vec<usize> = serde_json::from_value(step["a"].clone()).unwrap();
            let paid = kitchen.apply(&mut state, &actions);
            assert_eq!(kitchen.spell_state(&state), line_of(step), "{id}, step {index}");
            assert_eq!(paid.sparse[..actions.len()], rewards(&step["r"]), "{id}, step {index}");
            assert_eq!(paid.shaped[..actions.len()], rewards(&step["h"]), "{id}, step {index}");
            steps += 1;
        }
        // The order of objects carries no meaning.
        let mut expected = episode["final_state_json"].clone();
        let position = |it: &Value| (it["position"][0].as_u64(), it["position"][1].as_u64());
        expected["objects"].as_array_mut().unwrap().sort_by_key(position);
        assert_eq!(json!(StateJson::new(&state, &kitchen)), expected, "{id}");
        let reread = kitchen.read_state(&episode["final_state_json"].to_string()).unwrap();
        assert_eq!(json!(StateJson::new(&reread, &kitchen)), expected, "{id}");
        episodes += 1;
    }
    assert_eq!((episodes, steps), (507, 202_800));
}

fn our_human_games(kitchen: &str) -> Vec<SavedGame> {
    let path = format!("{}/data/human-games/{kitchen}.json", env!("CARGO_MANIFEST_DIR"));
    let recordings: Vec<Value> =
        serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let game = |mut recording: Value| {
        recording["kitchen"] = json!(KitchenSpec::new(kitchen).unwrap());
        SavedGame::from_record(serde_json::from_value::<GameRecord>(recording).unwrap()).unwrap()
    };
    recordings.into_iter().map(game).collect()
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn our_human_games_replay_to_the_recorded_scores_and_checkpoints() {
    let path = reference::path("overcooked/human/games_2019.jsonl.gz");
    let mut ours: Vec<SavedGame> = CLASSIC_KITCHENS.into_iter().flat_map(our_human_games).collect();
    assert_eq!(ours.len(), 76);
    for recorded in reference::json_lines(&path) {
        let actions = |game: &SavedGame| {
            serde_json::from_str::<Value>(&game.save()).unwrap()["actions"].take()
        };
        let index = ours.iter().position(|game| actions(game) == recorded["actions"]).unwrap();
        let SavedGame { kitchen, game, split, .. } = ours.remove(index);
        assert_eq!(split.as_deref(), recorded["split"].as_str());
        assert_eq!(kitchen.grid, Kitchen::load(recorded["layout"].as_str().unwrap()).unwrap().grid);
        let mut checkpoints = items(&recorded["checkpoints"]).iter().peekable();
        let score = game.replay(&kitchen, |_, state, _| {
            if let Some(checkpoint) = checkpoints.next_if(|it| it["t"] == state.timestep) {
                assert_eq!(kitchen.spell_state(state), line_of(checkpoint));
            }
        });
        assert_eq!(checkpoints.count(), 0);
        assert_eq!(Some(score), recorded["score"].as_f64(), "{}", recorded["id"]);
    }
    assert!(ours.is_empty());
}

#[test]
fn a_full_pot_starts_by_itself_only_under_the_old_rule() {
    for (old_dynamics, after_filling, after_touching) in [(true, 1, 2), (false, -1, 1)] {
        let spec = KitchenSpec {
            old_dynamics: Some(old_dynamics),
            ..KitchenSpec::new("cramped_room").unwrap()
        };
        let kitchen = spec.build().unwrap();
        let mut state = kitchen.read_state("2,1,up,onion 3,1,up | 2,0,soup:oo:-1").unwrap();
        for (tick, shaped) in [(after_filling, 3.0), (after_touching, 0.0)] {
            assert_eq!(kitchen.apply(&mut state, &[INTERACT, STAY]).shaped[0], shaped);
            assert_eq!(kitchen.spell_state(&state), format!("2,1,up 3,1,up | 2,0,soup:ooo:{tick}"));
        }
    }
}

#[test]
fn an_unfinished_soup_cooks_on_a_counter_but_not_in_hand() {
    let kitchen = Kitchen::load("cramped_room").unwrap();
    let mut state = kitchen.read_state("1,1,up,soup:ooo:5 3,1,up").unwrap();
    kitchen.apply(&mut state, &[STAY, STAY]);
    assert_eq!(kitchen.spell_state(&state), "1,1,up,soup:ooo:5 3,1,up");
    kitchen.apply(&mut state, &[INTERACT, STAY]);
    assert_eq!(kitchen.spell_state(&state), "1,1,up 3,1,up | 1,0,soup:ooo:6");
}

#[test]
fn an_impossible_state_is_refused_with_its_field() {
    let kitchen = Kitchen::load("cramped_room").unwrap();
    let cook = |x, y| json!({"position": [x, y], "orientation": [0, -1]});
    let with_object = |object| json!({"players": [cook(1, 1), cook(2, 1)], "objects": [object]});
    for (state, expected) in [
        (json!({"players": [cook(1, 1)]}), "players: found 1; expected 2"),
        (json!({"players": [cook(1, 1), cook(0, 0)]}), "players[1].position: [0, 0] is not floor"),
        (json!({"players": [cook(-1, 99), cook(1, 1)]}), "players[0].position"),
        (json!({"players": [cook(1, 1), cook(1, 1)]}), "players[1].position: [1, 1] is taken"),
        (with_object(json!({"name": "dish", "position": [2, 0]})), "objects[0].position"),
        (with_object(json!({"name": "soup", "position": [2, 0]})), "objects[0]: a soup has 0"),
        (with_object(json!({"name": "leek", "position": [1, 0]})), "objects[0].name: unknown"),
    ] {
        let message = kitchen.read_state(&state.to_string()).unwrap_err().message;
        assert!(message.starts_with(expected), "{message}");
    }
}
