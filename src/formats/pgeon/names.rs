//! A vocabulary for a file's state strings and action ids.

use super::raw_graph::RawGraph;
use super::{KnownEnvironment, Recognizer, spaced};
use crate::formats::size::{check_vocabulary, vocabulary_bytes};
use crate::graph::check_nodes;
use crate::state::{Action, MAX_VARIABLES, ValueId, Variable, Vocabulary, parse_state};
use crate::{Result, fail};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Below this, the ids that a file skips are actions too, so that an id is also an index.
const MAX_IDS_FILLED_IN: usize = 256;

pub type Terms = Vec<(String, String)>;

/// How a file writes its states.
#[derive(Clone, Copy)]
enum Spelling {
    /// Predicates joined by `&` or `+`.
    Joined,
    Spaced,
    /// Anything else, which is kept whole.
    Opaque,
}

/// A variable, as far as the states have been read.
struct Column {
    name: String,
    values: BTreeSet<String>,
    /// How many states have it, and which was the last.
    states: usize,
    last_state: Option<usize>,
}

pub struct Names {
    pub vocabulary: Vocabulary,
    /// For each of the file's nodes.
    pub states: Vec<Vec<ValueId>>,
    /// For each of the file's action ids.
    pub actions: Vec<usize>,
    /// What the file joins predicates with.
    pub joiner: Option<char>,
    /// The environment's name, if it was recognized.
    pub environment: Option<&'static str>,
}

impl Names {
    /// `given` names for the actions win over the file's own.
    pub fn of(raw: &RawGraph, given: &[String], recognize: Recognizer) -> Result<Self> {
        let texts = || raw.nodes.iter().map(|node| node.state.as_str());
        let (spelling, plain) = Spelling::infer(texts())?;
        let joiner = spelling.joiner(texts().next().unwrap_or_default());

        let action_names = if given.is_empty() { &raw.action_names } else { given };
        let ids: Option<Vec<usize>> = raw.action_ids.iter().map(|id| id.parse().ok()).collect();
        let has_ids = |known: &KnownEnvironment| {
            ids.as_ref().is_some_and(|ids| ids.iter().all(|&id| id < known.actions.len()))
        };
        let (environment, variables, known_actions) = match recognize(&plain).filter(has_ids) {
            Some(known) => (Some(known.name), known.variables, Some(known.actions)),
            None => (None, plain, None),
        };
        let (actions, positions) = match (known_actions, ids) {
            (Some(actions), Some(ids)) if action_names.is_empty() => (actions, ids),
            (_, ids) => infer_actions(&raw.action_ids, ids, action_names)?,
        };

        check_nodes(raw.nodes.len(), variables.len(), actions.len())?;
        let states = number_states(&variables, texts().filter_map(|it| spelling.terms(it)));
        let vocabulary = Vocabulary::new(variables, actions);
        Ok(Self { vocabulary, states, actions: positions, joiner, environment })
    }
}

impl Spelling {
    /// The first that reads every state, and the variables that it finds.
    fn infer<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Result<(Self, Vec<Variable>)> {
        let has_spaces = |text| spaced::parse(text).is_some_and(|terms| terms.len() > 1);
        for spelling in [Self::Joined, Self::Spaced, Self::Opaque] {
            // A lone `Point(1, 2)` is an object as Python prints it, rather than a predicate.
            if matches!(spelling, Self::Spaced) && !texts.clone().any(has_spaces) {
                continue;
            }
            if let Some(variables) = infer_variables(texts.clone().map(|it| spelling.terms(it)))? {
                return Ok((spelling, variables));
            }
        }
        Ok((Self::Opaque, Vec::new()))
    }

    fn terms(self, text: &str) -> Option<Terms> {
        match self {
            Self::Joined => parse_state(text).ok(),
            Self::Spaced => spaced::parse(text),
            Self::Opaque => Some(vec![("state".into(), text.into())]),
        }
    }

    fn joiner(self, state: &str) -> Option<char> {
        match self {
            Self::Joined => ['&', '+'].into_iter().find(|it| state.contains(&format!("){it}"))),
            Self::Spaced => Some(' '),
            Self::Opaque => None,
        }
    }
}

/// In the order first met. None unless every state gives a few variables one value each.
fn infer_variables(states: impl Iterator<Item = Option<Terms>>) -> Result<Option<Vec<Variable>>> {
    let (mut columns, mut numbers) = (Vec::<Column>::new(), FxHashMap::default());
    let (mut state_count, mut bytes) = (0, 0);
    for (state, terms) in states.enumerate() {
        let Some(terms) = terms.filter(|terms| !terms.is_empty()) else { return Ok(None) };
        for (name, value) in terms {
            let number = *numbers.entry(name).or_insert_with_key(|name| {
                let (name, values) = (name.clone(), BTreeSet::new());
                columns.push(Column { name, values, states: 0, last_state: None });
                columns.len() - 1
            });
            let column = &mut columns[number];
            if number == MAX_VARIABLES || column.last_state.replace(state) == Some(state) {
                return Ok(None);
            }
            column.states += 1;
            let more_bytes = vocabulary_bytes(&column.name, 1, value.len());
            if column.values.insert(value) {
                bytes += more_bytes;
            }
        }
        check_vocabulary(bytes)?;
        state_count += 1;
    }
    Ok(Some(columns.into_iter().map(|column| column.variable(state_count)).collect()))
}

impl Column {
    /// The value is empty where a state leaves the variable out.
    fn variable(self, state_count: usize) -> Variable {
        let Self { name, mut values, states, .. } = self;
        values.extend((states < state_count).then(String::new));
        let mut values = Vec::from_iter(values);
        values.sort_by_cached_key(|value| value.parse::<i64>().ok());
        let mut variable = Variable::plain(&name, values);
        if let Some(absent) = variable.values.iter_mut().find(|value| value.name.is_empty()) {
            (absent.label, absent.clause) = (format!("no {name}"), format!("there is no {name}"));
        }
        variable
    }
}

fn number_states(variables: &[Variable], states: impl Iterator<Item = Terms>) -> Vec<Vec<ValueId>> {
    let mut columns = FxHashMap::default();
    for (column, variable) in variables.iter().enumerate() {
        let names = variable.values.iter().map(|value| value.name.as_str());
        columns.insert(&variable.name, (column, FxHashMap::from_iter(names.zip(0..))));
    }
    let absent: Vec<ValueId> = variables.iter().map(|it| it.value_id("").unwrap_or(0)).collect();
    let number = |terms: Terms| {
        let mut state = absent.clone();
        for (name, value) in &terms {
            let (column, ids) = &columns[name];
            state[*column] = ids[value.as_str()];
        }
        state
    };
    states.map(number).collect()
}

/// The actions, and the position among them of each id. `numbers` are the ids, if all are numbers.
fn infer_actions(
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
        && let Some(&last @ ..MAX_IDS_FILLED_IN) = numbers.iter().max()
    {
        return Ok(((0..=last).map(|id| Action::plain(&id.to_string())).collect(), numbers));
    }
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_cached_key(|&id| (ids[id].parse::<i64>().ok(), &ids[id]));
    let mut positions = vec![0; ids.len()];
    order.iter().enumerate().for_each(|(position, &id)| positions[id] = position);
    Ok((order.iter().map(|&id| Action::plain(&ids[id])).collect(), positions))
}
