//! Which unused columns and finer cuts would predict the action better, and which columns can go.

use super::decisions::{Feature, TakenActions};
use super::inspect::describe;
use super::names::in_words;
use super::schema::{Schema, is_quantity};
use super::{Role, Samples, Settings};
use crate::Result;
use crate::discretize::{Partition, sorted_cuts};
use crate::explain::advice;
use crate::explain::words::list;
use crate::resumable::checkpoint;
use crate::state::Vocabulary;
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Debug, Default, Serialize)]
pub struct Advice {
    pub add: Vec<Change>,
    pub remove: Vec<Change>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub column: String,
    pub text: String,
    pub reason: String,
    pub gain: f64,
    pub settings: Map<String, Value>,
}

/// An unused column to add, or a state column with finer cuts.
struct Candidate {
    column: usize,
    cuts: Option<Vec<f64>>,
    text: String,
}

pub async fn advise(samples: &Samples, settings: &Settings) -> Result<Advice> {
    let settings = samples.complete(settings)?;
    let schema = samples.schema(&settings).await?;
    let sample = &schema.sample;
    checkpoint().await;
    let (Ok(mut features), Ok(choices), true) = (
        schema.features(),
        schema.check().and_then(|()| schema.taken_actions()),
        // A tree has chosen among its columns, and a discretizer is not to be changed.
        schema.decisions.has_held_out() && schema.vocabulary.is_none(),
    ) else {
        return Ok(Advice::default());
    };
    let (state, mut candidates) = (&schema.roles.state, Vec::new());
    for candidate in find_candidates(&schema, &features, &choices) {
        let column = &sample.columns[candidate.column];
        // A column with a bad cell could not be used.
        if let Ok(feature) = schema.decisions.feature(column, candidate.cuts.as_deref()) {
            features.push(feature);
            candidates.push(candidate);
        }
    }
    checkpoint().await;
    let decisions = tabulate(&schema, &features, choices);
    let advice = advice::advise(&decisions, &Vec::from_iter(0..state.len())).await?;

    let add = advice.proposals.iter().filter_map(|proposal| {
        let is_named = |it: &&Candidate| sample.name(it.column) == proposal.addition.predicate;
        let Candidate { column, cuts: finer, text } = candidates.iter().find(is_named)?;
        let (mut state, mut cuts) = (state.clone(), schema.cuts.clone());
        state.extend((!state.contains(column)).then_some(column));
        cuts[*column].clone_from(finer);
        Some(Change {
            column: sample.name(*column).into(),
            text: text.clone(),
            reason: proposal.text.clone(),
            gain: proposal.addition.gain,
            settings: describe(&schema, &state, &cuts),
        })
    });
    let remove = advice.spare.iter().map(|spare| {
        let others = state.iter().copied().filter(|&column| sample.name(column) != spare.predicate);
        Change {
            column: spare.predicate.into(),
            text: format!("Leave out {}", spare.title),
            reason: "My actions are predicted as well without it.".into(),
            gain: -spare.cost,
            settings: describe(&schema, &Vec::from_iter(others), &schema.cuts),
        }
    });
    Ok(Advice { add: add.collect(), remove: remove.collect() })
}

/// At most one for each column. Outcomes, such as the reward, are never candidates.
fn find_candidates(
    schema: &Schema,
    features: &[Feature],
    choices: &TakenActions,
) -> Vec<Candidate> {
    let (roles, decisions) = (&schema.roles, &schema.decisions);
    let searches = [schema.states(features), Partition::one(decisions.training)]
        .map(|states| decisions.cut_search(choices, states));
    let title = |column| in_words(schema.sample.name(column));

    let finer = roles.state.iter().filter_map(|&column| {
        let cuts = schema.cuts[column].as_ref()?;
        let new = searches[0]
            .best_worthwhile(&decisions.sorted_numbers(&schema.sample.columns[column]))?;
        let text = format!("Cut {} at {new} too", title(column));
        Some(Candidate {
            column,
            cuts: Some(sorted_cuts("", &[cuts, &[new][..]].concat()).ok()?),
            text,
        })
    });

    let inputs = schema.definitions.inputs().iter().map(|input| input.place);
    let inputs = inputs.filter(|&it| roles.role_of(it).is_none() && !roles.state.contains(&it));
    let unused = schema.unused().chain(inputs).filter(|&column| roles.exclusion[column].is_none());
    let known = [Role::Step, Role::Agent]
        .into_iter()
        .filter(|&it| it != Role::Step || roles.clock.is_none());
    let known = known.filter_map(|role| roles.of(role));
    let further = unused.chain(known.filter(|it| !roles.state.contains(it))).filter_map(|index| {
        let (column, text) = (&schema.sample.columns[index], format!("Add {}", title(index)));
        if !is_quantity(column, false) {
            return (!column.is_like_id()).then_some(Candidate { column: index, cuts: None, text });
        }
        // No cut pays within states that have few decisions, so the second search pools all states.
        let sorted = decisions.sorted_numbers(column);
        let found =
            searches.iter().map(|it| it.all_worthwhile(&sorted)).find(|cuts| !cuts.is_empty());
        let cuts =
            found.or_else(|| Some(vec![sorted.quantile(0.5).filter(|_| column.has_empty())?]))?;
        let cuts = sorted_cuts("", &cuts).ok()?;
        let text = format!("{text}, cut at {}", list(cuts.iter().map(f64::to_string), "and"));
        Some(Candidate { column: index, cuts: Some(cuts), text })
    });
    finer.chain(further).collect()
}

fn tabulate(schema: &Schema, features: &[Feature], choices: TakenActions) -> advice::Sample {
    let variables = features.iter().map(|feature| feature.variable.clone()).collect();
    let mut table = advice::Sample::new(Vocabulary::new(variables, choices.actions));
    schema.decisions.each(features, &choices.taken, |state, action, is_held_out, weight| {
        table.add(state, action, is_held_out, weight);
    });
    table
}
