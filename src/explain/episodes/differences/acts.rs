//! Where the two choose differently.
//!
//! One policy in different places gives different actions too. So each set's actions are compared
//! with what a policy fitted to both would have done at the very same steps.

use super::common_policy::CommonPolicy;
use super::{Comparison, Sums};
use crate::explain::episodes::candidates::marks_of;
use crate::explain::episodes::column_test::ColumnTest;
use crate::explain::episodes::shuffles::NullMaxima;
use crate::explain::episodes::timeline::Marks;
use crate::ranking::index_of_most;
use crate::resumable::checkpoint;

const MOST_FINDINGS: usize = 3;
/// In shares of the actions. Less may be the common policy's own error.
const LEAST_DIFFERENCE: f64 = 0.08;
/// Of the difference that is seen, the share that must remain when situations are matched.
const LEAST_UNEXPLAINED: f64 = 0.5;
/// What a rule's first test, and its second, must multiply the statistic by.
const GAINS: [f64; 2] = [1.1, 1.4];

pub struct Finding {
    pub tests: Vec<ColumnTest>,
    /// For each set, the action that it takes most more than the other, and the steps with that action.
    pub actions: [(usize, Marks); 2],
}

/// What the two do in a region.
struct Residuals {
    steps: Sums,
    /// By action, how many more times it was taken than expected.
    excess: Vec<Sums>,
}

impl Residuals {
    /// The squared difference between the two sets' excess per step, times how often both are there.
    fn statistic(&self, shuffle: Option<usize>) -> f64 {
        let first = self.steps.of_first(shuffle);
        let second = self.steps.all - first;
        let gap = |it: &Sums| {
            it.of_first(shuffle) / first.max(1.0)
                - (it.all - it.of_first(shuffle)) / second.max(1.0)
        };
        first * second / self.steps.all.max(1.0)
            * self.excess.iter().map(|it| gap(it).powi(2)).sum::<f64>()
    }
}

impl Comparison<'_> {
    fn residuals(&self, policy: &CommonPolicy, region: &Marks, shuffle: bool) -> Residuals {
        let count = |span, marks| self.timeline.count_both(span, region, marks) as f32;
        let excess = |(taken, expected)| {
            self.sums(shuffle, |span| count(span, taken) - count(span, expected))
        };
        Residuals {
            steps: self.steps_in(region, shuffle),
            excess: policy.taken.iter().zip(&policy.expected).map(excess).collect(),
        }
    }

    /// Each finding is looked for among the steps that the earlier ones leave.
    pub(super) async fn acts(&self, policy: &CommonPolicy) -> Vec<Finding> {
        let (mut found, mut open, mut threshold) = (Vec::new(), self.every_step.clone(), None);
        while found.len() < MOST_FINDINGS {
            let (mut maxima, mut best, mut most) = (NullMaxima::default(), Vec::new(), 0.0);
            let everywhere = [(Vec::new(), open.clone())].into_iter();
            let singles = self.candidates.iter().map(|(test, marks)| (vec![test], marks));
            for (tests, marks) in everywhere.chain(singles).chain(self.candidates.pairs()) {
                let residuals = self.residuals(policy, &marks.and(&open), threshold.is_none());
                if threshold.is_none() {
                    maxima.raise(|shuffle| residuals.statistic(shuffle));
                }
                let needed = most * GAINS[best.len()..tests.len()].iter().product::<f64>();
                if residuals.statistic(None) > needed {
                    (best, most) = (tests, residuals.statistic(None));
                }
                checkpoint().await;
            }
            let threshold = *threshold.get_or_insert_with(|| maxima.threshold(2));
            if most <= threshold {
                break;
            }
            let statistic =
                |marks: &Marks| self.residuals(policy, &marks.and(&open), false).statistic(None);
            let tests = self.refined(best, threshold, statistic).await;
            let region = marks_of(&self.timeline, &tests);
            let Some(finding) = self.finding(policy, tests, &region) else { break };
            found.push(finding);
            open = open.without(&region);
        }
        found
    }

    /// Sharpens a rule of one test, and adds a second if that raises the statistic enough.
    async fn refined(
        &self,
        tests: Vec<ColumnTest>,
        gain: f64,
        statistic: impl Fn(&Marks) -> f64,
    ) -> Vec<ColumnTest> {
        let [first] = tests[..] else { return tests };
        let sharpened = |test: ColumnTest, others: &[ColumnTest]| {
            let others = marks_of(&self.timeline, others);
            self.sharpened(test, |marks| statistic(&marks.and(&others)))
        };
        let first = sharpened(first, &[]);
        let region = marks_of(&self.timeline, &[first]);
        let (mut second, mut most) =
            (None, f64::max(statistic(&region) * GAINS[1], statistic(&region) + gain));
        for (test, marks) in self.candidates.iter() {
            let narrow = statistic(&marks.and(&region));
            if narrow > most {
                (second, most) = (Some(test), narrow);
            }
            checkpoint().await;
        }
        let Some(second) = second.map(|it| sharpened(it, &[first])) else { return vec![first] };
        vec![sharpened(first, &[second]), second]
    }

    /// By action, the first set's share less the second's within each situation of a region, pooled
    /// with Mantel and Haenszel's weights.
    fn matched_gaps(&self, policy: &CommonPolicy, region: &Marks) -> Vec<f64> {
        let classes = policy.actions.len() + 1;
        let mut counts = vec![[0.0; 2]; policy.situation_count * classes];
        for (span, situations) in policy.situations.iter().enumerate() {
            for step in self.timeline.marked(span, region) {
                let class = policy.class(self.timeline.action(span, step));
                counts[situations[step] as usize * classes + class]
                    [usize::from(span >= self.boundary)] += 1.0;
            }
        }
        let (mut gaps, mut weight) = (vec![0.0; classes - 1], 0.0);
        for counts in counts.chunks(classes) {
            let [first, second] = [0, 1].map(|side| counts.iter().map(|it| it[side]).sum::<f64>());
            let all = f64::max(first + second, 1.0);
            gaps.iter_mut()
                .zip(counts)
                .for_each(|(gap, it)| *gap += (it[0] * second - it[1] * first) / all);
            weight += first * second / all;
        }
        gaps.iter().map(|gap| gap / f64::max(weight, 1.0)).collect()
    }

    /// None if the difference is slight, or mostly one of where in the region the two are.
    fn finding(
        &self,
        policy: &CommonPolicy,
        tests: Vec<ColumnTest>,
        region: &Marks,
    ) -> Option<Finding> {
        let gaps = self.matched_gaps(policy, region);
        let seen = Vec::from_iter(policy.taken.iter().map(|taken| {
            let [first, second] = self.shares(taken, region);
            first.value - second.value
        }));
        let favourites = [1.0, -1.0].map(|sign: f64| {
            index_of_most(
                gaps.iter().zip(&seen).map(|(gap, seen)| f64::min(sign * gap, sign * seen)),
            )
        });
        let is_clear = |&it: &usize| {
            gaps[it] * seen[it] > 0.0
                && gaps[it].abs() >= LEAST_DIFFERENCE.max(LEAST_UNEXPLAINED * seen[it].abs())
        };
        let actions = favourites.map(|it| (policy.actions[it], policy.taken[it].clone()));
        favourites.iter().any(is_clear).then_some(Finding { tests, actions })
    }
}
