//! Desires, episodes and options on their way to the intentions.

use super::{Given, Options};
use crate::Result;
use crate::discretize::Reducer;
use crate::envs::overcooked::find_action;
use crate::explain::intentions::{Desire, Form, Intention, Intentions, Moment, Region};
use crate::graph::PolicyGraph;
use serde::Serialize;
use std::sync::Arc;

const MAX_DESIRES: usize = 256;

/// Pairs of a variable and its value, or why a binding could not read them.
type State = Result<Vec<(String, String)>>;

/// A desire as the graph understood it.
#[derive(Serialize)]
pub struct DesireInfo {
    name: String,
    phrase: String,
    /// Its conditions that the graph has never met.
    unseen: Vec<String>,
    estimated: bool,
}

/// Intentions to which so many desires will be added.
pub fn unsolved(
    graph: &Arc<PolicyGraph>,
    desires: usize,
    options: &dyn Options,
) -> Result<Intentions> {
    if !(1..=MAX_DESIRES).contains(&desires) {
        let expected = format!("a whole number from 1 to {MAX_DESIRES}");
        Given::Number(desires as f64).refuse::<()>("the number of desires", &expected)?;
    }
    Ok(Intentions::new(graph.clone(), form(options)?))
}

fn form(options: &dyn Options) -> Result<Form> {
    if let Given::Missing = options.get("pruned") {
        return options.count("within", 10, 1000).map(Form::Within);
    }
    options.get("within").refuse::<()>("within", "either it or pruned, not both")?;
    Ok(Form::Pruned(options.share("pruned")?.unwrap_or_default()))
}

pub fn commitment(options: &dyn Options) -> Result<f64> {
    Ok(options.share("commitment")?.unwrap_or(0.5))
}

/// Reads a desire, whose `regions` are its `when`, its `unless` and perhaps its `leadsTo`. The
/// work that is returned gives the intention to add.
pub fn solve<Regions: Iterator<Item: Iterator<Item = State>>>(
    intentions: &Intentions,
    name: String,
    phrase: Option<String>,
    action: &str,
    regions: Regions,
) -> Result<(DesireInfo, impl Future<Output = Result<Intention>> + use<Regions>)> {
    let (graph, place) = (&*intentions.graph, format!("desires[{name:?}]"));
    let phrase = phrase.unwrap_or_else(|| format!("achieve {name}"));
    let mut desire = Desire { name: name.clone(), phrase: phrase.clone(), ..Desire::default() };
    let unseen = define(&mut desire, graph, action, regions).map_err(|error| error.at(&place))?;
    let info = DesireInfo { name, phrase, unseen, estimated: desire.is_estimated };
    let solving = Intention::solve(graph, desire, intentions.form);
    Ok((info, async move { solving.await.map_err(|error| error.at(place)) }))
}

/// Returns the conditions that the graph has never met.
fn define(
    desire: &mut Desire,
    graph: &PolicyGraph,
    action: &str,
    regions: impl Iterator<Item: Iterator<Item = State>>,
) -> Result<Vec<String>> {
    let (vocabulary, mut unseen) = (graph.vocabulary(), Vec::new());
    for (index, states) in regions.enumerate() {
        let region = match index {
            0 => &mut desire.when,
            1 => &mut desire.unless,
            _ => desire.leads_to.insert(Region::default()),
        };
        for state in states {
            unseen.extend(region.include(vocabulary, &state?, lists_every_value(graph))?);
        }
    }
    desire.action = find_action(&vocabulary.actions, action)?;
    desire.estimate(graph)?;
    Ok(unseen)
}

/// Built-in predicates list every value there is, so a desire with another one is a mistake.
/// Other graphs know only the values that they met.
fn lists_every_value(graph: &PolicyGraph) -> bool {
    graph.provenance().sources.iter().any(|source| source.settings.contains_key("predicates"))
}

/// One agent's episode, from each state and its action. `name` is what an error calls the list.
pub fn moments(
    graph: &PolicyGraph,
    steps: impl Iterator<Item = (State, Option<String>)>,
    name: &str,
) -> Result<Vec<Moment>> {
    let vocabulary = graph.vocabulary();
    let reducer = (!vocabulary.columns.is_empty()).then(|| Reducer::new(vocabulary)).transpose()?;
    let moment = |(state, action): (State, Option<String>)| -> Result<Moment> {
        let terms = state?;
        let action = action.map(|name| find_action(&vocabulary.actions, &name)).transpose()?;
        Ok(Moment { action, ..Moment::read(vocabulary, reducer.as_ref(), &terms)? })
    };
    let read =
        |(index, step)| moment(step).map_err(|error| error.at(format_args!("{name}[{index}]")));
    steps.enumerate().map(read).collect()
}
