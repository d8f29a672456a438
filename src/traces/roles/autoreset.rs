//! Recognises how a vector environment reset itself.
//!
//! In Gymnasium's default mode, the step after an end ignores its action, gives no reward, and
//! returns the first observation of the next episode. So the row of that step holds the final
//! observation of the old episode. Stable-Baselines3 resets in the same step, so there the
//! observation after an episode's last action belongs to the following episode.

use super::Roles;
use super::order::share;
use crate::traces::cell::Cell;
use crate::traces::{Autoreset, Observed, Role, Sample, Settings};

/// How unlikely the rewards of zero after every end must be by chance.
const CHANCE: f64 = 0.001;
const FEWEST_ENDS: usize = 3;
const MOST_ENDS: usize = 500;

/// Three rows in a row of one environment.
type Triple = [usize; 3];

impl Roles {
    /// If rows hold the observation after their action, that row begins an episode like any other.
    pub fn ignores_row_after_end(&self) -> bool {
        self.autoreset == Autoreset::NextStep && self.observed == Observed::Before
    }

    pub(super) fn choose_autoreset(&mut self, sample: &Sample, settings: &Settings) {
        self.autoreset = match (settings.autoreset, self.observed) {
            (Some(given), _) => return self.autoreset = given,
            (None, Observed::Before) => self.guess_autoreset(sample),
            (None, Observed::After) => self.guess_autoreset_after(sample),
        };
        let note = match self.autoreset {
            Autoreset::Disabled => return,
            Autoreset::NextStep => {
                "Took the row after each end for the final observation, whose action a vector environment ignored as it reset"
            }
            Autoreset::SameStep => {
                "Left out the observation after each episode's last action, since it may be the next episode's first"
            }
        };
        self.notes.push(format!("{note}. If that is wrong, set `autoreset` to \"disabled\"."));
    }

    fn triples(&self, sample: &Sample, is_wanted: impl Fn(&Triple) -> bool) -> Vec<Triple> {
        let lanes = self.lanes(sample);
        let triples = lanes.iter().flat_map(|rows| rows.windows(3)).map(|it| [it[0], it[1], it[2]]);
        triples.filter(is_wanted).take(MOST_ENDS).collect()
    }

    /// No edge may join two episodes, so a final observation has to show that it is one.
    fn guess_autoreset_after(&self, sample: &Sample) -> Autoreset {
        let ends = self.flagged(sample, &Role::ENDS);
        let around_ends = self.triples(sample, |rows| ends[rows[1]]);
        let is_final = !ends.contains(&true) || self.jumps_last(sample, &around_ends);
        if is_final { Autoreset::Disabled } else { Autoreset::SameStep }
    }

    fn guess_autoreset(&mut self, sample: &Sample) -> Autoreset {
        let ends = self.flagged(sample, &Role::ENDS);
        let starts = self.flagged(sample, &[Role::Start]);
        if !ends.contains(&true) && !starts.contains(&true) {
            return Autoreset::Disabled;
        }
        let triples = self.triples(sample, |rows| ends[rows[0]] || starts[rows[1]]);
        let acts = |row| self.actions.iter().any(|&it| sample.columns[it].cell(row) != Cell::Empty);
        if triples.is_empty() || !triples.iter().all(|&[end, after, _]| acts(end) && acts(after)) {
            return Autoreset::Disabled;
        }
        let reward = |row| self.of(Role::Reward).and_then(|it| sample.columns[it].number(row));
        let is_idle = |row| reward(row).is_none_or(|reward| reward == 0.0);
        // Whether the next observation at the end is that of the following row, if the log has it.
        let goes_on = |&[end, after, _]: &Triple| {
            let is_equal = |&now: &usize| {
                Some(
                    sample.columns[self.next_of[now]?].cell(end) == sample.columns[now].cell(after),
                )
            };
            self.state.iter().filter_map(is_equal).reduce(|all, each| all && each)
        };
        let may_reset = |rows @ &[end, after, _]: &Triple| {
            ends[end] && !ends[after] && is_idle(after) && goes_on(rows) != Some(false)
        };
        if triples.iter().all(may_reset) {
            let others = (sample.len() - triples.len()) as f64;
            let idle = (0..sample.len()).filter(|&row| is_idle(row)).count() - triples.len();
            let is_telling = ((idle as f64 + 1.0) / others).powi(triples.len() as i32) < CHANCE;
            // In some logs no first step has a reward. Only the first stretch begins with such steps.
            let first_stretch = sample.stretches.get(1).copied().unwrap_or(usize::MAX);
            let mut firsts = self.lanes(sample).into_iter().map(|rows| rows[0]);
            let is_paid_at_once = firsts.any(|row| row < first_stretch && !is_idle(row));

            let from_start =
                |at: usize| self.total_distance(sample, &triples, |rows| (0, rows[at]));
            let (far, near) = (from_start(1), from_start(2));
            let starts_late = triples.len() >= FEWEST_ENDS && far > 5.0 * near
                || far > 0.8 * near && self.jumps_last(sample, &triples);
            if is_telling && is_paid_at_once || starts_late {
                return Autoreset::NextStep;
            }
            if is_telling && self.of(Role::Run).is_some() {
                self.warnings.push(
                    "No row after an end has a reward. If a vector environment ignored those actions as it reset, set `autoreset` to \"next-step\".".into(),
                );
            }
        }
        // A task may also start where it ended, but then nothing jumps.
        let backwards =
            Vec::from_iter(triples.iter().map(|&[end, after, later]| [later, after, end]));
        let has_reset = triples.iter().all(|it| goes_on(it) == Some(true))
            && self.jumps_last(sample, &backwards);
        if has_reset { Autoreset::SameStep } else { Autoreset::Disabled }
    }

    /// Whether the state moves a little to each second row, and much further to the third.
    fn jumps_last(&self, sample: &Sample, triples: &[Triple]) -> bool {
        let [step, jump] =
            [0, 1].map(|at| self.total_distance(sample, triples, |rows| (rows[at], rows[at + 1])));
        let is_jump = |&[first, second, third]: &Triple| {
            self.distance(sample, first, second) < self.distance(sample, second, third)
        };
        let least_ratio = if triples.len() >= 10 { 2.0 } else { 5.0 };
        triples.len() >= FEWEST_ENDS
            && share(triples.iter(), is_jump) >= 0.85
            && jump > least_ratio * step
    }

    fn total_distance(
        &self,
        sample: &Sample,
        triples: &[Triple],
        rows: impl Fn(&Triple) -> (usize, usize),
    ) -> f64 {
        triples.iter().map(rows).map(|(from, to)| self.distance(sample, from, to)).sum()
    }

    /// Each column adds the share of its values that lie between the two rows'.
    fn distance(&self, sample: &Sample, from: usize, to: usize) -> f64 {
        let along = |&column: &usize| {
            let column = &sample.columns[column];
            let apart = f64::from(column.ranks[from].abs_diff(column.ranks[to]));
            if column.is_numeric() { apart / column.distinct() as f64 } else { apart.min(1.0) }
        };
        self.state.iter().map(along).sum()
    }
}
