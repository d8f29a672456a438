//! Agents that run outside the engine. The episode loop leaves its questions with them, and the
//! loop's caller fetches the answers.

mod model;
mod script;

pub use model::{Model, ModelSpec, Outputs};
pub use script::Script;

use crate::envs::overcooked::State;
use crate::rollout::Agent;
use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

/// Clones are the same agent: the loop holds one, and its caller another.
#[derive(Clone)]
pub enum Outside {
    Script(Rc<RefCell<Script>>),
    Model(Rc<RefCell<Model>>),
}

impl Outside {
    /// How many episodes may be under way at once.
    pub fn batch(&self) -> usize {
        match self {
            // A script may remember earlier steps.
            Self::Script(_) => 1,
            Self::Model(_) => model::BATCH,
        }
    }
}

impl Agent<State> for Outside {
    fn policy(&mut self, state: &State, player: usize, policy: &mut [f32]) -> Poll<()> {
        match self {
            Self::Script(script) => script.borrow_mut().policy(state, player, policy),
            Self::Model(model) => model.borrow_mut().policy(state, player, policy),
        }
    }

    fn is_timeless(&self) -> bool {
        matches!(self, Self::Model(model) if model.borrow().is_timeless())
    }
}
