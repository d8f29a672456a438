use super::Observation;
use crate::{Code, Error, Result};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// Plays with itself, for the score.
    Ppo,
    /// Imitates recorded games, and never sees the score.
    Gail,
    /// Plays for the score beside a frozen GAIL agent, whose weights it starts from.
    PpoWithGail,
}

impl Algorithm {
    pub const ALL: [Self; 3] = [Self::Ppo, Self::Gail, Self::PpoWithGail];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ppo => "ppo",
            Self::Gail => "gail",
            Self::PpoWithGail => "ppo-with-gail",
        }
    }

    pub fn default_steps(self) -> u64 {
        match self {
            Self::Ppo => 3_000_000,
            Self::Gail => 800_000,
            Self::PpoWithGail => 1_200_000,
        }
    }

    pub(super) fn observation(self) -> Observation {
        match self {
            Self::Ppo => Observation::Plain,
            Self::Gail | Self::PpoWithGail => Observation::Guided,
        }
    }

    /// Whether the network has a dense layer between its embedding and its head.
    pub(super) fn has_hidden_layer(self) -> bool {
        self != Self::Ppo
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name).ok_or_else(|| {
            Error::unknown(Code::UnknownName, "algorithm", name, Self::ALL.map(Self::name))
        })
    }
}
