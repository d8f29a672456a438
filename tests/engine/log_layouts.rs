//! The ways in which people save a log: printed values, JSON's layouts, chats, and crashes.

use crate::traces::{assert_refused, count, count_pieces, graph, saved};
use policygraph::Code;
use policygraph::formats::save_graph;
use policygraph::graph::PolicyGraph;
use policygraph::traces::{Role, Settings};

const STEPS: &str = "episode,obs_0,obs_1,action,reward,done
0,1,5,go,0,false
0,2,5,go,0,false
0,3,6,stop,1,true
1,2,6,go,0,false
1,3,5,stop,1,true
";

/// Each edge as `state action state count`.
pub fn edges(graph: &PolicyGraph) -> Vec<String> {
    let vocabulary = graph.vocabulary();
    let state = |node| {
        let values = graph.states().values(node).zip(&vocabulary.variables);
        Vec::from_iter(values.map(|(id, it)| it.values[id as usize].name.as_str())).join("/")
    };
    let name = |action: usize| &vocabulary.actions[action].name;
    let spell = graph
        .transitions()
        .map(|it| format!("{} {} {} {}", state(it.from), name(it.action), state(it.to), it.count));
    spell.collect()
}

#[test]
fn every_layout_of_json_gives_the_edges_of_the_table() {
    let first = r#"{"obs": [1, 5], "action": "go"}, {"obs": [2, 5], "action": "go"}, {"obs": [3, 6], "action": "stop"}"#;
    let second = r#"{"obs": [2, 6], "action": "go"}, {"obs": [3, 5], "action": "stop"}"#;
    let batches = [
        r#"{"obs": [[1, 5], [2, 5], [3, 6]], "actions": ["go", "go", "stop"]}"#,
        r#"{"obs": [[2, 6], [3, 5]], "actions": ["go", "stop"]}"#,
    ];
    let columns = r#""obs": [[1,5],[2,5],[3,6],[2,6],[3,5]], "action": ["go","go","stop","go","stop"], "done": [0,0,1,0,1]"#;
    for text in [
        format!("[[{first}], [{second}]]"),
        format!("[{first}]\n[{second}]\n"),
        format!("{{\"seed\": 7, \"steps\": [{first}]}}\n{{\"seed\": 8, \"steps\": [{second}]}}"),
        format!(
            "{{\n \"episodes\": [\n{{\"steps\": [{first}]}},\n{{\"steps\": [{second}]}}\n]\n}}"
        ),
        format!("{{\"a\": [{first}], \"b\": [{second}]}}"),
        batches.join("\r\n"),
        format!("[{}]", batches.join(",")),
        batches.join("\n").replace("\"stop\"]", "\"stop\"], \"dones\": [0, 0]").replacen(
            "[0, 0]",
            "[0, 0, 0]",
            1,
        ),
        format!("{{{columns}}}"),
        format!("{{\"type\": \"MultiAgentBatch\", \"policy_batches\": {{\"p\": {{{columns}}}}}}}"),
    ] {
        for length in [1, usize::MAX] {
            let counted = count_pieces(&text, &Settings::default(), length).map(|it| it.graph);
            assert_eq!(counted.as_ref().map(edges), Ok(edges(&graph(STEPS))), "{text}");
            assert_eq!(counted.unwrap().provenance().episodes, 2, "{text}");
        }
    }
}

#[test]
fn a_step_with_arrays_is_no_batch_and_a_step_of_environments_is() {
    let step = |x: u8| format!("{{\"obs\": [{x}, 1], \"action\": [0, {x}], \"reward\": 1}}\n");
    assert_eq!(edges(&graph(&(step(1) + &step(2)))), ["1/1 [0,1] 2/1 1"]);
    let step = |t: u8| {
        format!("{{\"t\": {t}, \"obs\": [{t}, 1{t}], \"action\": [0, 1], \"done\": [0, 0]}}\n")
    };
    assert_eq!(edges(&graph(&(step(1) + &step(2)))), ["1 0 2 1", "11 1 12 1"]);
    for keys in
        [r#""action": 0, "actions": [0, 1]"#, r#""actions": [0, 1], "rewards": [1, 1], "done": 0"#]
    {
        let steps = format!("{{\"obs\": [1, 2], {keys}}}\n").repeat(3);
        assert_eq!(count(&steps, &Settings::default()).unwrap().summary.decisions, 3, "{keys}");
    }
    let packed = r#"{"obs": "BCJNGGhA", "actions": [0, 1], "dones": [false, true]}"#;
    assert_refused(packed, Code::InvalidFile, "\"obs\" is no array of 2 steps");
    assert_refused(
        r#"[{"x": 1, "action": 0, "reward": 1}, {"x": 1, "action": 0, "reward": "?"}, {"x": 1, "action": 0, "reward": 1}]"#,
        Code::InvalidFile,
        "row 2, column \"reward\"",
    );
}

#[test]
fn an_overcooked_action_may_be_a_pair_or_a_word() {
    let lines =
        ["[0, -1]", "\"interact\"", "[0, 0]"].map(|it| format!("{{\"x\": 1, \"action\": {it}}}\n"));
    let graph = graph(&lines.concat());
    let names = graph.vocabulary().actions.iter().map(|it| it.name.as_str());
    assert_eq!(Vec::from_iter(names), ["interact", "[0,-1]", "[0,0]"]);
}

#[test]
fn printed_values_read_as_their_parts() {
    for spelling in
        ["[A B]", "\"(A, B)\"", "\"array([A., B.], dtype=float32)\"", "\"tensor([[A,\n B]])\""]
    {
        let row = |line: &str| {
            let [episode, x, y, action, reward, done] = Vec::from_iter(line.split(','))[..] else {
                panic!()
            };
            let obs = spelling.replace('A', x).replace('B', y);
            format!("{episode},{obs},{action},np.float32({reward}),[{done}]\n")
        };
        let text = String::from("episode,obs,action,reward,done\n")
            + &STEPS.lines().skip(1).map(row).collect::<String>();
        assert_eq!(saved(&text), saved(STEPS), "{text}");
        let notes = count(&text, &Settings::default()).unwrap().notes;
        assert!(notes.contains(&"Read each part of \"obs\" as a column of its own.".into()));
        let whole = Settings { state: Some(vec!["obs".into()]), ..Settings::default() };
        assert_eq!(count(&text, &whole).unwrap().graph.vocabulary().variables.len(), 1);
    }
    assert_refused("obs,action\n[1 2 ... 8 9],go\n", Code::InvalidFile, "printed with \"...\"");
}

#[test]
fn a_chat_gives_the_previous_tool_its_ending_and_its_repeats() {
    let call = |id, name| {
        format!(
            r#"{{"id": "{id}", "type": "function", "function": {{"name": "{name}", "arguments": "{{}}"}}}}"#
        )
    };
    let turn = |calls: &[String]| {
        format!(r#"{{"role": "assistant", "content": null, "tool_calls": [{}]}}"#, calls.join(","))
    };
    let result =
        |id, text| format!(r#"{{"role": "tool", "tool_call_id": "{id}", "content": "{text}"}}"#);
    let messages = [
        turn(&[call(1, "get")]),
        result(1, "Error: request timed out"),
        turn(&[call(2, "get"), call(3, "put")]),
        result(3, r#"{\"exit_code\": 2}"#),
        result(2, "0 errors"),
        turn(&[call(4, "put")]),
        result(4, "saved"),
    ];
    let expected = [
        "get/pending/2 put put/error/1 1",
        "get/timeout/1 get get/pending/2 1",
        "none/none/0 get get/timeout/1 1",
        "put/error/1 put put/ok/2 1",
    ];
    for text in [format!("{{\"messages\": [{}]}}", messages.join(",")), messages.join("\n")] {
        assert_eq!(edges(&graph(&text)), expected);
    }
    let of_both =
        |it: &String| [1, 2].map(|id| it.replacen('{', &format!("{{\"thread_id\": {id}, "), 1));
    let interleaved = Vec::from_iter(messages.iter().flat_map(of_both)).join("\n");
    assert_eq!(edges(&graph(&interleaved)), expected.map(|it| format!("{}2", &it[..it.len() - 1])));
}

#[test]
fn a_log_that_is_cut_anywhere_keeps_its_whole_rows() {
    let words = |row: usize| (["red", "green"][row % 2], ["wait", "go"][row / 2 % 2]);
    let csv = |row| format!("{row},\"{}\",{}\n", words(row).0, words(row).1);
    let json = |row| {
        format!(
            "{{\"step\": {row}, \"on\": true, \"x\": \"{}\", \"action\": \"{}\"}}",
            words(row).0,
            words(row).1
        )
    };
    let formats: [(&str, &dyn Fn(usize) -> String); 3] =
        [("step,x,action\n", &csv), ("", &|row| json(row) + "\n"), ("[", &|row| json(row) + ", ")];
    for (head, row) in formats {
        let (whole, last) = (String::from(head) + &(0..30).map(row).collect::<String>(), row(30));
        let expected = save_graph(&graph(&whole));
        for cut in 1..last.trim_end_matches([',', ' ', '\n']).len() {
            let counted = count(&format!("{whole}{}", &last[..cut]), &Settings::default());
            let counted = counted.unwrap_or_else(|error| panic!("{}: {error}", &last[..cut]));
            assert_eq!(save_graph(&counted.graph), expected, "{}", &last[..cut]);
            assert!(counted.notes[0].ends_with("it is cut off."), "{:?}", counted.notes);
        }
    }
    assert_refused(
        "{\"x\": 1, \"action\": 0}\n{\"x\": ]",
        Code::InvalidFile,
        "line 2: expected value",
    );
}

#[test]
fn a_closed_quote_may_hold_what_looks_like_rows() {
    let counted = count("x,action\n\"a,b\nc,d\",go\n", &Settings::default()).unwrap();
    assert_eq!(counted.graph.vocabulary().variables[0].values[0].name, "a,b\nc,d");
    for unclosed in ["x,action\n\"a,go\nb,go\n", "x,action\n\"a,go\nb,go\n\"c,go\n"] {
        assert_refused(unclosed, Code::InvalidFile, "line 2: a quoted cell holds further rows");
    }
}

#[test]
fn versions_stay_apart_and_accents_come_together() {
    let values = |cells: &[&str]| {
        let graph = graph(&format!("x;action\n{};go\n", cells.join(";go\n")));
        Vec::from_iter(graph.vocabulary().variables[0].values.iter().map(|it| it.name.clone()))
    };
    assert_eq!(values(&["1.1", "1.10", "1.2", "2.0", "2"]), ["1.1", "1.2", "2", "1.10"]);
    assert_eq!(values(&["1.10", "beta", "old"]), ["1.10", "beta", "old"]);
    assert_eq!(values(&["0.5", "0.50", "0.05"]).len(), 2, "these are measures in two formats");
    assert_eq!(values(&["caf\u{e9}", "cafe\u{301}"]), ["café"]);
    let escaped = "{\"x\": \"cafe\\u0301\", \"action\": \"go\"}\n";
    assert_eq!(saved(escaped), saved("x,action\ncafé,go\n"));
}

#[test]
fn what_a_person_typed_is_read_or_pointed_out() {
    let plain = "x,action\n-0.5,go\n1.5,stop\n";
    for negative in ["(0.5)", "0.5-"] {
        assert_eq!(saved(&plain.replace("-0.5", negative)), saved(plain));
    }
    let notes = count("x,action\nred,go\nRed.,go\n", &Settings::default()).unwrap().notes;
    assert_eq!(
        notes.last().unwrap(),
        "\"x\" has both \"Red.\" and \"red\", which count as two values."
    );
    let notes =
        count(&format!("x,action\n?,go\n{}", "1,go\n2,go\n".repeat(60)), &Settings::default())
            .unwrap()
            .notes;
    assert_eq!(
        notes.last().unwrap(),
        "\"x\" has numbers, but also \"?\", which counts as a value."
    );
    let units = "episode,x,action\n-,m,\n0,a,go\n0,b,go\n";
    assert_refused(units, Code::InvalidFile, "line 2, column \"episode\": found \"-\"");
    assert_refused(
        "```json\n[{\"action\": 1}]\n```",
        Code::InvalidFile,
        "line 1: found \"```json\"",
    );
}

#[test]
fn a_table_without_a_header_takes_columns_by_number() {
    let rows = "0.5 1 0\n0.25 0 0\n0.5 1 1\n";
    assert_refused(rows, Code::InvalidFile, "it has no header");
    let roles = vec![(Role::Action, Some("1".into())), (Role::Terminated, Some("column_2".into()))];
    let counted = count(rows, &Settings { roles, ..Settings::default() }).unwrap();
    assert_eq!((counted.summary.decisions, counted.summary.totals.terminated), (3, 1));
}
