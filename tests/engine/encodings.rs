use crate::reference::{self, items, line_of};
use crate::support::CLASSIC_KITCHENS;
use policygraph::Code;
use policygraph::envs::overcooked::{Encoder, Encoding, Kitchen, State};
use policygraph::rollout::Agent;
use policygraph::rollout::external::{Decoding, Encode, Model, Outputs};
use std::rc::Rc;

fn encode(kitchen: &Rc<Kitchen>, encoding: Encoding, state: &State, player: usize) -> Vec<f32> {
    let mut values = Vec::new();
    Encoder::new(kitchen.clone(), encoding).unwrap().append(state, player, &mut values);
    values
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn the_planes_match_the_reference_exactly() {
    let folder = reference::path("overcooked");
    for (encoding, file, count) in
        [(Encoding::Planes26, "planes26", 475), (Encoding::Planes20, "planes20", 300)]
    {
        let rows: Vec<_> =
            reference::json_lines(&folder.join(format!("encodings/{file}.jsonl.gz"))).collect();
        assert_eq!(rows.len(), count);
        for row in rows {
            let layout = folder.join(format!("layouts/{}.layout", row["layout"].as_str().unwrap()));
            let mut kitchen = Kitchen::load(&std::fs::read_to_string(layout).unwrap()).unwrap();
            kitchen.old_dynamics = encoding == Encoding::Planes20;
            kitchen.horizon = row["horizon"].as_u64().unwrap_or(400) as u32;
            let mut state = kitchen.read_state(&line_of(&row["state"])).unwrap();
            state.timestep = row["timestep"].as_u64().unwrap_or(0) as u32;
            let (shape, kitchen) = (encoding.shape(&kitchen), Rc::new(kitchen));
            assert_eq!(row["shape"], serde_json::json!(shape));
            for (player, view) in items(&row["views"]).iter().enumerate() {
                let mut expected = vec![0.0; shape.iter().product()];
                for [x, y, plane, value] in
                    serde_json::from_value::<Vec<[usize; 4]>>(view.clone()).unwrap()
                {
                    expected[(x * shape[1] + y) * shape[2] + plane] = value as f32;
                }
                assert!(encode(&kitchen, encoding, &state, player) == expected, "{file}: {row}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared; run with -- --include-ignored"]
fn the_inputs_of_all_twenty_models_match_exactly() {
    let folder = reference::path("agents");
    for name in CLASSIC_KITCHENS {
        let kitchen = Rc::new(Kitchen::load(name).unwrap());
        for model in ["ppo_sp", "ppo_bc", "sb3_ego", "sb3_alt"] {
            let encoding =
                if model.starts_with("sb3") { Encoding::Features62 } else { Encoding::Planes20 };
            for row in
                reference::json_lines(&folder.join(format!("{model}_{name}.vectors.jsonl.gz")))
            {
                let (state, player) = (
                    reference::state_2019(&kitchen, &row["state"]),
                    row["player"].as_u64().unwrap(),
                );
                let expected: Vec<f32> = serde_json::from_value(row["obs"].clone()).unwrap();
                assert_eq!(
                    encode(&kitchen, encoding, &state, player as usize),
                    expected,
                    "{model}_{name}"
                );
            }
        }
    }
}

#[test]
fn an_encoding_of_2019_is_refused_in_a_kitchen_with_tomatoes() {
    let tomatoes = Rc::new(Kitchen::load("tomato_bistro").unwrap());
    assert_eq!(Encoder::new(tomatoes, Encoding::Features62).err().unwrap().code, Code::Mismatch);
}

#[test]
fn a_model_is_asked_once_for_each_observation_and_again_when_time_runs_out() {
    let kitchen = Rc::new(Kitchen::load("cramped_room").unwrap());
    let encoder = Box::new(Encoder::new(kitchen.clone(), Encoding::Planes26).unwrap());
    let decoding = Decoding { outputs: Outputs::Logits, greedy: false };
    let (mut model, mut policy) = (Model::new(encoder, decoding, 6), [0.0; 6]);
    let at = |timestep| {
        let mut state = kitchen.start().clone();
        state.timestep = timestep;
        state
    };
    assert!([0, 360, 361].iter().all(|&time| model.policy(&at(time), 0, &mut policy).is_pending()));
    assert_eq!(model.queue.borrow().questions.len(), 2 * 5 * 4 * 26);
    assert_eq!(
        model.queue.borrow_mut().answer(&[f32::NAN; 12]).unwrap_err().code,
        Code::InvalidFile
    );
    let never = f32::NEG_INFINITY;
    model
        .queue
        .borrow_mut()
        .answer(&[9.0, 9.0, never, never, never, never, never, never, never, never, never, 1.0])
        .unwrap();
    for (time, expected) in
        [(7, [0.5, 0.5, 0.0, 0.0, 0.0, 0.0]), (399, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0])]
    {
        assert!(model.policy(&at(time), 0, &mut policy).is_ready());
        assert_eq!(policy, expected);
    }
}
