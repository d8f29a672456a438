use super::Rules;
use crate::discretize::{Feature, Features, Kind};
use crate::formats::envelope;
use crate::rollout::Observation;
use crate::{Code, Result, fail, json};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// Far beyond play, and far from overflowing.
const MAX_MAGNITUDE: f64 = 1e6;

#[derive(Serialize)]
#[serde(bound = "")]
pub struct State<R: Rules> {
    #[serde(flatten, serialize_with = "by_name::<R, _>")]
    pub values: R::Values,
    pub timestep: u32,
    #[serde(flatten)]
    pub hidden: R::Hidden,
}

fn by_name<R: Rules, S: Serializer>(
    values: &R::Values,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(R::FEATURES.iter().map(|it| it.name).zip(values.as_ref()))
}

impl<R: Rules> State<R> {
    /// From an object like the one that `to_json` writes, or an array of the features.
    pub fn parse(text: &str) -> Result<Self> {
        let names = Vec::from_iter(R::FEATURES.iter().map(|it| it.name.to_owned()));
        // Raw, because serde_json may read a number one digit off, and a copy must be exact.
        let (fields, hidden): (BTreeMap<String, Box<RawValue>>, _) =
            if text.trim_start().starts_with('[') {
                let numbers: Vec<Box<RawValue>> = json::read(text, Code::InvalidState)?;
                if numbers.len() != names.len() {
                    fail!(
                        InvalidState,
                        "the state has {} numbers; expected {}",
                        numbers.len(),
                        names.join(", ")
                    );
                }
                (names.iter().cloned().zip(numbers).collect(), R::Hidden::default())
            } else {
                (json::read(text, Code::InvalidState)?, json::read(text, Code::InvalidState)?)
            };
        R::check(&hidden)?;
        let mut values = R::Values::default();
        for (feature, value) in R::FEATURES.iter().zip(values.as_mut()) {
            let Some(field) = fields.get(feature.name) else {
                fail!(
                    InvalidState,
                    "state.{} is missing; expected each of {}",
                    feature.name,
                    names.join(", ")
                );
            };
            *value = read_value(feature, field.get())?;
        }
        let steps = fields.get("timestep").map_or("0", |it| it.get());
        let Ok(timestep) = steps.parse() else {
            fail!(InvalidState, "state.timestep is {steps}; expected a count of steps");
        };
        Ok(Self { values, timestep, hidden })
    }
}

fn read_value(Feature { name, kind, .. }: &Feature, field: &str) -> Result<f64> {
    match (kind, field.parse().ok(), field.parse::<bool>()) {
        (Kind::Flag { .. }, Some(flag @ (0.0 | 1.0)), _) => Ok(flag),
        (Kind::Flag { .. }, _, Ok(flag)) => Ok(flag.into()),
        (Kind::Flag { .. }, ..) => fail!(InvalidState, "state.{name} is {field}; expected 0 or 1"),
        (_, Some(number), _) if f64::abs(number) <= MAX_MAGNITUDE => Ok(number),
        _ => fail!(
            InvalidState,
            "state.{name} is {field}; expected a number within ±{MAX_MAGNITUDE}"
        ),
    }
}

impl<R: Rules> Clone for State<R> {
    fn clone(&self) -> Self {
        Self { hidden: self.hidden.clone(), ..*self }
    }
}

impl<R: Rules> Observation for State<R> {
    fn as_seen(&self) -> Self {
        Self { hidden: R::Hidden::default(), ..*self }
    }
}

impl<R: Rules> Features for State<R> {
    fn features(&self) -> &[f64] {
        self.values.as_ref()
    }

    fn to_json(&self) -> String {
        envelope::json(self)
    }
}
