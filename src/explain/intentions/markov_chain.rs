//! I = b + Q I, where b is the chance of fulfilling the desire at once and Q that of moving on.

use super::{Desire, Form, Intention};
use crate::graph::PolicyGraph;
use crate::resumable::checkpoint;
use crate::{Result, fail};

/// The limit on paths for one desire. Their number grows about tenfold with each tenth of the threshold.
const MAX_PATHS: usize = 30_000_000;
const PATHS_BETWEEN_CHECKPOINTS: usize = 1 << 16;

struct MarkovChain {
    /// b, by node.
    at_once: Vec<f64>,
    /// Q, by the node reached: each node before it and the probability of that step, by any action.
    before: Vec<Vec<(usize, f64)>>,
}

impl Intention {
    /// The graph is read at once, and the work that is returned does not need it.
    pub fn solve(
        graph: &PolicyGraph,
        desire: Desire,
        form: Form,
    ) -> impl Future<Output = Result<Self>> + use<> {
        let chain = MarkovChain::new(graph, &desire);
        async move {
            let [values, one_step_later, lengths] = match form {
                Form::Within(steps) => chain.within(steps).await,
                Form::Pruned(threshold) => {
                    let values = chain.pruned(threshold).await?;
                    [values.clone(), values, Vec::new()]
                }
            };
            Ok(Self { desire, values, one_step_later, lengths })
        }
    }
}

impl MarkovChain {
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

    async fn within(&self, steps: usize) -> [Vec<f64>; 3] {
        // One flat list, which each sweep reads from end to end.
        let mut moves = Vec::new();
        for (before, next) in self.before.iter().zip(0u32..) {
            moves
                .extend(before.iter().map(|&(node, probability)| (node as u32, next, probability)));
        }
        let mut values = vec![0.0; self.at_once.len()];
        let (mut shorter, mut lengths) = (values.clone(), values.clone());
        for length in 1..=steps {
            std::mem::swap(&mut values, &mut shorter);
            values.copy_from_slice(&self.at_once);
            sweep(&moves, &shorter, &mut values, length as f64, &mut lengths);
            // A longer deadline would change nothing.
            if values == shorter {
                break;
            }
            checkpoint().await;
        }
        [values, shorter, lengths]
    }

    /// Follows each path backwards from its fulfilment, until it is less probable than `threshold`.
    async fn pruned(&self, threshold: f64) -> Result<Vec<f64>> {
        let mut values = vec![0.0; self.at_once.len()];
        let mut open: Vec<(usize, f64)> =
            self.at_once.iter().copied().enumerate().filter(|&(_, it)| it > 0.0).collect();
        let (mut paths, mut next_checkpoint) = (0, 0);
        while let Some((node, amount)) = open.pop() {
            values[node] += amount;
            for &(earlier, probability) in &self.before[node] {
                if probability * amount >= threshold {
                    open.push((earlier, probability * amount));
                    paths += 1;
                }
            }
            if paths >= next_checkpoint {
                next_checkpoint = paths + PATHS_BETWEEN_CHECKPOINTS;
                checkpoint().await;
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

/// Adds Q times `shorter` to `values`, and to `lengths` what the paths of this `length` bring.
fn sweep(
    moves: &[(u32, u32, f64)],
    shorter: &[f64],
    values: &mut [f64],
    length: f64,
    lengths: &mut [f64],
) {
    for &(node, next, probability) in moves {
        values[node as usize] += probability * shorter[next as usize];
    }
    for node in 0..values.len() {
        if values[node] > 1.0 {
            values[node] = 1.0;
        }
        lengths[node] += length * (values[node] - shorter[node]);
    }
}
