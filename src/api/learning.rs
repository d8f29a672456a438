//! The options `learn` and `define` for an agent that can be run: what to play next, and which
//! predicates come of it. A binding plays the episodes, and hands over their rows.

use super::Options;
use crate::discretize::learning::{
    Dagger, MAX_STATES, Table, cluster_actions, grid, nearest_action,
};
use crate::discretize::{Reducer, define};
use crate::formats::save_graph;
use crate::graph::PolicyGraph;
use crate::state::{ColumnKind, Datum, Vocabulary};
use crate::{Result, fail};
use serde::{Deserialize, Serialize};

pub const DEFAULT_MAX_STATES: usize = 32;
/// A test of a category tells less than a sum does.
const DEFAULT_MAX_STATES_OF_CATEGORIES: usize = 128;
const MOST_EPISODES_WATCHED: usize = 200;
const ROWS_PER_WATCHED_EPISODE: usize = 1000;
const EPISODES_PER_ROUND: usize = 20;
const ROWS_PER_ASKED_EPISODE: usize = 250;
const MOST_ROUNDS: usize = 20;
/// The rounds end once so many surrogates have matched the agent, since one may be lucky.
const MATCHES_NEEDED: usize = 3;
/// A surrogate matches if it falls short by less than this share of the returns' size and spread.
const TOLERANCE: f64 = 0.015;

/// `learn` holds the fields of the option. None means the default.
pub fn max_states(learn: &dyn Options) -> Result<Option<usize>> {
    let given = learn.integer("maxStates", 2..=MAX_STATES as u64);
    Ok(given.map_err(|error| error.at("learn"))?.map(|states| states as usize))
}

#[derive(Deserialize)]
pub struct LearnerSpec {
    /// Pairs of a name and an expression.
    pub define: Vec<(String, String)>,
    pub cuts: Vec<(String, Vec<f64>)>,
    /// How many episodes the graph will count.
    pub episodes: usize,
}

/// Without it, the defined columns join the given variables.
#[derive(Clone, Copy)]
pub struct Learn {
    max_states: Option<usize>,
    ask: bool,
}

impl Learn {
    pub fn new(learn: &dyn Options) -> Result<Self> {
        let ask = learn.flag("ask").map_err(|error| error.at("learn"))?;
        Ok(Self { max_states: max_states(learn)?, ask: ask.unwrap_or(true) })
    }
}

/// Some of the graph's episodes to play.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    /// A saved graph, whose greedy surrogate plays while the agent is asked. None for the agent itself.
    pub graph: Option<String>,
    /// Counted from the graph's first episode.
    pub offset: usize,
    pub episodes: usize,
    pub rows_per_episode: usize,
    pub done: usize,
    pub total: usize,
}

/// What a round gave.
#[derive(Deserialize)]
pub struct Played {
    /// The columns and actions, and any variables that were given. Later rounds may add categories
    /// and actions.
    pub vocabulary: Vocabulary,
    /// For a continuous action, the names of its numbers, which stand in a row in place of the action.
    #[serde(default)]
    pub parts: Vec<String>,
    /// Whether the environment takes even one number as a list.
    #[serde(default)]
    pub listed: bool,
    pub returns: Vec<f64>,
    pub path: usize,
}

pub struct Learner {
    spec: LearnerSpec,
    learn: Option<Learn>,
    /// None until the agent has been watched.
    watched: Option<(Played, Dagger)>,
    /// The tree of each round, and by how much its surrogate fell short.
    trials: Vec<(Vocabulary, f64)>,
}

impl Learner {
    pub fn new(spec: LearnerSpec, learn: Option<Learn>) -> Result<Self> {
        if learn.is_some() && !spec.cuts.is_empty() {
            fail!(InvalidArgument, "cuts: learn finds its own; expected only one of the two");
        }
        Ok(Self { spec, learn, watched: None, trials: Vec::new() })
    }

    /// None once `finish` may be called.
    pub async fn next(&mut self) -> Result<Option<Round>> {
        let watched = self.spec.episodes.min(MOST_EPISODES_WATCHED);
        let (done, total) = (self.trials.len() + 1, MOST_ROUNDS + 1);
        let Some((played, dagger)) = &self.watched else {
            let (episodes, rows_per_episode) = (watched, ROWS_PER_WATCHED_EPISODE);
            return Ok(Some(Round {
                graph: None,
                offset: 0,
                episodes,
                rows_per_episode,
                done: 0,
                total,
            }));
        };
        let matches = self.trials.iter().filter(|trial| trial.1 == 0.0).count();
        let rounds = if self.learn.is_some_and(|it| it.ask) { MOST_ROUNDS } else { 1 };
        let Some(learn) =
            self.learn.filter(|_| self.trials.len() < rounds && matches < MATCHES_NEEDED)
        else {
            return Ok(None);
        };
        let has_numbers = played.vocabulary.columns.iter().any(|it| it.kind == ColumnKind::Number);
        let default =
            if has_numbers { DEFAULT_MAX_STATES } else { DEFAULT_MAX_STATES_OF_CATEGORIES };
        let graph = dagger.candidate(learn.max_states.unwrap_or(default)).await?;
        let (offset, episodes) = self.trial_episodes(self.trials.len());
        self.trials.push((graph.vocabulary().clone(), f64::INFINITY));
        Ok(learn.ask.then(|| Round {
            graph: Some(save_graph(&graph)),
            offset,
            episodes,
            rows_per_episode: ROWS_PER_ASKED_EPISODE,
            done,
            total,
        }))
    }

    /// They are among the watched ones, so that returns can be paired, and later episodes stay fresh.
    fn trial_episodes(&self, trial: usize) -> (usize, usize) {
        let watched = self.spec.episodes.min(MOST_EPISODES_WATCHED);
        let episodes = EPISODES_PER_ROUND.min(watched);
        (trial % (watched / episodes) * episodes, episodes)
    }

    /// For each row, `rows` has its columns, its action and its weight.
    pub fn add(&mut self, played: Played, rows: &[f64]) -> Result<()> {
        let inputs = played.vocabulary.columns.len();
        let width = inputs + played.parts.len().max(1) + 1;
        let (mut actions, mut columns) =
            (played.vocabulary.actions.clone(), played.vocabulary.columns.clone());
        if let Some((_, dagger)) = self.watched.as_ref().filter(|_| !played.parts.is_empty()) {
            actions.clone_from(&dagger.actions);
        } else if !played.parts.is_empty() {
            let points =
                Vec::from_iter(rows.chunks(width).flat_map(|it| &it[inputs..width - 1]).copied());
            actions =
                cluster_actions(&Vec::from_iter(played.parts.iter().map(String::as_str)), &points);
            for action in actions.iter_mut().filter(|it| played.listed && it.value.is_some()) {
                action.values = action.value.take().map(|value| vec![value]);
            }
        }
        columns = define(columns, &self.spec.define)?;
        let vocabulary = Vocabulary { variables: Vec::new(), actions, columns };
        let reducer = Reducer::new(&vocabulary)?;

        // A tree chooses among the variables that were given, and the defined columns.
        let given = &played.vocabulary.variables;
        let is_offered = |&it: &usize| {
            let is_given =
                given.iter().any(|variable| variable.name == vocabulary.columns[it].name);
            is_given || given.is_empty() || it >= inputs || self.learn.is_none()
        };
        let offered = Vec::from_iter((0..vocabulary.columns.len()).map(|it| is_offered(&it)));
        let mut table = Table::new(vocabulary.columns.clone());
        let mut data: Vec<Datum> = Vec::new();
        for row in rows.chunks_exact(width) {
            data.clear();
            data.extend(
                vocabulary
                    .columns
                    .iter()
                    .zip(&row[..inputs])
                    .map(|(it, &number)| it.decode(number)),
            );
            reducer.complete(&mut data);
            let action = match played.parts.is_empty() {
                true => row[inputs] as usize,
                false => nearest_action(&vocabulary.actions, &row[inputs..width - 1]),
            };
            let defined = data[inputs..].iter().map(|datum| datum.number());
            table.push(row[..inputs].iter().copied().chain(defined), action as u32, row[width - 1]);
        }

        let (offset, _) = self.trial_episodes(self.trials.len().saturating_sub(1));
        match (&mut self.watched, self.trials.last_mut()) {
            (Some((watched, dagger)), Some(trial)) => {
                trial.1 = shortfall(&watched.returns, offset, &played.returns);
                dagger.add_asked(&table, vocabulary.actions);
            }
            _ if table.is_empty() => return crate::discretize::never_acted(),
            _ => self.watched = Some((played, Dagger::new(table, offered, vocabulary.actions))),
        }
        Ok(())
    }

    /// A graph without nodes, whose vocabulary is the discretizer. Merged with the counts of the
    /// agent's episodes, it gives the whole graph.
    pub fn finish(self) -> Result<PolicyGraph> {
        let (played, mut dagger) = self.watched.expect("the agent was watched");
        let trials = self.trials.into_iter().enumerate();
        // Of equals the last, which knew most.
        let (vocabulary, rounds) = match trials.rev().min_by(|a, b| a.1.1.total_cmp(&b.1.1)) {
            Some((round, (tree, _))) => {
                (Vocabulary { actions: dagger.actions.clone(), ..tree }, round)
            }
            None => (
                grid(
                    &dagger.watched,
                    played.vocabulary.variables,
                    &self.spec.cuts,
                    dagger.actions.clone(),
                )?,
                0,
            ),
        };
        // With what was asked later, its surrogate would not be the one that was tried.
        dagger.keep_rounds(rounds);
        dagger.supplement(vocabulary, played.path)
    }
}

/// By how much the mean of a surrogate's returns is below the agent's in the same episodes. 0 if
/// that is too little to matter.
fn shortfall(original: &[f64], offset: usize, surrogate: &[f64]) -> f64 {
    let mean = |returns: &[f64]| returns.iter().sum::<f64>() / returns.len() as f64;
    let centre = mean(original);
    let spread = mean(&Vec::from_iter(original.iter().map(|it| (it - centre).abs())));
    let shortfall = mean(&original[offset..][..surrogate.len()]) - mean(surrogate);
    if shortfall > TOLERANCE * (centre.abs() + spread) { shortfall } else { 0.0 }
}
