use std::task::Poll;

pub trait Agent<S> {
    /// Writes the probability of each action. The episode loop then removes the illegal ones.
    ///
    /// An external agent, such as an ONNX model, queues the state and returns `Pending`. It is
    /// asked again once the loop's caller has fetched its answer.
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()>;

    /// Whether the policy depends only on what the state's cache key covers.
    fn is_cacheable(&self) -> bool {
        false
    }

    /// The most time that one answer takes, in plain steps. It counts against a slice's budget.
    fn cost(&self) -> usize {
        0
    }
}

/// Plays every action equally often.
pub struct Uniform;

impl<S> Agent<S> for Uniform {
    fn policy(&mut self, _: &S, _: usize, policy: &mut [f32]) -> Poll<()> {
        policy.fill(1.0 / policy.len() as f32);
        Poll::Ready(())
    }
}
