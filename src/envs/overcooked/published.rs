//! Kitchen graphs in pgeon's files. The published ones spell `held(Dish)` as `HELD_PLAYER(DISH)`.

use super::action::actions;
use super::predicates::predicate_variables;
use crate::formats::KnownEnvironment;
use crate::graph::PolicyGraph;
use crate::state::{Variable, Vocabulary};
use std::borrow::Cow;

/// A graph may have the variables of a later pot without those of the earlier ones.
const MIN_POTS_RECOGNIZED: usize = 16;

/// Recognizes a file's variables if all are a kitchen's, in either spelling.
pub fn recognize(variables: &[Variable]) -> Option<KnownEnvironment> {
    let ours = predicate_variables(variables.len().max(MIN_POTS_RECOGNIZED));
    let known: Vec<Variable> = ours.iter().cloned().map(as_published).chain(ours.clone()).collect();
    let find = |variable: &Variable| {
        let found = known.iter().find(|it| it.name == variable.name)?;
        let has_values = variable.values.iter().all(|it| found.value_id(&it.name).is_some());
        has_values.then(|| found.clone())
    };
    let variables = variables.iter().map(find).collect::<Option<_>>()?;
    Some(KnownEnvironment { name: "overcooked", variables, actions: actions() })
}

/// The variable and its values under their published names. Its labels and clauses stay.
fn as_published(mut variable: Variable) -> Variable {
    let (family, pot) = variable.name.split_once('(').unwrap_or((&variable.name, ""));
    let name = match (family, family.strip_suffix("_pos")) {
        ("held", _) => "held_player".into(),
        ("partner_zone", _) => "partner_position".into(),
        (_, Some("pot")) => format!("action2nearest({pot}"),
        (_, Some(target)) => format!("action2nearest({target})"),
        _ => variable.name.clone(),
    };
    variable.name = name.to_ascii_uppercase();
    for value in &mut variable.values {
        let name = if value.name == "NotStarted" { "not_started" } else { &value.name };
        value.name = name.to_ascii_uppercase();
    }
    variable
}

/// The graph, with the discretizer's own names for the variables that it has in published spelling.
pub fn respell<'a>(graph: &'a PolicyGraph, discretizer: &Vocabulary) -> Cow<'a, PolicyGraph> {
    let mut vocabulary = graph.vocabulary().clone();
    for ours in &discretizer.variables {
        let published = as_published(ours.clone());
        let variables = &mut vocabulary.variables;
        if variables.iter().any(|it| it.name == ours.name) {
            continue;
        }
        let Some(theirs) = variables.iter_mut().find(|it| it.name == published.name) else {
            continue;
        };
        theirs.name.clone_from(&ours.name);
        for value in &mut theirs.values {
            if let Some(id) = published.value_id(&value.name) {
                value.name.clone_from(&ours.values[id as usize].name);
            }
        }
    }
    match &vocabulary == graph.vocabulary() {
        true => Cow::Borrowed(graph),
        false => Cow::Owned(graph.clone().renamed(vocabulary)),
    }
}
