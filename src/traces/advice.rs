//! Which unused columns and finer cuts would predict the action better, and which columns can go.

use super::cuts::{Axis, Cutter};
use super::decisions::{Choices, Feature, Groups};
use super::names::in_words;
use super::plan::{Plan, is_measure, tidy};
use super::report::describe;
use super::{Role, Sample, Settings};
use crate::Result;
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

/// A column as it might be used.
struct Candidate {
    column: usize,
    cuts: Option<Vec<f64>>,
    text: String,
}

pub async fn advise(sample: &Sample, settings: &Settings) -> Result<Advice> {
    let plan = Plan::new(sample, settings)?;
    checkpoint().await;
    let (Ok(mut features), Ok(choices), true) =
        (plan.features(), plan.choices(), plan.decisions.has_held_out())
    else {
        return Ok(Advice::default());
    };
    let (state, mut candidates) = (&plan.roles.state, Vec::new());
    for candidate in find_candidates(&plan, &features, &choices) {
        let column = &sample.columns[candidate.column];
        // A column with a bad cell could not be used.
        if let Ok(feature) = plan.decisions.feature(column, candidate.cuts.as_deref()) {
            features.push(feature);
            candidates.push(candidate);
        }
    }
    checkpoint().await;
    let decisions = tabulate(&plan, &features, choices);
    let advice = advice::advise(&decisions, &Vec::from_iter(0..state.len())).await?;

    let add = advice.proposals.iter().filter_map(|proposal| {
        let is_named = |it: &&Candidate| sample.name(it.column) == proposal.addition.predicate;
        let Candidate { column, cuts: finer, text } = candidates.iter().find(is_named)?;
        let (mut state, mut cuts) = (state.clone(), plan.cuts.clone());
        state.extend((!state.contains(column)).then_some(column));
        cuts[*column].clone_from(finer);
        Some(Change {
            column: sample.name(*column).into(),
            text: text.clone(),
            reason: proposal.text.clone(),
            gain: proposal.addition.gain,
            settings: describe(&plan, &state, &cuts),
        })
    });
    let remove = advice.spare.iter().map(|spare| {
        let others = state.iter().copied().filter(|&column| sample.name(column) != spare.predicate);
        Change {
            column: spare.predicate.into(),
            text: format!("Leave out {}", spare.title),
            reason: "My actions are predicted as well without it.".into(),
            gain: -spare.cost,
            settings: describe(&plan, &Vec::from_iter(others), &plan.cuts),
        }
    });
    Ok(Advice { add: add.collect(), remove: remove.collect() })
}

/// One for each column at most. What only the outcome shows, such as a reward, is none.
fn find_candidates(plan: &Plan, features: &[Feature], choices: &Choices) -> Vec<Candidate> {
    let (roles, decisions) = (&plan.roles, &plan.decisions);
    let cutters = [plan.states(features), Groups::one(decisions.training)]
        .map(|states| Cutter::new(decisions, choices, states));
    let title = |column| in_words(plan.sample.name(column));

    let finer = roles.state.iter().filter_map(|&column| {
        let cuts = plan.cuts[column].as_ref()?;
        let new = cutters[0].worthwhile(&Axis::new(&plan.sample.columns[column], decisions))?;
        let text = format!("Cut {} at {new} too", title(column));
        Some(Candidate { column, cuts: Some(tidy("", &[cuts, &[new][..]].concat()).ok()?), text })
    });

    let unused = plan.unused().filter(|&column| roles.unfit[column].is_none());
    let known = [Role::Step, Role::Agent].into_iter().filter_map(|role| roles.of(role));
    let further = unused.chain(known.filter(|it| !roles.state.contains(it))).filter_map(|index| {
        let (column, text) = (&plan.sample.columns[index], format!("Add {}", title(index)));
        if !is_measure(column, false) {
            return (!column.is_like_id()).then_some(Candidate { column: index, cuts: None, text });
        }
        // Within thinly filled states no cut pays, so it is also sought across them.
        let axis = Axis::new(column, decisions);
        let found = cutters.iter().map(|it| it.several(&axis)).find(|cuts| !cuts.is_empty());
        let cuts =
            found.or_else(|| Some(vec![axis.quantile(0.5).filter(|_| column.has_empty())?]))?;
        let cuts = tidy("", &cuts).ok()?;
        let text = format!("{text}, cut at {}", list(cuts.iter().map(f64::to_string), "and"));
        Some(Candidate { column: index, cuts: Some(cuts), text })
    });
    finer.chain(further).collect()
}

fn tabulate(plan: &Plan, features: &[Feature], choices: Choices) -> advice::Sample {
    let variables = features.iter().map(|feature| feature.variable.clone()).collect();
    let mut table = advice::Sample::new(Vocabulary { variables, actions: choices.actions });
    plan.decisions.each(features, &choices.taken, |state, action, is_held_out, weight| {
        table.add(state, action, is_held_out, weight);
    });
    table
}
