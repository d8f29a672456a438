//! Finds a few short rules that together predict one action.
//!
//! Rules are added one at a time by a beam search, each to raise the F-score of the whole set.
//! Each is then searched for again with the others in place, since an early rule is often too broad.

use crate::graph::PolicyGraph;
use crate::state::Condition;
use std::ops::{Add, AddAssign};

/// β² of the F-score. Below 1 it favours precision: a rule that is often wrong explains nothing.
const RECALL_WEIGHT: f64 = 0.25;
/// For a second attempt, which finds several narrow rules where the first settles for a broad one.
const NARROW_RECALL_WEIGHT: f64 = 0.05;
/// What each condition must add to the F-score, so that noise does not become a rule.
const CONDITION_COST: f64 = 0.003;
const BEAM_WIDTH: usize = 10;

pub type Rule = Vec<Condition>;

/// Decisions in some set of nodes, and how many of them are the action.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub hits: u64,
    pub decisions: u64,
}

impl Add for Coverage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, decisions: self.decisions + other.decisions }
    }
}

impl AddAssign for Coverage {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Coverage {
    fn f_score(self, all_hits: u64, recall_weight: f64) -> f64 {
        let weight = recall_weight * all_hits as f64 + self.decisions as f64;
        (1.0 + recall_weight) * self.hits as f64 / weight.max(1.0)
    }
}

pub struct RuleFinder<'a> {
    graph: &'a PolicyGraph,
    by_node: Vec<Coverage>,
    /// Where each variable's values begin in a list of all conditions.
    offsets: Vec<usize>,
    conditions: Vec<Condition>,
    pub everything: Coverage,
}

impl<'a> RuleFinder<'a> {
    pub fn new(graph: &'a PolicyGraph, action: usize) -> Self {
        let of_node = |node| {
            let decisions = graph.decisions(node);
            Coverage { hits: decisions.of(action), decisions: decisions.total() }
        };
        let by_node: Vec<Coverage> = graph.nodes().map(of_node).collect();
        let (mut offsets, mut conditions) = (Vec::new(), Vec::new());
        for (variable, each) in graph.vocabulary().variables.iter().enumerate() {
            offsets.push(conditions.len());
            conditions
                .extend((0..each.values.len() as u32).map(|value| Condition { variable, value }));
        }
        let everything = by_node.iter().copied().fold(Coverage::default(), Add::add);
        Self { graph, by_node, offsets, conditions, everything }
    }

    pub fn find(&self, most_rules: usize, most_conditions: usize) -> Vec<Rule> {
        let extended = |mut rules: Vec<Rule>, length: usize, recall_weight: f64| {
            while rules.len() < length {
                let Some(rule) = self.best_addition(&rules, most_conditions, recall_weight) else {
                    break;
                };
                rules.push(rule);
            }
            rules
        };
        let better = |old: Vec<Rule>, new: Vec<Rule>| {
            if self.merit(&new) > self.merit(&old) { new } else { old }
        };
        let [broad, narrow] = [RECALL_WEIGHT, NARROW_RECALL_WEIGHT]
            .map(|weight| extended(Vec::new(), most_rules, weight));
        let mut rules = better(broad, narrow);
        for _ in 0..rules.len() {
            let replaced = extended(rules[1..].to_vec(), rules.len(), RECALL_WEIGHT);
            rules.rotate_left(1);
            rules = better(rules, replaced);
        }
        rules
    }

    /// Of the nodes that meet any of the rules.
    pub fn coverage(&self, rules: &[Rule]) -> Coverage {
        self.sum(self.graph.nodes().filter(|&node| self.is_covered(node, rules)))
    }

    fn best_addition(
        &self,
        rules: &[Rule],
        most_conditions: usize,
        recall_weight: f64,
    ) -> Option<Rule> {
        let (all_hits, covered) = (self.everything.hits, self.coverage(rules));
        let open: Vec<usize> =
            self.graph.nodes().filter(|&node| !self.is_covered(node, rules)).collect();
        let merit = |length: usize, added: Coverage| {
            (covered + added).f_score(all_hits, recall_weight) - CONDITION_COST * length as f64
        };
        let (mut best, mut best_merit) = (None, merit(0, Coverage::default()));
        let mut level = vec![(Rule::new(), self.sum(open.iter().copied()))];
        for length in 0..=most_conditions {
            for (rule, added) in &level {
                if merit(length, *added) > best_merit {
                    (best, best_merit) = (Some(rule.clone()), merit(length, *added));
                }
            }
            if length == most_conditions {
                break;
            }
            // A rule is worth refining if it does well on what is still open, even when adding it
            // as it stands would do harm.
            let promise = |added: &Coverage| added.f_score(all_hits - covered.hits, recall_weight);
            level.sort_by(|a, b| promise(&b.1).total_cmp(&promise(&a.1)).then(a.0.cmp(&b.0)));
            level.dedup_by(|a, b| a.0 == b.0);
            level.truncate(BEAM_WIDTH);
            level = level.iter().flat_map(|(rule, _)| self.refinements(rule, &open)).collect();
        }
        best
    }

    /// Each rule with one condition more that covers a hit among `nodes`.
    fn refinements(&self, rule: &Rule, nodes: &[usize]) -> Vec<(Rule, Coverage)> {
        let mut by_condition = vec![Coverage::default(); self.conditions.len()];
        for &node in nodes.iter().filter(|&&node| self.graph.meets(node, rule)) {
            for (offset, value) in self.offsets.iter().zip(self.graph.states().values(node)) {
                by_condition[offset + value as usize] += self.by_node[node];
            }
        }
        let refine = |(&condition, coverage): (&Condition, Coverage)| {
            let place = rule.binary_search(&condition).err().filter(|_| coverage.hits > 0)?;
            Some(([&rule[..place], &[condition], &rule[place..]].concat(), coverage))
        };
        self.conditions.iter().zip(by_condition).filter_map(refine).collect()
    }

    fn merit(&self, rules: &[Rule]) -> f64 {
        let conditions: usize = rules.iter().map(Vec::len).sum();
        self.coverage(rules).f_score(self.everything.hits, RECALL_WEIGHT)
            - CONDITION_COST * conditions as f64
    }

    fn is_covered(&self, node: usize, rules: &[Rule]) -> bool {
        rules.iter().any(|rule| self.graph.meets(node, rule))
    }

    fn sum(&self, nodes: impl Iterator<Item = usize>) -> Coverage {
        nodes.map(|node| self.by_node[node]).fold(Coverage::default(), Add::add)
    }
}
