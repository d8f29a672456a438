//! What a log's columns are taken for, and what is said about that.

use crate::log_layouts::edges;
use crate::traces::{assert_refused, count, graph, sample};
use policygraph::Code;
use policygraph::resumable::run_to_end;
use policygraph::rollout::Rng;
use policygraph::traces::{Autoreset, DateOrder, EpisodeRange, Observed, Role, Settings, inspect};
use rand::{RngExt, SeedableRng};

/// A walker on a line, who goes right 7 times in 10. Each line comes from a step's facts.
struct Step {
    episode: u32,
    step: u32,
    x: f64,
    action: u8,
    next: f64,
    is_last: bool,
}

fn walks(seed: u64, header: &str, mut line: impl FnMut(&Step) -> String) -> String {
    let (mut rng, mut text) = (Rng::seed_from_u64(seed), format!("{header}\n"));
    for episode in 0..30 {
        let (mut x, steps) = (rng.random_range(0.0..0.5), rng.random_range(15..25));
        for step in 0..steps {
            let action = u8::from(rng.random_bool(0.7));
            let next = x + (f64::from(action) - 0.4) * rng.random_range(1.0..1.2);
            text += &(line(&Step { episode, step, x, action, next, is_last: step + 1 == steps })
                + "\n");
            x = next;
        }
    }
    text
}

fn state(text: &str) -> Vec<String> {
    graph(text).vocabulary().variables.iter().map(|it| it.name.clone()).collect()
}

fn warnings(text: &str) -> Vec<String> {
    run_to_end(inspect(&sample(text), &Settings::default())).unwrap().warnings
}

#[test]
fn a_next_value_is_no_predicate_under_any_name() {
    let plain = graph(&walks(1, "episode,x,action,next_x", |it| {
        format!("{},{},{},{}", it.episode, it.x, it.action, it.next)
    }));
    for name in ["x_after", "xNew", "x'", "next.x", "x2", "landing"] {
        let text = walks(1, &format!("episode,x,action,{name}"), |it| {
            format!("{},{},{},{}", it.episode, it.x, it.action, it.next)
        });
        assert_eq!(edges(&graph(&text)), edges(&plain), "{name}");
    }
    let lagged =
        walks(1, "episode,prev_x,x,action", |it| format!("{},{},{},0", it.episode, it.x, it.next));
    assert_eq!(state(&lagged), ["prev_x", "x"]);
    assert_eq!(
        state("piece,next_tile,new_user,action\nL,T,1,go\n"),
        ["piece", "next_tile", "new_user"]
    );
}

#[test]
fn a_result_describes_its_episode_only_if_it_is_constant_there() {
    let log = |score: fn(&Step) -> u32| {
        walks(2, "episode,x,score,action", |it| {
            format!("{},{},{},{}", it.episode, it.step % 2, score(it), it.action)
        })
    };
    assert_eq!(state(&log(|it| it.episode % 3)), ["x"]);
    assert_eq!(state(&log(|it| it.step / 9)), ["x", "score"]);
}

#[test]
fn a_leak_and_a_late_observation_are_warned_of_and_a_sound_log_is_not() {
    for seed in 0..10 {
        let log = |x: fn(&Step) -> f64| {
            walks(seed, "episode,x,action", |it| format!("{},{},{}", it.episode, x(it), it.action))
        };
        assert_eq!(warnings(&log(|it| it.x)), [""; 0]);
        assert!(
            warnings(&log(|it| it.next - it.x))[0].starts_with("\"x\" alone gives the action away")
        );
        let late = log(|it| it.next);
        assert!(warnings(&late)[0].starts_with("The change in \"x\" from the row before"));

        let cuts = vec![("x".into(), Some(vec![1.0, 3.0]))];
        let later_steps = walks(seed, "episode,x,action", |it| match it.step {
            0 => String::new(),
            _ if it.is_last => {
                format!("{0},{1},{2}\n{0},{3},", it.episode, it.x, it.action, it.next)
            }
            _ => format!("{},{},{}", it.episode, it.x, it.action),
        });
        let sound = Settings { cuts, ..Settings::default() };
        let shifted = Settings { observed: Some(Observed::After), ..sound.clone() };
        assert_eq!(
            edges(&count(&late, &shifted).unwrap().graph),
            edges(&count(&later_steps, &sound).unwrap().graph)
        );
    }
}

#[test]
fn the_row_in_which_a_vector_environment_resets_is_a_final_state() {
    for (seed, pays) in (0..10).zip([0, 1].into_iter().cycle()) {
        let log = |last_row: fn(&Step) -> String| {
            walks(seed, "x,action,reward,terminated", |it| {
                let row = format!("{},{},{pays},{}", it.x, it.action, it.is_last);
                if it.is_last { row + &last_row(it) } else { row }
            })
        };
        let settings =
            Settings { cuts: vec![("x".into(), Some(vec![1.0, 3.0]))], ..Settings::default() };
        let read = |text: &str| count(text, &settings).unwrap();
        let (reset, final_state) =
            (log(|it| format!("\n{},1,0,false", it.next)), log(|it| format!("\n{},,,", it.next)));
        assert_eq!(edges(&read(&reset).graph), edges(&read(&final_state).graph));
        assert_eq!(read(&reset).summary.totals.episodes, 30);
        let decisions = read(&final_state).summary.decisions;
        assert_eq!(read(&log(|_| String::new())).summary.decisions, decisions);
        let disabled = Settings { autoreset: Some(Autoreset::Disabled), ..settings.clone() };
        assert_eq!(count(&reset, &disabled).unwrap().summary.decisions, decisions + 30);
    }
}

#[test]
fn a_role_that_the_data_denies_can_still_be_named() {
    let text = walks(3, "episode,t,action", |it| {
        format!("{},{},{}", it.episode, (it.x * 1e3).sin(), it.action)
    });
    let counted = count(&text, &Settings::default()).unwrap();
    assert!(counted.notes[0].starts_with("Did not take \"t\" for the step"), "{:?}", counted.notes);
    let text = "x,count,action\na,2,go\na,3,go\n";
    assert_eq!(count(text, &Settings::default()).unwrap().summary.decisions, 2);
    let joined = (0..400).map(|row| format!("a{},b{},2,go\n", row % 399 / 20, row % 399 % 20));
    let joined = String::from("x,y,count,action\n") + &joined.collect::<String>();
    assert_eq!(count(&joined, &Settings::default()).unwrap().summary.decisions, 800);
    let named =
        Settings { roles: vec![(Role::Count, Some("count".into()))], ..Settings::default() };
    assert_eq!(count(text, &named).unwrap().summary.decisions, 5);
}

#[test]
fn agents_that_take_turns_stay_agents() {
    let text = walks(4, "episode,step,player,x,action", |it| {
        format!("{},{},{},a,{}", it.episode, it.step, it.step % 6, it.action)
    });
    assert_eq!(count(&text, &Settings::default()).unwrap().summary.totals.sequences, 180);
}

#[test]
fn features_with_names_like_roles_stay_features() {
    let names =
        "user subject round value payoff credit_score final_stop task.done world.agent first end";
    for name in names.split(' ') {
        let text = walks(7, &format!("episode,state,{name},action"), |it| {
            format!("{},a,{},{}", it.episode, ["low", "high"][it.episode as usize / 15], it.action)
        });
        assert_eq!(state(&text), ["state", name]);
        assert_eq!(graph(&text).provenance().episodes, 30, "{name}");
    }
}

#[test]
fn no_edge_joins_two_subjects() {
    for header in ["subject,trial", "participant_id,episode", "bird,trial", "iteration,episode"] {
        let rows =
            (0..4).flat_map(|who| (1..6).map(move |trial| format!("{who},{trial},{who},go\n")));
        let text =
            format!("{header},x,choice\n{}", rows.collect::<String>()).replace(",0,go", ",1,go");
        let graph = graph(&text);
        assert_eq!(graph.vocabulary().variables.len(), 1, "{header}");
        assert!(graph.transitions().all(|edge| edge.from == edge.to), "{header}");
    }
}

#[test]
fn times_give_the_order_and_an_open_date_is_asked_about() {
    let log = |times: [&str; 3]| {
        format!(
            "episode,date,x,action\n0,{},c,go\n0,{},b,go\n0,{},a,go\n",
            times[0], times[1], times[2]
        )
    };
    for times in [
        ["13/01/2024", "02/01/2024", "01/01/2024"],
        ["2024-01-02", "2024-01-01", "2024-01-01"],
        ["1717.5", "1716", "1715"],
    ] {
        assert_eq!(edges(&graph(&log(times))), ["a go b 1", "b go c 1"], "{times:?}");
    }
    let open = log(["03/01/2024", "01/02/2024", "01/01/2024"]);
    assert_refused(
        &open,
        Code::InvalidFile,
        "line 2, column \"date\": found \"03/01/2024\"; expected a sign of whether the day or the month",
    );
    let read = |dates| {
        edges(&count(&open, &Settings { dates: Some(dates), ..Settings::default() }).unwrap().graph)
    };
    assert_eq!(read(DateOrder::MonthFirst), ["a go b 1", "b go c 1"]);
    assert_eq!(read(DateOrder::DayFirst), ["a go c 1", "c go b 1"]);
    assert_refused(
        "step,x,action\n23:59:59,a,go\n00:00:01,b,go\n",
        Code::InvalidFile,
        "the times pass midnight",
    );
}

#[test]
fn a_range_of_episodes_gives_the_graph_of_those_alone() {
    let row = |it: &Step, name: String| format!("{name},{},{},{}", it.x, it.action, it.is_last);
    let only = walks(5, "episode,x,action,done", |it| {
        if (10..=19).contains(&it.episode) {
            row(it, it.episode.to_string())
        } else {
            String::new()
        }
    });
    let range = |from, to| Settings {
        episodes: Some(EpisodeRange { from: Some(from), to }),
        ..Settings::default()
    };
    let cuts = vec![("x".into(), Some(vec![1.0, 3.0]))];
    let expected = edges(
        &count(&only, &Settings { cuts: cuts.clone(), ..Settings::default() }).unwrap().graph,
    );
    for (text, from) in [
        (walks(5, "episode,x,action,done", |it| row(it, (it.episode + 100).to_string())), 110),
        (
            walks(5, "episode,x,action,done", |it| row(it, format!("run {}", it.episode * 7 % 31))),
            10,
        ),
        (walks(5, ",x,action,done", |it| row(it, String::new())), 10),
    ] {
        let settings = Settings { cuts: cuts.clone(), ..range(from, Some(from + 9)) };
        assert_eq!(edges(&count(&text, &settings).unwrap().graph), expected);
        let error = count(&text, &range(500, None)).err().unwrap();
        assert!(
            error.message.ends_with(&format!("some of {} to {}", from - 10, from + 19)),
            "{error}"
        );
    }
}

#[test]
fn a_joint_action_has_the_bins_and_the_means_of_its_parts() {
    let row = |row: u32| format!("a,{},{}\n", f64::from(row % 100) / 100.0 + 0.005, row / 100 % 2);
    let text =
        String::from("x,action.steer,action.brake\n") + &(0..1000).map(row).collect::<String>();
    assert_eq!(graph(&text).vocabulary().actions.len(), 10);
    let settings =
        Settings { cuts: vec![("action.steer".into(), Some(vec![0.5]))], ..Settings::default() };
    let graph = count(&text, &settings).unwrap().graph;
    let last = graph.vocabulary().actions.last().unwrap();
    assert_eq!(
        (last.name.as_str(), last.values.as_deref()),
        ("[0.5 or more, 1]", Some(&[0.75, 1.0][..]))
    );
}

#[test]
fn of_more_columns_than_a_graph_can_have_the_useful_ones_are_kept() {
    let mut rng = Rng::seed_from_u64(6);
    let header: String = (0..300).map(|column| format!("c{column},")).collect();
    let row = |_| {
        let cells = Vec::from_iter((0..300).map(|_| ["off", "on"][rng.random_range(0..2)]));
        format!("{},{}\n", cells.join(","), (cells[280] == "on") != rng.random_bool(0.1))
    };
    assert_eq!(
        state(&format!("{header}action\n{}", (0..500).map(row).collect::<String>())),
        ["c280"]
    );
}
