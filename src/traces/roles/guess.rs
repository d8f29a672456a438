//! Guesses the roles that the user did not give.

use super::{Exclusion, Roles, action_columns};
use crate::explain::words::list;
use crate::traces::cell::Cell;
use crate::traces::sample::Column;
use crate::traces::{Role, Sample, Settings, names};

impl Roles {
    pub(super) fn guess(&mut self, sample: &Sample, settings: &Settings) {
        if !self.given.contains(&Role::Action) {
            self.guess_action(sample, settings);
        }
        for role in Role::ALL {
            if !self.given.contains(&role) && !matches!(role, Role::Action | Role::Count) {
                self.single[role as usize] = self.by_name(sample, role);
            }
        }
        self.guess_levels(sample);
        self.check_keys(sample, settings);
        self.choose_clock(sample, settings);
        self.check_step(sample);
        let is_log = self.of(Role::Episode).or(self.of(Role::Step)).is_some();
        if !self.given.contains(&Role::Count) && !is_log {
            self.single[Role::Count as usize] = self.by_name(sample, Role::Count);
            self.check_count(sample);
        }
    }

    pub(super) fn is_guess(&self, role: Role) -> bool {
        self.of(role).is_some() && !self.given.contains(&role)
    }

    /// The first free column with one of the role's names, the likeliest first.
    fn by_name(&self, sample: &Sample, role: Role) -> Option<usize> {
        let is_result = role == Role::Reward || Role::ENDS.contains(&role);
        // A usual name under a logger's prefix, or as an array of one number.
        let is_variant = |&column: &usize| {
            let (name, stem) = (sample.name(column), names::stem(sample.name(column)));
            let is_prefixed = names::unprefixed(name).is_some() && names::suggests(name, role);
            let is_lone =
                || is_result && names::suggests(stem, role) && sample.family(stem) == [column];
            role != Role::Count && (is_prefixed || is_lone()) && fits(&sample.columns[column], role)
        };
        // A step's result is under `next`, and TorchRL's `done` beside `next.done` is an earlier one.
        let (results, variants): (Vec<_>, Vec<_>) = (0..sample.columns.len())
            .filter(is_variant)
            .partition(|&it| sample.name(it).starts_with("next"));
        let results = results.into_iter().filter(|_| is_result);
        // A usual name holds whatever its cells are, so that a bad one is reported and not skipped.
        let usual = names::usual(role).filter_map(|name| sample.position(name));

        let is_short = self.of(Role::Action).is_none_or(|it| sample.columns[it].normalized == "a");
        let short = names::abbreviation(role).filter(|_| is_short);
        let doubtful =
            short.into_iter().chain(names::fallback(role)).filter_map(|it| sample.position(it));
        let plausible = doubtful.filter(|&column| match role {
            Role::Terminated | Role::Start => {
                self.marks_episodes(sample, role, &sample.columns[column])
            }
            _ => fits(&sample.columns[column], role),
        });
        results.chain(usual).chain(variants).chain(plausible).find(|&it| self.is_free(it))
    }

    /// Whether a column with a name like `end` or `first` is a rare flag, set at that end of the log.
    fn marks_episodes(&self, sample: &Sample, role: Role, column: &Column) -> bool {
        let is_rare_flag = column.share(|it| it.flag().is_some()) == 1.0
            && column.share(|it| it.flag() == Some(true)) < 0.4;
        let is_set = |row| column.cell(row).flag() == Some(true);
        let is_needed = self.of(Role::Episode).is_none() && self.of(Role::Terminated).is_none();
        // A name such as `game_over` or `is_first` says more than `end` or `first`.
        let is_clear = names::words(&column.name).len() > 1;
        is_rare_flag
            && match role {
                Role::Start => is_set(0) && (is_needed || is_clear),
                _ => is_needed && (is_clear || is_set(sample.len() - 1)),
            }
    }

    fn guess_action(&mut self, sample: &Sample, settings: &Settings) {
        let free = || (0..sample.columns.len()).filter(|&it| self.is_free(it));
        let single = self.by_name(sample, Role::Action);
        let part = free().find(|&it| self.exclusion[it] == Some(Exclusion::PartOfAction));
        let name = match (single, part) {
            (Some(single), _) if part.is_none() || names::is_action(sample.name(single)) => {
                sample.name(single).into()
            }
            (_, Some(part)) => {
                let name = sample.name(part);
                let outer = name.split_once('.').map(|it| it.0).filter(|it| names::is_action(it));
                outer.unwrap_or(names::stem(name)).into()
            }
            _ => {
                let is_action = |&it: &usize| {
                    self.exclusion[it].is_none()
                        && sample.columns[it].whole.is_none()
                        && names::mentions_action(sample.name(it))
                };
                let mentions = Vec::from_iter(free().filter(is_action).map(|it| sample.name(it)));
                // `action_x` and `action_y` are one action, but `my_action` and `their_action` are not.
                let are_parts = mentions.iter().all(|name| names::words(name)[0] == "action");
                if mentions.is_empty() || mentions.len() > 1 && !are_parts {
                    return;
                }
                mentions.join(",")
            }
        };
        let all = action_columns(sample, &name, settings).unwrap_or_default();
        let is_part = |&it: &usize| {
            self.is_free(it)
                && (all.len() == 1 || self.exclusion[it] != Some(Exclusion::PolicyOutput))
        };
        let columns = Vec::from_iter(all.iter().copied().filter(is_part));
        let name = match columns == all {
            true => name,
            false => Vec::from_iter(columns.iter().map(|&it| sample.name(it))).join(","),
        };
        self.set_action(sample, &name, columns);
    }

    /// A column that has its role's own name needs no mention, unless it is an agent that could be a feature.
    pub(super) fn note_guesses(&mut self, sample: &Sample) {
        self.guessed = Role::ALL.into_iter().filter(|&role| self.is_guess(role)).collect();
        let name = |role| match role {
            Role::Action => Some(self.action_name.as_str()),
            _ => self.of(role).map(|column| sample.name(column)),
        };
        let guesses = self.guessed.iter().filter_map(|&role| {
            let is_doubtful =
                role == Role::Agent && sample.columns[self.of(role)?].numbers.len() > 1;
            let is_plain = [role.name(), format!("episode_{}", role.name())]
                .iter()
                .any(|it| Some(it.as_str()) == name(role))
                && !is_doubtful
                || role == Role::Count;
            (!is_plain).then_some(format!("{:?} is the {}", name(role)?, role.title()))
        });
        let guesses = Vec::from_iter(guesses);
        if !guesses.is_empty() {
            self.notes.insert(0, format!("Guessed that {}.", list(guesses, "and")));
        }
    }
}

/// Whether most of the column's cells are of the kind that the role needs.
fn fits(column: &Column, role: Role) -> bool {
    match role {
        Role::Reward => column.share(|it| !matches!(it.numeric(), Cell::Text(_))) > 0.5,
        _ => !Role::FLAGS.contains(&role) || column.share(|it| it.flag().is_some()) > 0.5,
    }
}
