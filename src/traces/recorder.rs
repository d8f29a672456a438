//! The columns that a recorder gives to features, so that the reader takes them all for the state.

use super::{Role, names};

/// The last columns of a recorder's log, by which the reader knows it.
pub(super) const OUTCOME: [&str; 4] = ["action", "reward", "terminated", "truncated"];
const PREFIX: &str = "obs_";

/// The roles that the reader would give to a feature, unless they get a placeholder column.
pub fn roles_at_risk(features: &[String]) -> Vec<String> {
    let is_at_risk = |role: &Role| features.iter().any(|it| names::suggests(it, *role));
    [Role::Run, Role::Agent].into_iter().filter(is_at_risk).map(Role::name).collect()
}

/// Each feature's column: its own name, with a prefix if the reader would misread that.
pub fn column_names(features: &[String]) -> Vec<String> {
    let placeholders = roles_at_risk(features);
    let own = placeholders.iter().map(String::as_str).chain(["episode", "step", "agent"]);
    let own = Vec::from_iter(own.chain(OUTCOME));
    let mut columns = Vec::from_iter(features.iter().map(|it| it.trim().to_owned()));
    let mut order = Vec::from_iter(0..features.len());
    order.sort_by_key(|&it| &features[it]);
    // A new name can make another feature look like its next value, so it takes several passes.
    loop {
        let before = columns.clone();
        for &at in &order {
            let mut name = std::mem::take(&mut columns[at]);
            let others = columns.iter().map(String::as_str).filter(|it| !it.is_empty());
            let others = Vec::from_iter(others.chain(own.iter().copied()));
            while others.contains(&name.as_str()) || is_excluded(&name) || is_next(&name, &others) {
                name.insert_str(0, PREFIX);
            }
            columns[at] = name;
        }
        if columns == before {
            return columns;
        }
    }
}

/// Whether the name alone keeps a column of a recorder's log out of the state.
fn is_excluded(name: &str) -> bool {
    let normalized = names::normalize(name);
    name.is_empty()
        || names::is_index(&normalized)
        || names::is_bookkeeping(&normalized)
        || names::is_policy_output(name)
        || names::is_part_of_action(name)
        || names::is_feedback(name)
        || names::is_next_observation(name) && !name.starts_with(PREFIX)
}

/// Whether the name is that of another column's next value.
fn is_next(name: &str, others: &[&str]) -> bool {
    let (normalized, (subject, is_marked)) = (names::normalize(name), names::subject(name));
    let is_there = |now: &str| others.iter().any(|it| names::normalize(it) == now);
    let present = (subject, false);
    names::without_next(&normalized).is_some_and(is_there)
        || is_marked && others.iter().any(|it| names::subject(it) == present)
}
