//! The link between the episode loop and an agent that runs outside the engine.

use crate::overcooked::{ACTION_COUNT, State};
use crate::rollout::Agent;
use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

#[derive(Default)]
struct Mailbox {
    question: Option<State>,
    answer: Option<usize>,
}

/// Clones share one mailbox: the loop holds one, and its caller another.
#[derive(Clone)]
pub struct Outside(Rc<RefCell<Mailbox>>);

impl Outside {
    pub fn script() -> Self {
        Self(Rc::default())
    }

    /// A script may remember earlier steps, so it plays one episode at a time.
    pub fn batch(&self) -> usize {
        1
    }

    pub fn question(&self) -> Option<State> {
        self.0.borrow_mut().question.take()
    }

    pub fn answer(&self, action: usize) {
        self.0.borrow_mut().answer = Some(action).filter(|&action| action < ACTION_COUNT);
    }
}

impl Agent<State> for Outside {
    fn policy(&mut self, state: &State, _: usize, policy: &mut [f32]) -> Poll<()> {
        let mut mailbox = self.0.borrow_mut();
        let Some(action) = mailbox.answer.take() else {
            mailbox.question = Some(state.clone());
            return Poll::Pending;
        };
        policy.fill(0.0);
        policy[action] = 1.0;
        Poll::Ready(())
    }
}
