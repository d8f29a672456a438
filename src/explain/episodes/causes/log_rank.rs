//! Whether failures meet a rule sooner than other trials that have had as many chances to.
//!
//! Comparing at equal exposure keeps long episodes, which visit more, from making every rare
//! situation look guilty.

use crate::explain::episodes::statistics::deviance;
use crate::explain::episodes::timeline::Exposure;

#[derive(Clone, Copy, Default)]
struct AtRisk {
    trials: u32,
    failures: u32,
    events: u32,
    /// The Nelson-Aalen estimate up to here.
    hazard: f32,
}

/// It is kept between rules for its buffer.
#[derive(Default)]
pub struct LogRank {
    /// By number of chances.
    at_risk: Vec<AtRisk>,
    pub events: usize,
    pub failed_events: usize,
    expected: f64,
    variance: f64,
}

impl LogRank {
    pub fn compare(&mut self, exposures: &[Exposure], failed: &[bool]) {
        // Chances after the last event tell nothing.
        let last = exposures.iter().filter(|it| it.onset.is_some()).map(|it| it.chances).max();
        let mut at_risk = std::mem::take(&mut self.at_risk);
        at_risk.clear();
        at_risk.resize(last.unwrap_or(0) as usize + 1, AtRisk::default());
        *self = Self { at_risk, ..Self::default() };
        for (exposure, &has_failed) in exposures.iter().zip(failed) {
            let place = self.place(exposure);
            let (counts, has_event) = (&mut self.at_risk[place], exposure.onset.is_some());
            counts.trials += 1;
            counts.failures += u32::from(has_failed);
            counts.events += u32::from(has_event);
            self.events += usize::from(has_event);
            self.failed_events += usize::from(has_event && has_failed);
        }
        let (mut trials, mut failures) = (0.0, 0.0);
        for counts in self.at_risk[1..].iter_mut().rev() {
            (trials, failures) =
                (trials + f64::from(counts.trials), failures + f64::from(counts.failures));
            if counts.events > 0 {
                let (events, risk) = (f64::from(counts.events), failures / trials);
                self.expected += events * risk;
                self.variance +=
                    events * risk * (1.0 - risk) * (trials - events) / f64::max(trials - 1.0, 1.0);
                counts.hazard = (events / trials) as f32;
            }
        }
        for place in 1..self.at_risk.len() {
            self.at_risk[place].hazard += self.at_risk[place - 1].hazard;
        }
    }

    #[inline]
    fn place(&self, exposure: &Exposure) -> usize {
        (exposure.chances as usize).min(self.at_risk.len() - 1)
    }

    /// How many more events the failures have than expected.
    pub fn excess(&self) -> f64 {
        self.failed_events as f64 - self.expected
    }

    /// In standard deviations. Zero unless failures have more events than expected.
    pub fn z(&self) -> f64 {
        let excess = self.excess();
        if self.variance < 1e-9 || excess <= 0.0 {
            return 0.0;
        }
        excess / self.variance.sqrt() * skew_correction(self.events, self.expected, excess)
    }

    /// A trial's part in the excess of events, if it is a failure. They add up to zero.
    #[inline]
    pub fn score(&self, exposure: &Exposure) -> f32 {
        f32::from(exposure.onset.is_some()) - self.at_risk[self.place(exposure)].hazard
    }
}

/// A few events among rare failures give a z that is far too high. This factor, at most 1, turns it
/// into the root of the binomial likelihood ratio.
pub fn skew_correction(events: usize, expected: f64, excess: f64) -> f64 {
    let usual = expected / events as f64;
    let observed = f64::min(usual + excess / events as f64, 1.0);
    let pearson = (observed - usual).powi(2) / (usual * (1.0 - usual));
    (deviance(observed, usual) / pearson).sqrt().min(1.0)
}
