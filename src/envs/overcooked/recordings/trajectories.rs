//! Trajectory JSON, as `AgentEvaluator` saves it now and as it did in 2019.

use super::snapshot::{RecordedAction, Snapshot};
use super::{Episode, RecordedStep, StatedKitchen};
use crate::envs::overcooked::POT_SIZE;
use crate::{Code, Result, fail, json};
use serde::Deserialize;

/// Past this, a horizon only stands for "no end".
const MAX_HORIZON: f64 = 1e6;

#[derive(Deserialize)]
#[serde(expecting = "trajectories with ep_states, ep_actions and ep_rewards")]
struct File {
    #[serde(alias = "ep_observations")]
    ep_states: Vec<Vec<Snapshot>>,
    ep_actions: Vec<Vec<Vec<RecordedAction>>>,
    ep_rewards: Vec<Vec<f64>>,
    #[serde(default)]
    mdp_params: Vec<MdpParams>,
    #[serde(default)]
    env_params: Vec<EnvParams>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object with a layout_name or a terrain")]
struct MdpParams {
    layout_name: Option<String>,
    terrain: Option<Vec<Vec<char>>>,
    cook_time: Option<f64>,
    num_items_for_soup: Option<usize>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a horizon")]
struct EnvParams {
    horizon: Option<f64>,
}

pub fn read(text: &str) -> Result<Vec<Episode>> {
    let File { ep_states, ep_actions, ep_rewards, mdp_params, env_params } =
        json::read_tracked(text, Code::InvalidFile)?;
    check_length("ep_actions", ep_actions.len(), ep_states.len(), "games")?;
    check_length("ep_rewards", ep_rewards.len(), ep_states.len(), "games")?;
    let (mut episodes, unstated) = (Vec::new(), MdpParams::default());
    for (index, states) in ep_states.into_iter().enumerate() {
        let (actions, rewards) = (&ep_actions[index], &ep_rewards[index]);
        if states.is_empty() {
            fail!(InvalidFile, "ep_states[{index}]: expected at least one state");
        }
        check_length(&format!("ep_actions[{index}]"), actions.len(), states.len(), "steps")?;
        check_length(&format!("ep_rewards[{index}]"), rewards.len(), states.len(), "steps")?;

        let params = mdp_params.get(index).unwrap_or(&unstated);
        if let Some(size) = params.num_items_for_soup.filter(|&size| size != POT_SIZE) {
            fail!(InvalidFile, "mdp_params[{index}].num_items_for_soup is {size}; expected 3");
        }
        let horizon = env_params.get(index).and_then(|params| params.horizon);
        let stated = StatedKitchen {
            name: params.layout_name.clone(),
            terrain: params
                .terrain
                .as_ref()
                .map(|rows| rows.iter().map(String::from_iter).collect()),
            cook_time: params.cook_time,
            horizon: horizon.filter(|it| (1.0..=MAX_HORIZON).contains(it)).map(|it| it as u32),
            is_2019: states[0].orders.is_none() && params.num_items_for_soup.is_some(),
        };
        let step = |((state, actions), &reward): ((_, &Vec<RecordedAction>), _)| RecordedStep {
            line: None,
            state,
            actions: actions.iter().map(|it| it.0).collect(),
            reward,
        };
        let steps = states.into_iter().zip(actions).zip(rewards).map(step).collect();
        episodes.push(Episode { id: format!("episode {index}"), stated, steps });
    }
    Ok(episodes)
}

fn check_length(field: &str, found: usize, expected: usize, things: &str) -> Result<()> {
    if found != expected {
        fail!(
            InvalidFile,
            "{field}: found {found} {things}; expected {expected}, as the states have"
        );
    }
    Ok(())
}
