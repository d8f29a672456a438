//! What the user says about a file. The rest is guessed.

use serde::{Deserialize, Serialize};

/// What a column can hold, apart from the state. Each role has at most one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Action,
    Episode,
    Step,
    Run,
    Agent,
    Reward,
    Terminated,
    Truncated,
    Count,
}

impl Role {
    /// In the order in which they are guessed.
    pub const ALL: [Self; 9] = [
        Self::Action,
        Self::Episode,
        Self::Step,
        Self::Run,
        Self::Agent,
        Self::Reward,
        Self::Terminated,
        Self::Truncated,
        Self::Count,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// None says that no column has the role.
    pub roles: Vec<(Role, Option<String>)>,
    pub state: Option<Vec<String>>,
    pub ignore: Vec<String>,
    /// Pairs of a state column and the column of its next value.
    pub next: Vec<(String, String)>,
    pub ignore_next: bool,
    /// None says that the column holds categories.
    pub cuts: Vec<(String, Option<Vec<f64>>)>,
    pub agent: Option<String>,
}
