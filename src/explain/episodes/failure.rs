//! What failure is, and which episodes or stretches meet that.

use super::timeline::Span;
use crate::discretize::Expression;
use crate::episodes::{Episode, Episodes};
use crate::state::{Column, ColumnKind, Datum};
use crate::{Result, fail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Failure {
    Condition(String),
    Stall {
        #[serde(rename = "stalledFor")]
        steps: usize,
    },
}

/// The episodes or stretches that are judged.
pub struct Trials {
    pub spans: Vec<Span>,
    pub failed: Vec<bool>,
    /// The columns of the observation that the condition reads.
    pub restated: Vec<usize>,
    /// How many episodes lack a value that the condition needs.
    pub unjudged: usize,
}

impl Trials {
    pub fn new(episodes: &Episodes, failure: &Failure) -> Result<Self> {
        match failure {
            Failure::Condition(text) => {
                Self::of_episodes(episodes, text).map_err(|it| it.at("failure"))
            }
            Failure::Stall { .. } if !episodes.schema.has_rewards => {
                fail!(InvalidArgument, "failure: a stall needs rewards, which these episodes lack")
            }
            Failure::Stall { steps } => Ok(Self::of_stretches(episodes, *steps)),
        }
    }

    fn of_episodes(episodes: &Episodes, text: &str) -> Result<Self> {
        let endings = endings(episodes);
        let columns = Vec::from_iter(endings.iter().map(|it| it.0.clone()));
        let condition = Expression::parse(text, &columns)?;
        let used = condition.columns();
        if !condition.is_condition() {
            fail!(
                InvalidArgument,
                "{text:?} is a number; expected a condition, such as return < 0"
            );
        }
        let restated = used.iter().filter_map(|&it| match endings[it].1 {
            Ending::LastValue(column) => Some(column),
            _ => None,
        });
        let (spans, failed, restated) = (Vec::new(), Vec::new(), restated.collect());
        let mut trials = Self { spans, failed, restated, unjudged: 0 };
        let mut row = vec![Datum::Missing; columns.len()];
        for (span, episode) in Span::all_of(episodes).into_iter().zip(&episodes.kept) {
            used.iter().for_each(|&it| row[it] = columns[it].decode(endings[it].1.of(episode)));
            let verdict = condition.evaluate(&row);
            if verdict.is_nan() {
                trials.unjudged += 1;
                continue;
            }
            trials.spans.push(span);
            trials.failed.push(verdict != 0.0);
        }
        Ok(trials)
    }

    /// A stretch begins after progress. It ends with the next, or fails after so many steps.
    fn of_stretches(episodes: &Episodes, steps: usize) -> Self {
        let (mut spans, mut failed) = (Vec::new(), Vec::new());
        for (index, episode) in episodes.kept.iter().enumerate() {
            let mut start = 0;
            for next in episode.progress.iter().map(|&it| Some(it as usize + 1)).chain([None]) {
                let stalls = next.unwrap_or(episode.steps() + 1) - start > steps;
                if let Some(end) = if stalls { Some(start + steps) } else { next } {
                    spans.push(Span { episode: index, start, end });
                    failed.push(stalls);
                }
                start = next.unwrap_or(start);
            }
        }
        Self { spans, failed, restated: Vec::new(), unjudged: 0 }
    }

    /// Whether each of so many episodes has a failure.
    pub fn by_episode(&self, count: usize) -> Vec<bool> {
        let mut failed = vec![false; count];
        self.spans.iter().zip(&self.failed).for_each(|(span, it)| failed[span.episode] |= it);
        failed
    }

    pub fn failures(&self) -> usize {
        self.failed.iter().filter(|it| **it).count()
    }
}

/// Something that a condition can read of an episode.
#[derive(Clone, Copy)]
enum Ending {
    Return,
    LastReward,
    Steps,
    Terminated,
    Truncated,
    Outcome(usize),
    LastValue(usize),
}

impl Ending {
    fn of(self, episode: &Episode) -> f64 {
        match self {
            Self::Return => episode.total_reward(),
            Self::LastReward => episode.rewards.get(episode.steps() - 1),
            Self::Steps => episode.steps() as f64,
            Self::Terminated => f64::from(episode.terminated),
            Self::Truncated => f64::from(episode.truncated),
            Self::Outcome(index) => episode.outcomes[index],
            Self::LastValue(column) => {
                episode.observations[column].iter().rfind(|it| !it.is_nan()).unwrap_or(f64::NAN)
            }
        }
    }
}

/// Of two with one name, the first counts.
fn endings(episodes: &Episodes) -> Vec<(Column, Ending)> {
    let schema = &episodes.schema;
    let number = |name| Column::plain(name, name, ColumnKind::Number, &[]);
    let flag = |name| Column::plain(name, name, ColumnKind::Flag, &["false", "true"]);
    let rewards = [(number("return"), Ending::Return), (number("last_reward"), Ending::LastReward)];
    let ends = [(flag("terminated"), Ending::Terminated), (flag("truncated"), Ending::Truncated)];
    (rewards.into_iter().filter(|_| schema.has_rewards))
        .chain([(number("steps"), Ending::Steps)])
        .chain(ends)
        .chain(schema.outcomes.iter().cloned().zip((0..).map(Ending::Outcome)))
        .chain(schema.columns.iter().cloned().zip((0..).map(Ending::LastValue)))
        .collect()
}
