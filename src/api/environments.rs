//! The list of built-in environments, and the bindings' view of one whose type they do not know.

use super::{AgentSpec, AnyAgent, AnyReplay, Job, JobSpec, Recording, job, recordings};
use crate::discretize::{Derived, Discretizer};
use crate::envs::BuiltIn;
use crate::envs::cart_pole::CartPole;
use crate::envs::features::FeatureEnv;
use crate::envs::lunar_lander::LunarLander;
use crate::envs::mountain_car::MountainCar;
use crate::envs::overcooked::Kitchen;
use crate::rollout::Environment;
use crate::state::{Action, Vocabulary};
use crate::{Code, Error, Result, fail};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::any::Any;
use std::rc::Rc;

// A binding names the list that it offers, so that a wasm file holds only those environments.
pub const KITCHENS: &[Row] = &[row::<Kitchen>()];
pub const FEATURE_ENVS: &[Row] = &[
    row::<FeatureEnv<CartPole>>(),
    row::<FeatureEnv<MountainCar>>(),
    row::<FeatureEnv<LunarLander>>(),
];

pub type Row = (&'static str, fn(&Value) -> Result<Rc<dyn AnyEnv>>);

const fn row<E: BuiltIn>() -> Row {
    (E::ID, |options| Ok(Rc::new(E::from_options(options)?)))
}

/// An environment as plain data.
#[derive(Clone, Deserialize)]
pub struct EnvSpec {
    pub id: String,
    pub options: Value,
}

impl EnvSpec {
    pub fn build(&self, offered: &[Row]) -> Result<Rc<dyn AnyEnv>> {
        let Some((_, build)) = offered.iter().find(|row| row.0 == self.id) else {
            let ids = offered.iter().map(|row| row.0);
            return Err(Error::unknown(Code::UnknownName, "environment", &self.id, ids));
        };
        build(&self.options)
    }

    /// Fails unless `what`, which was made for `other`, suits this environment.
    pub fn check_suits(&self, other: &Self, what: &str, offered: &[Row]) -> Result<()> {
        if self.id != other.id {
            fail!(Mismatch, "{what} belongs to {}; expected one for {}", other.id, self.id);
        }
        self.build(offered)?.check_rules(&*other.build(offered)?, what)
    }
}

/// A built-in environment behind one dynamic call. All that it returns is compiled for that
/// environment alone, and takes its states as text.
pub trait AnyEnv: Any {
    fn action_list(&self) -> Vec<Action>;
    fn source_settings(&self, options: &Value) -> Map<String, Value>;
    /// Fails unless `other`, which has the same id, plays by the same rules.
    fn check_rules(&self, other: &dyn AnyEnv, what: &str) -> Result<()>;
    fn job(self: Rc<Self>, spec: JobSpec) -> Result<Box<dyn Job>>;
    fn agent(self: Rc<Self>, spec: &AgentSpec) -> Result<AnyAgent>;
    fn replay(self: Rc<Self>, recording: Recording) -> Result<Box<dyn AnyReplay>>;
}

impl<E: BuiltIn> AnyEnv for E {
    fn action_list(&self) -> Vec<Action> {
        self.actions()
    }

    fn source_settings(&self, options: &Value) -> Map<String, Value> {
        self.settings(options, None)
    }

    fn check_rules(&self, other: &dyn AnyEnv, what: &str) -> Result<()> {
        self.check_same_rules((other as &dyn Any).downcast_ref().expect("the same id"), what)
    }

    fn job(self: Rc<Self>, spec: JobSpec) -> Result<Box<dyn Job>> {
        job::start(self, spec)
    }

    fn agent(self: Rc<Self>, spec: &AgentSpec) -> Result<AnyAgent> {
        AnyAgent::new(self, spec)
    }

    fn replay(self: Rc<Self>, recording: Recording) -> Result<Box<dyn AnyReplay>> {
        recordings::open(self, recording)
    }
}

pub(super) fn check_player(env: &impl Environment, player: usize) -> Result<()> {
    if player >= env.players() {
        fail!(InvalidArgument, "player is {player}; expected 0 to {}", env.players() - 1);
    }
    Ok(())
}

/// A state that `player` is to look at.
pub fn parse_view<E: BuiltIn>(env: &E, text: &str, player: usize) -> Result<E::State> {
    check_player(env, player)?;
    env.parse_state(text)
}

/// The environment's own discretizer or, with a vocabulary that has columns, the one that it describes.
pub fn discretizer<E: BuiltIn>(
    env: &Rc<E>,
    options: &Value,
    derived: Option<&Vocabulary>,
) -> Result<Rc<dyn Discretizer<E::State>>> {
    let Some(derived) = derived.filter(|it| !it.columns.is_empty()) else {
        return env.discretizer(options);
    };
    // The actions are in the environment's order, with the graph's words.
    let own = |action: Action| {
        derived.actions.iter().find(|it| it.name == action.name).cloned().unwrap_or(action)
    };
    let vocabulary =
        Vocabulary { actions: env.actions().into_iter().map(own).collect(), ..derived.clone() };
    Ok(Rc::new(Derived::new(env.columns(options, Some(&derived.columns))?, vocabulary)?))
}
