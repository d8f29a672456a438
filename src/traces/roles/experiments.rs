//! Logs with a level above the episode: experiments by subject, block and trial, and runs that
//! each number their own episodes.

use super::checks::has_digits;
use super::order::{Sequences, group_by, is_constant, pairs, repeats, share};
use super::{Exclusion, Roles};
use crate::traces::sample::Column;
use crate::traces::{Role, Sample, names};

impl Roles {
    /// No edge may join two subjects, and a trial of one row is a step.
    pub(super) fn guess_levels(&mut self, sample: &Sample) {
        let is_open = |role| !self.given.contains(&role);
        let is_trial = |column: usize| names::is_trial(sample.name(column));
        let has_trials_only = self
            .of(Role::Episode)
            .is_none_or(|it| is_trial(it) || names::is_block(sample.name(it)));
        if is_open(Role::Episode) && has_trials_only {
            self.guess_experiment(sample);
        }
        if !self.given.contains(&Role::Run) {
            self.guess_run(sample);
        }
    }

    fn spare_columns(&self, sample: &Sample, is_wanted: impl Fn(&Column) -> bool) -> Vec<usize> {
        let is_spare = |it: usize| self.is_free(it) || self.of(Role::Episode) == Some(it);
        (0..sample.columns.len())
            .filter(|&it| is_spare(it) && is_wanted(&sample.columns[it]))
            .collect()
    }

    /// The rows that are equal in their run, their agent and these columns.
    fn groups(&self, sample: &Sample, columns: &[Option<usize>]) -> Sequences {
        let outer = [self.of(Role::Run), self.of(Role::Agent)];
        group_by(sample, &Vec::from_iter(outer.iter().chain(columns).flatten().copied()))
    }

    fn guess_experiment(&mut self, sample: &Sample) {
        let trials = self.spare_columns(sample, |it| names::is_trial(&it.name) && it.is_numeric());
        let is_subject = |column: &Column| {
            let is_id = has_digits(column)
                && (column.normalized.ends_with("id") || is_grouped(sample, column));
            names::is_person(&column.normalized)
                && column.distinct() * 2 <= sample.len()
                && (is_id || !trials.is_empty())
        };
        let subject = self.spare_columns(sample, is_subject).first().copied();
        let counts_rows = |&trial: &usize| {
            let (column, groups) = (&sample.columns[trial], self.groups(sample, &[subject]));
            let recurs =
                self.of(Role::Episode) == Some(trial) && column.distinct() * 2 <= sample.len();
            let moves =
                share(pairs(&groups), |(before, row)| column.ranks[before] != column.ranks[row]);
            moves > 0.95 && (subject.is_some() || recurs)
        };
        let lacks_step = !self.given.contains(&Role::Step) && self.of(Role::Step).is_none();
        if let Some(trial) = trials.iter().copied().filter(|_| lacks_step).find(counts_rows) {
            self.single[Role::Step as usize] = Some(trial);
            self.single[Role::Episode as usize].take_if(|episode| *episode == trial);
        } else if subject.is_none() || self.of(Role::Episode).is_some() {
            return;
        }

        let is_sequence = |columns: &[Option<usize>]| match self.of(Role::Step) {
            Some(step) => {
                repeats(&self.groups(sample, columns), &sample.columns[step].ranks) == 0.0
            }
            None => Role::FLAGS.iter().all(|&flag| self.of(flag).is_none()),
        };
        if subject.is_some() && self.of(Role::Episode).is_none() && is_sequence(&[subject]) {
            self.single[Role::Episode as usize] = subject;
            return;
        }
        let blocks = self.spare_columns(sample, |it| names::is_block(&it.name));
        let block = blocks.into_iter().find(|&block| is_sequence(&[subject, Some(block)]));
        match subject {
            Some(_) if self.is_run_open(sample) => {
                (self.single[Role::Run as usize], self.single[Role::Episode as usize]) =
                    (subject, block);
            }
            // With more levels than roles, the step that starts over has to end each episode.
            Some(subject) => {
                self.exclusion[subject] = Some(Exclusion::Index);
                self.single[Role::Episode as usize] = None;
            }
            None => {
                self.single[Role::Episode as usize] = None;
                self.single[Role::Episode as usize] = block.or_else(|| self.episode_names(sample));
            }
        }
    }

    fn is_run_open(&self, sample: &Sample) -> bool {
        let is_idle = self.of(Role::Run).is_none_or(|run| sample.columns[run].distinct() == 1);
        is_idle && !self.given.contains(&Role::Run)
    }

    /// The column, of any name, that has a value of its own for each run of trials.
    fn episode_names(&self, sample: &Sample) -> Option<usize> {
        let sequences = self.unsorted_sequences(sample);
        let names_each = |column: &Column| {
            sequences.len() > 2
                && column.is_whole()
                && column.distinct() == sequences.len()
                && is_constant(column, &sequences)
        };
        self.spare_columns(sample, names_each).first().copied()
    }

    /// Finds the column, of any name, that tells apart episodes with the same number.
    fn guess_run(&mut self, sample: &Sample) {
        if !self.is_run_open(sample) {
            return;
        }
        let Some(episode) = self.of(Role::Episode) else {
            let is_worker = |it: &Column| {
                names::is_worker(&it.name) && share(it.ranks.windows(2), |it| it[0] != it[1]) > 0.9
            };
            if let Some(&worker) = self.spare_columns(sample, is_worker).first() {
                self.single[Role::Run as usize] = Some(worker);
            }
            return;
        };
        let (ranks, episodes) =
            (&sample.columns[episode].ranks, self.groups(sample, &[Some(episode)]));
        let is_joined = match self.of(Role::Step) {
            Some(step) => repeats(&episodes, &sample.columns[step].ranks) > 0.0,
            None => pairs(&episodes).any(|(before, row)| ranks[before + 1] != ranks[row]),
        };
        // Each of its values has one stretch of the file, in which the episodes' numbers start over.
        let separates = |column: &Column| {
            let mut changes =
                (1..sample.len()).filter(|&row| column.ranks[row - 1] != column.ranks[row]);
            let is_named = names::is_person(&column.normalized) && has_digits(column);
            let starts_over =
                is_grouped(sample, column) && changes.all(|row| ranks[row] <= ranks[row - 1]);
            (2..=sample.len() / 2).contains(&column.distinct()) && (is_named || starts_over)
        };
        let splits = |&it: &usize| {
            it != episode && self.groups(sample, &[Some(episode), Some(it)]).len() > episodes.len()
        };
        let is_person = |column: &Column| names::is_person(&column.normalized);
        let candidates = self.spare_columns(sample, |it| {
            (is_joined || is_person(it) && is_grouped(sample, it)) && separates(it)
        });
        let finest =
            candidates.into_iter().filter(splits).max_by_key(|&it| sample.columns[it].distinct());
        self.single[Role::Run as usize] = finest.or(self.of(Role::Run));
    }
}

/// Whether the rows of each value stand together.
fn is_grouped(sample: &Sample, column: &Column) -> bool {
    let changes = column.ranks.windows(2).filter(|pair| pair[0] != pair[1]).count();
    changes < column.distinct() + sample.stretches.len() - 1
}
