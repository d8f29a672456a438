//! How often the stated probabilities come true, in episodes that the graph has not seen.

use super::timeline::decisions_in;
use super::{Form, Intentions, Moment, is_attributed, words};
use crate::{Result, fail};
use serde::Serialize;

const BINS: usize = 10;

#[derive(Clone, Copy, Default)]
struct Sums {
    count: u64,
    stated: f64,
    came_true: f64,
}

/// By tenth of stated probability.
type Bins = [Sums; BINS];

/// Gathers one prediction for each desire and step.
pub struct Calibration {
    deadline: usize,
    commitment: f64,
    /// By desire and then for all together: every prediction, and the attributed ones.
    bins: Vec<[Bins; 2]>,
    sequences: usize,
}

#[derive(Debug, Serialize)]
pub struct Bin {
    pub count: u64,
    pub stated: f64,
    pub observed: f64,
}

/// Its figures are None without predictions.
#[derive(Debug, Serialize)]
pub struct Score {
    pub count: u64,
    pub stated: Option<f64>,
    pub observed: Option<f64>,
    /// The expected calibration error: the bins' gaps between the two, weighted by their counts.
    pub error: Option<f64>,
    /// Those that are not empty.
    pub bins: Vec<Bin>,
}

#[derive(Debug, Serialize)]
pub struct DesireScores<'a> {
    pub desire: &'a str,
    pub all: Score,
    pub attributed: Score,
}

#[derive(Debug, Serialize)]
pub struct Report<'a> {
    pub all: Score,
    pub attributed: Score,
    pub desires: Vec<DesireScores<'a>>,
    pub sequences: usize,
    pub text: String,
}

impl Calibration {
    pub fn new(intentions: &Intentions, commitment: f64) -> Result<Self> {
        let Form::Within(deadline) = intentions.form else {
            fail!(
                InvalidArgument,
                "pruned intentions have no deadline to check; expected `within`"
            );
        };
        let bins = vec![Default::default(); intentions.each.len() + 1];
        Ok(Self { deadline, commitment, bins, sequences: 0 })
    }

    /// Unless the episode came to an end of its own, the steps whose deadline lies beyond it are
    /// left out. They are censored: keeping those that came true would bias the result upwards.
    pub fn add(
        &mut self,
        intentions: &Intentions,
        steps: &[Moment],
        terminated: bool,
    ) -> Result<()> {
        let (tracks, _) = intentions.tracks(steps)?;
        let cut_short = if terminated { 0 } else { self.deadline - 1 };
        let judged = decisions_in(steps).saturating_sub(cut_short);
        for (desire, track) in tracks.iter().enumerate() {
            for (step, &stated) in track.values[..judged].iter().enumerate() {
                let came_true = f64::from(track.comes_true(step, self.deadline));
                let bin = ((stated * BINS as f64) as usize).min(BINS - 1);
                let kinds = 1 + usize::from(is_attributed(stated, self.commitment));
                for row in [desire, tracks.len()] {
                    for bins in &mut self.bins[row][..kinds] {
                        bins[bin].add(Sums { count: 1, stated, came_true });
                    }
                }
            }
        }
        self.sequences += 1;
        Ok(())
    }

    pub fn report<'a>(&self, intentions: &'a Intentions) -> Report<'a> {
        let scores = |row: usize| self.bins[row].each_ref().map(Score::new);
        let mut desires = Vec::new();
        for (row, intention) in intentions.each.iter().enumerate() {
            let [all, attributed] = scores(row);
            desires.push(DesireScores { desire: &intention.desire.name, all, attributed });
        }
        let [all, attributed] = scores(desires.len());
        let episodes = words::counted(self.sequences, "episode");
        let deadline = intentions.form.phrase();
        let text = match attributed.stated.zip(attributed.observed) {
            Some((stated, observed)) => format!(
                "Over {episodes}, I gave my intentions {} on average, and {} came true {deadline}.",
                words::percent(stated),
                words::percent(observed)
            ),
            None => format!("Over {episodes}, I stated no intention that could be checked."),
        };
        Report { all, attributed, desires, sequences: self.sequences, text }
    }
}

impl Sums {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.stated += other.stated;
        self.came_true += other.came_true;
    }
}

impl Score {
    fn new(sums: &Bins) -> Self {
        let (mut total, mut gaps, mut bins) = (Sums::default(), 0.0, Vec::new());
        for &bin in sums.iter().filter(|bin| bin.count > 0) {
            total.add(bin);
            gaps += (bin.stated - bin.came_true).abs();
            let [stated, observed] = [bin.stated, bin.came_true].map(|sum| sum / bin.count as f64);
            bins.push(Bin { count: bin.count, stated, observed });
        }
        let mean = |sum: f64| (total.count > 0).then(|| sum / total.count as f64);
        let [stated, observed, error] = [total.stated, total.came_true, gaps].map(mean);
        Self { count: total.count, stated, observed, error, bins }
    }
}
