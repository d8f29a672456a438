//! A beam search for the conjunction that does best on some measure of the nodes that meet it.

use crate::graph::PolicyGraph;
use crate::ranking::index_of_most;
use crate::state::{Condition, UNASKED, ValueId};
use std::ops::{Add, AddAssign, Sub};

const BEAM_WIDTH: usize = 10;
/// A variable with more bins is searched only for single bins and ranges with one open end.
const MOST_BINS_PAIRED: ValueId = 64;

/// One variable having any value from `low` to `high`. Only bins are ever joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub variable: usize,
    pub low: ValueId,
    pub high: ValueId,
}

/// In the variables' order. In a tree one answer is enough, since it stands for its whole path.
pub type Conjunction = Vec<Span>;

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

impl Sub for Coverage {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { hits: self.hits - other.hits, decisions: self.decisions - other.decisions }
    }
}

impl Coverage {
    /// `recall_weight` is β².
    pub fn f_score(self, all_hits: u64, recall_weight: f64) -> f64 {
        let weight = recall_weight * all_hits as f64 + self.decisions as f64;
        (1.0 + recall_weight) * self.hits as f64 / weight.max(1.0)
    }
}

/// What a search is for.
pub struct Goal<'a> {
    /// Of a conjunction, by its number of conditions and what it covers.
    pub merit: &'a dyn Fn(usize, Coverage) -> f64,
    /// How well worth refining it is.
    pub promise: &'a dyn Fn(Coverage) -> f64,
    pub most_conditions: usize,
}

/// Its rows are the nodes in which the agent was seen to act.
pub struct RuleSearch<'a> {
    pub graph: &'a PolicyGraph,
    /// By row.
    pub nodes: Vec<usize>,
    pub by_row: Vec<Coverage>,
    /// Where each variable's values begin among all values, and then the number of those.
    offsets: Vec<u32>,
    /// By row, then variable: the place of its value among all values.
    holding: Vec<u32>,
}

impl<'a> RuleSearch<'a> {
    pub fn new(graph: &'a PolicyGraph) -> Self {
        let (nodes, mut offsets) = (Vec::from_iter(graph.deciding_nodes()), vec![0]);
        for (at, variable) in graph.vocabulary().variables.iter().enumerate() {
            offsets.push(offsets[at] + variable.values.len() as u32);
        }
        let mut holding = Vec::new();
        for &node in &nodes {
            holding.extend(graph.states().values(node).zip(&offsets).map(|(value, at)| at + value));
        }
        Self { graph, by_row: vec![Coverage::default(); nodes.len()], nodes, offsets, holding }
    }

    pub fn rows(&self) -> Vec<u32> {
        (0..self.nodes.len() as u32).collect()
    }

    /// The best conjunction over these rows, with its merit, if that is above `least`.
    pub fn best(&self, rows: &[u32], goal: &Goal, least: f64) -> Option<(Conjunction, f64)> {
        let vocabulary = self.graph.vocabulary();
        let rounds = if vocabulary.is_tree() { 1 } else { goal.most_conditions };
        let (mut best, mut beam) = ((Vec::new(), least), vec![(Vec::new(), rows.to_vec())]);
        for round in 1..=rounds {
            let mut candidates: Vec<(usize, Span, f64)> = Vec::new();
            for (parent, (rule, rows)) in beam.iter().enumerate() {
                self.refine(rule, rows, goal, &mut best, &mut |span, promise| {
                    // One range for each variable, or the beam would fill with its variants.
                    let is_binned = vocabulary.variables[span.variable].cuts.is_some();
                    let is_rival = |it: &&mut (usize, Span, f64)| {
                        is_binned && (it.0, it.1.variable) == (parent, span.variable)
                    };
                    match candidates.last_mut().filter(is_rival) {
                        Some(rival) if promise > rival.2 => *rival = (parent, span, promise),
                        Some(_) => {}
                        None => candidates.push((parent, span, promise)),
                    }
                });
            }
            let mut next: Vec<(Conjunction, Vec<u32>)> = Vec::new();
            while round < rounds && next.len() < BEAM_WIDTH && !candidates.is_empty() {
                let chosen = index_of_most(candidates.iter().map(|it| it.2));
                let (parent, span, _) = candidates.swap_remove(chosen);
                let rule = with(&beam[parent].0, span);
                if next.iter().all(|(other, _)| *other != rule) {
                    next.push((rule, self.select(&beam[parent].1, &[span], true)));
                }
            }
            beam = next;
        }
        // A range was chosen before the conditions that follow it, so it is chosen again.
        for at in 0..best.0.len() {
            let mut others = best.0.clone();
            if vocabulary.variables[others.remove(at).variable].cuts.is_some() {
                self.refine(
                    &others,
                    &self.select(rows, &others, true),
                    goal,
                    &mut best,
                    &mut |_, _| {},
                );
            }
        }
        (!best.0.is_empty()).then_some(best)
    }

    /// Tries the rule, which the rows meet, with each further condition that covers a hit.
    fn refine(
        &self,
        rule: &[Span],
        rows: &[u32],
        goal: &Goal,
        best: &mut (Conjunction, f64),
        offer: &mut dyn FnMut(Span, f64),
    ) {
        let vocabulary = self.graph.vocabulary();
        // Running totals over all values, so that a range's coverage is a difference.
        let mut before =
            vec![Coverage::default(); self.offsets[self.offsets.len() - 1] as usize + 1];
        for &row in rows {
            let coverage = self.by_row[row as usize];
            self.holding(row).iter().for_each(|&at| before[at as usize + 1] += coverage);
        }
        (1..before.len()).for_each(|at| before[at] = before[at - 1] + before[at]);

        for (variable, each) in vocabulary.variables.iter().enumerate() {
            if rule.iter().any(|span| span.variable == variable) {
                continue;
            }
            let before = &before[self.offsets[variable] as usize..];
            let mut consider = |low: ValueId, high: ValueId| {
                let span = Span { variable, low, high };
                let coverage = before[high as usize + 1] - before[low as usize];
                let length = rule.len() + self.length(&[span]);
                if coverage.hits > 0 && length <= goal.most_conditions {
                    let merit = (goal.merit)(length, coverage);
                    if merit > best.1 {
                        *best = (with(rule, span), merit);
                    }
                    offer(span, (goal.promise)(coverage));
                }
            };
            // Of equals the first is kept, and a range with an open end reads best.
            let last = each.cuts.as_ref().map_or(0, |cuts| cuts.len() as ValueId);
            (1..last).for_each(|high| consider(0, high));
            (1..last).rev().for_each(|low| consider(low, last));
            let values = if each.test.is_some() { UNASKED } else { each.values.len() as ValueId };
            (0..values).for_each(|value| consider(value, value));
            for low in (1..last).filter(|_| last < MOST_BINS_PAIRED) {
                (low + 1..last).for_each(|high| consider(low, high));
            }
        }
    }

    /// How many conditions the rule has.
    pub fn length(&self, rule: &[Span]) -> usize {
        let parents = |span: &Span| {
            let last = Condition { variable: span.variable, value: span.low };
            std::iter::successors(Some(last), |it| self.graph.vocabulary().parent(it.variable))
        };
        rule.iter().map(|span| parents(span).count()).sum()
    }

    /// Those of the rows that meet the rule, or those that do not.
    pub fn select(&self, rows: &[u32], rule: &[Span], meeting: bool) -> Vec<u32> {
        // Branchless, since the processor cannot predict whether a row meets a rule.
        let (mut selected, mut count) = (vec![0; rows.len()], 0);
        for &row in rows {
            let holding = self.holding(row);
            let holds = |&Span { variable, low, high }: &Span| {
                holding[variable].wrapping_sub(self.offsets[variable] + low) <= high - low
            };
            selected[count] = row;
            count += usize::from(rule.iter().fold(true, |all, it| all & holds(it)) == meeting);
        }
        selected.truncate(count);
        selected
    }

    /// The rows that meet none of the rules.
    pub fn uncovered(&self, rules: &[Conjunction]) -> Vec<u32> {
        rules.iter().fold(self.rows(), |open, rule| self.select(&open, rule, false))
    }

    pub fn sum(&self, rows: &[u32]) -> Coverage {
        rows.iter().map(|&row| self.by_row[row as usize]).fold(Coverage::default(), Add::add)
    }

    fn holding(&self, row: u32) -> &[u32] {
        let variables = self.offsets.len() - 1;
        &self.holding[row as usize * variables..][..variables]
    }
}

fn with(rule: &[Span], added: Span) -> Conjunction {
    let place = rule.partition_point(|earlier| earlier.variable < added.variable);
    [&rule[..place], &[added], &rule[place..]].concat()
}
