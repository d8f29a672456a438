//! The CSV of human trials: a row for each step, with JSON in its cells.

use super::snapshot::RecordedAction;
use super::{Episode, RecordedStep, StatedKitchen};
use crate::table::{Row, Table, number, whole_number};
use crate::{Code, Result, fail};
use rustc_hash::FxHashMap;
use serde::de::{DeserializeOwned, IgnoredAny};

pub const TRIAL_HEADINGS: [&str; 2] = ["state", "jointaction"];

pub fn read(text: &str) -> Result<Vec<Episode>> {
    let Some(table) = Table::find(text, &TRIAL_HEADINGS) else {
        fail!(
            InvalidFile,
            "expected Overcooked-AI's trajectory JSON, or a CSV file with the columns state and joint_action"
        );
    };
    let state = table.require(&["state"], "state")?;
    let actions = table.require(&["jointaction"], "joint_action")?;
    let reward = table.require(&["reward"], "reward")?;
    let [trial, clock, terrain, name] =
        ["trialid", "curgameloop", "layout", "layoutname"].map(|heading| table.column(heading));

    let (mut trials, mut numbers) = (Vec::new(), FxHashMap::default());
    table.read(|row| {
        let cell =
            |column: Option<usize>| column.map(|it| row.cell(it)).filter(|it| !it.is_empty());
        let id = cell(trial).unwrap_or("the trial");
        let index = *numbers.entry(id.to_string()).or_insert(trials.len());
        if index == trials.len() {
            let rows: Option<Vec<Vec<char>>> =
                terrain.map(|it| json(row, it, "layout")).transpose()?;
            let terrain = rows.map(|rows| rows.iter().map(String::from_iter).collect());
            let stated =
                StatedKitchen { name: cell(name).map(String::from), terrain, ..Default::default() };
            trials.push((id.to_string(), stated, Vec::new()));
        }
        let actions = joint_action(row, actions)?;
        let step = RecordedStep {
            line: Some(row.line),
            state: json(row, state, "state")?,
            actions: actions.iter().map(|action| action.0).collect(),
            reward: number("reward", row.cell(reward))?,
        };
        let time = clock.map(|column| whole_number("cur_gameloop", row.cell(column)));
        trials[index].2.push((time.transpose()?, step));
        Ok(())
    })?;
    trials
        .into_iter()
        .map(|(id, stated, steps)| Ok(Episode { id, stated, steps: in_order(steps)? }))
        .collect()
}

fn json<T: DeserializeOwned>(row: Row, column: usize, heading: &str) -> Result<T> {
    if row.cell(column).is_empty() {
        fail!(InvalidFile, "{heading} is empty; expected JSON");
    }
    crate::json::read_tracked(row.cell(column), Code::InvalidFile)
        .map_err(|error| error.at(heading))
}

/// As JSON, or as Python prints it: `((0, -1), 'interact')`.
fn joint_action(row: Row, column: usize) -> Result<Vec<RecordedAction>> {
    json(row, column, "joint_action").or_else(|error| {
        let text = row.cell(column).replace('(', "[").replace(')', "]").replace('\'', "\"");
        match serde_json::from_str::<IgnoredAny>(&text) {
            Ok(_) => crate::json::read_tracked(&text, Code::InvalidFile)
                .map_err(|it| it.at("joint_action")),
            Err(_) => Err(error),
        }
    })
}

/// A step in which nobody moved could go missing, or be repeated, and the replay would not notice.
fn in_order(mut steps: Vec<(Option<u64>, RecordedStep)>) -> Result<Vec<RecordedStep>> {
    steps.sort_by_key(|(time, _)| *time);
    for pair in steps.windows(2) {
        if let [(Some(before), _), (Some(time), RecordedStep { line: Some(line), .. })] = *pair
            && time != before + 1
        {
            fail!(
                InvalidFile,
                "line {line}: cur_gameloop is {time}; expected {}, the next step of its trial",
                before + 1
            );
        }
    }
    Ok(steps.into_iter().map(|(_, step)| step).collect())
}
