//! Logs as whole episodes. `traces::count` also compares each short log's episodes with its graph.

use crate::traces::{count, count_pieces, read_episodes};
use policygraph::Code;
use policygraph::discretize::value_name;
use policygraph::episodes::{Episode, Episodes, MAX_EPISODES, Series};
use policygraph::rollout::Rng;
use policygraph::state::Column;
use policygraph::traces::{Autoreset, Observed, Settings};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

fn read_with(text: &str, settings: &Settings) -> Episodes {
    count(text, settings).unwrap();
    read_episodes(text, settings).unwrap().episodes
}

fn read(text: &str) -> Episodes {
    read_with(text, &Settings::default())
}

fn names(columns: &[Column]) -> Vec<&str> {
    columns.iter().map(|it| it.name.as_str()).collect()
}

fn causes(episodes: &Episodes) -> Vec<&str> {
    let all = names(&episodes.schema.columns).into_iter().enumerate();
    all.filter(|it| !episodes.schema.never_causes.contains(&it.0)).map(|it| it.1).collect()
}

fn numbers(series: &Series) -> Vec<f64> {
    series.iter().collect()
}

fn each<T>(episodes: &Episodes, of: impl Fn(&Episode) -> T) -> Vec<T> {
    episodes.kept.iter().map(|it| of(it)).collect()
}

fn outcome(episodes: &Episodes, name: &str) -> Vec<String> {
    let columns = &episodes.schema.outcomes;
    let at = names(columns).iter().position(|it| *it == name).expect(name);
    each(episodes, |it| value_name(&columns[at], columns[at].decode(it.outcomes[at])))
}

/// Six episodes of five steps. `cells` gives a row's further cells from its episode and step.
fn log_with(header: &str, cells: impl Fn(usize, usize) -> String) -> String {
    let row = |it: usize| {
        let (episode, step) = (it / 5, it % 5);
        format!("{episode},{step},{},{},{},{}\n", it * 7 % 4, cells(episode, step), it % 3, it % 2)
    };
    format!("episode,step,x,{header},action,reward\n{}", String::from_iter((0..30).map(row)))
}

#[test]
fn every_convention_gives_the_same_episodes() {
    let plain = "episode,step,x,action,reward,terminated
0,0,1,0,1,False\n0,1,2,1,2,True\n0,2,3,,,\n1,0,4,1,3,False\n1,1,5,0,4,True\n1,2,6,,,\n";
    let with_next = "episode,step,x,action,reward,next_x,terminated
0,0,1,0,1,2,False\n1,0,4,1,3,5,False\n0,1,2,1,2,3,True\n1,1,5,0,4,6,True\n";
    let next_step = "x,action,reward,terminated
1,0,1,False\n2,1,2,True\n3,1,0,False\n4,1,3,False\n5,0,4,True\n6,0,0,False\n";
    let after = "episode,x,action,reward,terminated
0,1,,,False\n0,2,0,1,False\n0,3,1,2,True\n1,4,,,False\n1,5,1,3,False\n1,6,0,4,True\n";
    let batches = r#"{"x": [1, 2, 3], "actions": [0, 1], "rewards": [1, 2], "terminated": [false, true]}
{"x": [4, 5, 6], "actions": [1, 0], "rewards": [3, 4], "terminated": [false, true]}"#;
    let mut logs = vec![
        (plain.to_owned(), Settings::default()),
        (with_next.into(), Settings::default()),
        (
            next_step.into(),
            Settings { autoreset: Some(Autoreset::NextStep), ..Settings::default() },
        ),
        (
            after.into(),
            Settings {
                observed: Some(Observed::After),
                autoreset: Some(Autoreset::Disabled),
                ..Settings::default()
            },
        ),
        (batches.into(), Settings::default()),
    ];
    for seed in 0..20 {
        let mut lines = Vec::from_iter(plain.lines());
        lines[1..].shuffle(&mut Rng::seed_from_u64(seed));
        logs.push((lines.join("\n") + "\n", Settings::default()));
    }
    for (text, settings) in logs {
        let episodes = read_with(&text, &settings);
        assert_eq!(names(&episodes.schema.columns), ["x"], "{text}");
        assert_eq!(each(&episodes, |it| it.id.clone()), ["0", "1"], "{text}");
        assert_eq!(
            each(&episodes, |it| numbers(&it.observations[0])),
            [[1., 2., 3.], [4., 5., 6.]],
            "{text}"
        );
        assert_eq!(each(&episodes, |it| numbers(&it.actions)), [[0., 1.], [1., 0.]], "{text}");
        assert_eq!(each(&episodes, |it| numbers(&it.rewards)), [[1., 2.], [3., 4.]], "{text}");
        assert_eq!(each(&episodes, |it| (it.terminated, it.truncated)), [(true, false); 2]);
    }
}

#[test]
fn each_players_rewards_add_up_to_its_return() {
    let episodes = read(
        "episode,step,agent,x,action,reward
0,0,a,1,0,0\n0,1,b,1,,0.5\n0,2,b,2,1,0\n0,3,a,2,,2\n0,4,a,3,1,0\n0,5,b,4,,-1\n0,6,a,5,,1\n",
    );
    assert_eq!(
        each(&episodes, |it| (it.number, it.agent.clone().unwrap())),
        [(0, "a".into()), (0, "b".into())]
    );
    assert_eq!(each(&episodes, |it| numbers(&it.rewards)), [vec![2., 1.], vec![-0.5]]);
    assert_eq!(
        each(&episodes, |it| numbers(&it.observations[0])),
        [vec![1., 3., 5.], vec![2., 4.]]
    );
}

#[test]
fn an_id_has_its_run_only_where_that_is_needed() {
    let ids = |text: &str| each(&read(text), |it| it.id.clone());
    assert_eq!(ids("env_id,episode,x,action\n0,7,1,0\n1,8,2,1\n"), ["7", "8"]);
    assert_eq!(ids("env_id,episode,x,action\n0,7,1,0\n0,8,1,0\n1,7,2,1\n"), ["0/7", "1/7", "0/8"]);
    assert_eq!(ids("episode,x,action\nzeta,1,0\nalpha,2,1\n"), ["zeta", "alpha"]);
}

#[test]
fn an_outcome_is_found_wherever_it_is_written_and_is_no_cause() {
    for name in [
        "success",
        "is_success",
        "info.success",
        "passed",
        "failed",
        "resolved",
        "won",
        "score",
        "outcome",
        "episode_return",
        "end_reason",
    ] {
        for early in ["", "0", "same"] {
            let episodes = read(&log_with(name, |episode, step| {
                if step == 4 || early == "same" { (episode % 2).to_string() } else { early.into() }
            }));
            assert_eq!(outcome(&episodes, name), ["0", "1", "0", "1", "0", "1"], "{early:?}");
            assert_eq!(causes(&episodes), ["x"], "{name} {early:?}");
        }
    }
}

#[test]
fn settings_may_be_causes_but_ids_clocks_and_running_returns_may_not() {
    let episodes = read(&log_with(
        "difficulty,credit_score,ticket_id,points,seconds,log_prob",
        |episode, step| {
            let points: usize = (0..step).map(|it| (5 * episode + it) % 2).sum();
            format!(
                "{},{},t{episode},{points},{}.5,-0.{step}",
                ["easy", "hard"][episode % 2],
                episode / 2,
                5 * episode + step
            )
        },
    ));
    assert_eq!(causes(&episodes), ["x", "difficulty", "credit_score"]);
    assert!(episodes.schema.outcomes.is_empty());
}

#[test]
fn a_defined_column_is_a_cause_unless_it_reads_an_outcome() {
    let define = [("twice", "2 * x"), ("paid", "reward > 0")].map(|it| (it.0.into(), it.1.into()));
    let settings = Settings { define: define.into(), ..Settings::default() };
    let episodes = read_with(&log_with("y", |_, step| (step % 2).to_string()), &settings);
    assert_eq!(causes(&episodes), ["x", "y", "twice"]);
    let twice = names(&episodes.schema.columns).iter().position(|it| *it == "twice").unwrap();
    assert_eq!(numbers(&episodes.kept[0].observations[twice]), [0., 6., 4., 2., 0.]);
}

#[test]
fn a_continuous_action_keeps_its_numbers() {
    let torque = |step: usize| step as f64 / 16.0;
    let rows = (0..60).map(|it| format!("{},{},{}\n", it / 30, it % 3, torque(it)));
    let text = format!("episode,x,action\n{}", String::from_iter(rows));
    for (observed, first) in [(Observed::Before, 30), (Observed::After, 31)] {
        let episodes =
            read_with(&text, &Settings { observed: Some(observed), ..Settings::default() });
        assert_eq!(episodes.schema.action_parts, ["action"]);
        assert_eq!(
            numbers(&episodes.kept[1].action_parts[0]),
            Vec::from_iter((first..60).map(torque))
        );
    }
}

fn openai(result: &str) -> Value {
    json!([
        {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "fetch"}}]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ])
}

fn anthropic(result: &str) -> Value {
    json!([
        {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "fetch"}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "1", "content": result}]},
    ])
}

#[test]
fn a_chats_last_result_is_its_final_observation() {
    let results = [
        (r#"{"error":"timeout"}"#, "timeout"),
        (r#"{"status":"timeout"}"#, "timeout"),
        (r#"{"ok": false, "error": {"code": "ETIMEDOUT"}}"#, "timeout"),
        (r#"{"timed_out": true}"#, "timeout"),
        ("Error: request timed out", "timeout"),
        ("TimeoutError", "timeout"),
        ("504 Gateway Timeout", "timeout"),
        (r#"{"error":"not found", "timeout": 30, "timed_out": false}"#, "error"),
        ("Error: no such file", "error"),
        ("Set the timeout to 30", "ok"),
    ];
    for form in [openai, anthropic] {
        let lines = results.map(|it| json!({"messages": form(it.0)}).to_string());
        let episodes = read(&lines.join("\n"));
        let column = &episodes.schema.columns[1];
        let last =
            each(&episodes, |it| value_name(column, column.decode(it.observations[1].get(1))));
        assert_eq!(last, results.map(|it| it.1));
    }
}

#[test]
fn what_stands_beside_a_chat_is_its_id_an_outcome_or_a_column() {
    let record = |it: usize| {
        json!({
            "id": format!("run-{it}"), "model": (["small", "large"][it % 2]), "temperature": 0.5,
            "prompt": format!("Do job {it}"), "max_tokens": 100,
            "timeout": 30, "agent": "coder", "total_tokens": 900 + it,
            "reward": it % 3, "done": true, "metadata": {"category": it % 4, "success": it < 2},
            "messages": openai("fine"),
        })
    };
    let episodes = read(&Vec::from_iter((0..12).map(|it| record(it).to_string())).join("\n"));
    let mut columns = causes(&episodes).split_off(3);
    columns.sort_unstable();
    assert_eq!(
        columns,
        ["agent", "max_tokens", "metadata.category", "model", "temperature", "timeout"]
    );
    assert_eq!(outcome(&episodes, "metadata.success")[..3], ["true", "true", "false"]);
    assert_eq!(outcome(&episodes, "total_tokens")[1], "901");
    assert_eq!(each(&episodes, Episode::total_reward)[..4], [0., 1., 2., 0.]);
    assert!(episodes.schema.has_rewards && episodes.kept[0].terminated);
    assert_eq!(episodes.kept[11].id, "run-11");
}

#[test]
fn a_message_on_each_line_may_tell_how_its_conversation_ended() {
    let mut lines = Vec::new();
    for (id, success) in [("a", true), ("b", false)] {
        let mut messages = openai("fine").as_array().unwrap().clone();
        messages[1]["success"] = true.into();
        messages.insert(1, json!({"type": "result", "success": success}));
        messages.iter_mut().for_each(|it| it["conversation_id"] = id.into());
        lines.extend(messages.iter().map(Value::to_string));
    }
    let episodes = read(&lines.join("\n"));
    assert_eq!(outcome(&episodes, "success"), ["true", "false"]);
    assert_eq!(each(&episodes, |it| it.id.clone()), ["a", "b"]);
}

#[test]
fn a_table_of_counts_has_no_episodes() {
    let error =
        read_episodes("x,action,count\n1,0,5\n2,1,7\n", &Settings::default()).err().unwrap();
    assert!(error.code == Code::InvalidFile && error.message.contains("has no episodes"));
}

#[test]
fn past_the_limit_an_even_sample_of_whole_episodes_is_kept() {
    let total = 3 * MAX_EPISODES;
    let row = |(episode, step): (usize, usize), is_named: bool| {
        let name = if is_named { format!("{episode},") } else { String::new() };
        format!("{name}{step},{},{step},{episode}\n", episode % 7)
    };
    let in_order = || (0..2 * total).map(|it| (it / 2, it % 2));
    let last_steps_first = (0..2 * total).map(|it| (it % total, 1 - it / total));
    for text in [
        format!(
            "episode,step,x,action,reward\n{}",
            String::from_iter(in_order().map(|it| row(it, true)))
        ),
        format!(
            "episode,step,x,action,reward\n{}",
            String::from_iter(last_steps_first.map(|it| row(it, true)))
        ),
        format!("step,x,action,reward\n{}", String::from_iter(in_order().map(|it| row(it, false)))),
    ] {
        let read = read_episodes(&text, &Settings::default()).unwrap();
        let Episodes { kept, total: counted, .. } = &read.episodes;
        assert_eq!(*counted, total);
        assert!((MAX_EPISODES * 8 / 10..=MAX_EPISODES).contains(&kept.len()));
        assert!(read.notes.iter().any(|it| it.contains("of the 60,000 episodes")));
        let ids = each(&read.episodes, |it| it.id.parse::<f64>().unwrap());
        assert!(ids.windows(2).all(|it| (1.0..10.0).contains(&(it[1] - it[0]))));
        for (episode, id) in kept.iter().zip(ids) {
            assert_eq!(
                (numbers(&episode.actions), numbers(&episode.rewards)),
                (vec![0., 1.], vec![id; 2])
            );
        }
    }
}

#[test]
fn observations_from_after_the_action_may_be_causes() {
    let episodes =
        read(&log_with("y", |_, step| step.to_string()).replacen("x,y", "new_obs_0,new_obs_1", 1));
    assert_eq!(causes(&episodes), ["new_obs_0", "new_obs_1"]);
}

#[test]
fn a_flag_that_is_only_written_where_it_is_true_is_false_elsewhere() {
    let cell = |episode, step| if episode < 2 && step == 4 { "True".into() } else { String::new() };
    let episodes = read(&log_with("crashed", cell));
    assert_eq!(outcome(&episodes, "crashed")[..4], ["true", "true", "false", "false"]);
}

#[test]
fn giving_up_after_a_failed_call_is_a_step_of_an_episode_but_not_of_the_graph() {
    let line = |result| {
        let mut messages = anthropic(result);
        messages
            .as_array_mut()
            .unwrap()
            .push(json!({"role": "assistant", "content": "That is all."}));
        json!({"messages": messages}).to_string()
    };
    let text = ["fine", "Error: timed out"].map(line).join("\n");
    let episodes = read_episodes(&text, &Settings::default()).unwrap().episodes;
    let last_action =
        |it: &Episode| episodes.schema.actions[it.action(it.steps() - 1)].name.clone();
    assert_eq!(each(&episodes, last_action), ["fetch", "no tool"]);
    assert_eq!(count_pieces(&text, &Settings::default(), 100).unwrap().summary.decisions, 2);
}

#[test]
fn notes_tell_of_conversations_without_a_call_or_a_reward() {
    let lines = [
        json!({"messages": openai("fine"), "reward": 1}),
        json!({"messages": openai("fine")}),
        json!({"messages": [{"role": "assistant", "content": "No."}], "reward": 0}),
    ];
    let text = lines.map(|it| it.to_string()).join("\n");
    let notes = read_episodes(&text, &Settings::default()).unwrap().notes.join(" ");
    assert!(notes.contains("Left out 1 conversation without a tool call."), "{notes}");
    assert!(notes.contains("Took the return for 0 in 1 episode without one."), "{notes}");
}
