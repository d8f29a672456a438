//! Reading the games that Overcooked-AI recorded.

use crate::reference;
use crate::support::{run, scripted_pair};
use policygraph::Code;
use policygraph::envs::overcooked::FILE_KINDS;
use policygraph::envs::overcooked::{Game, Kitchen, KitchenSpec, StateJson};
use policygraph::envs::overcooked::{RecordingOptions, SavedGame, read_recordings};
use policygraph::formats::identify;
use serde_json::{Value, json};

fn read(text: &str) -> policygraph::Result<Vec<SavedGame>> {
    read_recordings(text, &RecordingOptions::default())
}

fn score(saved: &SavedGame) -> f64 {
    saved.game.replay(&saved.kitchen, |_, _, _| {})
}

/// A game as `AgentEvaluator` would save it.
fn trajectories(kitchen: &Kitchen, game: &Game) -> Value {
    let spellings = json!([[0, -1], [0, 1], [1, 0], [-1, 0], [0, 0], "interact"]);
    let mut states = vec![json!(StateJson::new(&game.start, kitchen))];
    let (mut actions, mut rewards, mut before) = (Vec::new(), Vec::new(), 0.0);
    game.replay(kitchen, |taken, state, score| {
        states.push(json!(StateJson::new(state, kitchen)));
        actions.push(taken.iter().map(|&action| &spellings[action]).collect::<Vec<_>>());
        rewards.push(score - std::mem::replace(&mut before, score));
    });
    states.pop();
    let terrain: Vec<Vec<char>> =
        kitchen.grid.rows().iter().map(|row| row.chars().collect()).collect();
    json!({ "ep_states": [states], "ep_actions": [actions], "ep_rewards": [rewards], "mdp_params": [{ "terrain": terrain }] })
}

/// The first steps of two scripted cooks.
fn scripted(layout: &str, steps: usize) -> (SavedGame, Value) {
    let mut saved =
        crate::support::games(layout, 1, &run(layout, scripted_pair(), 1, 0..1)).remove(0);
    saved.game.actions.truncate(2 * steps);
    let file = trajectories(&saved.kitchen, &saved.game);
    (saved, file)
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn the_samples_replay_to_their_scores() {
    let folder = reference::path("overcooked/human/samples");
    let samples = [
        ("agent_evaluator_traj.json", 2, (100, 40.0, false, Some("cramped_room"))),
        ("test_traj.json", 1, (30, 20.0, true, None)),
        ("hh_trials_2020_first300.csv", 1, (300, 102.0, false, None)),
    ];
    for (name, count, expected) in samples {
        let games = read(&std::fs::read_to_string(folder.join(name)).unwrap()).unwrap();
        assert_eq!(games.len(), count);
        for saved in games.iter().map(|it| SavedGame::load(&it.save()).unwrap()) {
            let found = (
                saved.game.steps(),
                score(&saved),
                saved.kitchen.old_dynamics,
                saved.spec.name.as_deref(),
            );
            assert_eq!(found, expected, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn the_rules_of_the_reference_episodes_are_worked_out_from_their_states() {
    let folder = reference::path("overcooked");
    let mut checked = 0;
    for file in reference::files(&folder.join("episodes")) {
        let all: Vec<Value> = reference::json_lines(&file).collect();
        for episode in [&all[0], &all[all.len() - 1]] {
            let name = episode["layout"].as_str().unwrap();
            // JSON cannot hold its infinite reward.
            if name == "tutorial_3" {
                continue;
            }
            let spec = KitchenSpec {
                layout: std::fs::read_to_string(folder.join(format!("layouts/{name}.layout")))
                    .unwrap(),
                old_dynamics: episode["old_dynamics"].as_bool(),
                overrides: episode["overrides"].as_object().unwrap().clone(),
                ..KitchenSpec::default()
            };
            let kitchen = spec.build().unwrap();
            let joint = reference::items(&episode["steps"])
                .iter()
                .flat_map(|it| reference::items(&it["a"]));
            let game = Game {
                start: kitchen.read_state(&reference::line_of(&episode["start"])).unwrap(),
                actions: joint.map(|action| action.as_u64().unwrap() as u8).collect(),
            };
            match read(&trajectories(&kitchen, &game).to_string()) {
                Ok(games) => {
                    let expected =
                        (&game.actions, game.replay(&kitchen, |_, _, _| {}), kitchen.old_dynamics);
                    assert_eq!(
                        (&games[0].game.actions, score(&games[0]), games[0].kitchen.old_dynamics),
                        expected
                    );
                    checked += 1;
                }
                Err(error) => {
                    assert!(error.message.starts_with("oldDynamics:"), "{}: {error}", episode["id"])
                }
            }
        }
    }
    assert!(checked >= 85, "{checked}");
}

#[test]
fn a_bundled_kitchen_is_recognised_and_another_is_written_out() {
    let (original, file) = scripted("tomato_bistro", 200);
    let found = read(&file.to_string()).unwrap().remove(0);
    assert_eq!((&found.spec.name, &found.game), (&original.spec.name, &original.game));

    let layout = KitchenSpec::new("cramped_room").unwrap().layout;
    let (original, file) =
        scripted(&layout.replacen('{', "{'cook_time': 7, 'delivery_reward': 5,", 1), 200);
    let found = read(&file.to_string()).unwrap().remove(0);
    assert!(score(&found) > 0.0 && found.spec.name.is_none());
    found.kitchen.check_same(&original.kitchen, "the game").unwrap();
}

#[test]
fn it_asks_for_what_the_states_do_not_show() {
    let (_, mut file) = scripted("cramped_room", 5);
    let question = |file: &Value| {
        read(&file.to_string()).err().map(|it| (it.code, it.message[..7].to_string()))
    };
    assert_eq!(question(&file), Some((Code::InvalidArgument, "oldDyna".into())));
    for rule in [false, true] {
        let options = RecordingOptions { old_dynamics: Some(rule), layout: None };
        assert_eq!(
            read_recordings(&file.to_string(), &options).unwrap()[0].kitchen.old_dynamics,
            rule
        );
    }
    file["mdp_params"] = json!([{ "layout_name": "my_own" }]);
    assert_eq!(question(&file), Some((Code::InvalidArgument, "layout:".into())));
    let options =
        RecordingOptions { layout: KitchenSpec::new("cramped_room").ok(), old_dynamics: None };
    assert!(read_recordings(&file.to_string(), &options).unwrap()[0].kitchen.old_dynamics);
}

#[test]
fn a_recording_that_breaks_the_rules_is_refused_at_its_step() {
    let (_, file) = scripted("cramped_room", 100);
    let changed = |path: &str, value: Value| {
        let mut file = file.clone();
        *file.pointer_mut(path).unwrap() = value;
        read(&file.to_string()).err().unwrap().message
    };
    let tomato = json!({ "name": "tomato", "position": [1, 1] });
    let faults = [
        (
            changed("/ep_states/0/90/players/0/held_object", tomato),
            "episode 0, step 90: the recorded state is",
        ),
        (
            changed("/ep_rewards/0/3", json!(20)),
            "episode 0, step 3: the recorded reward is 20; expected 0",
        ),
        (
            changed("/ep_actions/0/7/1", json!([2, 0])),
            "ep_actions[0][7][1]: found [2,0]; expected a step",
        ),
        (changed("/ep_actions/0/7", json!([[0, 0]])), "episode 0, step 7: found 1 actions"),
        (changed("/ep_rewards/0", json!([0])), "ep_rewards[0]: found 1 steps; expected 100"),
    ];
    for (message, start) in faults {
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn trials_may_be_in_any_order_but_may_not_skip_a_step() {
    let (original, file) = scripted("cramped_room", 60);
    let cell = |value: &Value| format!("\"{}\"", value.to_string().replace('"', "\"\""));
    let row = |trial: &str, step: usize| {
        let [state, actions, reward] =
            ["ep_states", "ep_actions", "ep_rewards"].map(|it| cell(&file[it][0][step]));
        format!("{state},{actions},{reward},{},simple,{trial}\n", step + 1)
    };
    let rows: Vec<String> =
        (0..60).rev().flat_map(|step| [row("a", step), row("b", step)]).collect();
    let text =
        format!("state,joint_action,reward,cur_gameloop,layout_name,trial_id\n{}", rows.concat());
    let games = read(&text).unwrap();
    let found: Vec<_> = games.iter().map(|it| (it.id.as_deref(), &it.game)).collect();
    assert_eq!(found, [(Some("a"), &original.game), (Some("b"), &original.game)]);
    let gap = read(&text.replace(&row("b", 58), "")).err().unwrap();
    assert!(gap.message.starts_with("line 3: cur_gameloop is 60; expected 59"), "{gap}");
    assert_eq!(identify(text.as_bytes(), &text, "", FILE_KINDS), Some("overcooked-trials"));
}
