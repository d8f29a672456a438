//! A graph and its questions.

use crate::convert::{Keywords, Result, State, composed, from_json, to_json};
use policygraph::api::{Options, Subject, action_in, questions};
use policygraph::envs::overcooked;
use policygraph::explain::{describe, summary, what, when, why_not};
use policygraph::formats::export::{
    edge_rows, state_rows, to_cypher, to_dot, to_graphml, to_pgeon,
};
use policygraph::formats::{load_graph, save_graph, to_sql};
use policygraph::graph::PolicyGraph;
use policygraph::view::{informative_variables, neighbourhood, project};
use pyo3::prelude::*;
use std::sync::Arc;

/// A label, and perhaps a clause.
type Words = (String, Option<String>);

#[pyclass(frozen, module = "policygraph._native")]
pub struct Graph(pub Arc<PolicyGraph>);

impl From<PolicyGraph> for Graph {
    fn from(graph: PolicyGraph) -> Self {
        Self(Arc::new(graph))
    }
}

#[pymethods]
impl Graph {
    #[new]
    fn load(py: Python, saved: &str) -> Result<Self> {
        Ok(py.detach(|| load_graph(saved))?.into())
    }

    /// For `pickle` and `copy`.
    fn __getnewargs__(&self, py: Python) -> (String,) {
        (self.save(py),)
    }

    fn save(&self, py: Python) -> String {
        py.detach(|| save_graph(&self.0))
    }

    fn merge(&self, py: Python, other: &Self) -> Result<Self> {
        Ok(py.detach(|| self.0.merge(&other.0))?.into())
    }

    fn project(&self, py: Python, names: Vec<String>) -> Result<Self> {
        Ok(py.detach(|| project(&self.0, &names))?.into())
    }

    /// Each of the `values` is a variable, its value and that value's words.
    fn reword(
        &self,
        phrases: Vec<(String, String)>,
        values: Vec<(String, String, Words)>,
    ) -> Result<Self> {
        let mut graph = PolicyGraph::clone(&self.0).with_phrases(phrases)?;
        for (variable, value, (label, clause)) in values {
            graph.reword_value([&variable, &value], &label, clause.as_deref())?;
        }
        Ok(graph.into())
    }

    fn stats(&self) -> String {
        to_json(&self.0.stats())
    }

    fn vocabulary(&self) -> String {
        to_json(self.0.vocabulary())
    }

    fn sources(&self) -> String {
        to_json(&self.0.provenance().sources)
    }

    fn observations(&self) -> String {
        to_json(&self.0.observations())
    }

    fn entropy(&self) -> String {
        to_json(&self.0.entropy())
    }

    fn informative_variables(&self, py: Python) -> Vec<usize> {
        py.detach(|| informative_variables(&self.0))
    }

    fn describe(&self, state: State) -> Result<String> {
        let asked = self.subject(state)?;
        Ok(to_json(&describe(asked.graph.vocabulary(), &asked.conditions()?)))
    }

    fn what(&self, py: Python, state: State) -> Result<String> {
        py.detach(|| {
            let asked = self.subject(state)?;
            Ok(to_json(&what(&asked.graph, &asked.conditions()?)?))
        })
    }

    fn summary(&self, py: Python, options: Keywords) -> Result<String> {
        py.detach(|| Ok(to_json(&summary(&self.0, questions::when(&options)?)?)))
    }

    /// The answer, and its states.
    fn when(&self, py: Python, action: &str, options: Keywords) -> Result<(String, String)> {
        py.detach(|| {
            let action = action_in(&self.0, action, composed)?;
            let answer = when(&self.0, action, questions::when(&options)?);
            let named = |&node: &usize| self.0.vocabulary().named(&self.0.state(node));
            let states = Vec::from_iter(answer.nodes.iter().map(named));
            Ok((to_json(&answer), to_json(&states)))
        })
    }

    fn why_not(&self, py: Python, action: &str, state: State, options: Keywords) -> Result<String> {
        py.detach(|| {
            let options = questions::why_not(&options)?;
            let (asked, action) = (self.subject(state)?, action_in(&self.0, action, composed)?);
            Ok(to_json(&why_not(&asked.graph, action, asked.situation()?, options)?))
        })
    }

    fn neighbourhood(&self, py: Python, state: State, options: Keywords) -> Result<String> {
        py.detach(|| {
            let (limit, pooled) = questions::neighbourhood(&options)?;
            let asked = self.subject(state)?;
            Ok(to_json(&neighbourhood(&asked.graph, &asked.conditions()?, limit, pooled)?))
        })
    }

    fn routine(&self, py: Python, options: Keywords) -> Result<String> {
        py.detach(|| Ok(to_json(&questions::routine(&self.0, &options)?)))
    }

    fn example(&self, state: State) -> Result<String> {
        let asked = self.subject(state)?;
        Ok(to_json(&asked.graph.example(&asked.conditions()?)))
    }

    /// The files of the option `format`: two for pgeon, and otherwise one.
    fn export(&self, py: Python, options: Keywords) -> Result<Vec<String>> {
        let formats = ["pgeon", "cypher", "graphml", "dot"];
        let chosen = <dyn Options>::choice(&options, "format", &formats)?;
        py.detach(|| {
            Ok(match chosen.map(|it| formats[it]) {
                Some("pgeon") => to_pgeon(&self.0, &overcooked::actions())?.into(),
                Some("cypher") => vec![to_cypher(&self.0, &overcooked::actions())?],
                Some("dot") => vec![to_dot(&self.0)?],
                _ => vec![to_graphml(&self.0)?],
            })
        })
    }

    fn state_rows(&self, py: Python) -> String {
        py.detach(|| to_json(&state_rows(&self.0)))
    }

    fn edge_rows(&self, py: Python) -> String {
        py.detach(|| to_json(&edge_rows(&self.0)))
    }

    fn sql(&self, table: &str, options: &str) -> Result<String> {
        Ok(to_sql(&self.0, &from_json(table)?, &from_json(options)?)?)
    }
}

impl Graph {
    fn subject(&self, state: State) -> policygraph::Result<Subject> {
        Subject::new(&self.0, state.terms()?, composed)
    }
}
