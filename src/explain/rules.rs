//! Finds a few short rules that together predict one action.
//!
//! Rules are added one at a time by a beam search, each to raise the F-score of the whole set.
//! Each is then searched for again with the others in place, since an early rule is often too broad.

use crate::graph::PolicyGraph;
use crate::ranking::index_of_most;
use crate::state::Condition;
use std::ops::{Add, AddAssign};

/// β² of the F-score. Below 1 it favours precision: a rule that is often wrong explains nothing.
const RECALL_WEIGHT: f64 = 0.25;
/// For a second attempt, which finds several narrow rules where the first settles for a broad one.
const NARROW_RECALL_WEIGHT: f64 = 0.05;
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

/// A condition's place in the list of all conditions.
type Id = u32;

/// A rule under consideration: it refines the rule of the beam at `parent` by one condition.
struct Refinement {
    parent: usize,
    added: Id,
    coverage: Coverage,
}

pub struct RuleFinder {
    by_node: Vec<Coverage>,
    conditions: Vec<Condition>,
    /// Where each variable's values begin among the conditions.
    offsets: Vec<Id>,
    /// By node, then variable: the condition that holds.
    holding: Vec<Id>,
    pub everything: Coverage,
}

impl RuleFinder {
    pub fn new(graph: &PolicyGraph, action: usize) -> Self {
        let (mut offsets, mut conditions) = (Vec::new(), Vec::new());
        for (variable, each) in graph.vocabulary().variables.iter().enumerate() {
            offsets.push(conditions.len() as Id);
            conditions
                .extend((0..each.values.len() as u32).map(|value| Condition { variable, value }));
        }
        let (mut by_node, mut holding) = (Vec::new(), Vec::new());
        for node in graph.deciding_nodes() {
            let decisions = graph.decisions(node);
            by_node.push(Coverage { hits: decisions.of(action), decisions: decisions.total() });
            holding.extend(graph.states().values(node).zip(&offsets).map(|(value, at)| at + value));
        }
        let everything = by_node.iter().copied().fold(Coverage::default(), Add::add);
        Self { by_node, conditions, offsets, holding, everything }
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
        rules
    }

    /// Of the nodes that meet any of the rules.
    pub fn coverage(&self, rules: &[Rule]) -> Coverage {
        let open = self.sum(&self.uncovered(rules));
        let Coverage { hits, decisions } = self.everything;
        Coverage { hits: hits - open.hits, decisions: decisions - open.decisions }
    }

    fn best_addition(
        &self,
        rules: &[Rule],
        most_conditions: usize,
        recall_weight: f64,
    ) -> Option<Rule> {
        let (all_hits, covered) = (self.everything.hits, self.coverage(rules));
        let cost = self.condition_cost();
        let merit = |length: usize, added: Coverage| {
            (covered + added).f_score(all_hits, recall_weight) - cost * length as f64
        };
        // A rule is worth refining if it does well on what is still open, even when adding it as
        // it stands would do harm.
        let promise = |it: &Refinement| it.coverage.f_score(all_hits - covered.hits, recall_weight);

        let open = self.uncovered(rules);
        let (mut best, mut best_merit) = (None, merit(0, Coverage::default()));
        if merit(0, self.sum(&open)) > best_merit {
            (best, best_merit) = (Some(Rule::new()), merit(0, self.sum(&open)));
        }
        let mut beam = vec![(Rule::new(), open)];
        for length in 1..=most_conditions {
            let mut refinements = self.refinements(&beam);
            for refinement in &refinements {
                if merit(length, refinement.coverage) > best_merit {
                    best_merit = merit(length, refinement.coverage);
                    best = Some(self.refined(&beam[refinement.parent].0, refinement.added));
                }
            }
            let mut next: Vec<(Rule, Vec<u32>)> = Vec::new();
            while length < most_conditions && next.len() < BEAM_WIDTH && !refinements.is_empty() {
                let chosen = index_of_most(refinements.iter().map(promise));
                let Refinement { parent, added, .. } = refinements.swap_remove(chosen);
                let rule = self.refined(&beam[parent].0, added);
                if next.iter().all(|(other, _)| *other != rule) {
                    let condition = [self.conditions[added as usize]];
                    next.push((rule, self.select(&beam[parent].1, &condition, true)));
                }
            }
            beam = next;
        }
        best
    }

    /// Each rule of the beam with one condition more that covers a hit among the rule's nodes.
    fn refinements(&self, beam: &[(Rule, Vec<u32>)]) -> Vec<Refinement> {
        let mut refinements = Vec::new();
        let mut by_condition = vec![Coverage::default(); self.conditions.len()];
        for (parent, (rule, nodes)) in beam.iter().enumerate() {
            for &node in nodes {
                let coverage = self.by_node[node as usize];
                self.conditions_of_node(node)
                    .iter()
                    .for_each(|&id| by_condition[id as usize] += coverage);
            }
            for (added, coverage) in (0..).zip(by_condition.iter_mut().map(std::mem::take)) {
                if coverage.hits > 0 && !rule.contains(&self.conditions[added as usize]) {
                    refinements.push(Refinement { parent, added, coverage });
                }
            }
        }
        refinements
    }

    fn refined(&self, rule: &Rule, added: Id) -> Rule {
        let condition = self.conditions[added as usize];
        let place = rule.partition_point(|earlier| *earlier < condition);
        [&rule[..place], &[condition], &rule[place..]].concat()
    }

    fn penalised_score(&self, rules: &[Rule]) -> f64 {
        let conditions: usize = rules.iter().map(Vec::len).sum();
        self.coverage(rules).f_score(self.everything.hits, RECALL_WEIGHT)
            - self.condition_cost() * conditions as f64
    }

    /// What each condition must add to the F-score, so that noise does not become a rule.
    fn condition_cost(&self) -> f64 {
        (0.3 / (self.everything.decisions as f64).sqrt()).clamp(0.001, 0.003)
    }

    fn uncovered(&self, rules: &[Rule]) -> Vec<u32> {
        let all = (0..self.by_node.len() as u32).collect();
        rules.iter().fold(all, |open: Vec<u32>, rule| self.select(&open, rule, false))
    }

    /// Those of the nodes that meet the rule, or those that do not.
    fn select(&self, nodes: &[u32], rule: &[Condition], meeting: bool) -> Vec<u32> {
        // Branchless, since the processor cannot predict whether a node meets a rule.
        let (mut selected, mut count) = (vec![0; nodes.len()], 0);
        for &node in nodes {
            let holding = self.conditions_of_node(node);
            let holds =
                |it: &Condition| holding[it.variable] == self.offsets[it.variable] + it.value;
            selected[count] = node;
            count += usize::from(rule.iter().fold(true, |all, it| all & holds(it)) == meeting);
        }
        selected.truncate(count);
        selected
    }

    fn conditions_of_node(&self, node: u32) -> &[Id] {
        &self.holding[node as usize * self.offsets.len()..][..self.offsets.len()]
    }

    fn sum(&self, nodes: &[u32]) -> Coverage {
        nodes.iter().map(|&node| self.by_node[node as usize]).fold(Coverage::default(), Add::add)
    }
}
