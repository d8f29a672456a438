//! The environment that replays some episodes, and how its columns and actions match theirs.

use super::{Basis, Meeting};
use crate::discretize::expression::{spell_name, spell_text};
use crate::episodes::{Episode, Episodes, Schema, Series};
use crate::explain::episodes::column_test::{Check, ColumnTest};
use crate::explain::episodes::failure::{Failure, Trials};
use crate::explain::episodes::listing::Row;
use crate::state::{Action, Column, ColumnKind, Vocabulary};
use crate::{Code, Result, fail};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StageSpec {
    /// The columns and actions of a built-in environment. None for the user's own, which can only
    /// begin an episode from its seed.
    pub vocabulary: Option<Vocabulary>,
    /// Whether its columns are features of its state, which can be set.
    pub has_features: bool,
    /// Whether the episodes lack the environment's states, so that a replay starts from their columns.
    pub is_log: bool,
}

pub struct Stage {
    pub episodes: Episodes,
    spec: StageSpec,
    /// For each of the episodes' columns, the environment's.
    columns: Vec<Option<Column>>,
    /// For each of their actions, its position in a built-in environment.
    actions: Vec<usize>,
}

impl Stage {
    pub fn new(episodes: Episodes, spec: StageSpec) -> Result<Self> {
        let ours = &episodes.schema;
        let Some(theirs) = &spec.vocabulary else {
            let columns = ours.columns.iter().cloned().map(Some).collect();
            return Ok(Self { episodes, spec, columns, actions: Vec::new() });
        };
        let columns = match spec.is_log {
            true if !spec.has_features => fail!(
                Mismatch,
                "env cannot start from the columns of these episodes; expected an environment from makeEnv"
            ),
            true => features_in(&ours.columns, &theirs.columns)?,
            false => by_name(&ours.columns, &theirs.columns),
        };
        let position = |action: &Action| {
            let found = Action::find(&theirs.actions, &action.name);
            found.map_err(|it| it.within(Code::Mismatch).at("the episodes do not suit env"))
        };
        let actions = ours.actions.iter().map(position).collect::<Result<_>>()?;
        Ok(Self { episodes, spec, columns, actions })
    }

    pub fn is_from_seeds(&self) -> bool {
        self.spec.vocabulary.is_none()
    }

    pub fn has(&self, column: usize) -> bool {
        self.columns[column].is_some()
    }

    pub fn can_set(&self, column: usize) -> bool {
        self.spec.has_features && self.has(column)
    }

    pub fn can_start(&self, meeting: &Meeting) -> bool {
        !self.spec.is_log || self.matched().all(|it| self.value(meeting, it.0).is_finite())
    }

    fn matched(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter_map(|(ours, theirs)| Some((ours, theirs.as_ref()?)))
    }

    fn value(&self, meeting: &Meeting, column: usize) -> f64 {
        self.episodes.kept[meeting.index].observations[column].get(meeting.step)
    }

    /// The features to set at the start of a replay.
    pub fn values(&self, meeting: &Meeting, set: Option<(usize, f64)>) -> Row {
        Row::new(self.matched().filter_map(|(ours, theirs)| match set {
            Some((column, value)) if column == ours => Some((theirs, value)),
            _ => self.spec.is_log.then(|| (theirs, self.value(meeting, ours))),
        }))
    }

    /// A choice in a built-in environment's terms: where, what to play, and in place of what.
    pub fn rule(&self, basis: &Basis, instead: usize) -> Option<(String, usize, Vec<usize>)> {
        let replaced = basis.actions.iter().map(|&it| self.actions.get(it).copied());
        let mut conditions = vec![Some("true".into())];
        conditions.extend(basis.tests.iter().map(|&it| self.expression(it)));
        let conditions: Vec<String> = conditions.into_iter().collect::<Option<_>>()?;
        Some((
            conditions.join(" and "),
            *self.actions.get(instead)?,
            replaced.collect::<Option<_>>()?,
        ))
    }

    fn expression(&self, test: ColumnTest) -> Option<String> {
        let ours = &self.episodes.schema.columns[test.column];
        let name = spell_name(&self.columns[test.column].as_ref()?.name);
        let [at_least, is] = if test.is_negated { ["<", "!="] } else { [">=", "=="] };
        Some(match test.check {
            Check::AtLeast { threshold, absolute: true } => {
                format!("abs({name}) {at_least} {threshold}")
            }
            Check::AtLeast { threshold, .. } => format!("{name} {at_least} {threshold}"),
            Check::Is(code) if ours.kind == ColumnKind::Flag => format!("{name} {is} {code}"),
            Check::Is(code) => format!("{name} {is} {}", spell_text(&ours.values[code].name)),
        })
    }

    /// The user's function may give another value under the name of one of the environment's columns.
    pub fn check_columns(&mut self, meetings: &[Meeting], unchanged: &Episodes) {
        if self.is_from_seeds() {
            return;
        }
        let differs = |&(ours, theirs): &(usize, &Column)| {
            unchanged.kept.iter().any(|replay| {
                let first = self.seen(ours, theirs, &unchanged.schema, replay).next();
                first != Some(self.value(&meetings[replay.number as usize], ours))
            })
        };
        for column in Vec::from_iter(self.matched().filter(differs).map(|it| it.0)) {
            self.columns[column] = None;
        }
    }

    /// A column's values in a replay, as the episodes encode them.
    fn seen<'a>(
        &'a self,
        ours: usize,
        theirs: &Column,
        schema: &'a Schema,
        replay: &'a Episode,
    ) -> impl DoubleEndedIterator<Item = f64> + use<'a> {
        let ours = &self.episodes.schema.columns[ours];
        let position = schema.columns.iter().position(|it| it.name == theirs.name);
        position.into_iter().flat_map(move |at| {
            replay.observations[at].iter().map(move |it| ours.encode(schema.columns[at].decode(it)))
        })
    }

    pub fn can_judge(&self, failure: &Failure) -> bool {
        Trials::new(&self.as_episodes(Vec::new()), failure).is_ok()
    }

    /// Whether the replay of each meeting fails.
    pub fn judge(
        &self,
        failure: &Failure,
        meetings: &[Meeting],
        replays: &Episodes,
    ) -> Vec<Option<bool>> {
        let mut failed = vec![None; meetings.len()];
        for replay in &replays.kept {
            let meeting = &meetings[replay.number as usize];
            let before = if self.is_from_seeds() { 0 } else { meeting.step };
            failed[replay.number as usize] = if let Failure::Stall { steps } = failure {
                let stretch = meeting.step..meeting.start + steps;
                Some(!replay.progress.iter().any(|&it| stretch.contains(&(before + it as usize))))
            } else {
                let whole = self.ending(meeting, before, &replays.schema, replay);
                let trials = Trials::new(&self.as_episodes(vec![Arc::new(whole)]), failure);
                trials.ok().and_then(|it| it.failed.first().copied())
            };
        }
        failed
    }

    /// All that a condition reads of the episode that has so many original steps, then the replay.
    fn ending(
        &self,
        meeting: &Meeting,
        before: usize,
        schema: &Schema,
        replay: &Episode,
    ) -> Episode {
        let earlier = self.episodes.kept[meeting.index].rewards.iter().take(before);
        let last = |(ours, theirs)| {
            let known = self.seen(ours, theirs, schema, replay).rfind(|it| !it.is_nan());
            Series::new(&[known.unwrap_or(f64::NAN)])
        };
        Episode {
            observations: self.matched().map(last).collect(),
            actions: Series::new(&vec![0.0; before + replay.steps()]),
            rewards: Series::new(&Vec::from_iter(earlier.chain(replay.rewards.iter()))),
            terminated: replay.terminated,
            truncated: replay.truncated,
            ..Episode::default()
        }
    }

    /// With those of the episodes' columns that a replay has, and no outcomes.
    fn as_episodes(&self, kept: Vec<Arc<Episode>>) -> Episodes {
        let ours = &self.episodes.schema;
        let columns = self.matched().map(|it| ours.columns[it.0].clone()).collect();
        let schema = Schema { columns, has_rewards: ours.has_rewards, ..Schema::default() };
        Episodes { schema: Arc::new(schema), total: kept.len(), kept }
    }
}

fn by_name(ours: &[Column], theirs: &[Column]) -> Vec<Option<Column>> {
    let same = |column: &Column| theirs.iter().find(|it| it.name == column.name).cloned();
    ours.iter().map(|column| same(column).filter(|it| is_alike(column, it))).collect()
}

/// Whether every value of ours could be one of theirs.
fn is_alike(ours: &Column, theirs: &Column) -> bool {
    match [ours.kind, theirs.kind].map(|it| it == ColumnKind::Category) {
        [true, true] => ours.values.iter().all(|it| theirs.category(&it.name).is_ok()),
        [first, second] => first == second,
    }
}

/// A log has every feature by name, or as many numbered columns, such as `obs_0` and so on.
fn features_in(ours: &[Column], features: &[Column]) -> Result<Vec<Option<Column>>> {
    let numbered = |stem: &str| {
        let name = |position: usize| format!("{stem}{position}");
        let feature = |column: &Column| {
            let found = features.iter().enumerate().find(|it| name(it.0) == column.name);
            found.map(|it| it.1.clone()).filter(|it| is_alike(column, it))
        };
        let has_more = ours.iter().any(|it| it.name == name(features.len()));
        (!has_more).then(|| ours.iter().map(feature).collect())
    };
    let stems = ours.iter().filter_map(|it| it.name.strip_suffix('0'));
    let mut matches = [by_name(ours, features)].into_iter().chain(stems.filter_map(numbered));
    let Some(whole) = matches.find(|it| it.iter().flatten().count() == features.len()) else {
        let names = |columns: &[Column]| {
            Vec::from_iter(columns.iter().take(20).map(|it| it.name.as_str())).join(", ")
        };
        fail!(
            Mismatch,
            "the episodes do not suit env: their columns are {}; expected numbers in {}, or in obs_0 to obs_{}",
            names(ours),
            names(features),
            features.len() - 1
        );
    };
    Ok(whole)
}
