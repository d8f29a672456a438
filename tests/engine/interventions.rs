//! Jobs that start from given states, and overrule a choice.

use crate::support::{kitchen_env, playing};
use policygraph::api::collecting::Collect;
use policygraph::api::{AgentSpec, JobSpec, KITCHENS, Recording, Watch};
use policygraph::envs::overcooked::STAY;
use policygraph::rollout::Status;
use serde_json::{Value, json};

const RIGHT: usize = 2;

#[test]
fn a_start_keeps_its_history_and_a_choice_is_overruled_only_where_its_condition_holds() {
    let env = kitchen_env("cramped_room");
    let empty = Recording::Played { seed: 0, episode: 0, actions: Vec::new().into(), start: None };
    let start = env.build(KITCHENS).unwrap().replay(empty).unwrap().state_json();
    let mut state: Value = serde_json::from_str(&start).unwrap();
    state["players"][0]["position"] = json!([2, 1]);
    state["players"][1]["position"] = json!([3, 1]);
    let starts = vec![json!([state.to_string(), [RIGHT, STAY]]); 10];
    let intervention = json!([starts, 50, ["blocked == 1", STAY, [0, 1, 2, 3, 5]]]);
    let collect = Some(Collect { rows_per_episode: None, ask: false });
    let (player, discretizer) = (Some(0), Value::Null);
    let spec = JobSpec {
        env,
        steps: playing(vec![AgentSpec::Random, AgentSpec::Random], 1, 0..10),
        watch: Some(Watch { player, discretizer, derived: None, advise: false, collect }),
        record: false,
        intervention: serde_json::from_value(intervention).unwrap(),
    };
    let mut job = spec.start(KITCHENS).unwrap();
    while job.advance(77).unwrap() != Status::Done {}
    let collected = job.finish().unwrap().collected.unwrap();

    assert!(collected.header.tracks.iter().all(|it| it.rows == 51 && it.truncated));
    let (action, mut stays) = (collected.header.vocabulary.columns.len(), [[0, 0], [0, 0]]);
    for (position, row) in collected.rows.chunks(action + 3).enumerate() {
        let is_blocked = row[action - 1] == 1.0;
        assert!(is_blocked || position % 51 > 0);
        if !row[action].is_nan() {
            stays[usize::from(is_blocked)][usize::from(row[action] == STAY as f64)] += 1;
        }
    }
    let [[free_others, free_stays], [blocked_others, blocked_stays]] = stays;
    assert!(blocked_others == 0 && blocked_stays > 10 && free_others > 3 * free_stays, "{stays:?}");
}
