//! Meanings of failure that suit some episodes.

use super::failure::{Failure, Trials};
use super::statistics::{quantile, roundest, sorted};
use crate::discretize::expression::{spell_name, spell_text};
use crate::episodes::{Episode, Episodes};
use crate::state::{Column, ColumnKind};
use crate::{Result, fail};
use serde::Serialize;
use std::sync::Arc;

const SUCCESS_WORDS: &[&str] = &[
    "success",
    "successful",
    "succeeded",
    "solved",
    "resolved",
    "passed",
    "pass",
    "won",
    "win",
    "correct",
    "completed",
    "ok",
    "landed",
];
const FAILURE_WORDS: &[&str] = &[
    "failure",
    "failed",
    "fail",
    "crash",
    "crashed",
    "collision",
    "lost",
    "loss",
    "lose",
    "error",
    "died",
    "dead",
];
/// A last reward is a crash if it is this many times the size of the larger ordinary ones.
const CRASH_PENALTY: f64 = 5.0;
const STALL_LENGTHS: [usize; 12] = [10, 15, 20, 25, 30, 40, 50, 70, 100, 200, 500, 1000];

#[derive(Debug, Serialize)]
pub struct SuggestedFailure {
    pub failure: Failure,
    pub label: String,
}

/// The failure that was given, or else the first that is suggested.
pub fn or_default(episodes: &Episodes, failure: Option<Failure>) -> Result<Failure> {
    match failure.or_else(|| Some(suggest_failures(episodes).into_iter().next()?.failure)) {
        Some(failure) => Ok(failure),
        None => fail!(
            InvalidArgument,
            "failure: no reward, ending or column such as success tells these episodes apart; expected a condition, such as steps > 100"
        ),
    }
}

/// Meanings of failure that suit the episodes, the best first.
pub fn suggest_failures(episodes: &Episodes) -> Vec<SuggestedFailure> {
    let condition =
        |text: String, label: String| SuggestedFailure { failure: Failure::Condition(text), label };
    let (schema, mut suggested) = (&episodes.schema, Vec::new());
    let stated = schema.outcomes.iter().filter_map(stated_failure);
    suggested.extend(stated.map(|(text, label)| condition(text, label)));
    // What the log itself calls failure stands even if no episode meets it.
    let stated = suggested.len();
    if schema.has_rewards {
        suggested.extend(
            crash(episodes).map(|it| condition(format!("last_reward <= {it}"), "A crash".into())),
        );
        let returns = sorted(episodes.kept.iter().map(|it| it.total_reward()));
        suggested.extend(
            worst("return", "returns", &returns).map(|(text, label)| condition(text, label)),
        );
        if let Some(steps) = stall(episodes) {
            // Progress that earns nothing shows a task of many small jobs. A stall then tells more than a return.
            let earns_nothing = |it: &Arc<Episode>| {
                it.progress.iter().any(|&step| it.rewards.get(step as usize) == 0.0)
            };
            let place =
                if episodes.kept.iter().any(earns_nothing) { stated } else { suggested.len() };
            let (failure, label) =
                (Failure::Stall { steps }, format!("{steps} steps with no progress"));
            suggested.insert(place, SuggestedFailure { failure, label });
        }
    }
    for (index, column) in schema.outcomes.iter().enumerate() {
        if column.kind == ColumnKind::Number
            && mentions(&column.name, &["score", "return", "reward"])
        {
            let values = sorted(episodes.kept.iter().map(|it| it.outcomes[index]));
            suggested.extend(
                worst(&spell_name(&column.name), &column.title, &values)
                    .map(|(text, label)| condition(text, label)),
            );
        }
    }
    suggested.push(condition("truncated and not terminated".into(), "Running out of time".into()));
    suggested.push(condition("terminated".into(), "Ending before the time limit".into()));
    let is_useful = |(index, it): &(usize, SuggestedFailure)| {
        let parts = |it: Trials| *index < stated || (1..it.spans.len()).contains(&it.failures());
        Trials::new(episodes, &it.failure).is_ok_and(parts)
    };
    suggested.into_iter().enumerate().filter(is_useful).map(|it| it.1).collect()
}

/// Whether a name such as `info.is_success` or `taskPassed` ends in one of the words.
fn mentions(name: &str, words: &[&str]) -> bool {
    let lower = name.to_ascii_lowercase();
    words.iter().filter_map(|word| lower.strip_suffix(word)).any(|before| {
        !before.ends_with(char::is_alphabetic)
            || name[before.len()..].starts_with(char::is_uppercase)
    })
}

/// The condition and label of an outcome that says success or failure in its name or values.
fn stated_failure(column: &Column) -> Option<(String, String)> {
    let (name, title) = (spell_name(&column.name), &column.title);
    let category = |words: &[&str]| {
        let value = column.values.iter().find(|it| words.contains(&&*it.name.to_lowercase()))?;
        Some((spell_text(&value.name), &value.name))
    };
    let (succeeds, fails) =
        (mentions(&column.name, SUCCESS_WORDS), mentions(&column.name, FAILURE_WORDS));
    match column.kind {
        ColumnKind::Flag if succeeds => {
            Some((format!("not {name}"), format!("“{title}” is false")))
        }
        ColumnKind::Flag if fails => Some((name, format!("“{title}” is true"))),
        ColumnKind::Number if succeeds => Some((format!("{name} == 0"), format!("“{title}” is 0"))),
        ColumnKind::Number if fails => {
            Some((format!("{name} > 0"), format!("“{title}” is above 0")))
        }
        ColumnKind::Category => {
            let (good, bad) = if fails { ("no", "yes") } else { ("yes", "no") };
            let said = |word| category(&[word]).filter(|_| succeeds || fails);
            let success = category(SUCCESS_WORDS).or_else(|| said(good));
            let failure = category(FAILURE_WORDS).or_else(|| said(bad));
            let unless = success.map(|(text, value)| {
                (format!("{name} != {text}"), format!("“{title}” is not {value}"))
            });
            unless.or(failure.map(|(text, value)| {
                (format!("{name} == {text}"), format!("“{title}” is {value}"))
            }))
        }
        _ => None,
    }
}

/// The mildest of the last rewards that are penalties far beyond any ordinary one.
fn crash(episodes: &Episodes) -> Option<f64> {
    let some = episodes.kept.iter().step_by(episodes.kept.len().div_ceil(50));
    let ordinary =
        sorted(some.flat_map(|it| it.rewards.iter().rev().skip(1).take(500)).map(f64::abs));
    let limit = -CRASH_PENALTY * quantile(&ordinary, 0.95);
    let ended = episodes.kept.iter().filter(|it| it.terminated || !it.truncated);
    let lasts = ended.map(|it| it.rewards.get(it.steps() - 1));
    // Where only the end is rewarded, a penalty is a lost game or a low score, and no crash.
    lasts.filter(|&it| it < limit && limit < 0.0).reduce(f64::max)
}

/// The condition and label for about the worst quarter of sorted values.
fn worst(name: &str, plural: &str, values: &[f64]) -> Option<(String, String)> {
    let quarter = values.len().div_ceil(4);
    let gaps = (1..values.len()).filter(|&it| values[it - 1] < values[it]);
    let below = gaps.min_by_key(|it| it.abs_diff(quarter))?;
    let (low, high) = (values[below - 1], values[below]);
    let margin = (high - low) / 1000.0;
    let limit = if high.fract() == 0.0 && low.fract() == 0.0 {
        high
    } else {
        roundest(low + margin, high - margin)
    };
    let is_quarter = below.abs_diff(quarter) * 10 <= values.len();
    let label = if is_quarter { "The worst quarter of" } else { "The lowest" };
    Some((format!("{name} < {limit}"), format!("{label} {plural}")))
}

/// A length of stall that is unusual, if progress comes now and then.
fn stall(episodes: &Episodes) -> Option<usize> {
    let some = episodes.kept.iter().step_by(episodes.kept.len().div_ceil(200));
    let gaps = Vec::from_iter(
        some.clone().flat_map(|it| it.progress.windows(2)).map(|it| f64::from(it[1] - it[0])),
    );
    let gaps = sorted(gaps);
    let length = STALL_LENGTHS.into_iter().find(|&it| it as f64 >= quantile(&gaps, 0.97));
    length.filter(|_| quantile(&gaps, 0.5) >= 3.0 && gaps.len() >= 2 * some.count())
}
