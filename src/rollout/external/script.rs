use crate::rollout::Agent;
use crate::state::Action;
use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

/// The user's own code, asked for one action at a time.
pub struct Script<S> {
    pub queue: Rc<RefCell<ScriptQueue>>,
    to_json: Box<dyn Fn(&S) -> String>,
}

pub struct ScriptQueue {
    /// The state to act in, as JSON.
    pub question: Option<String>,
    answer: Option<usize>,
    pub actions: Vec<Action>,
}

impl ScriptQueue {
    /// `action` is a position in `actions`.
    pub fn answer(&mut self, action: usize) {
        self.answer = Some(action);
    }
}

impl<S> Script<S> {
    pub fn new(actions: Vec<Action>, to_json: Box<dyn Fn(&S) -> String>) -> Self {
        let queue = ScriptQueue { question: None, answer: None, actions };
        Self { queue: Rc::new(RefCell::new(queue)), to_json }
    }
}

impl<S> Agent<S> for Script<S> {
    fn policy(&mut self, state: &S, _: usize, policy: &mut [f32]) -> Poll<()> {
        let mut queue = self.queue.borrow_mut();
        let Some(action) = queue.answer.take() else {
            queue.question = Some((self.to_json)(state));
            return Poll::Pending;
        };
        policy.fill(0.0);
        policy[action] = 1.0;
        Poll::Ready(())
    }
}
