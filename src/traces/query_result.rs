//! The result of `graph.sql()`. Its header gives each column's role, so nothing is guessed, and its
//! cells are names, so nothing is cut.

use super::sample::Column;
use super::{Autoreset, Observed, Role, Sample, Settings};
use crate::formats::{RESULT_SUFFIX, result_variables};

/// The places of a result's own columns, and how many of them are variables.
fn layout(columns: &[Column]) -> Option<(Vec<usize>, usize)> {
    // pandas and R write an unnamed index before them.
    let is_own = |&it: &usize| columns[it].whole.is_none() && (it > 0 || columns[it].is_named);
    let own = Vec::from_iter((0..columns.len()).filter(is_own));
    let variables = result_variables(&Vec::from_iter(own.iter().map(|&it| &*columns[it].name)))?;
    Some((own, variables))
}

/// Takes back the suffix of a name that differs from an earlier one only by letter case.
pub fn restore_names(columns: &mut [Column]) {
    let Some((own, variables)) = layout(columns) else { return };
    for &column in &own[..=variables] {
        let bare = columns[column].name.trim_end_matches(RESULT_SUFFIX).to_string();
        let has_namesake = columns[..column].iter().any(|it| it.name.eq_ignore_ascii_case(&bare));
        if has_namesake && columns.iter().all(|it| it.name != bare) {
            columns[column].name = bare;
        }
    }
}

impl Sample {
    pub fn is_query_result(&self) -> bool {
        layout(&self.columns).is_some()
    }
}

impl Settings {
    /// Adds what a result's header says, wherever the user says nothing.
    pub(super) fn complete_for_result(&mut self, file: &Sample) {
        let Some((own, variables)) = layout(&file.columns) else { return };
        let names = Vec::from_iter(own.iter().map(|&it| file.name(it).to_string()));
        let (state, [action, next @ .., is_last, count]) = names.split_at(variables) else {
            return;
        };
        for role in Role::ALL {
            let column = match role {
                Role::Action => Some(action),
                Role::Terminated => Some(is_last),
                Role::Count => Some(count),
                _ => None,
            };
            if self.roles.iter().all(|it| it.0 != role) {
                self.roles.push((role, column.cloned()));
            }
        }
        self.state.get_or_insert_with(|| state.to_vec());
        self.next.splice(..0, state.iter().cloned().zip(next.iter().cloned()));
        self.cuts.splice(..0, names[..=variables].iter().map(|name| (name.clone(), None)));
        self.observed.get_or_insert(Observed::Before);
        self.autoreset.get_or_insert(Autoreset::Disabled);
    }
}
