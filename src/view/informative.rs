//! The few variables to summarise a graph by.

use crate::graph::{ActionCounts, PolicyGraph, bits};
use crate::state::StateTable;

/// The tests of half a dozen states, and of a dozen.
const TESTS: [usize; 2] = [5, 11];
const MOST_VARIABLES: usize = 3;
/// The entropy of the states that a summary has room for, in bits.
const ROOM: f64 = 4.0;
/// The share of the action's entropy that is worth a third variable, or further tests.
const WORTHWHILE: f64 = 0.05;

/// Those that together tell most about the action, the best first. In a tree they are the first tests.
pub fn informative_variables(graph: &PolicyGraph) -> Vec<usize> {
    let count = graph.vocabulary().variables.len();
    let mut chosen = Vec::new();
    let whole = entropies(graph, &chosen).0;
    if graph.vocabulary().is_tree() {
        while chosen.len() < count.min(TESTS[1])
            && (chosen.len() < TESTS[0] || entropies(graph, &chosen).0 > WORTHWHILE * whole)
        {
            chosen.push(chosen.len());
        }
        return chosen;
    }
    let mut left = whole;
    while chosen.len() < count.min(MOST_VARIABLES) {
        let (mut best, mut least) = (0, f64::INFINITY);
        for variable in (0..count).filter(|it| !chosen.contains(it)) {
            let (action, state) = entropies(graph, &[&chosen[..], &[variable]].concat());
            // Too many states are worse than any uncertainty, and a single one is worse still.
            let cost = match state {
                0.0 => f64::MAX,
                ..=ROOM => action,
                _ => whole + 1.0 + state,
            };
            if cost < least {
                (best, least) = (variable, cost);
            }
        }
        let is_wanted = match chosen.len() {
            0 => true,
            1 => least < whole + 1.0,
            _ => left - least > WORTHWHILE * whole,
        };
        if !is_wanted {
            break;
        }
        chosen.push(best);
        left = least;
    }
    chosen
}

/// That of the action given these variables, and that of their values.
fn entropies(graph: &PolicyGraph, variables: &[usize]) -> (f64, f64) {
    let (mut states, mut pooled) = (StateTable::open(variables.len() + 1), Vec::new());
    let mut values = vec![0; variables.len() + 1];
    for node in graph.nodes() {
        for (value, &variable) in values.iter_mut().zip(variables) {
            *value = graph.states().value(node, variable);
        }
        let state = states.add(&values);
        if state == pooled.len() {
            pooled.push(ActionCounts::zeros(graph.vocabulary().actions.len()));
        }
        pooled[state].add(graph.decisions(node));
    }
    let totals: Vec<u64> = pooled.iter().map(ActionCounts::total).collect();
    let action: f64 = pooled.iter().map(|it| it.total() as f64 * bits(&it.0)).sum();
    (action / graph.total_decisions().max(1) as f64, bits(&totals))
}
