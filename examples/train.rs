//! Remakes the agents in `agents/`: `npm run train`, or `npm run train -- <algorithm> <kitchen>`.

#[path = "../tests/engine/learn/support.rs"]
mod support;

use policygraph::envs::overcooked::Algorithm::{self, Gail, Ppo, PpoWithGail};
use policygraph::envs::overcooked::{Kitchen, KitchenSpec};
use policygraph::envs::overcooked::{TrainedAgent, Trainer, Training};
use std::error::Error;
use std::fs;
use std::process::ExitCode;
use std::rc::Rc;
use support::{agent_path, human_games, score};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Algorithm, kitchen, seed and steps. Each `gail` agent comes before the one that it partners.
const AGENTS: [(Algorithm, &str, u64, u64); 17] = [
    (Ppo, "cramped_room", 1, 12_000_000),
    (Ppo, "asymmetric_advantages", 1, 12_000_000),
    (Ppo, "coordination_ring", 1, 12_000_000),
    (Ppo, "forced_coordination", 1, 12_000_000),
    (Ppo, "counter_circuit", 1, 12_000_000),
    (Ppo, "serving_hatch", 1, 12_000_000),
    (Ppo, "tomato_bistro", 1, 12_000_000),
    (Gail, "cramped_room", 1, 800_000),
    (Gail, "asymmetric_advantages", 1, 800_000),
    (Gail, "coordination_ring", 1, 800_000),
    (Gail, "forced_coordination", 1, 800_000),
    (Gail, "counter_circuit", 1, 800_000),
    (PpoWithGail, "cramped_room", 1, 1_200_000),
    (PpoWithGail, "asymmetric_advantages", 1, 1_200_000),
    (PpoWithGail, "coordination_ring", 1, 1_200_000),
    (PpoWithGail, "forced_coordination", 1, 1_200_000),
    (PpoWithGail, "counter_circuit", 1, 1_200_000),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match remake_chosen(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn remake_chosen(arguments: &[String]) -> Result<()> {
    let mut chosen = AGENTS.to_vec();
    match arguments {
        [] => {}
        [algorithm, kitchen] => {
            let name = KitchenSpec::new(kitchen)?.name;
            chosen.retain(|agent| {
                agent.0.to_string() == *algorithm && Some(agent.1) == name.as_deref()
            });
            if chosen.is_empty() {
                return Err(format!("no {algorithm} agent is bundled for {kitchen}").into());
            }
        }
        _ => return Err("usage: npm run train [-- <algorithm> <kitchen>]".into()),
    }
    for (algorithm, name, seed, steps) in chosen {
        remake(algorithm, name, seed, steps)?;
    }
    Ok(())
}

fn remake(algorithm: Algorithm, name: &str, seed: u64, steps: u64) -> Result<()> {
    let kitchen = Rc::new(Kitchen::load(name)?);
    let mut training = Training {
        kitchen_name: Some(name.into()),
        steps: Some(steps),
        command: Some(format!("npm run train -- {algorithm} {name}")),
        ..Training::new(kitchen.clone(), algorithm, seed)
    };
    match algorithm {
        Ppo => {}
        Gail => training.demonstrations = human_games(name, &kitchen, "train"),
        PpoWithGail => training.partner = Some(read_partner(name)?),
    }
    let partner = training.partner.clone();
    let agent = Trainer::new(training)?.run();

    // Through a rename, so that an interrupted run leaves the old file whole.
    let path = agent_path(algorithm, name);
    let unfinished = path.with_extension("unfinished");
    fs::create_dir_all(path.parent().expect("the file is in a folder"))?;
    fs::write(&unfinished, agent.save())?;
    fs::rename(&unfinished, &path)?;

    let score = score(&kitchen, &agent, partner.as_ref().unwrap_or(&agent));
    println!("{algorithm:<14} {name:<22} {score:6.1}");
    Ok(())
}

fn read_partner(name: &str) -> Result<TrainedAgent> {
    let bytes = fs::read(agent_path(Gail, name))
        .map_err(|error| format!("the gail agent for {name}: {error}; train it first"))?;
    Ok(TrainedAgent::load(&bytes)?)
}
