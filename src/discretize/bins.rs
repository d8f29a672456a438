//! Cutting numeric features into bins.

use super::{Discretizer, Feature, Features, Kind};
use crate::state::{Action, Column, ValueId, Variable, Vocabulary, range_name};
use crate::{Code, Error, Result, fail};
use serde_json::Value;

const MAX_CUTS: usize = 1000;

/// Checks the cuts, sorts them and drops duplicates.
pub fn sorted_cuts(column: &str, cuts: &[f64]) -> Result<Vec<f64>> {
    if cuts.len() > MAX_CUTS {
        fail!(Limit, "cuts: {column:?} has {}; the limit is {MAX_CUTS}", cuts.len());
    }
    if let Some(cut) = cuts.iter().find(|cut| !cut.is_finite()) {
        fail!(InvalidArgument, "cuts: {column:?} has {cut}; expected finite numbers");
    }
    let mut cuts: Vec<f64> = cuts.iter().map(|cut| cut + 0.0).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup();
    Ok(cuts)
}

/// One more name than there are cuts, from the lowest bin up.
pub fn bin_names(cuts: &[f64]) -> impl Iterator<Item = String> {
    (0..=cuts.len()).map(|bin| range_name(cuts[..bin].last().copied(), cuts.get(bin).copied()))
}

/// A column of numbers as a variable with these cuts.
pub fn binned(column: &Column, cuts: Vec<f64>) -> Variable {
    let has_unit = !cuts.is_empty() && !column.unit.is_empty();
    let unit = if has_unit { format!(" {}", column.unit) } else { String::new() };
    let value = |name: String| match name.strip_suffix(" or more") {
        Some(number) => column.value(&name, &format!("{number}{unit} or more")),
        None => column.value(&name, &format!("{name}{unit}")),
    };
    Variable {
        values: bin_names(&cuts).map(value).collect(),
        cuts: Some(cuts),
        ..column.variable()
    }
}

/// A variable for each feature that is named. The cuts are in the vocabulary, so a graph saves them.
pub struct Bins {
    vocabulary: Vocabulary,
    /// By variable, the position of its feature.
    features: Vec<usize>,
}

impl Bins {
    /// `cuts` is an object with an array of numbers for some of the features, or null for a flag.
    pub fn new(offered: &[Feature], cuts: &Value, actions: Vec<Action>) -> Result<Self> {
        let names = offered.iter().map(|feature| feature.name);
        let mut given = cuts.as_object().into_iter().flat_map(|it| it.keys());
        if let Some(name) = given.find(|name| !names.clone().any(|it| it == *name)) {
            return Err(Error::unknown(Code::UnknownPredicate, "feature", name, names));
        }
        let (mut variables, mut features) = (Vec::new(), Vec::new());
        for (position, feature) in offered.iter().enumerate() {
            let Some(listed) = cuts.get(feature.name) else { continue };
            let numbers: Option<Vec<f64>> =
                listed.as_array().and_then(|it| it.iter().map(Value::as_f64).collect());
            variables.push(match (numbers, feature.kind) {
                (Some(cuts), _) => binned(&feature.column(), sorted_cuts(feature.name, &cuts)?),
                (None, Kind::Flag { .. }) if listed.is_null() => feature.column().variable(),
                _ => fail!(
                    InvalidArgument,
                    "cuts.{} is {listed}; expected an array of numbers",
                    feature.name
                ),
            });
            features.push(position);
        }
        let vocabulary = Vocabulary::new(variables, actions);
        vocabulary.validate()?;
        Ok(Self { vocabulary, features })
    }
}

impl<S: Features> Discretizer<S> for Bins {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn describe(&self, state: &S, _: usize, values: &mut [ValueId]) {
        let variables = self.vocabulary.variables.iter().zip(&self.features);
        for (value, (variable, &feature)) in values.iter_mut().zip(variables) {
            let number = state.features()[feature];
            *value = variable.bin_of(number).unwrap_or((number != 0.0).into());
        }
    }

    fn example(&self, state: &S) -> String {
        state.to_json()
    }
}
