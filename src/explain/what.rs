//! "What will you do in this state?"

use super::evidence::{ActionShare, Evidence};
use super::words;
use crate::Result;
use crate::graph::{ActionCounts, PolicyGraph};
use crate::state::Condition;
use serde::Serialize;

const MOST_RUNNERS_UP_SPOKEN: usize = 2;
const LEAST_SHARE_SPOKEN: f64 = 0.05;
const ONLY_ASKED: &str =
    "I never got here by myself, but I was asked what I would do. Going by that, ";

#[derive(Debug, Serialize)]
pub struct WhatAnswer<'a> {
    /// Every action, the likeliest first.
    pub actions: Vec<ActionShare<'a>>,
    #[serde(flatten)]
    pub evidence: Evidence<'a>,
    /// Whether the counts are what the agent chose when asked, in a state that it never reached.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asked: bool,
    pub text: String,
}

/// Pools the decisions of every node that matches a whole or partial state.
pub fn what<'a>(graph: &'a PolicyGraph, state: &[Condition]) -> Result<WhatAnswer<'a>> {
    let (vocabulary, pool) = (graph.vocabulary(), graph.pool(state)?);
    if let Some(asked) = graph.asked_in(state).filter(|it| pool.distance > 0 && it.total() > 0) {
        let (counts, opening) = (ActionCounts(asked.0.to_vec()), ONLY_ASKED.to_string());
        let evidence =
            Evidence { decisions: Some(counts.total()), substituted: false, nearest: None };
        return Ok(WhatAnswer { asked: true, ..answer(graph, &counts, evidence, opening) });
    }
    let evidence = Evidence::new(graph, state, &pool);
    let opening = evidence.opening(vocabulary, state);
    Ok(answer(graph, &pool.counts, evidence, opening))
}

fn answer<'a>(
    graph: &'a PolicyGraph,
    counts: &ActionCounts,
    evidence: Evidence<'a>,
    opening: String,
) -> WhatAnswer<'a> {
    let share = |action| ActionShare::new(graph, counts, action);
    let actions = counts.ranking().into_iter().map(share).collect();
    WhatAnswer { actions, evidence, asked: false, text: opening + &prediction(graph, counts) }
}

fn prediction(graph: &PolicyGraph, counts: &ActionCounts) -> String {
    let (vocabulary, ranking) = (graph.vocabulary(), counts.ranking());
    let (first, phrase) = (ranking[0], |action: usize| &vocabulary.actions[action].phrase);
    let confidence = match counts.probability(first) {
        0.9.. if counts.total() >= 5 => "will",
        share if share > 0.5 => "will probably",
        _ => "am most likely to",
    };
    let frequency = words::rate(graph, counts.of(first), counts.total());
    let mut text = format!("I {confidence} {} ({frequency}).", phrase(first));

    let taken =
        ranking[1..].iter().filter(|&&action| counts.probability(action) >= LEAST_SHARE_SPOKEN);
    let runners_up: Vec<String> = (taken.take(MOST_RUNNERS_UP_SPOKEN))
        .map(|&action| {
            format!("{} ({})", phrase(action), words::percent(counts.probability(action)))
        })
        .collect();
    if !runners_up.is_empty() {
        text += &format!(" I may also {}.", words::list(runners_up, "or"));
    }
    text
}
