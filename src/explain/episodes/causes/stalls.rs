//! What is particular to stalls. What goes on during one is its explanation, and no symptom.

use super::findings::Finding;
use super::screening::Z_OF_A_FEW;
use super::{Kind, Rule, Search};
use crate::episodes::Episodes;
use crate::explain::episodes::candidates::marks_of;
use crate::explain::episodes::column_test::{Check, ColumnTest};
use crate::explain::episodes::failure::Trials;
use crate::explain::words::{percent, share};
use crate::ranking::index_of_most;
use crate::rollout::Rng;
use crate::state::ColumnKind;
use rand::seq::SliceRandom;
use std::ops::Range;

const MOST_STRETCHES: usize = 6000;
const OCCASIONAL: Range<f64> = 0.02..0.5;
const MOST_RATES: usize = 2;

pub fn keep_some(trials: &mut Trials, rng: &mut Rng) {
    let mut is_kept = Vec::from_iter((0..trials.spans.len()).map(|it| it < MOST_STRETCHES));
    is_kept.shuffle(rng);
    let kept = trials.spans.iter().zip(&trials.failed).zip(is_kept).filter(|it| it.1);
    (trials.spans, trials.failed) = kept.map(|((&span, &failed), _)| (span, failed)).unzip();
}

/// How often each occasional flag is raised. One that slows every stretch sets no stall apart.
pub fn flag_rates(episodes: &Episodes) -> Vec<String> {
    let (schema, steps) =
        (&episodes.schema, episodes.kept.iter().map(|it| it.rows() as f64).sum::<f64>());
    let flags =
        schema.explaining_columns().filter(|&it| schema.columns[it].kind == ColumnKind::Flag);
    let rates = flags.filter_map(|column| {
        let values = episodes.kept.iter().flat_map(|it| it.observations[column].iter());
        let rate = values.filter(|&it| it == 1.0).count() as f64 / steps;
        let clause = &schema.columns[column].values[1].clause;
        OCCASIONAL.contains(&rate).then(|| format!("On {} of all steps, {clause}.", percent(rate)))
    });
    rates.take(MOST_RATES).collect()
}

impl Search<'_> {
    /// The situation that fills the stalls most, then the best choice and the best start. A flag
    /// marks an event that its source found worth recording, so one that goes with stalls leads.
    pub(super) fn stall_causes(&self, findings: &[Finding]) -> Vec<Finding> {
        let weight = |finding: &Finding| match finding.rule.kind {
            Kind::Situation => {
                let [stalled, others] = self.time_shares(finding);
                stalled.sqrt() - others.sqrt()
            }
            _ => finding.evidence,
        };
        let best = |of: Vec<&Finding>| {
            of.get(index_of_most(of.iter().map(|it| weight(it)))).copied().cloned()
        };
        let mut causes = Vec::from_iter(best(self.flags().iter().collect()));
        for kind in [Kind::Situation, Kind::Choice, Kind::Start] {
            let is_new = |it: &&Finding| causes.iter().all(|known| known.rule != it.rule);
            causes.extend(best(
                findings.iter().filter(|it| it.rule.kind == kind).filter(is_new).collect(),
            ));
        }
        causes
    }

    /// Those that are raised sooner in stalls.
    fn flags(&self) -> Vec<Finding> {
        let columns = &self.steps.episodes.schema.columns;
        let flags = self.columns.iter().filter(|&&it| columns[it].kind == ColumnKind::Flag);
        let findings = flags.filter_map(|&column| {
            let tests = vec![ColumnTest { column, check: Check::Is(1), is_negated: false }];
            let holds = marks_of(&self.steps, &tests);
            let rule = Rule { kind: Kind::Situation, tests, choice: None };
            (self.z(&self.every_step, &holds) > Z_OF_A_FEW).then(|| self.finding(&rule, &holds))
        });
        findings.filter(Finding::is_clear).collect()
    }

    /// Of the failures' steps, and of the others', the share at which a finding's tests hold.
    pub(super) fn time_shares(&self, finding: &Finding) -> [f64; 2] {
        let holds = marks_of(&self.steps, &finding.rule.tests);
        [true, false].map(|has_failed| {
            let trials = self.open.iter().filter(|&&it| self.failed[it] == has_failed);
            let steps = |marks| {
                trials.clone().map(|&it| u64::from(self.steps.count_both(it, marks, marks))).sum()
            };
            share(steps(&holds), steps(&self.every_step))
        })
    }
}
