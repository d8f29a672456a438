//! Tested counterfactuals among features: one or two take other values that the agent really meets.

use super::survey::rounded;
use super::{FeatureEnv, Rules, State};
use crate::discretize::Kind;
use crate::envs::BuiltIn;
use crate::explain::counterfactual::{Counterfactual, Editable, Search};
use crate::explain::{tested, words};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// The parts of a [`Survey`](super::Survey) that edits draw on.
#[derive(Deserialize)]
pub struct Experience {
    pub occurring: Vec<Vec<f64>>,
    pub deviations: Vec<f64>,
}

pub struct Editor<R> {
    experience: Experience,
    /// False if the actual state seems impossible itself, as one without its terrain can.
    checks_possibility: bool,
    rules: PhantomData<R>,
}

#[derive(Clone, Copy)]
pub struct Edit {
    feature: usize,
    to: f64,
    /// In standard deviations of the feature.
    size: f32,
}

impl<R: Rules> Editor<R> {
    pub fn new(experience: Experience, actual: &State<R>) -> Self {
        let checks_possibility = R::is_possible(&actual.values, &actual.hidden);
        Self { experience, checks_possibility, rules: PhantomData }
    }

    /// As precise as the values that edits give.
    fn rounded(&self, feature: usize, value: f64) -> f64 {
        let occurring = &self.experience.occurring[feature];
        rounded(value, occurring[occurring.len() - 1] - occurring[0])
    }
}

impl<R: Rules> Editable for Editor<R> {
    type State = State<R>;
    type Edit = Edit;
    /// The smallest set is known only once all are tried.
    const TRIALS_AFTER_AN_ANSWER: usize = usize::MAX / 2;
    const ARE_A_SAMPLE: bool = true;

    fn edits(&self, state: &State<R>) -> Vec<Edit> {
        let Experience { occurring, deviations } = &self.experience;
        let of_feature = |(feature, &from): (usize, &f64)| {
            let others =
                occurring[feature].iter().filter(move |&&to| to != self.rounded(feature, from));
            others.map(move |&to| Edit {
                feature,
                to,
                size: ((to - from) / deviations[feature]).abs() as f32,
            })
        };
        state.values.as_ref().iter().enumerate().flat_map(of_feature).collect()
    }

    fn apply_edit(&self, state: &mut State<R>, edit: Edit) {
        state.values.as_mut()[edit.feature] = edit.to;
    }

    fn conflict(&self, a: Edit, b: Edit) -> bool {
        a.feature == b.feature
    }

    fn is_last_resort(&self, _: Edit, _: usize) -> bool {
        false
    }

    fn is_legal(&self, state: &State<R>) -> bool {
        !self.checks_possibility || R::is_possible(&state.values, &state.hidden)
    }

    fn size(&self, edit: Edit) -> f32 {
        edit.size
    }
}

#[derive(Debug, Serialize)]
pub struct NamedEdit {
    pub feature: &'static str,
    pub from: f64,
    pub to: f64,
    /// What follows "if": "my tilt were 0.12 rad instead of 0.05".
    pub text: String,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Alternative<R: Rules> {
    pub edits: Vec<NamedEdit>,
    pub state: State<R>,
    pub probability: f64,
    pub probabilities: Vec<f64>,
}

impl<R: Rules> Search<Editor<R>> {
    /// For a search that is done.
    pub fn tested_answer(&self) -> tested::Answer<Alternative<R>> {
        let alternative =
            |Counterfactual { edits, state, policy, .. }: &Counterfactual<Editor<R>>| Alternative {
                edits: edits.iter().map(|&edit| self.name_edit(edit)).collect(),
                state: state.clone(),
                probability: policy[self.question.action].into(),
                probabilities: policy.iter().map(|&it| it.into()).collect(),
            };
        let (actions, found) = (FeatureEnv::<R>::default().actions(), self.found.iter());
        tested::Answer::new(self, &actions, "situation", found.map(alternative).collect(), |best| {
            format!("If {}", words::list(best.edits.iter().map(|edit| &edit.text), "and"))
        })
    }

    fn name_edit(&self, Edit { feature: position, to, .. }: Edit) -> NamedEdit {
        let (feature, from) =
            (R::FEATURES[position], self.question.state.values.as_ref()[position]);
        let value = match feature.kind {
            Kind::Flag { states } => states[to as usize].into(),
            Kind::Quantity { .. } => {
                format!("{to}{} instead of {}", feature.suffix(), self.env.rounded(position, from))
            }
        };
        NamedEdit {
            feature: feature.name,
            from,
            to,
            text: format!("{} were {value}", feature.subject),
        }
    }
}
