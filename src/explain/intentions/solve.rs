//! I = b + Q I, where b is the chance of fulfilling the desire at once and Q that of moving on.

use super::{Desire, Form, Intention};
use crate::graph::PolicyGraph;
use crate::{Result, fail};

/// For one desire. Their number grows about tenfold with each tenth of the threshold.
const MAX_PATHS: usize = 30_000_000;

struct Chain {
    /// b, by node.
    at_once: Vec<f64>,
    /// Q, by the node reached: each node before it and the probability of that step, by any action.
    before: Vec<Vec<(usize, f64)>>,
}

impl Intention {
    pub(super) fn solve(graph: &PolicyGraph, desire: Desire, form: Form) -> Result<Self> {
        let chain = Chain::new(graph, &desire);
        let [values, one_step_later, lengths] = match form {
            Form::Within(steps) => chain.within(steps),
            Form::Pruned(threshold) => {
                let values = chain.pruned(threshold)?;
                [values.clone(), values, Vec::new()]
            }
        };
        Ok(Self { desire, values, one_step_later, lengths })
    }
}

impl Chain {
    fn new(graph: &PolicyGraph, desire: &Desire) -> Self {
        let size = graph.nodes().len();
        let mut chain = Self { at_once: vec![0.0; size], before: vec![Vec::new(); size] };
        for node in graph.nodes() {
            for outcome in desire.outcomes(graph, node) {
                let Some(next) = outcome.next else {
                    chain.at_once[node] = outcome.probability;
                    continue;
                };
                match chain.before[next].last_mut() {
                    Some((last, sum)) if *last == node => *sum += outcome.probability,
                    _ => chain.before[next].push((node, outcome.probability)),
                }
            }
        }
        chain
    }

    fn within(&self, steps: usize) -> [Vec<f64>; 3] {
        let mut values = vec![0.0; self.at_once.len()];
        let (mut shorter, mut lengths) = (values.clone(), values.clone());
        for length in 1..=steps {
            std::mem::swap(&mut values, &mut shorter);
            values.copy_from_slice(&self.at_once);
            for (before, &value) in self.before.iter().zip(&shorter) {
                before.iter().for_each(|&(node, probability)| values[node] += probability * value);
            }
            for node in 0..values.len() {
                values[node] = f64::min(values[node], 1.0);
                lengths[node] += length as f64 * (values[node] - shorter[node]);
            }
        }
        [values, shorter, lengths]
    }

    /// Follows each path backwards from its fulfilment, until it is less probable than `threshold`.
    fn pruned(&self, threshold: f64) -> Result<Vec<f64>> {
        let mut values = vec![0.0; self.at_once.len()];
        let mut open: Vec<(usize, f64)> =
            self.at_once.iter().copied().enumerate().filter(|&(_, it)| it > 0.0).collect();
        let mut paths = 0;
        while let Some((node, amount)) = open.pop() {
            values[node] += amount;
            for &(earlier, probability) in &self.before[node] {
                if probability * amount >= threshold {
                    open.push((earlier, probability * amount));
                    paths += 1;
                }
            }
            if paths > MAX_PATHS {
                fail!(
                    Limit,
                    "pruned leaves over {MAX_PATHS} paths, the limit; expected a higher one"
                );
            }
        }
        Ok(values)
    }
}
