//! "When do you do this?"

use super::rules::{Coverage, RuleFinder};
use super::words;
use crate::graph::PolicyGraph;
use crate::ranking;
use crate::state::NamedState;
use serde::Serialize;

const MOST_RULES_SPOKEN: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct WhenOptions {
    pub max_rules: usize,
    pub max_conditions: usize,
}

impl Default for WhenOptions {
    fn default() -> Self {
        Self { max_rules: 5, max_conditions: 3 }
    }
}

#[derive(Debug, Serialize)]
pub struct Rule<'a> {
    pub conditions: NamedState<'a>,
    /// P(action | rule)
    pub precision: f64,
    /// P(rule | action)
    pub recall: f64,
    pub count: Option<u64>,
    pub decisions: Option<u64>,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct WhenAnswer<'a> {
    pub action: &'a str,
    pub count: Option<u64>,
    /// The one that covers most first.
    pub rules: Vec<Rule<'a>>,
    /// Of all the rules together.
    pub precision: f64,
    pub recall: f64,
    /// Every node whose usual action this is, the busiest first.
    #[serde(skip)]
    pub nodes: Vec<usize>,
    pub text: String,
}

pub fn when(graph: &PolicyGraph, action: usize, options: WhenOptions) -> WhenAnswer<'_> {
    let (vocabulary, finder) = (graph.vocabulary(), RuleFinder::new(graph, action));
    let found = finder.find(options.max_rules, options.max_conditions);
    let count = finder.everything.hits;
    let share = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
    let mut covered: Vec<_> =
        found.iter().map(|rule| (rule, finder.coverage(std::slice::from_ref(rule)))).collect();
    ranking::sort_by_key(&mut covered, |(_, coverage)| std::cmp::Reverse(coverage.hits));
    let describe = |&(conditions, Coverage { hits, decisions }): &(&Vec<_>, _)| Rule {
        conditions: vocabulary.named(conditions),
        precision: share(hits, decisions),
        recall: share(hits, count),
        count: graph.count(hits),
        decisions: graph.count(decisions),
        text: match conditions.is_empty() {
            true => "in any situation".into(),
            false => words::clauses(vocabulary, conditions),
        },
    };
    let rules: Vec<Rule> = covered.iter().map(describe).collect();

    let is_usual = |&node: &usize| graph.decisions(node).usual() == Some(action);
    let mut nodes: Vec<usize> = graph.nodes().filter(is_usual).collect();
    graph.sort_busiest_first(&mut nodes);

    let together = finder.coverage(&found);
    let (precision, recall) =
        (share(together.hits, together.decisions), share(together.hits, count));
    let rate = |it: Coverage| words::rate(graph, it.hits, it.decisions);
    let rates: Vec<String> = covered.iter().map(|&(_, coverage)| rate(coverage)).collect();
    let phrase = &vocabulary.actions[action].phrase;
    let text = match (finder.everything, rate(finder.everything)) {
        (Coverage { hits: 0, .. }, overall) => format!("I never {phrase} ({overall})."),
        (all, overall) if all.hits == all.decisions => format!("I always {phrase} ({overall})."),
        (_, overall) if found.iter().all(Vec::is_empty) => {
            format!("No short rule says when I {phrase}. Over all situations I do it {overall}.")
        }
        _ => sentence(phrase, &rules, &rates, recall),
    };
    WhenAnswer {
        action: &vocabulary.actions[action].name,
        count: graph.count(count),
        rules,
        precision,
        recall,
        nodes,
        text,
    }
}

/// `rates` says for each rule how often the action is taken under it.
fn sentence(phrase: &str, rules: &[Rule], rates: &[String], recall: f64) -> String {
    let spoken = &rules[..rules.len().min(MOST_RULES_SPOKEN)];
    let case = |(rule, rate): (&Rule, _)| format!("when {} ({rate})", rule.text);
    let cases = spoken.iter().zip(rates).map(case).collect::<Vec<_>>().join(", or ");
    let tendency =
        if spoken.iter().all(|rule| rule.precision > 0.6) { "usually" } else { "tend to" };
    let subject = match rules.len() - spoken.len() {
        0 => "That covers".into(),
        more => format!("With {}, that covers", words::counted(more, "more rule")),
    };
    format!(
        "I {tendency} {phrase} {cases}. {subject} {} of the times I do it.",
        words::percent(recall)
    )
}
