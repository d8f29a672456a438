//! "Why didn't you do this here?"

use super::evidence::{ActionShare, Evidence};
use super::smallest_change::Neighbours;
use super::words;
use crate::Result;
use crate::discretize::Situation;
use crate::graph::{ActionCounts, PolicyGraph};
use crate::ranking;
use crate::state::{Change, Condition, NamedState};
use serde::Serialize;
use std::collections::BTreeMap;

/// The limit is low because simplifying a node scans the graph once for each variable.
const MOST_NODES_SIMPLIFIED: usize = 10;
/// An alternative seen less often gets a warning in the sentence.
const FEWEST_TRUSTED: u64 = 10;

#[derive(Clone, Copy, Debug)]
pub struct WhyNotOptions {
    /// The most alternatives to give.
    pub limit: usize,
    /// How often the action must have been taken in an alternative. It needs counts.
    pub min_count: u64,
    /// Offers alternatives seen under ten times only where there are no others.
    pub prefer_well_supported: bool,
}

impl Default for WhyNotOptions {
    fn default() -> Self {
        Self { limit: 5, min_count: 1, prefer_well_supported: false }
    }
}

#[derive(Debug, Serialize)]
pub struct Alternative<'a> {
    pub changes: Vec<Change<'a>>,
    pub state: NamedState<'a>,
    pub count: Option<u64>,
    pub decisions: Option<u64>,
    pub probability: f64,
}

#[derive(Debug, Serialize)]
pub struct WhyNotAnswer<'a> {
    #[serde(flatten)]
    pub share: ActionShare<'a>,
    pub usual: &'a str,
    /// Those with the fewest changes, the busiest first. In a tree, the smallest change first.
    pub alternatives: Vec<Alternative<'a>>,
    #[serde(flatten)]
    pub evidence: Evidence<'a>,
    /// Always false: the answer is read from the graph, and the agent was not asked.
    pub tested: bool,
    pub text: String,
}

/// A whole or partial state, with the decisions made in it.
type Candidate = (Vec<Condition>, ActionCounts);

/// Finds the smallest changes to the state, anywhere in the graph, that make the action the usual one.
pub fn why_not<'a, 'b>(
    graph: &'a PolicyGraph,
    action: usize,
    situation: impl Into<Situation<'b>>,
    options: WhyNotOptions,
) -> Result<WhyNotAnswer<'a>> {
    let situation = &situation.into();
    let state = &situation.conditions[..];
    let (vocabulary, pool) = (graph.vocabulary(), graph.pool(state)?);
    let usual = pool.counts.ranking()[0];
    let min_count = graph.count(options.min_count).unwrap_or(1);
    let is_meant =
        |node| pool.nodes.contains(&node) && graph.decisions(node).usual() != Some(action);
    let observed =
        Neighbours::new(graph).and_then(|it| Some((it.observation(situation, &is_meant)?, it)));
    let search = |min_count| {
        let search = Search { graph, action, state, min_count };
        let Some((observation, neighbours)) = &observed else {
            let mut candidates = search.nearest();
            sort_busiest_first(&mut candidates);
            return Vec::from_iter(
                candidates.into_iter().map(|it| (vocabulary.changes(state, &it.0), it)),
            );
        };
        let reached =
            neighbours.changes(observation, &|node| search.has_as_usual(&graph.decisions(node)));
        reached.into_iter().map(|(node, changes)| (changes, search.candidate(node))).collect()
    };
    let mut candidates = Vec::new();
    if usual != action {
        if options.prefer_well_supported && graph.has_counts() && min_count < FEWEST_TRUSTED {
            candidates = search(FEWEST_TRUSTED);
        }
        if candidates.is_empty() {
            candidates = search(min_count);
        }
    }
    let alternative = |(changes, (changed, counts)): &(Vec<Change<'a>>, Candidate)| Alternative {
        changes: changes.clone(),
        state: vocabulary.named(changed),
        count: graph.count(counts.of(action)),
        decisions: graph.count(counts.total()),
        probability: counts.probability(action),
    };
    let alternatives: Vec<_> = candidates.iter().take(options.limit).map(alternative).collect();

    let evidence = Evidence::new(graph, state, &pool);
    let phrases = [action, usual].map(|each| vocabulary.actions[each].phrase.as_str());
    let mut text = evidence.opening(vocabulary, state)
        + &usual_sentence(graph, phrases, [action, usual], &pool.counts);
    if usual != action {
        let rate = |(_, (_, counts)): &(_, Candidate)| {
            words::rate(graph, counts.of(action), counts.total())
        };
        if observed.is_some() && !situation.is_observation(vocabulary) && !alternatives.is_empty() {
            text += " Take a typical case.";
        }
        text += &alternative_sentence(
            phrases[0],
            alternatives.first().zip(candidates.first().map(rate)),
            min_count,
        );
    }
    let share = ActionShare::new(graph, &pool.counts, action);
    let usual = &vocabulary.actions[usual].name;
    Ok(WhyNotAnswer { share, usual, alternatives, evidence, tested: false, text })
}

fn sort_busiest_first(candidates: &mut [Candidate]) {
    ranking::sort_by_key(candidates, |(_, counts)| std::cmp::Reverse(counts.total()));
}

struct Search<'a> {
    graph: &'a PolicyGraph,
    action: usize,
    state: &'a [Condition],
    min_count: u64,
}

impl Search<'_> {
    fn nearest(&self) -> Vec<Candidate> {
        let variables = self.graph.vocabulary().variables.len();
        if self.state.len() == variables || self.graph.vocabulary().is_tree() {
            return self.nearest_nodes();
        }
        // In a partial state, setting a variable that was left open is a change too.
        let with = |open| (0..variables).filter(|&it| it == open || self.is_given(it)).collect();
        let open = (0..variables).filter(|&variable| !self.is_given(variable));
        let mut candidates: Vec<Candidate> =
            open.chain([variables]).flat_map(|open| self.pooled(with(open))).collect();
        if candidates.is_empty() {
            candidates = self.nearest_nodes();
            sort_busiest_first(&mut candidates);
            candidates.truncate(MOST_NODES_SIMPLIFIED);
            candidates.iter_mut().for_each(|candidate| self.simplify(candidate));
            ranking::sort_by(&mut candidates, |a, b| a.0.cmp(&b.0));
            candidates.dedup();
        }
        let changes =
            |(changed, _): &Candidate| changed.iter().filter(|it| !self.state.contains(it)).count();
        let fewest = candidates.iter().map(changes).min();
        candidates.retain(|candidate| Some(changes(candidate)) == fewest);
        candidates
    }

    /// Opens again each variable that the question left open, unless the action needs it.
    fn simplify(&self, candidate: &mut Candidate) {
        for index in (0..candidate.0.len()).rev().filter(|&variable| !self.is_given(variable)) {
            let mut wider = candidate.0.clone();
            wider.remove(index);
            if let Some(pool) =
                self.graph.pool(&wider).ok().filter(|pool| self.has_as_usual(&pool.counts))
            {
                *candidate = (wider, pool.counts);
            }
        }
    }

    fn is_given(&self, variable: usize) -> bool {
        self.state.iter().any(|condition| condition.variable == variable)
    }

    fn nearest_nodes(&self) -> Vec<Candidate> {
        let graph = self.graph;
        let is_suitable = |node| self.has_as_usual(&graph.decisions(node));
        graph
            .nearest(self.state, &is_suitable)
            .1
            .into_iter()
            .map(|node| self.candidate(node))
            .collect()
    }

    fn candidate(&self, node: usize) -> Candidate {
        (self.graph.state(node), ActionCounts(self.graph.decisions(node).0.to_vec()))
    }

    /// The partial states over these variables in which the action is the usual one.
    fn pooled(&self, variables: Vec<usize>) -> Vec<Candidate> {
        let graph = self.graph;
        let zeros = || ActionCounts::zeros(graph.vocabulary().actions.len());
        let mut groups = BTreeMap::<Vec<Condition>, ActionCounts>::new();
        for node in graph.nodes() {
            let condition = |&variable: &usize| Condition {
                variable,
                value: graph.states().value(node, variable),
            };
            let group = groups.entry(variables.iter().map(condition).collect());
            group.or_insert_with(zeros).add(graph.decisions(node));
        }
        groups.into_iter().filter(|(_, counts)| self.has_as_usual(counts)).collect()
    }

    fn has_as_usual(&self, counts: &ActionCounts<impl AsRef<[u64]>>) -> bool {
        counts.of(self.action) >= self.min_count && counts.usual() == Some(self.action)
    }
}

/// What the agent does in the state asked about. Each pair is the action asked about, then the usual one.
fn usual_sentence(
    graph: &PolicyGraph,
    [phrase, usual_phrase]: [&str; 2],
    [action, usual]: [usize; 2],
    counts: &ActionCounts,
) -> String {
    let frequency = words::rate(graph, counts.of(action), counts.total());
    let usual_share = words::percent(counts.probability(usual));
    match counts.probability(action) {
        _ if action == usual => {
            format!("I do {phrase}: it is my most common choice ({frequency}).")
        }
        _ if counts.of(action) == counts.of(usual) => {
            format!("I {phrase} just as often as I {usual_phrase} ({frequency}).")
        }
        0.0 => {
            format!("I never {phrase} ({frequency}); I prefer to {usual_phrase} ({usual_share}).")
        }
        share => {
            let how_often = if share < 0.1 { "rarely" } else { "sometimes" };
            format!(
                "I {how_often} {phrase} ({frequency}); I prefer to {usual_phrase} ({usual_share})."
            )
        }
    }
}

/// The best alternative comes with how often the action is taken there.
fn alternative_sentence(
    phrase: &str,
    best: Option<(&Alternative, String)>,
    min_count: u64,
) -> String {
    let Some((best, frequency)) = best else {
        let proviso = match min_count {
            0 | 1 => String::new(),
            _ => format!(" and was seen at least {} times", words::number(min_count)),
        };
        return format!(" There is no situation in which that is my most common choice{proviso}.");
    };
    let would_be = words::list(best.changes.iter().map(|change| &*change.to_clause), "and");
    let is_thin = best.decisions.is_some_and(|decisions| decisions < FEWEST_TRUSTED);
    let caution = if is_thin { " That is little to go on." } else { "" };
    let outcome = format!("I {phrase} ({frequency}).{caution}");
    match &best.changes[..] {
        [Change { from_clause: Some(now), .. }] => {
            format!(" The difference is that {now}: when {would_be} instead, {outcome}")
        }
        _ if best.changes.iter().all(|change| change.from.is_none()) => {
            format!(" When, in addition, {would_be}, {outcome}")
        }
        _ => {
            let changes = words::counted(best.changes.len(), "change");
            format!(" It would take {changes}: when {would_be}, {outcome}")
        }
    }
}
