//! "How will you do that?"

use super::{Desire, Form, Intentions, follow_up, weight, words};
use crate::Result;
use crate::explain::Evidence;
use crate::graph::PolicyGraph;
use crate::state::{Change, Condition, NamedState, Vocabulary};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct PathStep<'a> {
    /// The state in which the action is taken.
    pub state: NamedState<'a>,
    pub action: &'a str,
    /// What differs in the next step's state. Empty in the last.
    pub changes: Vec<Change<'a>>,
    /// Of this action and its result together.
    pub probability: f64,
}

#[derive(Debug, Serialize)]
pub struct HowAnswer<'a> {
    pub desire: &'a str,
    pub intention: f64,
    /// The most probable path that fulfils the desire in time. Empty if there is none.
    pub steps: Vec<PathStep<'a>>,
    /// Of exactly that path.
    pub probability: f64,
    #[serde(flatten)]
    pub evidence: Evidence<'a>,
    pub text: String,
}

/// The end of a path.
#[derive(Clone, Copy)]
struct Reached {
    /// None once the desire is fulfilled.
    node: Option<usize>,
    probability: f64,
    /// The path that this one extends, and the action that does so.
    from: Option<(usize, usize)>,
}

impl Intentions {
    /// Among pooled states, the path starts in the one that adds most to the intention.
    pub fn how(&self, desire: &str, state: &[Condition]) -> Result<HowAnswer<'_>> {
        let graph = &*self.graph;
        let (intention, pool) = (self.named(desire)?, graph.pool(state)?);
        let (desire, vocabulary) = (&intention.desire, graph.vocabulary());
        let part = |node: usize| weight(graph, node) * intention.values[node];
        let greater = |best, &node| if part(node) > part(best) { node } else { best };
        let start = pool.nodes.iter().fold(pool.nodes[0], greater);
        let most_steps = if let Form::Within(steps) = self.form { steps } else { usize::MAX };
        let path = likeliest_path(graph, desire, start, most_steps);

        let (mut steps, mut actions) = (Vec::new(), Vec::new());
        for (here, next) in path.iter().zip(path.iter().skip(1)) {
            let (Some(node), Some((_, action))) = (here.node, next.from) else { continue };
            let state = graph.state(node);
            let changes = next.node.map(|next| vocabulary.changes(&state, &graph.state(next)));
            actions.push(action);
            steps.push(PathStep {
                state: vocabulary.named(&state),
                action: &vocabulary.actions[action].name,
                changes: changes.unwrap_or_default(),
                probability: next.probability / here.probability,
            });
        }
        let probability = path.last().map_or(0.0, |end| end.probability);
        let evidence = Evidence::new(graph, state, &pool);
        let plan = match actions[..] {
            [] => format!("I know no way to {} {}.", desire.phrase, self.form.phrase()),
            _ => format!(
                "my likeliest way to {} is to {}. It goes exactly like that {} of the time.",
                desire.phrase,
                directions(vocabulary, &actions),
                words::percent(probability)
            ),
        };
        let text = follow_up(graph, state, &evidence, &plan) + &self.caveat(Some(&desire.name));
        let intention = intention.mean(graph, &pool.nodes);
        Ok(HowAnswer { desire: &desire.name, intention, steps, probability, evidence, text })
    }
}

/// Lengthens paths a step at a time, since Dijkstra's search knows no deadline. A path is dropped
/// if one that is no longer reaches the same node, or the goal, at least as probably.
fn likeliest_path(
    graph: &PolicyGraph,
    desire: &Desire,
    start: usize,
    most_steps: usize,
) -> Vec<Reached> {
    let goal = graph.nodes().len();
    let mut paths = vec![Reached { node: Some(start), probability: 1.0, from: None }];
    let (mut best, mut winner, mut extended) = (vec![0.0; goal + 1], None, 0);
    best[start] = 1.0;
    for _ in 0..most_steps {
        let round = extended..paths.len();
        if round.is_empty() {
            break;
        }
        extended = round.end;
        for index in round {
            let Reached { node: Some(node), probability: so_far, .. } = paths[index] else {
                continue;
            };
            for outcome in desire.outcomes(graph, node) {
                let (end, probability) =
                    (outcome.next.unwrap_or(goal), so_far * outcome.probability);
                if probability > f64::max(best[end], best[goal]) {
                    best[end] = probability;
                    winner = if end == goal { Some(paths.len()) } else { winner };
                    let from = Some((index, outcome.action));
                    paths.push(Reached { node: outcome.next, probability, from });
                }
            }
        }
    }
    let backwards = std::iter::successors(winner, |&index| Some(paths[index].from?.0));
    let mut path: Vec<Reached> = backwards.map(|index| paths[index]).collect();
    path.reverse();
    path
}

/// `go right twice, go up and then interact`
fn directions(vocabulary: &Vocabulary, actions: &[usize]) -> String {
    let spoken = |run: &[usize]| {
        let phrase = &vocabulary.actions[run[0]].phrase;
        match run.len() {
            1 => phrase.clone(),
            2 => format!("{phrase} twice"),
            times => format!("{phrase} {times} times"),
        }
    };
    words::list(actions.chunk_by(|a, b| a == b).map(spoken), "and then")
}
