//! A search for counterfactuals, together with the agent that it asks.

use crate::Result;
use crate::api::{AgentSpec, Options};
use crate::envs::BuiltIn;
use crate::envs::features::counterfactual::{Editor, Experience};
use crate::envs::features::{FeatureEnv, Rules, State};
use crate::explain::counterfactual::{Question, Search};
use crate::formats::envelope::json;
use crate::rollout::external::Queue;
use crate::rollout::{Agent, Status};
use crate::state::Action;
use serde::Deserialize;
use std::rc::Rc;

/// More than all pairs of edits, so that the answer is the smallest.
const MAX_TRIALS: usize = 1_000_000;

#[derive(Deserialize)]
pub struct SearchSpec {
    pub agent: AgentSpec,
    pub state: String,
    pub action: String,
    pub experience: Experience,
}

pub trait AnySearch {
    /// Asks the agent about one batch of states.
    fn advance(&mut self) -> Status;
    /// Done, and at most.
    fn rounds(&self) -> (usize, usize);
    fn queue(&self) -> Option<Queue>;
    fn answer_json(&self) -> String;
}

pub fn start<R: Rules>(
    env: &Rc<FeatureEnv<R>>,
    spec: SearchSpec,
    options: &dyn Options,
) -> Result<Box<dyn AnySearch>> {
    let question = Question {
        state: State::parse(&spec.state)?,
        player: 0,
        action: Action::find(&env.actions(), &spec.action)?,
        action_count: R::ACTIONS.len(),
        max_edits: options.count("maxEdits", 2, 2)?,
        max_trials: MAX_TRIALS,
        last_resort: false,
        limit: options.count("limit", 5, 100)?,
    };
    let (agent, queue) = spec.agent.build(env)?;
    let editor = Rc::new(Editor::new(spec.experience, &question.state));
    Ok(Box::new(SearchIn { search: Search::new(editor, question), agent, queue }))
}

struct SearchIn<R: Rules> {
    search: Search<Editor<R>>,
    agent: Box<dyn Agent<State<R>>>,
    queue: Option<Queue>,
}

impl<R: Rules> AnySearch for SearchIn<R> {
    fn advance(&mut self) -> Status {
        self.search.advance(&mut *self.agent)
    }

    fn rounds(&self) -> (usize, usize) {
        (self.search.rounds_done(), self.search.question.max_edits)
    }

    fn queue(&self) -> Option<Queue> {
        self.queue.clone()
    }

    fn answer_json(&self) -> String {
        json(&self.search.tested_answer())
    }
}
