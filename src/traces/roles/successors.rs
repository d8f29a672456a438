//! The columns that hold values from after the action.

use super::order::{Sequences, pairs};
use super::{Exclusion, Roles};
use crate::Result;
use crate::traces::sample::Column;
use crate::traces::settings::Observed;
use crate::traces::{Role, Sample, Settings, names};
use rustc_hash::FxHashMap;

/// How many changes of a column must show in another one a row earlier, and how many are looked at.
const CHANGES: std::ops::Range<usize> = 10..200;
/// The search takes time in the square of this.
const MOST_COLUMNS_SEARCHED: usize = 1000;

impl Roles {
    pub(super) fn pair_next_by_name(&mut self, sample: &Sample, settings: &Settings) -> Result<()> {
        let subjects = Vec::from_iter(sample.columns.iter().map(|it| names::subject(&it.name)));
        let present = subjects.iter().enumerate().filter(|(_, (_, is_next))| !is_next);
        let present: FxHashMap<_, _> = present.rev().map(|(column, it)| (&it.0, column)).collect();
        let mut pairs = Vec::new();
        for (next, (column, (subject, is_next))) in sample.columns.iter().zip(&subjects).enumerate()
        {
            let affixed =
                names::without_next(&column.normalized).and_then(|it| sample.position(it));
            let now = affixed.or_else(|| present.get(subject).copied().filter(|_| *is_next));
            // A replay buffer's `obs`, `action` and `obs2`, in which no row need follow another.
            let now = now.or_else(|| {
                let first = *present
                    .get(&subject.strip_prefix("obs 2").map(|rest| format!("obs{rest}"))?)?;
                let is_between = sample
                    .columns
                    .get(first..next)?
                    .iter()
                    .any(|it| names::is_action(names::stem(&it.name)));
                is_between.then_some(first)
            });
            pairs.extend(now.map(|now| (now, next)));
        }
        for (now, next) in &settings.next {
            pairs.push((sample.find("columns.next", now)?, sample.find("columns.next", next)?));
        }
        pairs.into_iter().for_each(|(now, next)| self.pair(now, next));
        Ok(())
    }

    fn pair(&mut self, now: usize, next: usize) {
        self.next_of[now] = Some(next);
        if self.exclusion[next] != Some(Exclusion::OtherForm) {
            self.exclusion[next] = Some(Exclusion::Next);
        }
    }

    /// Finds a column that holds what another will in the next row. The other one could as well be
    /// a lagged copy, so the names and the places of the two decide.
    pub(super) fn pair_next_by_data(&mut self, sample: &Sample, sequences: &Sequences) {
        let is_open = |it: usize| self.exclusion[it].is_none() && self.role_of(it).is_none();
        let open = Vec::from_iter(
            (0..sample.columns.len()).filter(|&it| is_open(it)).take(MOST_COLUMNS_SEARCHED),
        );
        let action = self.of(Role::Action).unwrap_or(0);
        for &now in &open {
            let column = &sample.columns[now];
            let changes =
                pairs(sequences).filter(|&(before, row)| column.ranks[before] != column.ranks[row]);
            let changes = Vec::from_iter(changes.take(CHANGES.end));
            if changes.len() < CHANGES.start
                || self.next_of[now].is_some()
                || names::is_previous(&column.name)
            {
                continue;
            }
            let foretells = |other: &Column| {
                changes.iter().all(|&(before, row)| other.cell(before) == column.cell(row))
            };
            let Some(&next) = open.iter().find(|&&it| foretells(&sample.columns[it])) else {
                continue;
            };
            let (now_name, next_name) = (sample.name(now), sample.name(next));
            let [now_list, next_list] = [now_name, next_name].map(list_of);
            let is_stacked = now_list.is_some() && now_list == next_list;
            let is_twin = !is_stacked
                && names::stem(now_name) == names::stem(next_name).trim_end_matches('_');
            if now < next
                && (is_twin || (now..next).contains(&action))
                && !self.reserved.contains(&next)
            {
                // A column of the same list may change too seldom to show.
                let lists = now_list.zip(next_list).filter(|_| !is_stacked);
                let others = lists.map(|lists| same_places(sample, lists)).unwrap_or_default();
                others
                    .into_iter()
                    .chain([(now, next)])
                    .for_each(|(now, next)| self.pair(now, next));
                self.notes.push(format!(
                    "Took {next_name:?} for the next value of {now_name:?}, which has it a row later."
                ));
            } else if !is_stacked
                && !(next..now).contains(&action)
                && names::stem(now_name) != next_name
            {
                self.warnings.push(format!(
                    "{next_name:?} holds what {now_name:?} has a row later. If it is from after the action, leave it out."
                ));
            }
        }
    }

    /// Whether the column holds a next observation that nothing uses.
    fn is_spare_next(&self, sample: &Sample, column: usize, ignored: &[usize]) -> bool {
        let is_used = self.role_of(column).is_some()
            || self.next_of.contains(&Some(column))
            || self.state.contains(&column);
        self.exclusion[column] == Some(Exclusion::Next)
            && !is_used
            && !ignored.contains(&column)
            && !names::is_feedback(sample.name(column))
    }

    /// A log whose only observation is the next one is shifted by a row.
    pub(super) fn choose_observed(
        &mut self,
        sample: &Sample,
        settings: &Settings,
        ignored: &[usize],
    ) {
        let is_next = |&it: &usize| names::is_next_observation(sample.name(it));
        let has_present =
            self.state.iter().any(|it| !is_next(it) && sample.columns[*it].distinct() > 1);
        if settings.state.is_none() && (!has_present || settings.observed == Some(Observed::After))
        {
            let spare = (0..sample.columns.len())
                .filter(is_next)
                .filter(|&it| self.is_spare_next(sample, it, ignored));
            self.state.extend(Vec::from_iter(spare));
        }
        let is_missed =
            !self.state.iter().any(|&it| names::is_observation(sample.name(it)) || is_next(&it));
        let unused = (0..sample.columns.len())
            .filter(is_next)
            .find(|it| self.is_spare_next(sample, *it, ignored));
        if let Some(next) = unused.filter(|_| is_missed && settings.state.is_none()) {
            self.warnings.push(format!(
                "{:?} is from after the action, and no column has it from before. If the rows hold no other observation, set `observed` to \"after\".",
                sample.name(next)
            ));
        }
        let is_after = !has_present && self.state.iter().any(is_next);
        self.observed = match settings.observed {
            _ if self.of(Role::Count).is_some() => Observed::Before,
            Some(observed) => observed,
            None if is_after => {
                self.warnings.push(
                    "By its names, each row holds only the observation after its action. So each action was paired with the row before, and each episode's first one left out. If that is wrong, set `observed` to \"before\".".into(),
                );
                Observed::After
            }
            None => Observed::Before,
        };
    }
}

/// `obs2_` for `obs2_0`. None for a name that ends in no number.
fn list_of(name: &str) -> Option<&str> {
    Some(name.trim_end_matches(|it: char| it.is_ascii_digit()))
        .filter(|list| list.len() < name.len())
}

/// The pairs of columns that have the same place in these two lists.
fn same_places(sample: &Sample, (first, second): (&str, &str)) -> Vec<(usize, usize)> {
    let twin = |column: usize| {
        let place = sample
            .name(column)
            .strip_prefix(first)
            .filter(|_| list_of(sample.name(column)) == Some(first))?;
        Some((
            column,
            sample.columns.iter().position(|it| it.name.strip_prefix(second) == Some(place))?,
        ))
    };
    (0..sample.columns.len()).filter_map(twin).collect()
}
