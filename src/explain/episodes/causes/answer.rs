//! The causes as data and in words.

use super::findings::Finding;
use super::replay::{Basis, CauseReplay, Meeting};
use super::stalls::flag_rates;
use super::{FEWEST_EPISODES, Kind, Search};
use crate::episodes::Episodes;
use crate::explain::episodes::candidates::marks_of;
use crate::explain::episodes::column_test::{ColumnTest, NamedTest, clauses, variables};
use crate::explain::episodes::failure::Failure;
use crate::explain::episodes::listing::Row;
use crate::explain::episodes::statistics::{Estimate, FailureCount, commonest, median};
use crate::explain::words::{capitalised, counted, list, number, percent};
use crate::state::ColumnKind;
use serde::Serialize;

/// A cause that leaves less than this share of a failure is called late.
const LATE: f64 = 0.15;
/// A true z that is this much above the threshold beats it four times in five.
const MARGIN_FOR_POWER: f64 = 0.84;

#[derive(Debug, Serialize)]
pub struct WhyFailAnswer {
    pub failure: Failure,
    #[serde(flatten)]
    pub count: FailureCount,
    pub causes: Vec<Cause>,
    pub text: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    pub kind: Kind,
    pub variables: Vec<String>,
    pub conditions: Vec<NamedTest>,
    pub actions: Vec<String>,
    pub instead: Option<String>,
    pub usual: Row,
    pub alike: Vec<String>,
    pub with: FailureCount,
    pub without: FailureCount,
    pub within: Option<usize>,
    pub difference: Estimate,
    pub lead_time: f64,
    pub cases: Vec<Case>,
    /// False until a replay has tested it.
    pub tested: bool,
    pub replay: Option<CauseReplay>,
    pub text: String,
    #[serde(skip)]
    pub(super) basis: Basis,
}

#[derive(Debug, Serialize)]
pub struct Case {
    pub index: usize,
    pub step: usize,
    pub end: usize,
}

pub const ONLY_READ: &str = "This was read from the episodes, not tested.";

pub struct Draft<'a> {
    episodes: &'a Episodes,
    answer: WhyFailAnswer,
    unjudged: usize,
}

impl<'a> Draft<'a> {
    pub fn new(
        episodes: &'a Episodes,
        failure: Failure,
        count: FailureCount,
        unjudged: usize,
    ) -> Self {
        Self {
            episodes,
            answer: WhyFailAnswer { failure, count, causes: Vec::new(), text: String::new() },
            unjudged,
        }
    }

    pub fn counts_stretches(&self) -> bool {
        matches!(self.answer.failure, Failure::Stall { .. })
    }

    /// What is counted, and what a failing one does.
    fn noun_and_verb(&self) -> (&'static str, &'static str) {
        if self.counts_stretches() { ("stretches", "stall") } else { ("episodes", "fail") }
    }

    pub(super) fn add(&mut self, search: &Search, finding: &Finding, alike: &[usize]) {
        let (schema, Finding { rule, with, without, .. }) = (&self.episodes.schema, finding);
        let taken = search.cases(finding).map(|it| search.steps.action(it.trial, it.step));
        let actions = if rule.kind == Kind::Choice { commonest(taken) } else { Vec::new() };
        let instead = alternative(search, finding);
        let own = rule.tests.iter().map(|&test| (test, test.column));
        let others =
            rule.tests.iter().take(1).flat_map(|&test| alike.iter().map(move |&it| (test, it)));
        let usual = Vec::from_iter(
            own.chain(others).map(|(test, it)| (it, usual_value(search, rule.kind, test, it))),
        );
        let own_usual = usual[..rule.tests.len()].iter();
        let meetings = finding.onsets.iter().map(|onset| {
            let (span, has_failed) = (search.steps.spans[onset.trial], search.failed[onset.trial]);
            Meeting {
                index: span.episode,
                step: span.start + onset.step,
                start: span.start,
                has_failed,
            }
        });
        let cases = search.cases(finding).map(|onset| {
            let span = search.steps.spans[onset.trial];
            Case { index: span.episode, step: span.start + onset.step, end: span.end }
        });
        let name = |action: usize| schema.actions[action].name.clone();
        let lead_time = median(search.cases(finding).map(|it| search.lead_time(it)));
        let mut text = self.comparison(finding, instead);
        if !self.answer.causes.is_empty() && !self.counts_stretches() {
            text = format!("Of the rest: {text}");
        }
        if !self.counts_stretches() {
            text += &format!(" The end comes about {} later.", counted(lead_time as usize, "step"));
        }
        if rule.kind == Kind::Situation && self.counts_stretches() {
            let [stalled, others] = search.time_shares(finding);
            if stalled >= 1.5 * others {
                let [stalled, others] = [stalled, others].map(percent);
                text += &format!(
                    " That holds on {stalled} of the steps of a stall, and {others} of the rest."
                );
            }
        } else if rule.kind == Kind::Situation && search.earliness(finding) < LATE {
            text += " That is late, so it may be a symptom.";
        }
        if !alike.is_empty() {
            let titles =
                list(alike.iter().map(|&it| format!("“{}”", schema.columns[it].title)), "or");
            text += &format!(" The counts cannot tell this from a rule about {titles}.");
        }
        self.answer.causes.push(Cause {
            kind: rule.kind,
            variables: variables(&rule.tests, &schema.columns),
            conditions: rule.tests.iter().map(|it| it.named(&schema.columns)).collect(),
            actions: actions.iter().copied().map(name).collect(),
            instead: instead.map(name),
            usual: Row::new(own_usual.map(|&(column, value)| (&schema.columns[column], value))),
            alike: alike.iter().map(|&it| schema.columns[it].name.clone()).collect(),
            with: *with,
            without: *without,
            within: finding.within,
            difference: with.difference(*without),
            lead_time,
            cases: cases.collect(),
            tested: false,
            replay: None,
            text: format!("{text} {ONLY_READ}"),
            basis: Basis {
                tests: rule.tests.clone(),
                actions,
                instead,
                usual,
                meetings: meetings.collect(),
            },
        });
    }

    fn comparison(&self, finding: &Finding, instead: Option<usize>) -> String {
        let (schema, (noun, verb)) = (&self.episodes.schema, self.noun_and_verb());
        let (rule, situation) = (&finding.rule, clauses(&finding.rule.tests, &schema.columns));
        let (with, without) = (out_of(finding.with), out_of(finding.without));
        let phrase = |action: usize| &schema.actions[action].phrase;
        let soon = match (finding.within, rule.kind) {
            (None, _) => String::new(),
            (Some(1), Kind::Choice) => " at the first chance".into(),
            (Some(1), _) => " at the first step".into(),
            (Some(chances), Kind::Choice) => format!(" within {chances} chances"),
            (Some(steps), _) => format!(" within {steps} steps"),
        };
        match (rule.choice, rule.kind) {
            (Some(choice), _) => {
                let when = if rule.tests.is_empty() {
                    String::new()
                } else {
                    format!("when {situation}, ")
                };
                let (does, others) =
                    match (choice.is_negated, instead.filter(|_| schema.actions.len() == 2)) {
                        (true, _) => ("do not ", "do".into()),
                        (false, Some(other)) => ("", phrase(other).clone()),
                        (false, None) => ("", "do not".into()),
                    };
                let action = choice.action.map_or("repeat my last action", |it| phrase(it));
                capitalised(&format!(
                    "{when}I {verb} in {with} {noun} in which I {does}{action}{soon}, and in {without} in which I {others}."
                ))
            }
            (None, Kind::Start) => {
                let start = if self.counts_stretches() { "after progress" } else { "at the start" };
                format!(
                    "When {start} {situation}, I {verb} in {with} {noun}. Otherwise I {verb} in {without}."
                )
            }
            (None, _) => format!(
                "Once {situation}{soon}, I {verb} in {with} {noun}, against {without} others that run as long."
            ),
        }
    }

    /// `searched` is the z that a rule had to beat, and the trials that it was tried on.
    pub fn finish(mut self, searched: Option<(f64, FailureCount)>) -> WhyFailAnswer {
        let (count, (noun, _)) = (self.answer.count, self.noun_and_verb());
        let mut sentences = vec![match &self.answer.failure {
            Failure::Condition(condition) => {
                format!("I fail in {} episodes ({condition}).", out_of(count))
            }
            Failure::Stall { steps } => {
                format!("I go {steps} steps without progress in {} stretches.", out_of(count))
            }
        }];
        if self.episodes.total > self.episodes.kept.len() {
            sentences.push(format!(
                "That is in an even sample of {}.",
                counted(self.episodes.total, "episode")
            ));
        }
        if self.unjudged > 0 {
            sentences.push(format!(
                "Left out, as a value that this needs is missing: {}.",
                counted(self.unjudged, "episode")
            ));
        }
        if let Some((_, tried)) = searched.filter(|it| it.1.episodes < count.episodes) {
            sentences.push(format!("I looked at {} of the {noun}.", number(tried.episodes as u64)));
        }
        if self.counts_stretches() {
            sentences.extend(flag_rates(self.episodes));
        }
        sentences.extend(match (self.answer.causes.first(), searched) {
            (Some(cause), _) => Some(cause.text.clone()),
            (None, Some((threshold, tried))) => Some(nothing_stands_out(threshold, tried, noun)),
            (None, None) if count.failures == 0 => None,
            (None, None) => Some(format!(
                "To look for a cause takes at least {FEWEST_EPISODES} {noun} that fail and {FEWEST_EPISODES} that do not."
            )),
        });
        self.answer.text = sentences.join(" ");
        self.answer
    }
}

/// `23 of 46`, `none of 54`
fn out_of(count: FailureCount) -> String {
    let failures = match count.failures {
        0 => "none".into(),
        all if all == count.episodes => return format!("all {}", number(all as u64)),
        some => number(some as u64),
    };
    format!("{failures} of {}", number(count.episodes as u64))
}

fn nothing_stands_out(threshold: f64, count: FailureCount, noun: &str) -> String {
    let sd = (4.0 * count.risk() * (1.0 - count.risk()) / count.episodes as f64).sqrt();
    let least = (threshold + MARGIN_FOR_POWER) * sd;
    let reach = match least < 2.0 * count.risk().min(1.0 - count.risk()) {
        true => format!(
            "A cause in half of the {noun} would probably have shown if it added {} to the risk.",
            percent(least).replace('%', " points")
        ),
        false => {
            format!("With so few {noun}, only a cause that nearly always decides could have shown.")
        }
    };
    format!(
        "Nothing stands out: no start, choice or situation explains it better than chance. {reach}"
    )
}

/// For a choice: what the controls that succeed mostly do in its situation.
fn alternative(search: &Search, finding: &Finding) -> Option<usize> {
    let (choice, holds) = (finding.rule.choice?, marks_of(&search.steps, &finding.rule.tests));
    let action = choice.action?;
    if choice.is_negated {
        return Some(action);
    }
    let successes = finding.controls.iter().filter(|&&it| !search.failed[it]);
    let taken = successes.flat_map(|&it| {
        search.steps.marked(it, &holds).map(move |step| search.steps.action(it, step))
    });
    commonest(taken.filter(|&it| it != action)).first().copied()
}

/// A column's median or commonest value at the steps that fail a test.
fn usual_value(search: &Search, kind: Kind, test: ColumnTest, column: usize) -> f64 {
    let timeline = search.timeline(kind).0;
    let others = timeline
        .sample(4000)
        .into_iter()
        .filter(|&(span, step)| !test.holds(timeline.value(span, step, test.column)));
    let values =
        others.map(|(span, step)| timeline.value(span, step, column)).filter(|it| !it.is_nan());
    match timeline.episodes.schema.columns[column].kind {
        ColumnKind::Number => median(values),
        _ => commonest(values.map(|it| it as usize)).first().map_or(f64::NAN, |&it| it as f64),
    }
}
