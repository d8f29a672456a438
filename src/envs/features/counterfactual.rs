//! Tests of an agent in edited states: features take other values that it really meets.

use super::survey::cell_of;
use super::{FeatureEnv, Rules, State};
use crate::discretize::{Features, Kind};
use crate::explain::counterfactual::Editable;
use crate::explain::sensitivity::{FactorName, Factors};
use crate::explain::tested::{Describe, NamedEdit};
use crate::explain::words::{counted, rounded};
use serde::Deserialize;
use serde_json::json;
use std::marker::PhantomData;

/// The parts of a [`Survey`](super::Survey) that edits draw on.
#[derive(Deserialize)]
pub struct Experience {
    pub episodes: usize,
    pub occurring: Vec<Vec<f64>>,
    pub deviations: Vec<f64>,
    pub cells: Vec<Vec<i32>>,
}

/// The features in which two cells are not neighbours.
fn far_features<'a>(a: &'a [i32], b: &'a [i32]) -> impl Iterator<Item = (&'a i32, &'a i32)> {
    a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 1)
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
    pub fn new(mut experience: Experience, actual: &State<R>, max_edits: usize) -> Self {
        // No edited state comes near the others.
        let own = cell_of(actual.features(), &experience.deviations);
        experience.cells.retain(|cell| far_features(cell, &own).count() <= max_edits);
        let checks_possibility = R::is_possible(&actual.values, &actual.hidden);
        Self { experience, checks_possibility, rules: PhantomData }
    }

    /// Edits are rounded to a hundredth of it or finer.
    fn range(&self, feature: usize) -> f64 {
        let occurring = &self.experience.occurring[feature];
        occurring[occurring.len() - 1] - occurring[0]
    }
}

impl<R: Rules> Editable for Editor<R> {
    type State = State<R>;
    type Edit = Edit;
    /// The smallest set is known only once all are tried.
    const TRIALS_AFTER_AN_ANSWER: usize = usize::MAX / 2;
    const ARE_A_SAMPLE: bool = true;

    fn edits(&self, state: &State<R>) -> Vec<Edit> {
        let Experience { occurring, deviations, .. } = &self.experience;
        let of_feature = |(feature, &from): (usize, &f64)| {
            let others = occurring[feature]
                .iter()
                .filter(move |&&to| to != rounded(from, self.range(feature)));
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

    fn is_legal(&self, state: &State<R>) -> bool {
        !self.checks_possibility || R::is_possible(&state.values, &state.hidden)
    }

    fn is_familiar(&self, state: &State<R>, _: &[Edit]) -> bool {
        let own = cell_of(state.features(), &self.experience.deviations);
        self.experience.cells.iter().any(|cell| far_features(cell, &own).next().is_none())
    }

    fn size(&self, edit: Edit) -> f32 {
        edit.size
    }
}

impl<R: Rules> Describe for Editor<R> {
    const NOUN: &str = "situation";

    fn name_edit(&self, edit: Edit, actual: &State<R>, edited: &State<R>) -> NamedEdit {
        name_change(edit.feature, actual, edited, self.range(edit.feature))
    }

    fn state_json(&self, state: &State<R>) -> String {
        state.to_json()
    }

    fn experience(&self) -> String {
        counted(self.experience.episodes, "episode")
    }
}

impl<R: Rules> Factors for FeatureEnv<R> {
    type State = State<R>;
    /// A feature's position.
    type Factor = usize;

    fn factors(&self, _: usize) -> Vec<(usize, FactorName)> {
        let names = R::FEATURES.iter().map(|it| FactorName::new(it.name, it.subject));
        names.enumerate().collect()
    }

    fn transplant(&self, feature: usize, state: &State<R>, donor: &State<R>) -> Option<State<R>> {
        let mut values = state.values;
        values.as_mut()[feature] = donor.features()[feature];
        (values.as_ref() != state.features() && R::is_possible(&values, &state.hidden))
            .then(|| State { values, ..state.clone() })
    }

    fn name_change(
        &self,
        feature: usize,
        actual: &State<R>,
        edited: &State<R>,
        _: usize,
    ) -> NamedEdit {
        let distance = (edited.features()[feature] - actual.features()[feature]).abs();
        name_change(feature, actual, edited, 10.0 * distance)
    }

    fn json(&self, state: &State<R>) -> String {
        state.to_json()
    }

    /// Without a physics engine's memory, which JSON leaves out.
    fn light_copy(state: &State<R>) -> State<R> {
        State::parse(&state.to_json()).expect("a state of real play")
    }
}

/// "my tilt were 0.12 rad instead of 0.05", rounded to suit the range.
fn name_change<R: Rules>(at: usize, actual: &State<R>, edited: &State<R>, range: f64) -> NamedEdit {
    let (feature, from, to) = (R::FEATURES[at], actual.features()[at], edited.features()[at]);
    let value = match feature.kind {
        Kind::Flag { states } => states[to as usize].into(),
        Kind::Quantity { .. } => {
            format!(
                "{}{} instead of {}",
                rounded(to, range),
                feature.suffix(),
                rounded(from, range)
            )
        }
    };
    NamedEdit {
        details: json!({ "feature": feature.name, "from": from, "to": to }),
        text: format!("{} were {value}", feature.subject),
    }
}
