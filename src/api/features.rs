//! The calls that need an environment of named numbers: stepping it by hand, training, surveying
//! an agent's episodes, and probes of an agent.

use super::probes::{self, Probe, SensitivitySpec, WhyNotSpec};
use super::{EnvSpec, Options, Recording, runs};
use crate::discretize::{Features, Kind};
use crate::envs::BuiltIn;
use crate::envs::cart_pole::CartPole;
use crate::envs::features::counterfactual::{Editor, Experience};
use crate::envs::features::{AgentInfo, FeatureEnv, Rules, State, Survey, TrainedAgent, Trainer};
use crate::envs::lunar_lander::LunarLander;
use crate::envs::mountain_car::MountainCar;
use crate::explain::counterfactual::Question;
use crate::learn::{AnyTrainer, MAX_TRAINING_STEPS};
use crate::rollout::{Environment, Outcome, Rng, environment_rng};
use crate::state::{Action, Vocabulary};
use crate::{Code, Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

/// More than all pairs of edits, so that the answer is the smallest.
const MAX_TRIALS: usize = 1_000_000;

/// An episode that is stepped by hand, and the way in to all else of its environment.
pub trait Episode {
    fn facts(&self) -> Facts;
    fn state_json(&self) -> String;
    fn observation(&self) -> &[f64];
    /// To the state, or else to a start. A seed gives the luck of its first episode; without one
    /// the stream goes on.
    fn reset(&mut self, seed: Option<u64>, state: Option<&str>) -> Result<()>;
    fn step(&mut self, action: &str) -> Result<Outcome>;
    fn copy(&self) -> Box<dyn Episode>;

    fn vocabulary(&self, cuts: &Value) -> Result<Vocabulary>;
    /// The name of each variable's value.
    fn describe(&self, cuts: &Value, state: &str) -> Result<Vec<String>>;
    fn agent_info(&self, file: &[u8]) -> Result<AgentInfo>;
    fn trainer(&self, seed: u64, steps: Option<u64>) -> Box<dyn AnyTrainer>;
    fn survey(&self, recordings: Vec<Recording>) -> Result<Survey>;
    fn why_not(
        &self,
        spec: WhyNotSpec<Experience>,
        options: &dyn Options,
    ) -> Result<Box<dyn Probe>>;
    fn sensitivity(&self, spec: SensitivitySpec) -> Result<Box<dyn Probe>>;
}

pub fn open(id: &str, seed: u64) -> Result<Box<dyn Episode>> {
    Ok(match id {
        CartPole::ID => EpisodeIn::<CartPole>::begin(seed),
        MountainCar::ID => EpisodeIn::<MountainCar>::begin(seed),
        LunarLander::ID => EpisodeIn::<LunarLander>::begin(seed),
        _ => {
            let ids = super::FEATURE_ENVS.iter().map(|row| row.0);
            return Err(Error::unknown(Code::UnknownName, "environment", id, ids));
        }
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    features: Vec<FeatureFacts>,
    actions: Vec<Action>,
    horizon: u32,
    steps_per_second: u32,
    training_steps: u64,
}

#[derive(Serialize)]
struct FeatureFacts {
    name: &'static str,
    title: &'static str,
    /// None for a flag.
    unit: Option<&'static str>,
}

#[derive(Deserialize)]
pub struct TrainingSpec {
    pub env: EnvSpec,
    pub seed: u64,
    pub steps: Option<u64>,
}

impl TrainingSpec {
    pub fn start(self) -> Result<Box<dyn AnyTrainer>> {
        Ok(open(&self.env.id, 0)?.trainer(self.seed, self.steps))
    }
}

/// The seed and the number of steps.
pub fn training_options(
    options: &dyn Options,
    draw_seed: fn() -> Result<u64>,
) -> Result<(u64, Option<u64>)> {
    options.choice("algorithm", &["ppo"])?;
    Ok((runs::seed(options, draw_seed)?, options.integer("steps", 1..=MAX_TRAINING_STEPS)?))
}

struct EpisodeIn<R: Rules> {
    env: Rc<FeatureEnv<R>>,
    actions: Vec<Action>,
    state: State<R>,
    rng: Rng,
}

impl<R: Rules> EpisodeIn<R> {
    fn begin(seed: u64) -> Box<dyn Episode> {
        let (env, mut rng) = (Rc::new(FeatureEnv::<R>::default()), environment_rng(seed, 0));
        Box::new(Self { state: env.reset(&mut rng), actions: env.actions(), env, rng })
    }
}

impl<R: Rules> Episode for EpisodeIn<R> {
    fn facts(&self) -> Facts {
        let features = R::FEATURES.iter().map(|it| FeatureFacts {
            name: it.name,
            title: it.title,
            unit: if let Kind::Quantity { unit, .. } = it.kind { Some(unit) } else { None },
        });
        Facts {
            features: features.collect(),
            actions: self.actions.clone(),
            horizon: R::HORIZON,
            steps_per_second: R::STEPS_PER_SECOND,
            training_steps: R::LEARNING.default_steps,
        }
    }

    fn state_json(&self) -> String {
        self.state.to_json()
    }

    fn observation(&self) -> &[f64] {
        self.state.features()
    }

    fn reset(&mut self, seed: Option<u64>, state: Option<&str>) -> Result<()> {
        let given = state.map(State::parse).transpose()?;
        if let Some(seed) = seed {
            self.rng = environment_rng(seed, 0);
        }
        // Drawn even if it is not used, so that a seed's start, given back, goes on as it would have.
        let start = self.env.reset(&mut self.rng);
        self.state = given.unwrap_or(start);
        Ok(())
    }

    fn step(&mut self, action: &str) -> Result<Outcome> {
        let action = Action::find(&self.actions, action)?;
        Ok(self.env.step(&mut self.state, &[action], &mut self.rng))
    }

    fn copy(&self) -> Box<dyn Episode> {
        let (env, actions) = (self.env.clone(), self.actions.clone());
        Box::new(Self { env, actions, state: self.state.clone(), rng: self.rng.clone() })
    }

    fn vocabulary(&self, cuts: &Value) -> Result<Vocabulary> {
        Ok(self.env.discretizer(cuts)?.vocabulary().clone())
    }

    fn describe(&self, cuts: &Value, state: &str) -> Result<Vec<String>> {
        let discretizer = self.env.discretizer(cuts)?;
        let variables = &discretizer.vocabulary().variables;
        let mut values = vec![0; variables.len()];
        discretizer.describe(&State::parse(state)?, 0, &mut values);
        Ok(variables
            .iter()
            .zip(values)
            .map(|(it, id)| it.values[id as usize].name.clone())
            .collect())
    }

    fn agent_info(&self, file: &[u8]) -> Result<AgentInfo> {
        Ok(TrainedAgent::<R>::load(file)?.info)
    }

    fn trainer(&self, seed: u64, steps: Option<u64>) -> Box<dyn AnyTrainer> {
        Box::new(Trainer::<R>::new(seed, steps))
    }

    fn survey(&self, recordings: Vec<Recording>) -> Result<Survey> {
        Ok(Survey::of(probes::replays(&*self.env, recordings)?))
    }

    fn why_not(
        &self,
        spec: WhyNotSpec<Experience>,
        options: &dyn Options,
    ) -> Result<Box<dyn Probe>> {
        let question = Question {
            state: State::<R>::parse(&spec.state)?,
            player: 0,
            action: Action::find(&self.actions, &spec.action)?,
            action_count: R::ACTIONS.len(),
            max_edits: options.count("maxEdits", 2, 2)?,
            max_trials: MAX_TRIALS,
            last_resort: false,
            limit: options.count("limit", 5, 100)?,
        };
        let editor = Editor::new(spec.experience, &question.state, question.max_edits);
        Ok(probes::why_not(editor, question, spec.agent.build(&self.env)?, self.actions.clone()))
    }

    fn sensitivity(&self, spec: SensitivitySpec) -> Result<Box<dyn Probe>> {
        spec.start(self.env.clone())
    }
}
