//! What was guessed about a file, for the user to check.

use super::cell::Cell;
use super::counter::{Counter, Summary};
use super::held_out::{Fidelity, fidelity};
use super::plan::Plan;
use super::sample::Column;
use super::{Role, Sample, Settings};
use crate::resumable::checkpoint;
use crate::{Error, Result};
use serde::Serialize;
use serde_json::{Map, Value, json};

const BARS: usize = 60;
const MOST_VALUES_LISTED: usize = 12;

#[derive(Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub settings: Map<String, Value>,
    pub agents: Vec<String>,
    pub details: Vec<Value>,
    pub rows: usize,
    pub complete: bool,
    pub notes: Vec<String>,
    pub problem: Option<Error>,
    pub summary: Option<Summary>,
    pub fidelity: Option<Fidelity>,
}

pub async fn inspect(sample: &Sample, settings: &Settings) -> Result<Report> {
    let plan = Plan::new(sample, settings)?;
    checkpoint().await;
    let agents = plan.roles.of(Role::Agent).map(|column| &sample.columns[column]);
    let agents: Vec<_> =
        agents.iter().flat_map(|it| (0..it.distinct()).map(|rank| it.value(rank).name())).collect();
    let mut report = Report {
        settings: describe(&plan, &plan.roles.state, &plan.cuts),
        agents,
        details: (0..sample.columns.len()).map(|column| details(&plan, column)).collect(),
        rows: sample.len,
        complete: sample.is_complete,
        notes: sample.table_notes.clone(),
        problem: None,
        summary: None,
        fidelity: None,
    };
    match Counter::start(&plan, true, || sample.rows()).and_then(|mut it| it.summarise()) {
        Ok((summary, notes)) => {
            report.notes.extend(notes);
            report.summary = Some(summary);
            checkpoint().await;
            if plan.decisions.has_held_out() {
                report.fidelity = Some(fidelity(&plan).await?);
            }
        }
        Err(problem) => {
            report.notes.extend(plan.notes());
            // The agent may yet appear.
            let may_pass = problem.code == crate::Code::UnknownName && !sample.is_complete;
            report.problem = (!may_pass).then_some(problem);
        }
    }
    Ok(report)
}

/// The plan with this state and these cuts, as options that leave nothing to guess.
pub(super) fn describe(
    plan: &Plan,
    state: &[usize],
    cuts: &[Option<Vec<f64>>],
) -> Map<String, Value> {
    let (name, roles) = (|column| plan.sample.name(column), &plan.roles);
    let pair = |&now: &usize| Some((name(now).into(), name(roles.next_of[now]?).into()));
    let next: Option<Map<_, _>> = state.iter().map(pair).collect();
    let single = Role::ALL.map(|role| (role.name(), json!(roles.of(role).map(name))));
    let mut columns = Map::from_iter(single);
    columns.insert("state".into(), state.iter().map(|&column| name(column)).collect());
    columns.insert("next".into(), json!(next));

    let coded = state.iter().copied().chain(roles.of(Role::Action));
    let coded = coded.filter(|column| !plan.unsettled.contains(column));
    let numeric = coded.filter(|&it| cuts[it].is_some() || plan.sample.columns[it].is_numeric());
    let cuts: Map<_, _> =
        numeric.map(|column| (name(column).into(), json!(cuts[column]))).collect();
    let fields = [("columns", columns.into()), ("cuts", cuts.into()), ("agent", json!(plan.agent))];
    fields.into_iter().map(|(field, value)| (field.into(), value)).collect()
}

fn details(plan: &Plan, index: usize) -> Value {
    let (column, roles) = (&plan.sample.columns[index], &plan.roles);
    let role = match roles.role_of(index) {
        Some(role) => role.name(),
        None if roles.state.contains(&index) => "state".into(),
        None if roles.next().is_some_and(|next| next.contains(&index)) => "next".into(),
        None => "unused".into(),
    };
    let mut counts = vec![0; column.distinct()];
    column.ranks.iter().for_each(|&rank| counts[rank as usize] += 1);
    let last = column.distinct() - 1;
    let empty = if column.value(last) == Cell::Empty { counts[last] } else { 0 };

    let mut commonest: Vec<u64> =
        (0..).zip(&counts).map(|(rank, &count)| u64::from(!count) << 32 | rank).collect();
    commonest.sort_unstable();
    let value = |&key: &u64| {
        let rank = key as u32 as usize;
        json!({ "name": column.value(rank).name(), "count": counts[rank] })
    };
    let values: Vec<_> = commonest.iter().take(MOST_VALUES_LISTED).map(value).collect();
    let is_coded = roles.state.contains(&index) || roles.of(Role::Action) == Some(index);
    json!({
        "name": column.name, "role": role, "distinct": column.distinct(), "empty": empty,
        "values": values, "histogram": histogram(column, &counts),
        "cuts": plan.cuts[index].as_ref().filter(|_| is_coded),
    })
}

/// `counts` are by rank.
fn histogram(column: &Column, counts: &[u32]) -> Option<Value> {
    let mut finite = column.numbers.iter().filter(|number| number.is_finite());
    let min = *finite.next().filter(|_| column.is_numeric())?;
    let max = finite.next_back().map_or(min, |&max| max);
    let mut bars = [0; BARS];
    for (number, count) in column.numbers.iter().zip(counts) {
        bars[(((number - min) / (max - min) * BARS as f64) as usize).min(BARS - 1)] += count;
    }
    Some(json!({ "min": min, "max": max, "counts": bars.as_slice() }))
}
