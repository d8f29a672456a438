//! Cutting numeric features into bins.

use super::{Discretizer, Features};
use crate::state::{Action, ValueId, Variable, Vocabulary};
use crate::{Code, Error, Result, fail};
use serde_json::Value;

/// One more name than there are cuts, from the lowest bin up.
pub fn bin_names(cuts: &[f64]) -> impl Iterator<Item = String> {
    (0..=cuts.len()).map(|bin| match (cuts[..bin].last(), cuts.get(bin)) {
        (None, None) => "any number".into(),
        (None, Some(high)) => format!("below {high}"),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} or more"),
    })
}

/// A variable for each feature that has cuts. The cuts are in the vocabulary, so a graph saves them.
pub struct Bins {
    vocabulary: Vocabulary,
    /// By variable, the position of its feature.
    features: Vec<usize>,
}

impl Bins {
    /// `cuts` is an object with an array of numbers for some of the features.
    pub fn new(names: &[&str], cuts: &Value, actions: Vec<Action>) -> Result<Self> {
        let mut given = cuts.as_object().into_iter().flat_map(|it| it.keys());
        if let Some(name) = given.find(|name| !names.contains(&name.as_str())) {
            return Err(Error::unknown(Code::UnknownPredicate, "feature", name, names.to_vec()));
        }
        let (mut variables, mut features) = (Vec::new(), Vec::new());
        for (feature, &name) in names.iter().enumerate() {
            let Some(listed) = cuts.get(name) else { continue };
            let numbers = listed.as_array().and_then(|it| it.iter().map(Value::as_f64).collect());
            let Some::<Vec<f64>>(cuts) = numbers else {
                fail!(InvalidArgument, "cuts.{name} is {listed}; expected an array of numbers");
            };
            let variable = Variable::plain(name, bin_names(&cuts));
            variables.push(Variable { cuts: Some(cuts), ..variable });
            features.push(feature);
        }
        let vocabulary = Vocabulary { variables, actions };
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
            *value = variable.bin_of(state.features()[feature]).unwrap_or(0);
        }
    }

    fn example(&self, state: &S) -> String {
        state.to_json().to_string()
    }
}
