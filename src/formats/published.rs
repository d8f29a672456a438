//! The spelling of the published Overcooked graphs: `HELD_PLAYER(DISH)` for `held(Dish)`.

use crate::graph::PolicyGraph;
use crate::state::{Variable, Vocabulary};
use std::borrow::Cow;

/// A variable of a kitchen, with its plain words, under the published names.
pub fn as_published(mut variable: Variable) -> Variable {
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
