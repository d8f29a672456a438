//! The graph that fewer predicates would have given.

use crate::Result;
use crate::discretize::columns_in_use;
use crate::graph::{PolicyGraph, Tally};
use crate::state::{Condition, Vocabulary};

/// Pools the states that agree on the named variables, which keep the vocabulary's order.
///
/// A tree is pruned instead: a test brings those that lead to it, and a column names all its tests.
pub fn project(graph: &PolicyGraph, names: &[String]) -> Result<PolicyGraph> {
    let whole = graph.vocabulary();
    let kept = named_variables(whole, names)?;
    let place = |variable: usize| kept.iter().position(|&it| it == variable);
    let mut vocabulary = Vocabulary::new(Vec::new(), whole.actions.clone());
    for &variable in &kept {
        let mut variable = whole.variables[variable].clone();
        if let Some((parent, _)) = variable.test.as_mut().and_then(|test| test.parent.as_mut()) {
            *parent = place(*parent).expect("a test's parent is kept");
        }
        vocabulary.variables.push(variable);
    }
    if !whole.columns.is_empty() {
        vocabulary.columns = columns_in_use(&whole.columns, &vocabulary.variables)?;
    }
    vocabulary.validate()?;

    let state_of = |node, values: &mut Vec<_>| {
        values.extend(kept.iter().map(|&variable| graph.states().value(node, variable)));
    };
    let (mut tally, actions) =
        (Tally::new(&vocabulary.variables), Vec::from_iter(0..whole.actions.len()));
    tally.add_graph(graph, &state_of, &actions);
    let mut projection = tally.finish(vocabulary, graph.provenance().clone())?;
    let pruned = |leaf: Condition| {
        let renumbered = |it: &Condition| Some(Condition { variable: place(it.variable)?, ..*it });
        whole.path(leaf).iter().rev().find_map(renumbered).expect("the first test is kept")
    };
    projection.inherit(graph, &pruned, &actions);
    Ok(if graph.has_counts() { projection } else { projection.without_counts() })
}

fn named_variables(vocabulary: &Vocabulary, names: &[String]) -> Result<Vec<usize>> {
    let mut is_kept = vec![false; vocabulary.variables.len()];
    for name in names {
        let mut is_column = false;
        for (variable, is_kept) in vocabulary.variables.iter().zip(&mut is_kept) {
            if variable.test.as_ref().is_some_and(|it| it.question.columns().contains(&&**name)) {
                (*is_kept, is_column) = (true, true);
            }
        }
        if !is_column {
            is_kept[vocabulary.variable_index(name)?] = true;
        }
    }
    for variable in (0..is_kept.len()).rev() {
        if let Some(parent) = vocabulary.parent(variable).filter(|_| is_kept[variable]) {
            is_kept[parent.variable] = true;
        }
    }
    Ok((0..is_kept.len()).filter(|&variable| is_kept[variable]).collect())
}
