use super::{Rules, State, TrainedAgent};
use crate::Result;
use crate::discretize::{Bins, Columns, Discretizer, Feature, FeatureColumns, Features};
use crate::envs::BuiltIn;
use crate::rollout::external::Encode;
use crate::rollout::{Agent, Environment, Outcome, Rng};
use crate::state::{Action, Column};
use serde_json::Value;
use std::rc::Rc;

#[derive(Default)]
pub struct FeatureEnv<R>(R);

impl<R: Rules> Environment for FeatureEnv<R> {
    type State = State<R>;

    fn players(&self) -> usize {
        1
    }

    fn action_count(&self) -> usize {
        R::ACTIONS.len()
    }

    fn reset(&self, rng: &mut Rng) -> State<R> {
        let (values, hidden) = R::start(rng);
        State { values, timestep: 0, hidden }
    }

    #[inline]
    fn step(&self, state: &mut State<R>, actions: &[usize], rng: &mut Rng) -> Outcome {
        let (reward, terminated) = R::step(&mut state.values, &mut state.hidden, actions[0], rng);
        state.timestep = state.timestep.saturating_add(1);
        Outcome { reward, shaping: 0.0, terminated, truncated: state.timestep >= R::HORIZON }
    }
}

impl<R: Rules> BuiltIn for FeatureEnv<R> {
    const ID: &str = R::ID;

    fn from_options(_: &Value) -> Result<Self> {
        Ok(Self::default())
    }

    fn actions(&self) -> Vec<Action> {
        let action = |(index, &phrase): (usize, &&str)| Action {
            phrase: phrase.into(),
            ..Action::plain(&index.to_string())
        };
        R::ACTIONS.iter().enumerate().map(action).collect()
    }

    fn parse_state(&self, text: &str) -> Result<State<R>> {
        State::parse(text)
    }

    fn state_json(&self, state: &State<R>) -> String {
        state.to_json()
    }

    fn discretizer(self: &Rc<Self>, cuts: &Value) -> Result<Rc<dyn Discretizer<State<R>>>> {
        Ok(Rc::new(Bins::new(R::FEATURES, cuts, self.actions())?))
    }

    fn columns(
        self: &Rc<Self>,
        _: &Value,
        _: Option<&[Column]>,
    ) -> Result<Rc<dyn Columns<State<R>>>> {
        Ok(Rc::new(FeatureColumns(R::FEATURES.iter().map(Feature::column).collect())))
    }

    fn encoder(self: &Rc<Self>, _: &Value) -> Result<Box<dyn Encode<State<R>>>> {
        Ok(Box::new(Self::default()))
    }

    fn trained_agent(self: &Rc<Self>, file: &[u8]) -> Result<Box<dyn Agent<State<R>>>> {
        Ok(Box::new(TrainedAgent::<R>::load(file)?))
    }
}

/// A model reads Gymnasium's observation.
impl<R: Rules> Encode<State<R>> for FeatureEnv<R> {
    fn append(&self, state: &State<R>, _: usize, batch: &mut Vec<f32>) {
        batch.extend(state.features().iter().map(|&value| value as f32));
    }
}
