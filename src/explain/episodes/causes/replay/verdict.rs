//! What the replays of a cause show, as data and in words.

use super::{Change, Meeting, Replayer};
use crate::episodes::Schema;
use crate::explain::episodes::failure::Failure;
use crate::explain::episodes::listing::Row;
use crate::explain::episodes::statistics::{SIGNIFICANCE, roundest, sign_test};
use crate::explain::words::{counted, list};
use crate::state::ColumnKind;
use serde::Serialize;

/// Fewer rescues cannot be significant.
const FEWEST_RESCUES: usize = 5;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CauseReplay {
    pub episodes: usize,
    pub failures_before: usize,
    pub failures_after: usize,
    pub rescued: usize,
    pub confirmed: bool,
    /// Empty for a choice.
    pub changed: Row,
    /// The positions of the arm with the change, and of a replay that it rescued.
    pub example: Option<[usize; 2]>,
    pub text: String,
}

/// None while there is an arm left to play.
pub fn of(replayer: &Replayer, changes: &[Change], meetings: &[Meeting]) -> Option<CauseReplay> {
    let (unchanged, changed) = replayer.failed.split_first()?;
    let compared = Vec::from_iter(changed.iter().enumerate().map(|(change, failed)| {
        // The later changes share one chance of a false alarm.
        let level = SIGNIFICANCE / if change == 0 { 1.0 } else { changes.len() as f64 - 1.0 };
        compare(unchanged, failed, change + 1, level)
    }));
    let confirmed = compared.iter().position(|it| it.confirmed);
    let failures_before = compared.first()?.failures_before;
    if confirmed.is_none() && changed.len() < changes.len() && failures_before >= FEWEST_RESCUES {
        return None;
    }
    let (schema, shown) = (&*replayer.stage.episodes.schema, confirmed.unwrap_or(0));
    let mut replay = compared.into_iter().nth(shown)?;
    if let Change::Set { column, value } = changes[shown] {
        replay.changed = Row::new([(&schema.columns[column], value)]);
    }

    let is_stall = matches!(replayer.answer.failure, Failure::Stall { .. });
    let (noun, verb) = if is_stall { ("stall", "stall") } else { ("failure", "fail") };
    let played = match replayer.stage.is_from_seeds() {
        true => format!("{} with that choice", counted(replay.episodes, "case")),
        false => format!("{} from that moment", counted(replay.episodes, noun)),
    };
    let subjects = |changes: &[Change]| list(changes.iter().map(|it| it.subject(schema)), "or");
    let failures = meetings.iter().filter(|it| it.has_failed).count();
    let harmed = replay.failures_after + replay.rescued - replay.failures_before;
    let conclusion = match confirmed {
        Some(0) => "That confirms the cause.".into(),
        Some(_) => format!(
            "That confirms {} as the cause, and changing {} does not.",
            changes[shown].subject(schema),
            subjects(&changes[..shown])
        ),
        None if sign_test(harmed, replay.rescued) <= SIGNIFICANCE => {
            "That is worse, so the replay does not bear the cause out.".into()
        }
        None if 3 * failures_before < failures => format!(
            "The {noun}s mostly do not recur unchanged, so the replay cannot test the cause."
        ),
        None if failures_before < FEWEST_RESCUES => "That is too few to test the cause.".into(),
        None if changes.len() == 1 => "The replay does not bear the cause out.".into(),
        None => format!(
            "The replay does not bear the cause out, nor does changing {}.",
            subjects(&changes[1..])
        ),
    };
    replay.text = format!(
        "I replayed {played}: I {verb} in {} with nothing changed, and in {} if {}. {conclusion}",
        or_none(replay.failures_before),
        or_none(replay.failures_after),
        changes[shown].clause(schema)
    );
    Some(replay)
}

fn compare(before: &[Option<bool>], after: &[Option<bool>], arm: usize, level: f64) -> CauseReplay {
    let pairs = || before.iter().zip(after).map(|(before, after)| before.zip(*after));
    let count = |pair| pairs().filter(|it| *it == Some(pair)).count();
    let (rescued, harmed, both) = (count((true, false)), count((false, true)), count((true, true)));
    let confirmed = sign_test(rescued, harmed) <= level;
    // Otherwise it would show luck as a rescue.
    let example = pairs().position(|it| it == Some((true, false))).filter(|_| confirmed);
    CauseReplay {
        episodes: pairs().flatten().count(),
        failures_before: both + rescued,
        failures_after: both + harmed,
        rescued,
        confirmed,
        changed: Row(Vec::new()),
        example: example.map(|it| [arm, it]),
        text: String::new(),
    }
}

fn or_none(count: usize) -> String {
    if count == 0 { "none".into() } else { count.to_string() }
}

impl Change {
    fn subject(self, schema: &Schema) -> &str {
        match self {
            Self::Set { column, .. } => &schema.columns[column].subject,
            Self::Choose { .. } => "my choice",
        }
    }

    /// What follows "if".
    fn clause(self, schema: &Schema) -> String {
        let (column, value) = match self {
            Self::Set { column, value } => (&schema.columns[column], value),
            Self::Choose { instead } => {
                return format!("I {} instead", schema.actions[instead].phrase);
            }
        };
        if column.kind != ColumnKind::Number {
            return column.values[value as usize].clause.clone();
        }
        let rounded = roundest(value - value.abs() / 50.0, value + value.abs() / 50.0);
        format!("{} is set to {}", column.subject, column.quantity(rounded))
    }
}
