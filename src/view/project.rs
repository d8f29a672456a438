//! The graph that fewer predicates would have given.

use crate::Result;
use crate::graph::{PolicyGraph, Tally};
use crate::state::Vocabulary;

/// Pools the states that agree on the named variables, which keep the vocabulary's order.
pub fn project(graph: &PolicyGraph, names: &[String]) -> Result<PolicyGraph> {
    let whole = graph.vocabulary();
    let named = names.iter().map(|name| whole.variable_index(name)).collect::<Result<Vec<_>>>()?;
    let kept: Vec<usize> = (0..whole.variables.len()).filter(|it| named.contains(it)).collect();
    let vocabulary = Vocabulary {
        variables: kept.iter().map(|&variable| whole.variables[variable].clone()).collect(),
        ..whole.clone()
    };
    vocabulary.validate()?;

    let state_of = |node, values: &mut Vec<_>| {
        values.extend(kept.iter().map(|&variable| graph.states().value(node, variable)));
    };
    let mut tally = Tally::new(&vocabulary.variables);
    tally.add_graph(graph, &state_of, &Vec::from_iter(0..whole.actions.len()));
    let projection = tally.finish(vocabulary, graph.provenance().clone())?;
    Ok(if graph.has_counts() { projection } else { projection.without_counts() })
}
