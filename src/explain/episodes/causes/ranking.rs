//! Which of the rules that beat the shuffles is the cause, and not its symptom or its stand-in.

use super::findings::Finding;
use super::screening::Screened;
use super::{Kind, Search};
use crate::explain::episodes::candidates::{Candidates, marks_of};
use crate::explain::episodes::statistics::{FailureCount, median};
use crate::explain::episodes::timeline::Timeline;
use crate::ranking::index_of_most;
use crate::resumable::checkpoint;
use crate::surrogate::Summary;
use std::collections::VecDeque;

/// The share of another's cases, excess or risk difference from which a rule counts as matching it.
const MOST: f64 = 2.0 / 3.0;
const SOME: f64 = 1.0 / 3.0;
const AS_DECISIVE: f64 = 0.75;
/// The share of another's cases and evidence from which the counts cannot tell two rules apart.
const NEARLY_ALL: f64 = 0.85;

impl Search<'_> {
    /// The next cause, and the other columns that would serve as well.
    pub(super) async fn pick(
        &self,
        screened: Screened,
        earlier: &[Finding],
    ) -> Option<(Finding, Vec<usize>)> {
        let (mut findings, mut rules) = (Vec::new(), VecDeque::from(screened.rules));
        while let Some(rule) = rules.pop_front() {
            let finding = self.sharpened(self.situated(rule));
            let is_clear =
                finding.evidence > 0.0 && finding.with.difference(finding.without).low > 0.0;
            if is_clear && !self.follows(&finding, earlier) && !self.is_reaction(&finding).await {
                if finding.rule.kind == Kind::Situation {
                    rules.extend(self.choice_in(&finding.rule));
                }
                findings.push(finding);
            }
            checkpoint().await;
        }
        let mut best = findings.get(index_of_most(findings.iter().map(|it| self.merit(it))))?;
        for _ in 0..findings.len() {
            let sources = Vec::from_iter(findings.iter().filter(|it| self.supersedes(it, best)));
            let Some(source) = sources.get(index_of_most(sources.iter().map(|it| self.merit(it))))
            else {
                break;
            };
            best = source;
        }
        let equals = Vec::from_iter(findings.iter().filter(|it| self.are_alike(it, best)));
        if best.rule.kind == Kind::Start {
            best = equals[index_of_most(
                equals.iter().map(|it| self.spread_at_start(it.rule.tests[0].column)),
            )];
        }
        let mut alike =
            Vec::from_iter(equals.iter().flat_map(|it| &it.rule.tests).map(|it| it.column));
        let best =
            self.narrowed(self.sharpened(best.rule.clone()), screened.threshold.powi(2)).await;
        alike.retain(|&column| best.rule.tests.iter().all(|it| it.column != column));
        Some((best, (self.columns.iter().copied()).filter(|it| alike.contains(it)).collect()))
    }

    /// How many failures it accounts for, how surely and how early.
    fn merit(&self, finding: &Finding) -> f64 {
        finding.excess_failures() * (finding.risk_difference() * self.earliness(finding)).sqrt()
    }

    /// The share of one finding's cases in which the other has its onset, and passes a test of the
    /// two steps.
    fn share_of_cases(&self, of: &Finding, other: &Finding, test: fn(usize, usize) -> bool) -> f64 {
        let shared = self
            .cases(of)
            .filter(|case| other.onset(case.trial).is_some_and(|it| test(it.step, case.step)));
        shared.count() as f64 / of.with.failures as f64
    }

    /// Whether `other` is the better account of the failures that `best` speaks of.
    fn supersedes(&self, other: &Finding, best: &Finding) -> bool {
        // The later a rule shows, the likelier it is a symptom, and the less it takes to replace it.
        let enough = self.earliness(best).clamp(SOME, MOST);
        let accounted = other.excess_failures() / best.excess_failures();
        let precedes = self.share_of_cases(best, other, |other, best| other < best) >= enough;
        let decisiveness = other.risk_difference() / best.risk_difference();
        let columns = |it: &Finding| Vec::from_iter(it.rule.tests.iter().map(|it| it.column));
        let is_same_situation = columns(best).iter().any(|it| columns(other).contains(it));
        match (other.rule.kind, best.rule.kind) {
            (Kind::Start, Kind::Situation) => accounted >= enough,
            (Kind::Choice, Kind::Situation) if precedes => accounted >= enough,
            // What only gives the occasion for a choice is less of a cause than the choice.
            (Kind::Choice, Kind::Situation) if is_same_situation => accounted >= MOST,
            (Kind::Choice, Kind::Choice | Kind::Situation)
                if best.is_occasion() && !other.is_occasion() =>
            {
                accounted >= MOST && decisiveness * AS_DECISIVE > 1.0
            }
            (_, Kind::Start) | (Kind::Situation, Kind::Choice) => false,
            _ => accounted >= enough && precedes && decisiveness >= AS_DECISIVE,
        }
    }

    fn are_alike(&self, finding: &Finding, best: &Finding) -> bool {
        let shares = [(finding, best), (best, finding)]
            .map(|(of, other)| self.share_of_cases(of, other, |a, b| a == b));
        finding.rule.kind == best.rule.kind
            && shares.iter().all(|&it| it >= NEARLY_ALL)
            && finding.evidence >= NEARLY_ALL * best.evidence
    }

    /// How much a column varies between starts, beside how much it varies at all. Where one push
    /// sets several columns, the others are its first faint traces.
    fn spread_at_start(&self, column: usize) -> f64 {
        let [starts, steps] = [&self.starts, &self.steps].map(|timeline| {
            let values = timeline
                .sample(2000)
                .into_iter()
                .map(|(span, step)| timeline.value(span, step, column));
            Summary::of(&Vec::from_iter(values.filter(|it| it.is_finite()))).sd
        });
        starts / steps
    }

    /// Whether it mostly comes after an earlier cause in that one's failures too. It is then how
    /// failure looks, whatever the cause.
    fn follows(&self, finding: &Finding, earlier: &[Finding]) -> bool {
        let Some(first) = earlier.first().filter(|_| finding.rule.kind != Kind::Start) else {
            return false;
        };
        let trials = Vec::from_iter(self.cases(first).map(|it| it.trial));
        let (onsets, _) =
            self.onsets(&finding.rule, &marks_of(&self.steps, &finding.rule.tests), &trials);
        let delays = onsets
            .iter()
            .filter_map(|it| Some(it.step as f64 - first.onset(it.trial)?.step as f64));
        onsets.len() as f64 >= MOST * trials.len() as f64 && median(delays) >= 0.0
    }

    /// Whether what the agent saw when it chose tells about as much as the choice. The two groups
    /// were then not in the same situation.
    async fn is_reaction(&self, finding: &Finding) -> bool {
        if finding.rule.kind != Kind::Choice {
            return false;
        }
        let holds = marks_of(&self.steps, &finding.rule.tests);
        // Each control is seen at the same chance as one of the onsets.
        let controls = finding.controls.iter().zip(finding.onsets.iter().cycle()).filter_map(
            |(&trial, onset)| {
                Some((trial, self.steps.marked(trial, &holds).take(onset.chances).last()?))
            },
        );
        let moments =
            Vec::from_iter(finding.onsets.iter().map(|it| (it.trial, it.step)).chain(controls));
        let spans = moments.iter().map(|&(trial, step)| self.steps.spans[trial].only(step));
        let timeline = Timeline::new(self.steps.episodes, spans.collect());
        Candidates::new(&timeline, &self.columns).await.iter().any(|(_, marks)| {
            let mut counts = [FailureCount::default(); 2];
            for (span, &(trial, _)) in moments.iter().enumerate() {
                counts[timeline.count_both(span, &marks, &marks) as usize].add(self.failed[trial]);
            }
            counts[1].g_statistic(counts[0]) >= MOST * finding.evidence
        })
    }
}
