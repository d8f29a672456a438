//! "What is your policy?" A few rules for all actions, the one that tells most first.
//!
//! Where rules overlap the later one counts, so that a simple rule can come first and its exceptions
//! after it. Each rule's own figures are of all the nodes that meet it, so it is true on its own.

use super::rule::Rule;
use super::rule_search::{Conjunction, Coverage, Goal, RuleSearch};
use super::when::{MOST_CONDITIONS, WhenOptions};
use super::words;
use crate::Result;
use crate::graph::{ActionCounts, PolicyGraph};
use crate::ranking::index_of_most;
use serde::Serialize;

/// A rule must gain this much more for each condition past its first.
const LENGTH_PENALTY: f64 = 0.15;
/// The least share of all decisions that a rule must add.
const LEAST_GAIN: f64 = 0.004;
const STRICTNESS: f64 = 0.4;
/// β² of the F-score that steers the beam.
const RECALL_WEIGHT: f64 = 0.1;
/// The first rule is tried against each of so many of the commonest actions.
const MOST_DEFAULTS_TRIED: usize = 3;
/// Each rule is sought for so many actions, those with most to gain.
const MOST_ACTIONS_TRIED: usize = 12;

#[derive(Debug, Serialize)]
pub struct SummaryRule<'a> {
    pub action: &'a str,
    #[serde(flatten)]
    pub rule: Rule<'a>,
    /// Of a summary that ends with this rule, and how much of that this rule adds.
    pub agreement: f64,
    pub adds: f64,
}

/// The usual action where no rule applies.
#[derive(Debug, Serialize)]
pub struct Otherwise<'a> {
    pub action: &'a str,
    pub precision: f64,
    pub count: Option<u64>,
    pub decisions: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    pub rules: Vec<SummaryRule<'a>>,
    /// None if the rules leave nothing.
    pub otherwise: Option<Otherwise<'a>>,
    pub decisions: Option<u64>,
    /// The share of decisions that the summary matches.
    pub agreement: f64,
    /// The same for the commonest action alone, and for each state's usual action.
    pub baseline: f64,
    pub ceiling: f64,
    /// The end of the text, which says how far the rules go.
    pub conclusion: String,
    pub text: String,
}

pub fn summary(graph: &PolicyGraph, options: WhenOptions) -> Result<Summary<'_>> {
    let (all, actions) = (graph.pool(&[])?.counts, &graph.vocabulary().actions);
    let mut list =
        DecisionList { search: RuleSearch::new(graph), rules: Vec::new(), all, strictness: 0.0 };
    let most_conditions = options.most_conditions(graph);
    // Rules that are often wrong explain little, so they are taken only if there are no others.
    for strictness in [STRICTNESS, 0.0] {
        list.strictness = strictness;
        while list.rules.len() < options.max_rules && list.extend(most_conditions) {}
    }

    let (all, total) = (&list.all, list.all.total());
    let says = |action: usize, precision: f64, rate: &str| {
        let how_often = match precision {
            0.9.. => "",
            share if share > 0.5 => "usually ",
            _ => "most often ",
        };
        format!("I {how_often}{} ({rate}).\n", actions[action].phrase)
    };
    let (mut rules, mut text, mut overlap) = (Vec::new(), String::new(), false);
    let mut outcome = list.outcome(&[]);
    let baseline = words::share(outcome.matches, total);
    for (at, (spans, action)) in list.rules.iter().enumerate() {
        let counts = list.counts(&list.search.select(&list.search.rows(), spans, true));
        let coverage = Coverage { hits: counts.of(*action), decisions: counts.total() };
        let rule = Rule::new(graph, spans, coverage, all.of(*action));
        let (before, open) = (words::share(outcome.matches, total), outcome.rest.total());
        outcome = list.outcome(&list.rules[..=at]);
        overlap |= open - outcome.rest.total() < coverage.decisions;
        text += &words::capitalised(&rule.spoken());
        text += &format!(", {}", says(*action, rule.precision, &rule.rate));
        let (agreement, action) = (words::share(outcome.matches, total), &actions[*action].name);
        rules.push(SummaryRule { action, rule, agreement, adds: agreement - before });
    }
    let otherwise = outcome.rest.usual().map(|action| {
        let (count, decisions) = (outcome.rest.of(action), outcome.rest.total());
        let precision = words::share(count, decisions);
        text += if rules.is_empty() { "Over all situations, " } else { "Otherwise " };
        text += &says(action, precision, &words::rate(graph, count, decisions));
        let [count, decisions] = [count, decisions].map(|it| graph.count(it));
        Otherwise { action: &actions[action].name, precision, count, decisions }
    });

    let most = |node| graph.decisions(node).0.iter().max().unwrap_or(&0);
    let ceiling = words::share(graph.nodes().map(most).sum(), total);
    let agreement = words::share(outcome.matches, total);
    let conclusion = conclusion(graph, &rules, [agreement, ceiling], overlap);
    text += &conclusion;
    let decisions = graph.count(total);
    Ok(Summary { rules, otherwise, decisions, agreement, baseline, ceiling, conclusion, text })
}

fn conclusion(
    graph: &PolicyGraph,
    rules: &[SummaryRule],
    shares: [f64; 2],
    overlap: bool,
) -> String {
    let [agreement, ceiling] = shares.map(words::percent);
    let mut text = match rules {
        [] => format!("No short rule adds much to that {agreement}"),
        [_] => format!("This summary matches {agreement} of my decisions"),
        [first, ..] => format!(
            "This summary matches {agreement} of my decisions, or {} with its first rule only",
            words::percent(first.agreement)
        ),
    };
    if ceiling != agreement {
        let states = words::counted(graph.nodes().len(), "state");
        text += &format!("; the graph's {states} match {ceiling}");
    }
    text + if overlap { ". Where rules overlap, the later one counts." } else { "." }
}

struct DecisionList<'a> {
    search: RuleSearch<'a>,
    /// Each with its action.
    rules: Vec<(Conjunction, usize)>,
    all: ActionCounts,
    /// What it costs a rule to cover a decision that stays wrong, where a right one gains 1.
    strictness: f64,
}

/// What some rules predict, with the usual action of the rest.
struct Outcome {
    /// By row. None where no rule applies.
    predicted: Vec<Option<usize>>,
    rest: ActionCounts,
    matches: u64,
}

impl DecisionList<'_> {
    /// Adds the best rule, and drops any that this makes idle. False if none is worth adding.
    fn extend(&mut self, most_conditions: usize) -> bool {
        let now = self.outcome(&self.rules);
        let tried = if self.rules.is_empty() { MOST_DEFAULTS_TRIED } else { 1 };
        let mut best = (None, LEAST_GAIN * self.all.total() as f64);
        let defaults = now.rest.ranking();
        for &default in defaults.iter().take(tried) {
            let predicted = Vec::from_iter(now.predicted.iter().map(|it| it.unwrap_or(default)));
            let handicap = now.rest.of(defaults[0]) - now.rest.of(default);
            self.improve(&predicted, handicap as f64, most_conditions, &mut best);
        }
        let Some(spans) = best.0 else { return false };
        let action =
            self.counts(&self.search.select(&self.search.rows(), &spans, true)).ranking()[0];
        self.rules.push((spans, action));
        let matches = self.outcome(&self.rules).matches;
        for at in (0..self.rules.len() - 1).rev() {
            let mut others = self.rules.clone();
            others.remove(at);
            if self.outcome(&others).matches >= matches {
                self.rules = others;
            }
        }
        true
    }

    /// Seeks a rule that corrects the predictions with more merit than the best so far.
    fn improve(
        &mut self,
        predicted: &[usize],
        handicap: f64,
        most_conditions: usize,
        best: &mut (Option<Conjunction>, f64),
    ) {
        let (graph, rows) = (self.search.graph, self.search.rows());
        let mut to_gain = vec![0; self.all.0.len()];
        for (&node, &predicted) in self.search.nodes.iter().zip(predicted) {
            let counts = graph.decisions(node).0;
            for (gain, count) in to_gain.iter_mut().zip(counts) {
                *gain += count.saturating_sub(counts[predicted]);
            }
        }
        for _ in 0..MOST_ACTIONS_TRIED {
            let action = index_of_most(to_gain.iter().map(|&gain| gain as f64));
            if std::mem::take(&mut to_gain[action]) as f64 - handicap <= best.1 {
                break;
            }
            // The decisions that the rule would turn right are its hits.
            for (row, &predicted) in predicted.iter().enumerate() {
                let counts = graph.decisions(self.search.nodes[row]);
                let (hits, spoilt) = (counts.of(action), counts.of(predicted));
                self.search.by_row[row] = if action == predicted {
                    Coverage::default()
                } else {
                    let still_wrong = (counts.total() - hits - spoilt) as f64;
                    Coverage {
                        hits,
                        decisions: hits + spoilt + (self.strictness * still_wrong) as u64,
                    }
                };
            }
            let all_hits = self.search.sum(&rows).hits;
            let merit = |length: usize, Coverage { hits, decisions }| {
                let gain = 2.0 * hits as f64 - decisions as f64 - handicap;
                // McNemar's test, stricter where there were more rules to choose from.
                let chance =
                    (2.0 + 0.5 * length.min(MOST_CONDITIONS) as f64) * (decisions as f64).sqrt();
                let is_real = hits == decisions || gain > chance || !graph.has_counts();
                if is_real { gain / (1.0 + LENGTH_PENALTY * (length - 1) as f64) } else { 0.0 }
            };
            let promise = |it: Coverage| it.f_score(all_hits, RECALL_WEIGHT);
            let goal = Goal { merit: &merit, promise: &promise, most_conditions };
            if let Some((spans, merit)) = self.search.best(&rows, &goal, best.1) {
                *best = (Some(spans), merit);
            }
        }
    }

    fn outcome(&self, rules: &[(Conjunction, usize)]) -> Outcome {
        let (search, mut predicted) = (&self.search, vec![None; self.search.nodes.len()]);
        for (spans, action) in rules {
            for row in search.select(&search.rows(), spans, true) {
                predicted[row as usize] = Some(*action);
            }
        }
        let (mut rest, mut matches) = (ActionCounts::zeros(self.all.0.len()), 0);
        for (&node, predicted) in search.nodes.iter().zip(&predicted) {
            match predicted {
                Some(action) => matches += search.graph.decisions(node).of(*action),
                None => rest.add(search.graph.decisions(node)),
            }
        }
        matches += rest.usual().map_or(0, |usual| rest.of(usual));
        Outcome { predicted, rest, matches }
    }

    fn counts(&self, rows: &[u32]) -> ActionCounts {
        let nodes = Vec::from_iter(rows.iter().map(|&row| self.search.nodes[row as usize]));
        self.search.graph.pooled_decisions(&nodes)
    }
}
