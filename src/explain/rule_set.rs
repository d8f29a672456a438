//! Finds a few short rules that together predict one action.
//!
//! Rules are added one at a time, each to raise the F-score of the whole set. Each is then searched
//! for again with the others in place, since an early rule is often too broad.

use super::rule_search::{Conjunction, Coverage, Goal, RuleSearch, Span};
use crate::graph::PolicyGraph;
use crate::ranking;
use crate::state::{Condition, NO, YES};

/// β² of the F-score. Below 1 it favours precision: a rule that is often wrong explains nothing.
const RECALL_WEIGHT: f64 = 0.25;
/// For a second attempt, which finds several narrow rules where the first settles for a broad one.
const NARROW_RECALL_WEIGHT: f64 = 0.05;
/// A node of a tree is a rule if this share of its decisions is in leaves where the action is usual.
const LEAST_PURITY: f64 = 0.9;
/// And if it holds this share of the times that the action is taken.
const LEAST_RECALL: f64 = 0.02;

pub struct RuleFinder<'a> {
    search: RuleSearch<'a>,
    action: usize,
    pub everything: Coverage,
}

impl<'a> RuleFinder<'a> {
    pub fn new(graph: &'a PolicyGraph, action: usize) -> Self {
        let mut search = RuleSearch::new(graph);
        for (coverage, &node) in search.by_row.iter_mut().zip(&search.nodes) {
            let decisions = graph.decisions(node);
            *coverage = Coverage { hits: decisions.of(action), decisions: decisions.total() };
        }
        Self { everything: search.sum(&search.rows()), search, action }
    }

    pub fn find(&self, most_rules: usize, most_conditions: usize) -> Vec<Conjunction> {
        if self.search.graph.vocabulary().is_tree() {
            let mut pure = Vec::new();
            self.find_pure(0, &self.search.rows(), most_conditions, &mut pure);
            ranking::sort_by_key(&mut pure, |it| std::cmp::Reverse(it.1));
            pure.retain(|it| it.1 as f64 >= LEAST_RECALL * self.everything.hits as f64);
            if !pure.is_empty() {
                return pure.iter().take(most_rules).map(|it| vec![it.0]).collect();
            }
        }
        let extended = |mut rules: Vec<Conjunction>, length: usize, recall_weight: f64| {
            while rules.len() < length {
                let Some(rule) = self.best_addition(&rules, most_conditions, recall_weight) else {
                    break;
                };
                rules.push(rule);
            }
            rules
        };
        let better = |old: Vec<Conjunction>, new: Vec<Conjunction>| {
            if self.penalised_score(&new) > self.penalised_score(&old) { new } else { old }
        };
        let broad = extended(Vec::new(), most_rules, RECALL_WEIGHT);
        let narrow = extended(Vec::new(), most_rules, NARROW_RECALL_WEIGHT);
        let mut rules = better(broad, extended(narrow, most_rules, RECALL_WEIGHT));
        for _ in 0..rules.len() {
            let replaced = extended(rules[1..].to_vec(), rules.len(), RECALL_WEIGHT);
            rules.rotate_left(1);
            rules = better(rules, replaced);
        }
        // A rule that the others have come to repeat.
        for at in (0..rules.len()).rev() {
            let mut others = rules.clone();
            others.remove(at);
            rules = better(rules, others);
        }
        rules
    }

    /// Of the nodes that meet any of the rules.
    pub fn coverage(&self, rules: &[Conjunction]) -> Coverage {
        self.everything - self.search.sum(&self.search.uncovered(rules))
    }

    /// Collects the highest nodes under a test that are pure enough, each with its hits.
    fn find_pure(&self, test: usize, rows: &[u32], depth: usize, found: &mut Vec<(Span, u64)>) {
        let (search, graph) = (&self.search, self.search.graph);
        let is_usual =
            |row: &u32| graph.decisions(search.nodes[*row as usize]).usual() == Some(self.action);
        for value in [NO, YES] {
            let span = Span { variable: test, low: value, high: value };
            let rows = search.select(rows, &[span], true);
            let usual = search.sum(&Vec::from_iter(rows.iter().copied().filter(is_usual)));
            let all = search.sum(&rows);
            let child = graph.vocabulary().child(Condition { variable: test, value });
            if all.hits > 0 && usual.decisions as f64 >= LEAST_PURITY * all.decisions as f64 {
                found.push((span, all.hits));
            } else if let Some(child) = child.filter(|_| depth > 1) {
                self.find_pure(child, &rows, depth - 1, found);
            }
        }
    }

    fn best_addition(
        &self,
        rules: &[Conjunction],
        most_conditions: usize,
        recall_weight: f64,
    ) -> Option<Conjunction> {
        let (all_hits, covered) = (self.everything.hits, self.coverage(rules));
        let cost = self.condition_cost();
        let merit = |length: usize, added: Coverage| {
            (covered + added).f_score(all_hits, recall_weight) - cost * length as f64
        };
        // A rule is worth refining if it does well on what is still open, even when adding it as
        // it stands would do harm.
        let promise = |it: Coverage| it.f_score(all_hits - covered.hits, recall_weight);

        let open = self.search.uncovered(rules);
        let [never, always] = [Coverage::default(), self.search.sum(&open)].map(|it| merit(0, it));
        let goal = Goal { merit: &merit, promise: &promise, most_conditions };
        let best = self.search.best(&open, &goal, never.max(always));
        best.map(|it| it.0).or((always > never).then(Vec::new))
    }

    fn penalised_score(&self, rules: &[Conjunction]) -> f64 {
        let conditions: usize = rules.iter().map(|rule| self.search.length(rule)).sum();
        self.coverage(rules).f_score(self.everything.hits, RECALL_WEIGHT)
            - self.condition_cost() * conditions as f64
    }

    /// What each condition must add to the F-score, so that noise does not become a rule.
    fn condition_cost(&self) -> f64 {
        (0.3 / (self.everything.decisions as f64).sqrt()).clamp(0.001, 0.003)
    }
}
