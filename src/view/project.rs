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
        actions: whole.actions.clone(),
    };
    vocabulary.validate()?;

    let (mut tally, mut pooled, mut values) = (Tally::new(vocabulary), Vec::new(), Vec::new());
    for node in graph.nodes() {
        values.clear();
        values.extend(kept.iter().map(|&variable| graph.states().value(node, variable)));
        let pool = tally.visit(&values, graph.node(node).visits);
        for (action, &count) in graph.decisions(node).0.iter().enumerate() {
            tally.decide(pool, action, count);
        }
        let (first, ours) = (tally.example_mut(pool), &graph.node(node).example);
        if ours.is_some() && (first.is_none() || ours < first) {
            first.clone_from(ours);
        }
        pooled.push(pool);
    }
    for edge in graph.transitions() {
        tally.link(pooled[edge.from], edge.action, pooled[edge.to], edge.count);
    }
    let projection = tally.finish(graph.provenance().clone())?;
    Ok(if graph.has_counts() { projection } else { projection.without_counts() })
}
