//! Tells what the records of a JSON log are: steps, or ways of holding several.

use super::chat::is_message;
use super::record::{Json, Record};
use crate::traces::{Role, names};

/// How deep lists of lists of steps may go.
pub const MAX_DEPTH: usize = 8;
/// How many of a list's items show its layout.
const EXAMINED: usize = 100;
/// Arrays of one length are taken for steps from this length on, and for an action's parts up to this.
const FEWEST_STEPS: usize = 8;
const MOST_PARTS: usize = 50;
const MOST_ENVIRONMENTS: usize = 64;

/// What each record of a list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Step,
    /// A step as an array of cells without names.
    Cells,
    Message,
    /// It holds a list of further records.
    List,
    /// Arrays with an entry for each step.
    Batch,
    /// A batch that is a whole episode, even if no flag ends it.
    Episode,
    /// Arrays with an entry for each environment, at one step.
    Vector,
    /// `{ columns, data }`, as pandas' `orient="split"`.
    Split,
}

impl Layout {
    /// A file of one step would be useless, so a lone record need not have a known action's name.
    /// `action` is the user's name for its column. A key of that name shows that a record is a step.
    pub fn of_file(values: &[Json], action: Option<&str>) -> Self {
        let names_action = |(key, value): &(String, Json)| match value.is_scalar() {
            true => Some(key.as_str()) == action,
            false => {
                let is_flat = value.items().is_some_and(|it| it.iter().all(|it| it.is_scalar()));
                is_flat && action.is_some_and(|name| name != key && names::stem(name) == key)
            }
        };
        if values.len() > 1 && values[0].record().0.iter().any(names_action) {
            return Self::Step;
        }
        let layout = Self::of(values, 0);
        let (Self::Step, &[only]) = (layout, values) else { return layout };
        let record = only.record();
        let is_table =
            || record.role(&[Role::Action]).is_none() && children(only, true, 0).is_some();
        match () {
            _ if record.get("columns").and(record.get("data")).is_some() => Self::Split,
            _ if is_table() => Self::List,
            _ if batch_length(&record).is_some_and(|steps| steps > 1) => Self::Batch,
            _ => Self::Step,
        }
    }

    pub fn of(values: &[Json], depth: usize) -> Self {
        let values = &values[..values.len().min(EXAMINED)];
        if values.first().is_some_and(|it| it.is_array()) {
            // Among a step's cells, at least the action is no list.
            let is_list = !values.iter().filter_map(|it| it.items()).flatten().any(Json::is_scalar);
            return if is_list { Self::List } else { Self::Cells };
        }
        let records = Vec::from_iter(values.iter().map(|value| value.record()));
        match Self::by_actions(&records) {
            Some(layout) => layout,
            None if records.iter().any(is_message) => Self::Message,
            None if values.iter().any(|&it| children(it, false, depth).is_some()) => Self::List,
            None => Self::Step,
        }
    }

    /// None if no record has an action.
    pub fn by_actions(records: &[Record]) -> Option<Self> {
        let acting = |record: &&Record| record.role(&[Role::Action]).is_some();
        let records = Vec::from_iter(records.iter().take(EXAMINED).filter(acting));
        let (first, lengths) = (*records.first()?, records.iter().map(|it| batch_length(it)));
        let Some(lengths) = lengths.collect::<Option<Vec<_>>>() else { return Some(Self::Step) };
        let (length, is_ragged) = (lengths[0], lengths.iter().any(|&it| it != lengths[0]));
        let (name, action) = first.role(&[Role::Action])?;

        let fits = |items: &Vec<Json>, extra| (length..=length + extra).contains(&items.len());
        let has_array = |roles: &[Role]| {
            first.role(roles).and_then(|it| it.1.items()).is_some_and(|it| fits(&it, 0))
        };
        let mut others = first
            .0
            .iter()
            .filter(|it| it.0 != name)
            .filter_map(|it| it.1.items())
            .filter(|it| fits(it, 1));
        let (has_flags, is_alone) = (has_array(&Role::FLAGS), records.len() == 1);
        // A step's action, observation and reward may be arrays too, but short ones of one length.
        let is_long = |others: Vec<Json>| {
            let is_nested = others.first().is_some_and(|it| !it.is_scalar());
            length > MOST_PARTS
                || length >= FEWEST_STEPS && (is_nested || has_array(&[Role::Reward]))
        };
        let is_episode_like =
            |others| is_ragged || is_alone && name.ends_with('s') || is_long(others);
        let is_grouped = has_flags
            || has_array(&[Role::Episode, Role::Step])
            || length == 1 && has_array(&[Role::Reward])
            || (!first.has_scalar(&[Role::Reward]) || name.ends_with('s'))
                && others.any(is_episode_like);

        let episode = |record: &Record| {
            Some(record.role(&[Role::Episode]).filter(|it| it.1.is_scalar())?.1.0.to_owned())
        };
        let repeats_episode = records
            .windows(2)
            .any(|it| episode(it[0]).is_some() && episode(it[0]) == episode(it[1]));
        let is_one_step = !is_ragged
            && (first.role(&[Role::Step]).is_some_and(is_position)
                || repeats_episode && length < FEWEST_STEPS);
        // One step of one episode can only hold several agents, whose columns stay apart.
        let has_one_episode = first.has_scalar(&[Role::Episode]) && length > 1;
        let may_be_vector = action.is_array()
            && !is_ragged
            && (is_one_step || first.role(&[Role::Episode]).is_none());
        Some(match () {
            _ if !is_grouped || is_one_step && has_one_episode => Self::Step,
            _ if may_be_vector
                && (length == 1
                    || has_flags && (is_one_step || are_environments(&records, length))) =>
            {
                Self::Vector
            }
            _ if is_one_step && !is_alone => Self::Step,
            _ if !has_flags || are_episodes(&records, is_ragged) => Self::Episode,
            _ => Self::Batch,
        })
    }
}

/// Whether records with arrays of this length, and no numbers, are steps of several environments.
/// Otherwise they are stretches of one, or whole episodes.
fn are_environments(records: &[&Record], length: usize) -> bool {
    let has_enough = length <= MOST_ENVIRONMENTS && records.len() >= (2 * length).min(EXAMINED);
    records.len() > 1 && (length < FEWEST_STEPS || has_enough) && !are_episodes(records, false)
}

/// Whether episodes begin and end only where these batches do.
fn are_episodes(batches: &[&Record], is_ragged: bool) -> bool {
    let (mut at_edges, mut within) = (0, 0);
    for (batch, role) in batches.iter().flat_map(|it| Role::FLAGS.map(|role| (it, role))) {
        let flags = batch.role(&[role]).and_then(|(_, flags)| flags.items()).unwrap_or_default();
        let edge = if role == Role::Start { 0 } else { flags.len().saturating_sub(1) };
        for (at, _) in flags.iter().enumerate().filter(|(_, flag)| flag.is_truthy()) {
            *(if at == edge { &mut at_edges } else { &mut within }) += 1;
        }
    }
    within == 0 && (is_ragged || at_edges > 1)
}

/// Whether the entry says which step this is. `steps` says how many there are.
fn is_position((key, value): (&str, Json)) -> bool {
    value.is_scalar() && !key.ends_with('s')
}

/// The length of the action's array, or else of the shortest.
pub fn batch_length(record: &Record) -> Option<usize> {
    match record.role(&[Role::Action]) {
        Some((_, action)) => Some(action.items()?.len()),
        None => record.0.iter().filter_map(|(_, value)| Some(value.items()?.len())).min(),
    }
}

/// The list of steps, messages or episodes that a value holds. In a file that `is_alone` this one
/// value, any list of objects will do.
pub fn children(value: Json, is_alone: bool, depth: usize) -> Option<Vec<Json>> {
    if value.is_array() {
        return value.items();
    }
    let record = value.record();
    // What one step holds is its observation.
    let is_step =
        record.role(&[Role::Step]).is_some_and(is_position) && record.get("messages").is_none();
    if depth >= MAX_DEPTH || is_step {
        return None;
    }
    let holds_steps = |item: &Json| holds_steps(*item, depth + 1);
    // Such a file may have a key for each step or episode.
    if is_alone && !record.0.is_empty() && record.values().iter().take(EXAMINED).all(holds_steps) {
        return Some(record.values());
    }
    let mut logs = Vec::new();
    for (key, value) in &record.0 {
        if key == "policy_batches" {
            // RLlib has a batch for each policy.
            return Some(value.record().values());
        }
        let is_log = value.items().is_some_and(|it| it.iter().take(EXAMINED).any(holds_steps));
        logs.extend((is_log || value.record().get("messages").is_some()).then_some(*value));
    }
    let arrays = Vec::from_iter(record.values().into_iter().filter(|value| value.is_array()));
    match (&logs[..], &arrays[..]) {
        ([], [only]) => only.items().filter(|it| is_alone && it.iter().all(|it| it.is_object())),
        ([], _) => None,
        ([only], _) => only.items().or(Some(logs.clone())),
        _ => Some(logs),
    }
}

/// Whether it is a step, a batch or a message, or has a list with one.
fn holds_steps(value: Json, depth: usize) -> bool {
    if value.is_array() {
        let mut items = value.items().into_iter().flatten().take(EXAMINED);
        return depth < MAX_DEPTH && items.any(|item| holds_steps(item, depth + 1));
    }
    let record = value.record();
    record.role(&[Role::Action]).is_some()
        || is_message(&record)
        || children(value, false, depth).is_some()
}
