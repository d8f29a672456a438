//! Agents that run outside the engine. Each leaves its questions in a queue that it shares with
//! the episode loop's caller, who fetches the answers.

mod model;
mod script;

pub use model::{Decoding, Encode, Model, ModelQueue, Outputs};
pub use script::{Script, ScriptQueue};

use std::cell::RefCell;
use std::rc::Rc;

/// The caller's end of an external agent.
#[derive(Clone)]
pub enum Queue {
    Script(Rc<RefCell<ScriptQueue>>),
    Model(Rc<RefCell<ModelQueue>>),
}

impl Queue {
    /// How many episodes may be under way at once.
    pub fn batch(&self) -> usize {
        match self {
            // A script may remember earlier steps.
            Self::Script(_) => 1,
            Self::Model(_) => 128,
        }
    }
}
