//! How well the sample's training set predicts the held-out actions.
//!
//! No graph is built, since a graph keeps a count for every action in every state.

use super::decisions::{Decisions, Feature, TakenActions};
use super::schema::Schema;
use crate::Result;
use crate::graph::ActionCounts;
use crate::resumable::checkpoint;
use crate::state::{StateTable, ValueId, conditions_of};
use crate::surrogate::{Prediction, Score};
use serde::Serialize;

/// Each unseen state costs a scan of all states, so past this many they are subsampled evenly.
const MOST_UNSEEN_STATES_TRIED: usize = 2500;

#[derive(Debug, Serialize)]
pub struct Fidelity {
    #[serde(flatten)]
    pub prediction: Prediction,
    pub baseline: Baseline,
    pub episodes: Option<usize>,
    pub decisions: usize,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    pub agreement: f64,
    pub log_loss: f64,
}

#[derive(Debug, Serialize)]
pub struct Learned {
    pub states: usize,
    /// For the first test, the first two, and so on. Empty if nothing is held out.
    pub curve: Vec<CurvePoint>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CurvePoint {
    pub states: usize,
    pub agreement: f64,
    pub log_loss: f64,
}

#[derive(Clone)]
struct DecisionTable {
    states: StateTable,
    /// For each state, each decision's action and weight.
    decisions: Vec<Vec<(usize, u64)>>,
    actions: usize,
}

impl DecisionTable {
    fn add(&mut self, state: &[ValueId], action: usize, weight: u64) {
        let number = self.states.add(state);
        self.decisions.resize(self.states.len(), Vec::new());
        self.decisions[number].push((action, weight));
    }

    fn state(&self, number: usize) -> Vec<ValueId> {
        self.states.values(number).collect()
    }

    fn counts(&self, states: &[usize]) -> ActionCounts {
        let mut counts = ActionCounts::zeros(self.actions);
        for &(action, weight) in states.iter().flat_map(|&state| &self.decisions[state]) {
            counts.0[action] += weight;
        }
        counts
    }
}

pub async fn fidelity(schema: &Schema<'_>) -> Result<Fidelity> {
    let (decisions, choices) = (&schema.decisions, schema.taken_actions()?);
    let Prediction { agreement, log_loss, .. } = predict(decisions, &[], &choices).await;
    Ok(Fidelity {
        prediction: predict(decisions, &schema.features()?, &choices).await,
        baseline: Baseline { agreement, log_loss },
        episodes: decisions.held_out_episodes,
        decisions: decisions.rows.len() - decisions.training,
    })
}

/// None unless a tree was learned.
pub fn learned(schema: &Schema) -> Result<Option<Learned>> {
    let Some(tree) = schema.tree().filter(|_| schema.settings.learn.is_some()) else {
        return Ok(None);
    };
    let (choices, tests) = (schema.taken_actions()?, tree.variables.len());
    // By `Schema::leaves`' number for an answer, the training set's counts and the held-out ones.
    let mut counts = vec![[(); 2].map(|()| ActionCounts::zeros(choices.actions.len())); 2 * tests];
    schema.decisions.each(
        &schema.features()?,
        &choices.taken,
        |leaf, action, is_held_out, weight| {
            counts[leaf[0] as usize][usize::from(is_held_out)].0[action] += weight;
        },
    );
    let parent = |test| tree.parent(test).map(|it| 2 * it.variable + it.value as usize);
    for answer in (0..2 * tests).rev() {
        let Some(parent) = parent(answer / 2) else { continue };
        for (set, below) in counts[answer].clone().iter().enumerate() {
            counts[parent][set].0.iter_mut().zip(&below.0).for_each(|(sum, count)| *sum += count);
        }
    }
    let (legal, mut leaves, mut curve) =
        (vec![true; choices.actions.len()], Vec::new(), Vec::new());
    for test in (0..tests).filter(|_| schema.decisions.has_held_out()) {
        leaves.retain(|&leaf| Some(leaf) != parent(test));
        leaves.extend([2 * test, 2 * test + 1]);
        let mut score = Score::new(1);
        for [training, held_out] in leaves.iter().map(|&leaf| &counts[leaf]) {
            score.add(&held_out.0, training, &legal, true);
        }
        let Prediction { agreement, log_loss, .. } = score.prediction();
        curve.push(CurvePoint { states: leaves.len(), agreement, log_loss });
    }
    Ok(Some(Learned { states: tests + 1, curve }))
}

/// An unseen state is predicted by the nearest ones, as a surrogate would.
async fn predict(
    decisions: &Decisions,
    features: &[Feature],
    choices: &TakenActions,
) -> Prediction {
    let variables: Vec<_> = features.iter().map(|feature| feature.variable.clone()).collect();
    let (states, actions) = (StateTable::new(&variables), choices.actions.len());
    let mut training = DecisionTable { states, decisions: Vec::new(), actions };
    let mut held_out = training.clone();
    decisions.each(features, &choices.taken, |state, action, is_held_out, weight| {
        if is_held_out { &mut held_out } else { &mut training }.add(state, action, weight);
    });

    let legal = vec![true; actions];
    let (mut seen, mut unseen, mut in_seen) = (Vec::new(), Vec::new(), Score::new(1));
    for number in 0..held_out.states.len() {
        let Some(same) = training.states.find(&held_out.state(number)) else {
            unseen.push(number);
            continue;
        };
        seen.push(number);
        in_seen.add(&held_out.counts(&[number]).0, &training.counts(&[same]), &legal, true);
        checkpoint().await;
    }
    let mut in_unseen = Score::new(1);
    for &number in unseen.iter().step_by(unseen.len().div_ceil(MOST_UNSEEN_STATES_TRIED).max(1)) {
        let state = conditions_of(held_out.state(number));
        let (_, nearest) = training.states.nearest(&state, &|_| true);
        in_unseen.add(&held_out.counts(&[number]).0, &training.counts(&nearest), &legal, false);
        checkpoint().await;
    }

    let [seen, unseen] = [seen, unseen].map(|states| held_out.counts(&states).total() as f64);
    let mean = |figure: fn(Prediction) -> f64| {
        (seen * figure(in_seen.prediction()) + unseen * figure(in_unseen.prediction()))
            / (seen + unseen)
    };
    Prediction {
        agreement: mean(|it| it.agreement),
        log_loss: mean(|it| it.log_loss),
        unseen: unseen / (seen + unseen),
    }
}
