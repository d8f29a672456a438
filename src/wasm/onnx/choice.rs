//! Traces an output that is a chosen action back to the scores that it was chosen by. The engine
//! then does the choosing, so that its seed fixes every draw.

use crate::graph::{Graph, attribute, input, integer_attribute, operator};
use rten_onnx::onnx::NodeProto;

/// Uniform numbers at which to tell what kind of noise a chain of operators makes of them.
const DRAWS: [f64; 3] = [0.1, 0.5, 0.8];
const TOLERANCE: f64 = 1e-3;
const LONGEST_CHAIN: usize = 16;

/// Whether the node passes its first input's numbers on, in another shape or type.
pub fn is_rearrangement(node: &NodeProto) -> bool {
    ["Identity", "Cast", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Transpose"]
        .contains(&operator(node))
}

/// How the action is chosen, and from which value: by its `maximum`, or by a draw from it as
/// `logits` or as `probabilities`.
pub fn trace<'a>(graph: &Graph<'a>, output: &'a str) -> Option<(&'static str, &'a str)> {
    let node = graph.producer(graph.before(output, is_rearrangement))?;
    let scores = input(node, 0);
    match operator(node) {
        "Multinomial" => Some(("logits", scores)),
        "ArgMax" if integer_attribute(node, "select_last_index") == Some(1) => None,
        "ArgMax" if graph.randomness(scores).is_none() => Some(("maximum", scores)),
        "ArgMax" => noisy_maximum(graph, scores).or_else(|| inverse_cdf(graph, scores, true)),
        "ReduceSum" => inverse_cdf(graph, scores, false),
        _ => None,
    }
}

/// The Gumbel-max trick, as JAX samples, and its form for probabilities, as PyTorch does.
fn noisy_maximum<'a>(graph: &Graph<'a>, scores: &'a str) -> Option<(&'static str, &'a str)> {
    let node = graph.producer(graph.before(scores, is_rearrangement))?;
    let (left, right) = (input(node, 0), input(node, 1));
    let gumbel = |draw: f64| -(-draw.ln()).ln();
    match operator(node) {
        "Add" if is_noise(graph, right, gumbel) => Some(("logits", left)),
        "Add" if is_noise(graph, left, gumbel) => Some(("logits", right)),
        "Sub" if is_noise(graph, right, |draw| -gumbel(draw)) => Some(("logits", left)),
        "Div" if is_noise(graph, right, |draw| -draw.ln()) => Some(("probabilities", left)),
        _ => None,
    }
}

/// The first cumulative probability that `exceeds` a uniform draw, or the count of those that do not.
fn inverse_cdf<'a>(
    graph: &Graph<'a>,
    flags: &'a str,
    exceeds: bool,
) -> Option<(&'static str, &'a str)> {
    let node = graph.producer(graph.before(flags, is_rearrangement))?;
    let sums_at = match operator(node) {
        "Greater" | "GreaterOrEqual" => usize::from(!exceeds),
        "Less" | "LessOrEqual" => usize::from(exceeds),
        _ => return None,
    };
    let sums = graph.producer(input(node, sums_at))?;
    let is_plain = operator(sums) == "CumSum" && sums.attribute.iter().all(|it| it.i == Some(0));
    (is_plain && is_noise(graph, input(node, 1 - sums_at), |draw| draw))
        .then(|| ("probabilities", input(sums, 0)))
}

/// Whether the value is this function of a uniform draw, or of one minus it.
fn is_noise<'a>(graph: &Graph<'a>, value: &'a str, expected: impl Fn(f64) -> f64) -> bool {
    let agrees = |draw, same| {
        evaluate(graph, value, draw, LONGEST_CHAIN)
            .is_some_and(|found| (found - expected(same)).abs() < TOLERANCE)
    };
    DRAWS.iter().all(|&it| agrees(it, it)) || DRAWS.iter().all(|&it| agrees(it, 1.0 - it))
}

/// Each element of the value, if it is made of scalars and of uniform numbers that equal `draw`.
fn evaluate<'a>(graph: &Graph<'a>, value: &'a str, draw: f64, depth: usize) -> Option<f64> {
    if let Some(constant) = graph.scalar(value) {
        return Some(constant);
    }
    let (node, depth) = (graph.producer(value)?, depth.checked_sub(1)?);
    let at = |index| evaluate(graph, input(node, index), draw, depth);
    let bound = |index, none| if input(node, index).is_empty() { Some(none) } else { at(index) };
    let float =
        |name, default| attribute(node, name).and_then(|it| it.f).map_or(default, f64::from);
    Some(match operator(node) {
        "RandomUniform" | "RandomUniformLike" => {
            float("low", 0.0) * (1.0 - draw) + float("high", 1.0) * draw
        }
        "Log" => at(0)?.ln(),
        "Neg" => -at(0)?,
        "Add" => at(0)? + at(1)?,
        "Sub" => at(0)? - at(1)?,
        "Mul" => at(0)? * at(1)?,
        "Div" => at(0)? / at(1)?,
        "Max" => at(0)?.max(at(1)?),
        "Min" => at(0)?.min(at(1)?),
        "Clip" => at(0)?.max(bound(1, f64::MIN)?).min(bound(2, f64::MAX)?),
        _ if is_rearrangement(node) => at(0)?,
        _ => return None,
    })
}
