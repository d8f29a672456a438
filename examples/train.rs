//! Remakes the agents in `agents/`: `npm run train`, or `npm run train -- <agent> <environment>`.

#[path = "../tests/engine/learn/support.rs"]
mod support;

use policygraph::envs::cart_pole::CartPole;
use policygraph::envs::features::{self, FeatureEnv, Rules};
use policygraph::envs::lunar_lander::LunarLander;
use policygraph::envs::mountain_car::MountainCar;
use policygraph::envs::overcooked::Algorithm::{self, Gail, Ppo, PpoWithGail};
use policygraph::envs::overcooked::{Kitchen, KitchenSpec};
use policygraph::envs::overcooked::{TrainedAgent, Trainer, Training};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use support::{agent_path, human_games, in_repository, mean_return, score};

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

type Remake = fn(&str, u64, Option<u64>) -> Result<()>;

/// Name, environment, seed, and steps unless they are the default.
const FEATURE_AGENTS: [(&str, &str, u64, Option<u64>, Remake); 4] = [
    ("ppo", CartPole::ID, 1, None, remake_in::<CartPole>),
    ("ppo", MountainCar::ID, 2, None, remake_in::<MountainCar>),
    ("ppo", LunarLander::ID, 1, None, remake_in::<LunarLander>),
    // Most seeds hover before they land, and seldom crash. This one was picked because it does.
    ("ppo-early", LunarLander::ID, 153, Some(120_000), remake_in::<LunarLander>),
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
    let wanted = match arguments {
        [] => None,
        [name, place] => {
            let kitchen = KitchenSpec::new(place).ok().and_then(|spec| spec.name);
            Some((name, kitchen.unwrap_or(place.clone())))
        }
        _ => return Err("usage: npm run train [-- <agent> <environment>]".into()),
    };
    let is_wanted =
        |name: &str, place: &str| wanted.as_ref().is_none_or(|it| it.0 == name && it.1 == place);
    let cooks = Vec::from_iter(AGENTS.iter().filter(|it| is_wanted(&it.0.to_string(), it.1)));
    let others = Vec::from_iter(FEATURE_AGENTS.iter().filter(|it| is_wanted(it.0, it.1)));
    if cooks.is_empty() && others.is_empty() {
        return Err(format!("no {} agent is bundled for {}", arguments[0], arguments[1]).into());
    }
    for &(algorithm, name, seed, steps) in cooks {
        remake(algorithm, name, seed, steps)?;
    }
    others.into_iter().try_for_each(|&(name, _, seed, steps, remake)| remake(name, seed, steps))
}

fn remake_in<R: Rules>(name: &str, seed: u64, steps: Option<u64>) -> Result<()> {
    let mut agent = features::Trainer::<R>::new(seed, steps).run();
    agent.info.command = Some(format!("npm run train -- {name} {}", R::ID));
    write(&in_repository(&format!("agents/{name}/{}.safetensors", R::ID)), &agent.save())?;
    let score = mean_return(&Rc::new(FeatureEnv::<R>::default()), vec![Box::new(agent)]);
    println!("{name:<14} {:<22} {score:6.1}", R::ID);
    Ok(())
}

/// Through a rename, so that an interrupted run leaves the old file whole.
fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let unfinished = path.with_extension("unfinished");
    fs::create_dir_all(path.parent().expect("the file is in a folder"))?;
    fs::write(&unfinished, bytes)?;
    fs::rename(&unfinished, path)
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
    write(&agent_path(algorithm, name), &agent.save())?;

    let score = score(&kitchen, &agent, partner.as_ref().unwrap_or(&agent));
    println!("{algorithm:<14} {name:<22} {score:6.1}");
    Ok(())
}

fn read_partner(name: &str) -> Result<TrainedAgent> {
    let bytes = fs::read(agent_path(Gail, name))
        .map_err(|error| format!("the gail agent for {name}: {error}; train it first"))?;
    Ok(TrainedAgent::load(&bytes)?)
}
