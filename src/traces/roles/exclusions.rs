//! The columns that are no predicates by default, because the agent had not seen them when it chose.

use super::order::{Sequences, is_constant};
use super::{Roles, clock};
use crate::traces::cell::Cell;
use crate::traces::sample::Column;
use crate::traces::schema::is_quantity;
use crate::traces::{Role, Sample, names, recorder};

/// A printed array with at most this many values, which recur, stays one predicate.
const MOST_PRINTED_CATEGORIES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exclusion {
    Index,
    Next,
    Bookkeeping,
    PartOfAction,
    PolicyOutput,
    Outcome,
    PerEpisode,
    Blank,
    /// A printed array whose parts are used, or a part of one that is used whole.
    OtherForm,
}

impl Exclusion {
    /// Those that a note tells of, with its words.
    pub const REASONS: [(Self, &str); 8] = [
        (Self::Index, "an index, or unnamed"),
        (Self::Bookkeeping, "bookkeeping, by the name"),
        (Self::PartOfAction, "the action again, or a part of it"),
        (Self::PolicyOutput, "the policy's own output, by the name"),
        (Self::Outcome, "from after the action, by the name"),
        (Self::Next, "the next value, from after the action"),
        (Self::PerEpisode, "it describes the episode, not the step"),
        (Self::Blank, "empty in every row"),
    ];
}

pub fn by_name(sample: &Sample) -> Vec<Option<Exclusion>> {
    let is_recorded = is_from_recorder(sample);
    let any = |is_named: fn(&str) -> bool| sample.columns.iter().any(|it| is_named(&it.name));
    let names_observation = any(names::is_part_of_observation) && !is_recorded;
    let has_outputs = any(names::is_policy_output);
    // Where keys are sorted, the action comes first, and a column's place says nothing.
    let is_feature = |it: &Column| !names::suggests_any(&it.name, &Role::ALL) && it.is_named;
    let action = sample.columns.iter().position(|it| names::is_action(names::stem(&it.name)));
    let action = action.filter(|&at| !is_recorded && sample.columns[..at].iter().any(is_feature));
    let exclusion = |index: usize| {
        let column = &sample.columns[index];
        // The recorder puts this before a feature that is named like a next value.
        let is_marked = is_recorded && column.name.starts_with("obs_");
        let is_late = action.is_some_and(|action| action < index) || names_observation;
        let (name, normalized) = (column.name.as_str(), column.normalized.as_str());
        let is_blank = column.distinct() == 1 && column.value(0) == Cell::Empty;
        let is_output = (names_observation || has_outputs) && names::may_be_policy_output(name);
        let is_time = column.is_like_id() && clock::has_dates(column);
        let reasons = [
            (!column.is_named || names::is_index(normalized), Exclusion::Index),
            (names::is_bookkeeping(normalized) || is_time, Exclusion::Bookkeeping),
            (names::is_policy_output(name) || is_output, Exclusion::PolicyOutput),
            (names::is_part_of_action(name), Exclusion::PartOfAction),
            (names::is_next_observation(name) && !is_marked, Exclusion::Next),
            (names::is_feedback(name), Exclusion::Outcome),
            (names::is_outcome(name) && !is_recorded, Exclusion::Outcome),
            (is_late && names::may_be_outcome(name), Exclusion::Outcome),
            (names::is_extra(name) && names_observation, Exclusion::Bookkeeping),
            (column.is_per_episode && !names::is_observation(name), Exclusion::PerEpisode),
            (is_blank && sample.is_complete, Exclusion::Blank),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    };
    let mut exclusions: Vec<Option<Exclusion>> = Vec::new();
    for (index, column) in sample.columns.iter().enumerate() {
        exclusions
            .push(column.whole.and_then(|whole| exclusions[whole]).or_else(|| exclusion(index)));
    }
    exclusions
}

/// Our Python recorder writes only the observation between these columns, whatever its names.
fn is_from_recorder(sample: &Sample) -> bool {
    let names = Vec::from_iter(
        sample.columns.iter().filter(|it| it.whole.is_none()).map(|it| it.name.as_str()),
    );
    names.contains(&"episode") && names.contains(&"step") && names.ends_with(&recorder::OUTCOME)
}

impl Roles {
    pub(super) fn exclude_by_data(&mut self, sample: &Sample, sequences: &Sequences) {
        let has_episodes = sequences.len() > 1 && sequences.len() * 2 <= sample.len();
        for (index, column) in sample.columns.iter().enumerate() {
            let name = &column.name;
            // A second `global_step` or `episode_id`.
            let is_key = |&role: &Role| {
                let is_as_fine = |key: usize| column.distinct() >= sample.columns[key].distinct();
                self.of(role).is_some_and(is_as_fine)
                    && names::suggests(name, role)
                    && names::words(name).len() > 1
            };
            let is_open = matches!(self.exclusion[index], None | Some(Exclusion::Outcome));
            if is_open
                && has_episodes
                && names::may_describe_episode(name)
                && is_constant(column, sequences)
            {
                self.exclusion[index] = Some(Exclusion::PerEpisode);
                if self.is_guess(Role::Reward) {
                    self.single[Role::Reward as usize].take_if(|reward| *reward == index);
                }
            } else if self.exclusion[index].is_none()
                && [Role::Episode, Role::Step].iter().any(is_key)
            {
                self.exclusion[index] = Some(Exclusion::Bookkeeping);
            }
        }
    }

    /// Chooses between each printed array and its parts. `named` are the columns that the user listed.
    pub(super) fn choose_forms(&mut self, sample: &Sample, named: &[usize]) {
        for (whole, cells) in sample.columns.iter().enumerate() {
            let after = whole + 1..sample.columns.len();
            let parts =
                Vec::from_iter(after.take_while(|&it| sample.columns[it].whole == Some(whole)));
            let is_used =
                |column: &usize| self.role_of(*column).is_some() || named.contains(column);
            let is_few =
                cells.distinct() <= MOST_PRINTED_CATEGORIES && cells.distinct() * 2 <= sample.len();
            // Bins would blur places that each have decisions enough.
            let is_exact = cells.distinct() * 10 <= sample.len()
                && parts.iter().any(|&it| is_quantity(&sample.columns[it], false));
            let is_whole = is_used(&whole) || (is_few || is_exact) && !parts.iter().any(is_used);
            let unused = if is_whole || parts.is_empty() { parts } else { vec![whole] };
            unused.into_iter().for_each(|it| self.exclusion[it] = Some(Exclusion::OtherForm));
        }
    }
}
