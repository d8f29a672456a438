//! Where the two spend their time.

use super::acts::CommonPolicy;
use super::{Comparison, MOST_FINDINGS, Sums};
use crate::explain::episodes::candidates::marks_of;
use crate::explain::episodes::column_test::ColumnTest;
use crate::explain::episodes::shuffles::NullMaxima;
use crate::explain::episodes::timeline::Marks;
use crate::ranking::sort_by;
use crate::resumable::checkpoint;

/// In shares of the time. Less is not worth saying, however sure.
const LEAST_DIFFERENCE: f64 = 0.02;
/// Two tests whose steps correlate this much say the same.
const REDUNDANT: f64 = 0.6;

/// Pearson's chi-squared, as if steps were independent. The shuffles allow for their not being so.
fn chi_squared(inside: &Sums, total: &Sums, shuffle: Option<usize>) -> f64 {
    let (share, first) = (inside.all / total.all, total.of_first(shuffle));
    let variance = share * (1.0 - share) * first * (total.all - first) / total.all;
    if variance > 0.0 { (inside.of_first(shuffle) - share * first).powi(2) / variance } else { 0.0 }
}

impl Comparison<'_> {
    pub(super) async fn goes(&self) -> Vec<Vec<ColumnTest>> {
        let (total, mut maxima) = (self.steps_in(&self.every_step, true), NullMaxima::default());
        let mut best = Vec::<(ColumnTest, f64)>::new();
        for (test, marks) in self.candidates.iter() {
            let inside = self.steps_in(&marks, true);
            maxima.raise(|shuffle| chi_squared(&inside, &total, shuffle));
            // Of a test and its negation, the rarer is the one to name.
            let rarity = if inside.all * 2.0 <= total.all { 1.0 } else { 0.999 };
            let statistic = rarity * chi_squared(&inside, &total, None);
            match best.iter_mut().find(|it| it.0.column == test.column) {
                Some(known) if statistic > known.1 => *known = (test, statistic),
                Some(_) => {}
                None => best.push((test, statistic)),
            }
            checkpoint().await;
        }
        let threshold = maxima.threshold(2);
        sort_by(&mut best, |a, b| b.1.total_cmp(&a.1));
        let (mut found, mut regions) = (Vec::new(), Vec::new());
        for (test, _) in best.into_iter().filter(|it| it.1 > threshold) {
            let region = marks_of(&self.timeline, &[test]);
            let [first, second] = self.shares(&region, &self.every_step);
            if (first.value - second.value).abs() < LEAST_DIFFERENCE
                || regions.iter().any(|it| self.correlation(it, &region).abs() >= REDUNDANT)
                || found.iter().flatten().any(|it: &ColumnTest| it.column == test.column)
            {
                continue;
            }
            let statistic = |marks: &Marks| chi_squared(&self.steps_in(marks, false), &total, None);
            found.push(self.refined(vec![test], threshold, statistic).await);
            regions.push(region);
            if found.len() == MOST_FINDINGS {
                break;
            }
        }
        found
    }

    fn correlation(&self, first: &Marks, second: &Marks) -> f64 {
        let share = |marks: &Marks| marks.count() as f64 / self.every_step.count() as f64;
        let (a, b, both) = (share(first), share(second), share(&first.and(second)));
        (both - a * b) / (a * (1.0 - a) * b * (1.0 - b)).sqrt()
    }

    /// The share of their time that both spend in the same cells: the common policy's states, parted
    /// by where the two were found to go.
    pub(super) fn overlap(&self, policy: &CommonPolicy, goes: &[Vec<ColumnTest>]) -> f64 {
        let (mut counts, mut totals) = (vec![[0.0; 2]; policy.state_count << goes.len()], [0.0; 2]);
        for (span, states) in policy.states.iter().enumerate() {
            let side = usize::from(span >= self.boundary);
            for (step, &state) in states.iter().enumerate() {
                let holds = |tests: &Vec<ColumnTest>| {
                    tests.iter().all(|it| it.holds(self.timeline.value(span, step, it.column)))
                };
                let cell = goes
                    .iter()
                    .fold(usize::from(state), |cell, tests| 2 * cell + usize::from(holds(tests)));
                counts[cell][side] += 1.0;
            }
            totals[side] += states.len() as f64;
        }
        counts.iter().map(|it| f64::min(it[0] / totals[0], it[1] / totals[1])).sum::<f64>().min(1.0)
    }
}
