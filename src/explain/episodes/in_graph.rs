//! Episodes seen through a graph's predicates.

use super::failure::{Failure, Trials};
use super::statistics::{Estimate, FailureCount, share_by_episode};
use super::suggestions::or_default;
use crate::discretize::{Reducer, Situation, Terms, UNKNOWN, value_name};
use crate::episodes::{Episode, Episodes};
use crate::state::{Action, Column, ColumnKind, Datum, NamedState, ValueId, Vocabulary};
use crate::state::{UNASKED, column_index, conditions_of};
use crate::{Code, Error, Result, fail};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::ops::{Range, RangeInclusive};

pub struct InGraph {
    episodes: Episodes,
    vocabulary: Vocabulary,
    reducer: Reducer,
    /// For each input of the reducer, the episodes' column.
    sources: Vec<usize>,
    /// For each input that the episodes hold as categories and the graph as numbers, or the reverse.
    is_respelled: Vec<bool>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Occurrence {
    pub index: usize,
    pub step: usize,
    pub count: usize,
}

#[derive(Debug, Serialize)]
pub struct StateRisk<'a> {
    pub state: NamedState<'a>,
    #[serde(flatten)]
    pub count: FailureCount,
}

/// For some variables, the values that they may have.
type Pattern = Vec<(usize, RangeInclusive<ValueId>)>;

impl InGraph {
    pub fn new(episodes: &Episodes, vocabulary: Vocabulary) -> Result<Self> {
        let columns = &episodes.schema.columns;
        let source = |name: &str| {
            let names = columns.iter().map(|it| it.name.as_str());
            let unknown = || Error::unknown(Code::Mismatch, "column", name, names);
            column_index(columns, name)
                .map_err(|_| unknown().at("the graph reads what the episodes lack"))
        };
        let mut readable = vocabulary.clone();
        if readable.columns.is_empty() {
            for variable in &vocabulary.variables {
                let column = &columns[source(&variable.name)?];
                let kind =
                    if variable.cuts.is_some() { ColumnKind::Number } else { ColumnKind::Category };
                let is_flag = column.kind == ColumnKind::Flag && variable.cuts.is_none();
                let kind =
                    if is_flag || column.kind == ColumnKind::Number { column.kind } else { kind };
                readable.columns.push(Column { kind, expression: None, ..column.clone() });
            }
        }
        let reducer = Reducer::new(&readable)?;
        let sources: Vec<usize> =
            reducer.inputs().iter().map(|it| source(&it.name)).collect::<Result<_>>()?;
        let is_category = |column: &Column| column.kind == ColumnKind::Category;
        let differs = |(input, &source): (&Column, &usize)| {
            is_category(input) != is_category(&columns[source])
        };
        let is_respelled = reducer.inputs().iter().zip(&sources).map(differs).collect();
        Ok(Self { episodes: episodes.clone(), vocabulary, reducer, sources, is_respelled })
    }

    /// Gives each step's state. A value that the graph lacks is `UNKNOWN`.
    pub(super) fn visit(
        &self,
        episode: &Episode,
        steps: Range<usize>,
        visit: &mut dyn FnMut(usize, &[ValueId]),
    ) {
        let (mut row, mut state) = (Vec::new(), vec![0; self.vocabulary.variables.len()]);
        for step in steps {
            row.clear();
            for (input, &source) in self.sources.iter().enumerate() {
                let column = &self.episodes.schema.columns[source];
                let datum = column.decode(episode.observations[source].get(step));
                row.push(if self.is_respelled[input] {
                    self.respell(input, &value_name(column, datum))
                } else {
                    datum
                });
            }
            self.reducer.reduce(&mut row, &mut state);
            visit(step, &state);
        }
    }

    fn respell(&self, input: usize, name: &str) -> Datum<'_> {
        let column = &self.reducer.inputs()[input];
        column.read(name).map_or(Datum::Missing, |it| column.decode(column.encode(it)))
    }

    fn named(&self, state: &[ValueId]) -> Option<NamedState<'_>> {
        (!state.contains(&UNKNOWN)).then(|| self.vocabulary.named(&conditions_of(state.to_vec())))
    }

    pub(super) fn named_states(&self, episode: &Episode) -> Vec<Option<NamedState<'_>>> {
        let mut states = Vec::new();
        self.visit(episode, 0..episode.rows(), &mut |_, state| states.push(self.named(state)));
        states
    }

    fn pattern(&self, terms: &Terms) -> Result<Pattern> {
        let (mut pattern, mut plain) = (Pattern::new(), Vec::new());
        for term @ (name, text) in terms {
            let variable = self.vocabulary.find_variable(name).ok();
            match variable.and_then(|it| Some((it, self.vocabulary.variables[it].bins_in(text)?))) {
                Some((variable, (low, high))) => pattern.push((variable, low..=high)),
                None => plain.push(term.clone()),
            }
        }
        let conditions = Situation::read(&self.vocabulary, &plain)?.conditions;
        let asked = conditions.into_iter().filter(|&it| self.vocabulary.is_asked(it));
        pattern.extend(asked.map(|it| (it.variable, it.value..=it.value)));
        Ok(pattern)
    }

    /// The steps of an episode whose state fits. A tree's test that was not asked fits any answer.
    fn matching(&self, episode: &Episode, pattern: &Pattern) -> Vec<usize> {
        let (mut steps, is_tree) = (Vec::new(), self.vocabulary.is_tree());
        self.visit(episode, 0..episode.steps(), &mut |step, state| {
            let fits = |(variable, values): &(usize, RangeInclusive<ValueId>)| {
                values.contains(&state[*variable]) || is_tree && state[*variable] == UNASKED
            };
            if pattern.iter().all(fits) {
                steps.push(step);
            }
        });
        steps
    }

    /// For each of the episodes' actions, its position among the graph's.
    fn actions(&self) -> Vec<Option<usize>> {
        let position =
            |ours: &Action| self.vocabulary.actions.iter().position(|it| it.name == ours.name);
        self.episodes.schema.actions.iter().map(position).collect()
    }

    /// The episodes in which a whole or partial state occurs, perhaps with one action.
    pub fn find(&self, terms: &Terms, action: Option<&str>) -> Result<Vec<Occurrence>> {
        let (pattern, actions) = (self.pattern(terms)?, self.actions());
        let wanted = action.map(|it| Action::find(&self.vocabulary.actions, it)).transpose()?;
        let occurrences = self.episodes.kept.iter().enumerate().filter_map(|(index, episode)| {
            let mut steps = self.matching(episode, &pattern);
            steps.retain(|&step| wanted.is_none() || actions[episode.action(step)] == wanted);
            Some(Occurrence { index, step: *steps.first()?, count: steps.len() })
        });
        Ok(occurrences.collect())
    }

    /// The share of each of the graph's actions in a state, and how many episodes it occurs in.
    pub fn shares(&self, terms: &Terms) -> Result<(Vec<Estimate>, usize)> {
        let (pattern, actions) = (self.pattern(terms)?, self.actions());
        if actions.iter().all(Option::is_none) {
            let name = &self.episodes.schema.actions[0].name;
            fail!(Mismatch, "the episodes have the action {name:?}; expected those of the graph");
        }
        let (mut pairs, mut episodes) = (vec![Vec::new(); self.vocabulary.actions.len()], 0);
        for players in self.episodes.kept.chunk_by(|a, b| a.number == b.number) {
            let (mut counts, mut total) = (vec![0.0; pairs.len()], 0.0);
            for episode in players {
                for step in self.matching(episode, &pattern) {
                    let Some(action) = actions[episode.action(step)] else { continue };
                    counts[action] += 1.0;
                    total += 1.0;
                }
            }
            if total > 0.0 {
                pairs.iter_mut().zip(counts).for_each(|(pairs, count)| pairs.push((count, total)));
                episodes += 1;
            }
        }
        Ok((pairs.iter().map(|it| share_by_episode(it)).collect(), episodes))
    }

    /// For each state, how many episodes or stretches pass through it, and how many of them fail.
    pub fn risk(&self, failure: Option<Failure>) -> Result<Vec<StateRisk<'_>>> {
        let trials = Trials::new(&self.episodes, &or_default(&self.episodes, failure)?)?;
        let mut places = FxHashMap::<Vec<ValueId>, usize>::default();
        // Each with the last trial that it counted.
        let mut risks = Vec::<(Option<NamedState>, FailureCount, usize)>::new();
        for (trial, (span, &has_failed)) in trials.spans.iter().zip(&trials.failed).enumerate() {
            let episode = &self.episodes.kept[span.episode];
            let end = if span.end == episode.steps() { episode.rows() } else { span.end };
            self.visit(episode, span.start..end, &mut |_, state| {
                let place = places.get(state).copied().unwrap_or_else(|| {
                    risks.push((self.named(state), FailureCount::default(), usize::MAX));
                    *places.entry(state.to_vec()).or_insert(risks.len() - 1)
                });
                let (_, count, last) = &mut risks[place];
                if std::mem::replace(last, trial) != trial {
                    count.add(has_failed);
                }
            });
        }
        Ok(risks
            .into_iter()
            .filter_map(|(state, count, _)| Some(StateRisk { state: state?, count }))
            .collect())
    }
}
