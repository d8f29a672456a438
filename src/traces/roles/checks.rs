//! Checks a role that was guessed from a name against the data. A column that fails is a feature.

use super::Roles;
use super::order::{Sequences, group_by, pairs, repeats, share};
use super::{Exclusion, clock};
use crate::table::parse_printed;
use crate::traces::cell::Cell;
use crate::traces::sample::Column;
use crate::traces::{Role, Sample, Settings, names};
use rustc_hash::{FxHashMap, FxHashSet};

/// Fewer agents than this may take turns in any order.
const MANY_AGENTS: usize = 5;
/// With fewer pairs of rows than this, a step that does not rise is more likely a mistake.
const FEWEST_PAIRS: usize = 10;

/// A table of counts that was put together from several may repeat one row in this many.
const ROWS_PER_REPEAT: usize = 200;

impl Roles {
    fn deny(&mut self, sample: &Sample, role: Role, reason: &str) {
        let Some(column) = self.single[role as usize].take() else { return };
        let (name, title, option) = (sample.name(column), role.title(), role.name());
        self.notes.push(format!(
            "Did not take {name:?} for the {title}: {reason}. If it is, name it as columns.{option}."
        ));
    }

    /// An agent or a run does not change on every row of a single sequence.
    pub(super) fn check_keys(&mut self, sample: &Sample, settings: &Settings) {
        for role in [Role::Agent, Role::Run] {
            let Some(index) = self.of(role).filter(|_| self.is_guess(role)) else { continue };
            let column = &sample.columns[index];
            // A name such as `agent_id` leaves no doubt, and neither does the choice of an agent.
            let is_certain =
                names::words(names::unprefixed(&column.name).unwrap_or(&column.name)).len() > 1
                    || role == Role::Agent && settings.agent.is_some();
            if is_certain || column.distinct() == 1 {
                continue;
            }
            let sequences = self.sequences_without(sample, &[role, Role::Step]);
            let shares_steps = self
                .of(Role::Step)
                .is_some_and(|step| repeats(&sequences, &sample.columns[step].ranks) > 0.1);
            let changes =
                share(pairs(&sequences), |(before, row)| column.ranks[before] != column.ranks[row]);
            let is_many =
                changes >= 0.5 && column.distinct() >= MANY_AGENTS && !has_numbered_names(column);
            let is_rotation = || {
                repeats(&sequences, &column.ranks) > 1.0 / 3.0
                    && predicts_next(sample, &sequences, &[index])
            };
            let is_feature = match () {
                _ if is_place(column) => {
                    changes > 0.1 && !(shares_steps && self.of(Role::Episode).is_some())
                }
                _ if shares_steps || !is_many => false,
                _ if has_digits(column) => !is_rotation(),
                // Words name agents, unless each action moves from one to another.
                _ => {
                    let with_action = [&[index], &self.actions[..]].concat();
                    !predicts_next(sample, &sequences, &[index])
                        && predicts_next(sample, &sequences, &with_action)
                }
            };
            if is_feature {
                self.deny(sample, role, "it changes from row to row of one sequence");
            }
        }
    }

    /// Steps rise within an episode, or fall, or are those of rows that were shuffled.
    pub(super) fn check_step(&mut self, sample: &Sample) {
        let Some(index) = self.of(Role::Step).filter(|_| self.is_guess(Role::Step)) else { return };
        let column = &sample.columns[index];
        let sequences = self.sequences_without(sample, &[Role::Step]);
        let steps = clock::steps(column, self.clock);
        let pairs = pairs(&sequences);
        // Without an episode column, the first step comes again with each episode.
        let restarts = |row: usize| self.of(Role::Episode).is_none() && steps[row] == steps[0];
        let rises = share(pairs.clone(), |(before, row)| steps[row] > steps[before]);
        let falls =
            share(pairs.clone(), |(before, row)| steps[row] < steps[before] && !restarts(row));
        let is_unordered = rises.min(falls) > (rises + falls) / 5.0;
        let is_scattered = share(pairs.clone(), |(before, row)| row > before + 1) > 0.5;
        let is_countable = self.clock.is_some() || column.is_whole() || is_scattered;
        let is_shuffled = || is_countable && repeats(&sequences, &column.ranks) < 0.02;
        let is_stuck = rises + falls == 0.0 && self.clock.is_none();
        if pairs.count() >= FEWEST_PAIRS && (is_stuck || is_unordered && !is_shuffled()) {
            self.deny(sample, Role::Step, "it does not rise within an episode");
            self.clock = None;
        } else if falls > 0.0 && (rises == 0.0 || self.clock.is_some()) {
            self.notes.push(format!("Put each episode's rows in the order of {:?}.", column.name));
        }
    }

    /// A table of counts has no negative ones, no repeated rows, and no unbinned measures.
    pub(super) fn check_count(&mut self, sample: &Sample) {
        let Some(count) = self.of(Role::Count) else { return };
        let is_key = |&it: &usize| it != count && self.exclusion[it] != Some(Exclusion::Index);
        let keys = Vec::from_iter((0..sample.columns.len()).filter(is_key));
        let is_measure = |&&it: &&usize| {
            let column = &sample.columns[it];
            self.exclusion[it].is_none()
                && self.is_free(it)
                && column.is_like_id()
                && !column.is_whole()
        };
        let counts = &sample.columns[count];
        let is_odd = |cell: Cell| !matches!(cell.numeric(), Cell::Number(it) if it >= 0.0 && it.fract() == 0.0);
        if counts.share(is_odd) > 0.05 && counts.distinct() > 2 {
            self.deny(sample, Role::Count, "it has other values than 0, 1, 2 and so on");
        } else if keys.iter().filter(is_measure).count() > 1 {
            self.deny(sample, Role::Count, "the rows hold measures that no two decisions share");
        } else if (sample.len() - group_by(sample, &keys).len()) * ROWS_PER_REPEAT > sample.len() {
            self.deny(sample, Role::Count, "a table of counts would have no repeated rows");
        }
    }
}

/// Whether it holds tuples or fractions, which name nobody.
fn is_place(column: &Column) -> bool {
    let is_tuple = |cell: Cell| matches!(cell, Cell::Text(it) if parse_printed(it).is_some());
    !column.is_whole() || column.values().take(1).any(is_tuple)
}

/// Such as `player_1` and `player_2`, with perhaps a second team.
fn has_numbered_names(column: &Column) -> bool {
    let stems = column.values().map(|cell| match cell {
        Cell::Text(name) if (3..name.len()).contains(&names::stem(name).len()) => {
            Some(names::stem(name))
        }
        _ => None,
    });
    stems.collect::<Option<FxHashSet<_>>>().is_some_and(|stems| stems.len() <= 2)
}

/// Such as `12` or `b4`. People's names have none.
pub fn has_digits(column: &Column) -> bool {
    column.values().all(|cell| cell.name().contains(|it: char| it.is_ascii_digit()))
}

/// Whether these columns mostly tell the first one's value in the next row.
fn predicts_next(sample: &Sample, sequences: &Sequences, columns: &[usize]) -> bool {
    let (mut successors, ranks) = (FxHashMap::default(), &sample.columns[columns[0]].ranks);
    let recurring = pairs(sequences).filter_map(|(before, row)| {
        let key = Vec::from_iter(columns.iter().map(|&it| sample.columns[it].ranks[before]));
        Some(successors.insert(key, ranks[row])? == ranks[row])
    });
    share(recurring, |is_same| is_same) > 0.8
}
