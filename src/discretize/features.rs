use crate::{Result, fail};
use serde_json::Value;

/// A state that is a list of named numbers, as in Gymnasium.
pub trait Features {
    const NAMES: &[&str];

    fn features(&self) -> &[f64];

    /// An object with a field for each feature.
    fn to_json(&self) -> Value {
        let mut fields = Value::Null;
        Self::NAMES.iter().zip(self.features()).for_each(|(name, &it)| fields[name] = it.into());
        fields
    }

    fn read_features(fields: &Value, features: &mut [f64]) -> Result<()> {
        for (name, feature) in Self::NAMES.iter().zip(features) {
            let Some(number) = fields[name].as_f64() else {
                fail!(InvalidState, "state.{name} is {}; expected a number", fields[name]);
            };
            *feature = number;
        }
        Ok(())
    }
}
