//! The sample's rows as sequences, for the checks that compare a row with the next.

use super::Roles;
use crate::traces::sample::Column;
use crate::traces::{Observed, Role, Sample};
use rustc_hash::FxHashMap;

/// The rows of each sequence.
pub type Sequences = Vec<Vec<usize>>;

impl Roles {
    /// For each row, whether it has one of these flags.
    pub fn flagged(&self, sample: &Sample, roles: &[Role]) -> Vec<bool> {
        let columns = roles.iter().filter_map(|&role| self.of(role));
        columns.fold(vec![false; sample.len()], |any, column| {
            any.iter().zip(sample.columns[column].flags()).map(|(any, flag)| any | flag).collect()
        })
    }

    /// Each agent's rows in each episode, in the file's order.
    pub fn unsorted_sequences(&self, sample: &Sample) -> Sequences {
        let keys = [Role::Run, Role::Episode, Role::Agent].map(|role| self.of(role));
        let tracks = group_by(sample, &Vec::from_iter(keys.into_iter().flatten()));
        if self.of(Role::Episode).is_some() {
            return tracks;
        }
        let ends = self.flagged(sample, &Role::ENDS);
        let starts = self.flagged(sample, &[Role::Start]);
        let counter = self.of(Role::Step).filter(|_| self.clock.is_none());
        let steps = counter.map(|column| &sample.columns[column].ranks);
        let goes_on = |&before: &usize, &row: &usize| {
            !ends[before]
                && !starts[row]
                && steps.is_none_or(|it| it[row] != it[0] || it[before] == it[0])
        };
        tracks.iter().flat_map(|track| track.chunk_by(goes_on)).map(Vec::from).collect()
    }

    /// As `unsorted_sequences`, if no column had these roles.
    pub fn sequences_without(&self, sample: &Sample, roles: &[Role]) -> Sequences {
        let mut without = self.clone();
        for &role in roles {
            without.single[role as usize] = None;
        }
        without.unsorted_sequences(sample)
    }

    /// As `unsorted_sequences`, in the order of their steps.
    pub fn sequences(&self, sample: &Sample) -> Sequences {
        let mut sequences = self.unsorted_sequences(sample);
        let Some(column) = self.of(Role::Step) else { return sequences };
        let steps = super::clock::steps(&sample.columns[column], self.clock);
        for rows in &mut sequences {
            if self.clock.is_some_and(|clock| clock.is_newest_first) {
                rows.reverse();
            }
            rows.sort_by(|&first, &second| steps[first].total_cmp(&steps[second]));
        }
        sequences
    }

    /// For each row, the row with the action that was chosen in its state.
    pub fn action_rows(&self, sample: &Sample) -> Vec<Option<usize>> {
        let is_after = self.observed == Observed::After;
        let mut acted = Vec::from_iter((0..sample.len()).map(|row| (!is_after).then_some(row)));
        let ends = || self.flagged(sample, &Role::ENDS);
        if is_after {
            let (sequences, ends) = (self.sequences(sample), ends());
            pairs(&sequences)
                .filter(|it| !ends[it.0])
                .for_each(|(row, next)| acted[row] = Some(next));
        } else if self.ignores_row_after_end() {
            let (lanes, ends) = (self.lanes(sample), ends());
            pairs(&lanes).filter(|it| ends[it.0]).for_each(|(_, after)| acted[after] = None);
        }
        acted
    }

    /// The rows of each environment and agent, across episodes.
    pub fn lanes(&self, sample: &Sample) -> Sequences {
        group_by(
            sample,
            &Vec::from_iter([Role::Run, Role::Agent].iter().filter_map(|&it| self.of(it))),
        )
    }
}

/// The rows that are equal in these columns, within each stretch of the sample.
pub fn group_by(sample: &Sample, columns: &[usize]) -> Sequences {
    let (mut groups, mut numbers) = (Sequences::new(), FxHashMap::default());
    let (mut key, mut latest) = (Vec::new(), (Vec::new(), usize::MAX));
    for row in 0..sample.len() {
        key.clear();
        key.push(sample.stretches.partition_point(|&start| start <= row) as u32);
        key.extend(columns.iter().map(|&column| sample.columns[column].ranks[row]));
        if key != latest.0 {
            latest = (key.clone(), *numbers.entry(key.clone()).or_insert(groups.len()));
            groups.resize(numbers.len(), Vec::new());
        }
        groups[latest.1].push(row);
    }
    groups
}

/// Each row that another follows, with that one.
pub fn pairs(sequences: &Sequences) -> impl Iterator<Item = (usize, usize)> + Clone {
    sequences.iter().flat_map(|rows| rows.windows(2)).map(|pair| (pair[0], pair[1]))
}

/// Whether the column keeps one value throughout each sequence.
pub fn is_constant(column: &Column, sequences: &Sequences) -> bool {
    pairs(sequences).all(|(before, row)| column.ranks[before] == column.ranks[row])
}

/// The share of the items that pass the test. Zero if there are none.
pub fn share<T>(items: impl Iterator<Item = T>, passes: impl Fn(T) -> bool) -> f64 {
    let (passed, all) =
        items.fold((0, 0), |(passed, all), it| (passed + u32::from(passes(it)), all + 1));
    f64::from(passed) / f64::from(all.max(1))
}

/// The share of rows that have the same value as another row of their group.
pub fn repeats(groups: &Sequences, ranks: &[u32]) -> f64 {
    let repeated = groups.iter().map(|rows| {
        let mut values = Vec::from_iter(rows.iter().map(|&row| ranks[row]));
        values.sort_unstable();
        values.windows(2).filter(|pair| pair[0] == pair[1]).count()
    });
    repeated.sum::<usize>() as f64 / ranks.len() as f64
}
