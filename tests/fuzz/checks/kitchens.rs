use super::{parts, text};
use policygraph::discretize::Discretizer;
use policygraph::envs::overcooked::TrainedAgent;
use policygraph::envs::overcooked::{
    ACTION_COUNT, Encoder, Encoding, Kitchen, KitchenSpec, MAX_PLAYERS, Predicates, ScriptedCook,
    State, StateJson,
};
use policygraph::envs::overcooked::{RecordingOptions, SavedGame, read_recordings};
use policygraph::graph::MAX_COUNT;
use policygraph::rollout::external::Encode;
use policygraph::rollout::{Agent, Environment, episode_rng, sample};
use serde_json::{Value, json};
use std::rc::Rc;

const STEPS: usize = 30;

pub fn layout(input: &[u8]) -> Option<()> {
    let spec = KitchenSpec::new(text(input)?).ok()?;
    let problems = spec.problems();
    let Ok(kitchen) = spec.build() else {
        assert!(problems[0].fatal);
        return None;
    };
    play(kitchen.start().clone(), Rc::new(kitchen));
    Some(())
}

/// In either form, and in kitchens of both cooking rules.
pub fn kitchen_state(input: &[u8]) -> Option<()> {
    let played = ["cramped_room", "tomato_bistro"].map(|name| {
        let kitchen = Rc::new(Kitchen::load(name).unwrap());
        play(kitchen.read_state(text(input)?).ok()?, kitchen);
        Some(())
    });
    played.into_iter().flatten().next()
}

pub fn game(input: &[u8]) -> Option<()> {
    use_game(&SavedGame::load(text(input)?).ok()?);
    Some(())
}

/// The file, then perhaps a layout and the cooking rule.
pub fn recordings(input: &[u8]) -> Option<()> {
    let (file, options) = parts(text(input)?);
    let (layout, rule) = parts(options);
    let options =
        RecordingOptions { layout: KitchenSpec::new(layout).ok(), old_dynamics: rule.parse().ok() };
    let games = read_recordings(file, &options).ok()?;
    assert!(!games.is_empty());
    games.iter().for_each(use_game);
    Some(())
}

/// A whole file, or else its header, which is given as many weights as it asks for.
pub fn agent(input: &[u8]) -> Option<()> {
    let file = || {
        let header: Value = serde_json::from_slice(input).ok()?;
        let ends = header.as_object()?.values().filter_map(|it| it["data_offsets"][1].as_u64());
        let weights = vec![0x31; ends.max()?.min(1 << 20) as usize];
        Some([&(input.len() as u64).to_le_bytes(), input, &weights].concat())
    };
    let trained = TrainedAgent::load(&file().unwrap_or_else(|| input.into())).ok()?;
    assert!(TrainedAgent::load(&trained.save()).unwrap() == trained);
    assert_exact(&json!(trained.info()));

    let (grid, old_dynamics) = (trained.info().grid.join("\n"), trained.info().old_dynamics);
    let orders = json!([{ "ingredients": ["onion", "onion", "onion"] }]);
    let layout = json!({ "grid": grid, "old_dynamics": old_dynamics, "start_all_orders": orders });
    let kitchen = Rc::new(Kitchen::load(&layout.to_string()).unwrap());
    if let Ok(mut agent) = trained.agent(kitchen.clone()) {
        let mut policy = [0.0; ACTION_COUNT];
        assert!(agent.policy(kitchen.start(), 1, &mut policy).is_ready());
        assert!((policy.iter().sum::<f32>() - 1.0).abs() < 1e-3, "{policy:?}");
    }
    Some(())
}

fn use_game(saved: &SavedGame) {
    assert_eq!(SavedGame::load(&saved.save()).unwrap().game, saved.game);
    assert_exact(&json!(saved.spec));
    saved.game.replay(&saved.kitchen, |_, _, _| {});
}

/// Handing JavaScript an integer that it cannot hold panics.
fn assert_exact(value: &Value) {
    match value {
        Value::Number(number) => {
            assert!(number.as_i128().is_none_or(|it| it.abs() <= MAX_COUNT.into()), "{number}");
        }
        Value::Array(items) => items.iter().for_each(assert_exact),
        Value::Object(fields) => fields.values().for_each(assert_exact),
        _ => {}
    }
}

/// Scripted cooks play on from a state, which all that reads states must take.
fn play(mut state: State, kitchen: Rc<Kitchen>) {
    let written = json!(StateJson::new(&state, &kitchen)).to_string();
    assert_eq!(kitchen.read_state(&written).unwrap(), state);
    assert_eq!(kitchen.read_state(&kitchen.spell_state(&state)).unwrap().items, state.items);

    let predicates = [false, true].map(|it| Predicates::every(kitchen.clone(), it).unwrap());
    let encoders =
        [Encoding::Planes26, Encoding::Planes20, Encoding::Features62, Encoding::Features96]
            .map(|encoding| Encoder::new(kitchen.clone(), encoding).ok());
    let (mut cook, mut rng) = (ScriptedCook::new(kitchen.clone()), episode_rng(1, 0));
    for step in 0..STEPS {
        let (mut actions, mut policy) = ([0; MAX_PLAYERS], [0.0; ACTION_COUNT]);
        for (player, action) in actions.iter_mut().enumerate().take(kitchen.players()) {
            assert!(cook.policy(&state, player, &mut policy).is_ready());
            *action = sample(&policy, &mut rng);
        }
        if step % 10 == 0 {
            predicates.iter().for_each(|predicates| describe(predicates, &state));
            encoders.iter().flatten().for_each(|it| it.append(&state, 0, &mut Vec::new()));
        }
        kitchen.apply(&mut state, &actions[..kitchen.players()]);
    }
}

fn describe(predicates: &Predicates, state: &State) {
    let variables = &predicates.vocabulary().variables;
    let mut values = vec![0; variables.len()];
    predicates.describe(state, 0, &mut values);
    predicates.locate(state, 0);
    assert!(variables.iter().zip(values).all(|(it, value)| (value as usize) < it.values.len()));
}
