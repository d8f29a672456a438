//! "When do you do this?"

use super::rule::Rule;
use super::rule_search::Coverage;
use super::rule_set::RuleFinder;
use super::words::{self, share};
use crate::graph::PolicyGraph;
use crate::ranking;
use serde::Serialize;

const MOST_RULES_SPOKEN: usize = 2;
pub(super) const MOST_CONDITIONS: usize = 3;

/// Of `when` and `summary`.
#[derive(Clone, Copy, Debug)]
pub struct WhenOptions {
    pub max_rules: usize,
    /// By default three, and in a tree a path of any length.
    pub max_conditions: Option<usize>,
}

impl Default for WhenOptions {
    fn default() -> Self {
        Self { max_rules: 5, max_conditions: None }
    }
}

impl WhenOptions {
    pub(super) fn most_conditions(self, graph: &PolicyGraph) -> usize {
        let default = if graph.vocabulary().is_tree() { usize::MAX } else { MOST_CONDITIONS };
        self.max_conditions.unwrap_or(default)
    }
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
    let found = finder.find(options.max_rules, options.most_conditions(graph));
    let count = finder.everything.hits;
    let rule = |spans: &Vec<_>| {
        Rule::new(graph, spans, finder.coverage(std::slice::from_ref(spans)), count)
    };
    let mut rules: Vec<Rule> = found.iter().map(rule).collect();
    ranking::sort_by(&mut rules, |a, b| b.recall.total_cmp(&a.recall));

    let is_usual = |&node: &usize| graph.decisions(node).usual() == Some(action);
    let mut nodes: Vec<usize> = graph.nodes().filter(is_usual).collect();
    graph.sort_busiest_first(&mut nodes);

    let together = finder.coverage(&found);
    let (precision, recall) =
        (share(together.hits, together.decisions), share(together.hits, count));
    let rate = |it: Coverage| words::rate(graph, it.hits, it.decisions);
    let phrase = &vocabulary.actions[action].phrase;
    let text = match (finder.everything, rate(finder.everything)) {
        (Coverage { hits: 0, .. }, overall) => format!("I never {phrase} ({overall})."),
        (all, overall) if all.hits == all.decisions => format!("I always {phrase} ({overall})."),
        (_, overall) if found.iter().all(Vec::is_empty) => {
            format!("No short rule says when I {phrase}. Over all situations I do it {overall}.")
        }
        _ => sentence(phrase, &rules, recall),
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

fn sentence(phrase: &str, rules: &[Rule], recall: f64) -> String {
    let spoken = &rules[..rules.len().min(MOST_RULES_SPOKEN)];
    let case = |rule: &Rule| format!("{} ({})", rule.spoken(), rule.rate);
    let cases = spoken.iter().map(case).collect::<Vec<_>>().join(", or ");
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
