//! What an answer about a state rests on.

use super::description::{IN_A_SENTENCE, phrases, rough_label};
use super::words;
use crate::graph::{ActionCounts, PolicyGraph, Pool};
use crate::state::{Change, Condition, NamedState, Vocabulary};
use serde::Serialize;

const MOST_NEAREST_LISTED: usize = 10;
/// A longer list of conditions is called "this situation".
const MOST_CLAUSES_SPOKEN: usize = 4;

#[derive(Debug, Serialize)]
pub struct ActionShare<'a> {
    pub action: &'a str,
    pub probability: f64,
    pub count: Option<u64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl<'a> ActionShare<'a> {
    /// With a 95% Wilson interval.
    pub fn new(graph: &'a PolicyGraph, counts: &ActionCounts, action: usize) -> Self {
        let probability = counts.probability(action);
        let (low, high) = wilson(probability, counts.total() as f64);
        let count = graph.count(counts.of(action));
        Self {
            action: &graph.vocabulary().actions[action].name,
            probability,
            count,
            low: count.map(|_| low),
            high: count.map(|_| high),
        }
    }
}

/// The standard normal's 97.5th percentile.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// The ends of the 95% interval for a share of so many independent trials.
pub(super) fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let pull = Z * Z / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let half = Z * ((share * (1.0 - share) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
    ((centre - half).clamp(0.0, share), (centre + half).clamp(share, 1.0))
}

#[derive(Debug, Serialize)]
pub struct Evidence<'a> {
    pub decisions: Option<u64>,
    pub substituted: bool,
    pub nearest: Option<Nearest<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Nearest<'a> {
    pub distance: usize,
    pub state_count: usize,
    /// The busiest few.
    pub states: Vec<NearState<'a>>,
}

#[derive(Debug, Serialize)]
pub struct NearState<'a> {
    pub state: NamedState<'a>,
    pub changes: Vec<Change<'a>>,
    pub count: Option<u64>,
}

impl<'a> Evidence<'a> {
    pub fn new(graph: &'a PolicyGraph, asked: &[Condition], pool: &Pool) -> Self {
        let near_state = |&node: &usize| {
            let state = graph.state(node);
            let mut changes = graph.vocabulary().changes(asked, &state);
            changes.retain(|change| change.from.is_some());
            let count = graph.count(graph.decisions(node).total());
            NearState { state: graph.vocabulary().named(&state), changes, count }
        };
        let nearest = (pool.distance > 0).then(|| {
            let mut nodes = pool.nodes.clone();
            graph.sort_busiest_first(&mut nodes);
            let states = nodes.iter().take(MOST_NEAREST_LISTED).map(near_state).collect();
            Nearest { distance: pool.distance, state_count: nodes.len(), states }
        });
        Self {
            decisions: graph.count(pool.counts.total()),
            substituted: nearest.is_some(),
            nearest,
        }
    }

    /// How an answer begins, up to the "I" of its main clause: `When the door is open, `.
    pub(super) fn opening(&self, vocabulary: &Vocabulary, asked: &[Condition]) -> String {
        let Some(nearest) = &self.nearest else {
            let is_open = |it: &Condition| {
                vocabulary.parent(it.variable).is_some_and(|it| !asked.contains(&it))
            };
            let mut told = asked.iter().filter(|&&it| vocabulary.is_asked(it));
            if let Some(label) = rough_label(vocabulary, asked, IN_A_SENTENCE) {
                return format!("In this region, labelled “{label}”, ");
            }
            return match phrases(vocabulary, asked).len() {
                _ if told.any(is_open) => {
                    "That does not settle my state, so I am going by all in which it may hold. There ".into()
                }
                0 => "Over all situations, ".into(),
                1..=MOST_CLAUSES_SPOKEN => format!("When {}, ", words::clauses(vocabulary, asked)),
                _ => "In this situation ".into(),
            };
        };
        let differences = nearest.states[0].changes.iter().map(|change| &*change.to_clause);
        let differences = words::list(differences, "and");
        let stand_in = match nearest.state_count {
            1 => format!("the most similar one, where {differences}"),
            many => format!(
                "the {} most similar ones, such as one where {differences}",
                words::number(many as u64)
            ),
        };
        format!("I was never seen acting in this situation, so I am going by {stand_in}. There ")
    }
}
