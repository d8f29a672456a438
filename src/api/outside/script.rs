use crate::envs::overcooked::State;
use crate::rollout::Agent;
use std::task::Poll;

/// The user's own JavaScript, asked for one action at a time.
#[derive(Default)]
pub struct Script {
    pub question: Option<State>,
    pub answer: Option<usize>,
}

impl Agent<State> for Script {
    fn policy(&mut self, state: &State, _: usize, policy: &mut [f32]) -> Poll<()> {
        let Some(action) = self.answer.take() else {
            self.question = Some(state.clone());
            return Poll::Pending;
        };
        policy.fill(0.0);
        policy[action] = 1.0;
        Poll::Ready(())
    }
}
