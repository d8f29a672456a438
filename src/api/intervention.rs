//! Playing from given states, and with one choice overruled, which is how a cause is tested.

use crate::Result;
use crate::discretize::{Columns, Expression};
use crate::envs::BuiltIn;
use crate::rollout::{Agent, Replay};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use std::rc::Rc;
use std::task::Poll;

/// The start of each episode by its number, the most steps to play from there, and a choice of the
/// watched player to overrule. These are tuples, as named fields would add to the engine's size.
#[derive(Deserialize)]
pub struct Intervention(pub Vec<Start>, pub Option<usize>, pub Option<Overrule>);

/// A state, and actions to take from it first. Those restore the history that its text lacks, in an
/// environment that draws no random numbers.
#[derive(Deserialize)]
pub struct Start(pub String, pub ByteBuf);

impl Start {
    pub(super) fn state<E: BuiltIn>(&self, env: &E) -> Result<E::State> {
        let mut replay = Replay::from_state(env.parse_state(&self.0)?, self.1.to_vec());
        while replay.step(env).is_some() {}
        Ok(replay.state)
    }
}

/// Wherever the condition holds, the first action is taken in place of any of the others.
#[derive(Clone, Deserialize)]
pub struct Overrule(pub String, pub usize, pub Vec<usize>);

struct Overruled<S> {
    agent: Box<dyn Agent<S>>,
    source: Rc<dyn Columns<S>>,
    condition: Expression,
    rule: Overrule,
}

impl Overrule {
    pub(super) fn apply<S: 'static>(
        &self,
        agent: Box<dyn Agent<S>>,
        source: Rc<dyn Columns<S>>,
    ) -> Result<Box<dyn Agent<S>>> {
        let condition = Expression::parse(&self.0, source.columns())?;
        Ok(Box::new(Overruled { agent, source, condition, rule: self.clone() }))
    }
}

impl<S> Agent<S> for Overruled<S> {
    fn policy(&mut self, state: &S, player: usize, policy: &mut [f32]) -> Poll<()> {
        std::task::ready!(self.agent.policy(state, player, policy));
        let (mut row, mut data) = (Vec::new(), Vec::new());
        self.source.read(state, player, &mut row);
        for (column, &number) in self.source.columns().iter().zip(&row) {
            data.push(column.decode(number));
        }
        if self.condition.evaluate(&data) == 1.0 {
            let Overrule(_, instead, replaced) = &self.rule;
            for &action in replaced {
                policy[*instead] += std::mem::take(&mut policy[action]);
            }
        }
        Poll::Ready(())
    }

    fn cost(&self) -> usize {
        self.agent.cost()
    }
}
