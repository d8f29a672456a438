use crate::discretize::{Columns, Discretizer};
use crate::graph::PolicyGraph;
use crate::rollout::external::Encode;
use crate::rollout::{Agent, Environment, Replay};
use crate::state::{Action, Column};
use crate::{Result, fail};
use serde_json::{Map, Value};
use std::rc::Rc;

/// What an environment adds to its rules, so that jobs, surrogates and models work in it.
///
/// The environment and its discretizers are built from `options`, plain data of their own design.
pub trait BuiltIn: Environment + Sized + 'static {
    const ID: &str;

    fn from_options(options: &Value) -> Result<Self>;
    fn actions(&self) -> Vec<Action>;
    fn parse_state(&self, text: &str) -> Result<Self::State>;
    /// A JSON object, with the number of steps taken in `timestep`.
    fn state_json(&self, state: &Self::State) -> String;
    fn discretizer(self: &Rc<Self>, options: &Value) -> Result<Rc<dyn Discretizer<Self::State>>>;
    /// What predicates can be learned or defined from: at least the `wanted` columns that it has, or
    /// else all. `options` are a discretizer's, or null.
    fn columns(
        self: &Rc<Self>,
        options: &Value,
        wanted: Option<&[Column]>,
    ) -> Result<Rc<dyn Columns<Self::State>>>;
    fn encoder(self: &Rc<Self>, encoding: &Value) -> Result<Box<dyn Encode<Self::State>>>;

    /// What whole episodes keep: all the columns, and any of history.
    fn episode_columns(self: &Rc<Self>, options: &Value) -> Result<Rc<dyn Columns<Self::State>>> {
        self.columns(options, None)
    }

    /// What a graph records of the environment, and of a built-in discretizer.
    fn settings(&self, _options: &Value, _discretizer: Option<&Value>) -> Map<String, Value> {
        Map::from_iter([("environment".into(), Self::ID.into())])
    }

    /// Fails unless `other`, which `what` was made for, plays by the same rules.
    fn check_same_rules(&self, _other: &Self, _what: &str) -> Result<()> {
        Ok(())
    }

    /// Fails if the graph's variables mean something else than the discretizer's of the same names.
    fn check_graph(_graph: &PolicyGraph, _discretizer: &Value) -> Result<()> {
        Ok(())
    }

    fn scripted_agent(self: &Rc<Self>) -> Result<Box<dyn Agent<Self::State>>> {
        lacks::<Self, _>("scripted agent")
    }

    fn trained_agent(self: &Rc<Self>, _file: &[u8]) -> Result<Box<dyn Agent<Self::State>>> {
        lacks::<Self, _>("trained agents")
    }

    /// Every predicate that could join the discretizer's, and those too.
    fn candidates(self: &Rc<Self>, _options: &Value) -> Result<Rc<dyn Discretizer<Self::State>>> {
        lacks::<Self, _>("predicates to propose")
    }

    /// A saved game's name, and the game. `what` is what to call it in an error.
    fn load_game(&self, _text: &str, _what: &str) -> Result<(Option<String>, Replay<Self::State>)> {
        lacks::<Self, _>("saved games")
    }
}

fn lacks<E: BuiltIn, T>(feature: &str) -> Result<T> {
    fail!(Mismatch, "{} has no {feature}; expected an environment that has", E::ID)
}
