//! A vocabulary for a file's state strings and action ids.

use super::listing::Listing;
use crate::formats::published::as_published;
use crate::overcooked::{self, ACTION_COUNT, predicate_variables};
use crate::state::{Action, MAX_VARIABLES, ValueId, Variable, Vocabulary, parse_state};
use crate::{Result, fail};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Below this, the ids that a file skips are actions too, so that an id is also an index.
const MOST_IDS_FILLED_IN: usize = 256;

/// A graph may speak of a later pot alone.
const FEWEST_POTS_KNOWN: usize = 16;

type Terms = Vec<(String, String)>;

pub struct Names {
    pub vocabulary: Vocabulary,
    /// For each of the listing's nodes.
    pub states: Vec<Vec<ValueId>>,
    /// For each of the listing's action ids.
    pub actions: Vec<usize>,
    /// What the file joins predicates with.
    pub joiner: Option<char>,
    pub is_kitchen: bool,
}

impl Names {
    /// `given` names for the actions win over the file's own.
    pub fn of(listing: &Listing, given: &[String]) -> Result<Self> {
        let texts = || listing.nodes.iter().map(|node| node.state.as_str());
        let whole = |text: &str| vec![("state".to_string(), text.to_string())];
        let parsed = texts().map(predicates).collect::<Option<Vec<_>>>();
        let parsed = parsed.and_then(|terms| Some((columns(&terms)?, terms)));
        let joiner = parsed.as_ref().and_then(|_| {
            let first = texts().next()?;
            ['&', '+'].into_iter().find(|joiner| first.contains(&format!("){joiner}")))
        });
        let (names, terms) =
            parsed.unwrap_or_else(|| (vec!["state".into()], texts().map(whole).collect()));
        let plain: Vec<Variable> = names.iter().map(|name| variable(name, &terms)).collect();

        let action_names = if given.is_empty() { &listing.action_names } else { given };
        let ids: Option<Vec<usize>> = listing.action_ids.iter().map(|id| id.parse().ok()).collect();
        let could_cook = ids.as_ref().is_some_and(|ids| ids.iter().all(|&id| id < ACTION_COUNT));
        let in_kitchen = could_cook.then(|| kitchen_variables(&plain)).flatten();
        let is_kitchen = in_kitchen.is_some();
        let (actions, positions) = match ids {
            Some(ids) if is_kitchen && action_names.is_empty() => (overcooked::actions(), ids),
            ids => plain_actions(&listing.action_ids, ids, action_names)?,
        };

        let variables = in_kitchen.unwrap_or(plain);
        let states = number_states(&variables, &terms);
        let vocabulary = Vocabulary { variables, actions };
        Ok(Self { vocabulary, states, actions: positions, joiner, is_kitchen })
    }
}

/// None unless the text gives some variables one value each.
fn predicates(text: &str) -> Option<Terms> {
    let terms = parse_state(text).ok()?;
    let distinct: BTreeSet<&str> = terms.iter().map(|(name, _)| name.as_str()).collect();
    (!terms.is_empty() && distinct.len() == terms.len()).then_some(terms)
}

/// The variables' names, in the order first met. None if there are too many.
fn columns(states: &[Terms]) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for (name, _) in states.iter().flatten() {
        if !names.contains(name) {
            names.push(name.clone());
        }
        if names.len() > MAX_VARIABLES {
            return None;
        }
    }
    Some(names)
}

/// Empty where the state leaves the variable out.
fn value_in<'a>(state: &'a Terms, variable: &str) -> &'a str {
    state.iter().find(|(name, _)| name == variable).map_or("", |(_, value)| value)
}

fn variable(name: &str, states: &[Terms]) -> Variable {
    let distinct: BTreeSet<&str> = states.iter().map(|state| value_in(state, name)).collect();
    let mut values: Vec<&str> = distinct.into_iter().collect();
    values.sort_by_cached_key(|value| value.parse::<i64>().ok());
    let mut variable = Variable::plain(name, values);
    if let Some(absent) = variable.values.iter_mut().find(|value| value.name.is_empty()) {
        (absent.label, absent.clause) = (format!("no {name}"), format!("there is no {name}"));
    }
    variable
}

fn number_states(variables: &[Variable], states: &[Terms]) -> Vec<Vec<ValueId>> {
    let mut numbered = vec![Vec::new(); states.len()];
    for variable in variables {
        let names = variable.values.iter().map(|value| value.name.as_str());
        let ids: FxHashMap<&str, ValueId> = names.zip(0..).collect();
        for (values, state) in numbered.iter_mut().zip(states) {
            values.push(ids[value_in(state, &variable.name)]);
        }
    }
    numbered
}

/// The same variables with a kitchen's words, if all are a kitchen's in either spelling.
fn kitchen_variables(plain: &[Variable]) -> Option<Vec<Variable>> {
    let ours = predicate_variables(plain.len().max(FEWEST_POTS_KNOWN));
    let known: Vec<Variable> = ours.iter().cloned().map(as_published).chain(ours.clone()).collect();
    let find = |variable: &Variable| {
        let found = known.iter().find(|it| it.name == variable.name)?;
        let has_values = variable.values.iter().all(|it| found.value_id(&it.name).is_some());
        has_values.then(|| found.clone())
    };
    plain.iter().map(find).collect()
}

/// The actions, and the position among them of each id. `numbers` are the ids, if all are numbers.
fn plain_actions(
    ids: &[String],
    numbers: Option<Vec<usize>>,
    names: &[String],
) -> Result<(Vec<Action>, Vec<usize>)> {
    let plain = |names: &[String]| names.iter().map(|name| Action::plain(name)).collect();
    if !names.is_empty() {
        let last = names.len() - 1;
        let position = |id: &String| match id.parse() {
            Ok(number) if number <= last => Ok(number),
            _ => fail!(
                Mismatch,
                "actions: the file has the action {id}; expected 0 to {last}, one for each name"
            ),
        };
        return Ok((plain(names), ids.iter().map(position).collect::<Result<_>>()?));
    }
    if let Some(numbers) = numbers
        && let Some(&last @ ..MOST_IDS_FILLED_IN) = numbers.iter().max()
    {
        return Ok(((0..=last).map(|id| Action::plain(&id.to_string())).collect(), numbers));
    }
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_cached_key(|&id| (ids[id].parse::<i64>().ok(), &ids[id]));
    let mut positions = vec![0; ids.len()];
    order.iter().enumerate().for_each(|(position, &id)| positions[id] = position);
    Ok((order.iter().map(|&id| Action::plain(&ids[id])).collect(), positions))
}
