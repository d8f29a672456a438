//! What the user says about a file. The rest is guessed.

use super::{DateOrder, Discretizer, EpisodeRange, Sample, composed};
use crate::Result;
use serde::Serialize;

/// What a column can hold, apart from the state. Only the action can have several columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    Start,
    Count,
}

impl Role {
    /// In the order in which they are guessed.
    pub const ALL: [Self; 10] = [
        Self::Action,
        Self::Episode,
        Self::Step,
        Self::Run,
        Self::Agent,
        Self::Reward,
        Self::Terminated,
        Self::Truncated,
        Self::Start,
        Self::Count,
    ];

    pub const ENDS: [Self; 2] = [Self::Terminated, Self::Truncated];
    pub const FLAGS: [Self; 3] = [Self::Terminated, Self::Truncated, Self::Start];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// What a sentence calls it.
    pub fn title(self) -> String {
        match self {
            Self::Terminated => "end flag".into(),
            Self::Truncated => "time limit's flag".into(),
            Self::Start => "start flag".into(),
            _ => self.name(),
        }
    }
}

/// Whether a row holds the observation before its action, or after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Observed {
    Before,
    After,
}

/// When a vector environment resets itself, by the names of Gymnasium's modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Autoreset {
    Disabled,
    NextStep,
    SameStep,
}

#[derive(Clone, Debug, Default, PartialEq)]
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
    pub observed: Option<Observed>,
    pub autoreset: Option<Autoreset>,
    pub dates: Option<DateOrder>,
    pub episodes: Option<EpisodeRange>,
    /// Pairs of a name and an expression.
    pub define: Vec<(String, String)>,
    /// The most states of a learned tree. `api::learning` checks it.
    pub learn: Option<usize>,
    pub discretizer: Option<Discretizer>,
    /// Set by the reader. Episodes need no tree, and keep more of what stands beside a list of steps.
    pub keeps_episodes: bool,
}

impl Settings {
    /// What they say of the file's own columns.
    pub(super) fn of_file(&self, file: &Sample) -> Result<Self> {
        let mut settings = self.clone();
        let is_own = |name: &String| self.define.iter().all(|it| composed(&it.0) != composed(name));
        settings.cuts.retain(|(name, _)| is_own(name));
        settings.ignore.retain(is_own);
        settings.state.iter_mut().for_each(|state| state.retain(is_own));
        settings.complete_for_result(file);
        self.discretizer.iter().try_for_each(|discretizer| discretizer.check(self))?;
        Ok(settings)
    }
}
