//! Training: that it learns, that a seed fixes it, and what it refuses.

use super::support::{bundled, human_games, in_repository, kitchen, score};
use policygraph::Code;
use policygraph::envs::overcooked::Algorithm::{self, Gail, Ppo, PpoWithGail};
use policygraph::envs::overcooked::{Game, KitchenSpec};
use policygraph::envs::overcooked::{TrainedAgent, Trainer, Training};
use policygraph::learn::AnyTrainer;
use serde_json::{Value, json};
use std::rc::Rc;

const ROOM: &str = "cramped_room";
const MAX_SEED: u64 = (1 << 53) - 1;

/// With all that any algorithm needs in the cramped room.
fn training(algorithm: Algorithm, seed: u64, steps: u64) -> Training {
    let kitchen = kitchen(ROOM);
    let mut demonstrations = human_games(ROOM, &kitchen, "train");
    demonstrations.truncate(1);
    demonstrations[0].actions.truncate(400);
    let (steps, partner) = (Some(steps), Some(bundled(Gail, ROOM)));
    Training { steps, demonstrations, partner, ..Training::new(kitchen, algorithm, seed) }
}

fn train(training: Training) -> TrainedAgent {
    Trainer::new(training).unwrap().run()
}

fn in_room_with(overrides: Value, training: Training) -> Training {
    let overrides = overrides.as_object().unwrap().clone();
    let spec = KitchenSpec { overrides, ..KitchenSpec::new(ROOM).unwrap() };
    Training { kitchen: Rc::new(spec.build().unwrap()), ..training }
}

fn in_open_room(width: usize, height: usize, players: &str, training: Training) -> Training {
    let mut rows = vec![format!("X{:1$}X", "", width - 2); height];
    rows[0] = format!("{:X<width$}", "XPOTDS");
    rows[1] = format!("X{players:0$}X", width - 2);
    rows[height - 1] = "X".repeat(width);
    Training { kitchen: kitchen(&json!({ "grid": rows.join("\n") }).to_string()), ..training }
}

#[track_caller]
fn assert_refused(training: Training, code: Code, words: &str) {
    let error = Trainer::new(training).err().expect("an error");
    assert!(error.code == code && error.message.contains(words), "{error:?}");
}

#[test]
fn a_short_run_learns_and_reports_its_progress() {
    let mut trainer = Trainer::new(training(Ppo, 1, 300_000)).unwrap();
    let mut curve = vec![trainer.progress()];
    while !trainer.advance() {
        curve.push(trainer.progress());
    }
    let last = trainer.progress();
    assert_eq!((curve[0].done, curve[0].score), (0, None));
    assert!(curve.is_sorted_by_key(|progress| progress.done));
    assert!(curve.iter().find_map(|progress| progress.score).unwrap() < 50.0);
    assert_eq!((last.done, last.total), (300_000, 300_000));
    assert!(trainer.advance() && trainer.progress() == last, "a finished trainer rests");

    let agent = trainer.finish();
    let found = score(&kitchen(ROOM), &agent, &agent);
    assert!(found > 150.0, "scored {found}");
    assert!((last.score.unwrap() - found).abs() < 50.0, "reported {last:?} for {found}");
}

#[test]
fn a_seed_fixes_the_saved_bytes() {
    // `gail_never_sees_the_score` shows the same of GAIL.
    for algorithm in [Ppo, PpoWithGail] {
        // Long enough for the policies that begin frozen to move.
        let steps = if algorithm == Ppo { 4096 } else { 6 * 4096 };
        let [first, again] = [1, 1].map(|seed| train(training(algorithm, seed, steps)));
        assert!(first.save() == again.save(), "{algorithm}");
    }
    let weights = |seed| train(training(Ppo, seed, 1)).save().split_off(1000);
    assert!(weights(1) != weights(2));
}

#[test]
fn a_fresh_agent_equals_its_saved_self() {
    for algorithm in Algorithm::ALL {
        let agent = train(training(algorithm, MAX_SEED, 1));
        assert!(TrainedAgent::load(&agent.save()).unwrap() == agent, "{algorithm}");
    }
}

#[test]
fn an_agent_finished_early_records_the_steps_played() {
    let mut trainer = Trainer::new(training(Ppo, 1, 1_000_000)).unwrap();
    while trainer.progress().done == 0 {
        trainer.advance();
    }
    assert_eq!(trainer.finish().info().steps, 2048);
}

#[test]
fn gail_never_sees_the_score() {
    let paying = |pay| in_room_with(json!({ "delivery_reward": pay }), training(Gail, 1, 6 * 4096));
    assert!(train(paying(20)) == train(paying(-20)));
}

#[test]
fn ppo_learns_the_same_whatever_the_scale_of_the_pay() {
    let order = json!([{ "ingredients": ["onion", "onion", "onion"] }]);
    let trained = |overrides| train(in_room_with(overrides, training(Ppo, 1, 8192)));
    let usual = trained(json!({}));
    assert!(usual == trained(json!({ "delivery_reward": 1e9 })));
    assert!(usual == trained(json!({ "start_bonus_orders": order, "order_bonus": "inf" })));
}

#[test]
fn unusual_kitchens_train_and_load() {
    let short = || training(Ppo, 1, 1);
    for training in [
        in_open_room(32, 32, "12", short()),
        in_room_with(json!({ "cook_time": 0 }), short()),
        in_room_with(json!({ "cook_time": 10_000, "old_dynamics": false }), short()),
        Training { kitchen: kitchen(r#"{"grid": "XPXSX\nT1X2D\nXXXXX"}"#), ..short() },
    ] {
        let kitchen = training.kitchen.clone();
        let agent = TrainedAgent::load(&train(training).save()).unwrap();
        assert!(agent.agent(kitchen).is_ok());
    }
}

#[test]
fn what_cannot_be_trained_is_refused() {
    let ppo = || training(Ppo, 1, 1);
    assert_refused(training(Ppo, 1, 0), Code::InvalidArgument, "steps is 0");
    assert_refused(training(Ppo, MAX_SEED + 1, 1), Code::InvalidArgument, "seed is");
    assert_refused(in_open_room(7, 4, "1", ppo()), Code::InvalidArgument, "2 players; found 1");
    assert_refused(in_open_room(7, 4, "123", ppo()), Code::InvalidArgument, "2 players; found 3");
    assert_refused(in_open_room(33, 32, "12", ppo()), Code::Limit, "1024 cells");
    let tomatoes =
        json!({ "start_all_orders": [{ "ingredients": ["tomato", "tomato", "tomato"] }] });
    assert_refused(in_room_with(tomatoes, ppo()), Code::InvalidArgument, "no soup");
}

#[test]
fn gail_needs_demonstrations_from_its_kitchen() {
    let shown = |demonstrations| Training { demonstrations, ..training(Gail, 1, 1) };
    let game = |name, actions| vec![Game { start: kitchen(name).start().clone(), actions }];
    assert_refused(shown(vec![]), Code::InvalidArgument, "no demonstrations");
    assert_refused(shown(game(ROOM, vec![])), Code::InvalidArgument, "no demonstrations");
    assert_refused(shown(game(ROOM, vec![0, 6])), Code::InvalidArgument, "demonstrations[0]");
    assert_refused(shown(game(ROOM, vec![4; 2_000_002])), Code::Limit, "1000000");
    assert_refused(shown(game("counter_circuit", vec![0, 0])), Code::Mismatch, "another kitchen");
}

#[test]
fn ppo_with_gail_needs_a_gail_partner_from_its_kitchen() {
    let beside = |partner| Training { partner, ..training(PpoWithGail, 1, 1) };
    assert_refused(beside(None), Code::InvalidArgument, "no partner");
    assert_refused(beside(Some(bundled(Ppo, ROOM))), Code::Mismatch, "expected a gail agent");
    assert_refused(
        beside(Some(bundled(Gail, "counter_circuit"))),
        Code::Mismatch,
        "counter_circuit",
    );
}

#[test]
#[ignore = "five full trainings: cargo test --release --test engine learn::training -- --ignored --nocapture"]
fn default_training_works_in_kitchens_that_it_was_not_tuned_on() {
    let scores = ["back_door", "elbow", "galley", "snack_bar", "two_pantries"].map(|name| {
        let path = in_repository(&format!("tests/fixtures/kitchens/{name}.layout"));
        let kitchen = kitchen(&std::fs::read_to_string(path).unwrap());
        let agent = train(Training::new(kitchen.clone(), Ppo, 1));
        let found = score(&kitchen, &agent, &agent);
        println!("{name:<14} {found:6.1}");
        found
    });
    assert!(scores.iter().all(|&found| found >= 120.0), "{scores:?}");
}
