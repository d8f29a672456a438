//! Intentions and their questions.

use crate::convert::{Keywords, Result, State, composed, to_json};
use crate::graph::Graph;
use crate::work;
use policygraph::api::action_in;
use policygraph::api::intentions::{self, commitment};
use policygraph::discretize::Situation;
use policygraph::explain::intentions::{Calibration, Moment};
use policygraph::state::Condition;
use pyo3::prelude::*;

/// Each state of an episode, and the action taken there.
type Steps = Vec<(State, Option<String>)>;

#[pyclass]
pub struct Intentions(policygraph::explain::intentions::Intentions);

#[pymethods]
impl Intentions {
    #[new]
    fn new(graph: &Graph, desires: usize, options: Keywords) -> Result<Self> {
        Ok(Self(intentions::unsolved(&graph.0, desires, &options)?))
    }

    /// Solves a desire, and returns how the graph understood it.
    fn add(
        &mut self,
        name: String,
        phrase: Option<String>,
        action: &str,
        regions: Vec<Vec<State>>,
        tick: &Bound<PyAny>,
    ) -> Result<String> {
        work::run(tick, async || {
            let regions = regions.into_iter().map(|states| states.into_iter().map(State::terms));
            let (info, solving) = intentions::solve(&self.0, name, phrase, action, regions)?;
            self.0.add(solving.await?);
            Ok(to_json(&info))
        })
    }

    fn of(&self, state: State) -> Result<Vec<f64>> {
        Ok(self.0.of(&self.conditions(state)?)?)
    }

    fn metrics(&self, py: Python, options: Keywords) -> Result<String> {
        py.detach(|| Ok(to_json(&self.0.metrics(commitment(&options)?))))
    }

    fn overall(&self, py: Python, options: Keywords) -> Result<String> {
        py.detach(|| Ok(to_json(&self.0.overall(commitment(&options)?))))
    }

    fn curve(&self, py: Python, desire: Option<&str>) -> Result<String> {
        py.detach(|| Ok(to_json(&self.0.curve(desire)?)))
    }

    fn what(&self, state: State, options: Keywords) -> Result<String> {
        Ok(to_json(&self.0.what(&self.conditions(state)?, commitment(&options)?)?))
    }

    fn how(&self, py: Python, desire: &str, state: State) -> Result<String> {
        py.detach(|| Ok(to_json(&self.0.how(desire, &self.conditions(state)?)?)))
    }

    fn why(&self, action: &str, state: State, options: Keywords) -> Result<String> {
        let action = action_in(&self.0.graph, action, composed)?;
        Ok(to_json(&self.0.why(action, &self.conditions(state)?, commitment(&options)?)?))
    }

    fn timeline(&self, py: Python, steps: Steps, options: Keywords) -> Result<String> {
        py.detach(|| {
            Ok(to_json(&self.0.timeline(&self.moments(steps, "steps")?, commitment(&options)?)?))
        })
    }

    /// `sequences` is an iterator, so that Python can report progress and raise between them.
    fn calibrate(
        &self,
        sequences: &Bound<PyAny>,
        terminated: bool,
        options: Keywords,
    ) -> Result<String> {
        let mut scores = Calibration::new(&self.0, commitment(&options)?)?;
        for (index, steps) in sequences.try_iter()?.enumerate() {
            let (steps, name) = (steps?.extract()?, format!("sequences[{index}]"));
            let add = || scores.add(&self.0, &self.moments(steps, &name)?, terminated);
            sequences.py().detach(add)?;
        }
        Ok(to_json(&scores.report(&self.0)))
    }
}

impl Intentions {
    fn conditions(&self, state: State) -> policygraph::Result<Vec<Condition>> {
        Ok(Situation::read(self.0.graph.vocabulary(), &state.terms()?)?.conditions)
    }

    fn moments(&self, steps: Steps, name: &str) -> policygraph::Result<Vec<Moment>> {
        let steps = steps.into_iter().map(|(state, action)| (state.terms(), action));
        intentions::moments(&self.0.graph, steps, name)
    }
}
