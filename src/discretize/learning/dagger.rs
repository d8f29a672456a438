//! Learning from an agent that can be run (DAgger: Ross et al. 2011).
//!
//! A surrogate that errs gets where the agent never went. So each round lets the latest tree play,
//! asks the agent what it would have done there, and grows the tree again.

use super::{Table, grow, spread};
use crate::Result;
use crate::graph::{PolicyGraph, Provenance, Tally};
use crate::state::{Action, ColumnKind, UNASKED, Vocabulary};
use rustc_hash::FxHashMap;

/// A tree is grown on so many of the watched rows, and of the asked ones.
const MOST_ROWS_GROWN: usize = 20_000;

pub struct Dagger {
    pub watched: Table,
    asked: Table,
    /// How many rows had been asked before each round.
    rounds: Vec<usize>,
    /// By column, whether a test may use it.
    offered: Vec<bool>,
    pub actions: Vec<Action>,
}

impl Dagger {
    pub fn new(watched: Table, offered: Vec<bool>, actions: Vec<Action>) -> Self {
        let asked = Table::new(watched.columns.clone());
        Self { watched, asked, rounds: Vec::new(), offered, actions }
    }

    /// The round's categories and actions begin with the earlier ones.
    pub fn add_asked(&mut self, round: &Table, actions: Vec<Action>) {
        self.rounds.push(self.asked.len());
        (0..round.len())
            .for_each(|it| self.asked.push(round.row(it), round.actions[it], round.weights[it]));
        self.watched.columns.clone_from(&round.columns);
        self.asked.columns.clone_from(&round.columns);
        self.actions = actions;
    }

    /// Forgets what was asked in later rounds.
    pub fn keep_rounds(&mut self, rounds: usize) {
        let Some(&rows) = self.rounds.get(rounds) else { return };
        let Table { values, actions, weights, .. } = &mut self.asked;
        values.iter_mut().chain([weights]).for_each(|column| column.truncate(rows));
        actions.truncate(rows);
    }

    /// A graph without edges, whose surrogate plays as that of the whole graph will.
    pub async fn candidate(&self, max_states: usize) -> Result<PolicyGraph> {
        let tree = grow(&self.training_set(), self.actions.clone(), max_states).await?;
        let mut tally = Tally::new(&tree.variables);
        let mut nodes = FxHashMap::default();
        for (leaf, &action) in self.watched.leaves(&tree)?.into_iter().zip(&self.watched.actions) {
            let node = *nodes.entry(leaf).or_insert_with(|| {
                let mut state = vec![UNASKED; tree.variables.len()];
                tree.path(leaf).iter().for_each(|it| state[it.variable] = it.value);
                tally.visit(&state, 0)
            });
            tally.revisit(node, 1);
            tally.decide(node, action as usize, None, 1);
        }
        self.with_asked(tally, tree)
    }

    /// A graph without nodes, which holds the asked decisions and the observations of a tree.
    /// Merged with the counts of the agent's own episodes, it gives the whole graph.
    pub fn supplement(&self, tree: Vocabulary, path: usize) -> Result<PolicyGraph> {
        let observations = self.watched.observations(&tree, path)?;
        let graph = self.with_asked(Tally::new(&tree.variables), tree)?;
        Ok(graph.with_observations(Some(observations)))
    }

    fn with_asked(&self, tally: Tally, tree: Vocabulary) -> Result<PolicyGraph> {
        let mut weights = FxHashMap::default();
        if tree.is_tree() {
            for (row, leaf) in self.asked.leaves(&tree)?.into_iter().enumerate() {
                let sums = weights.entry(leaf).or_insert_with(|| vec![0.0; self.actions.len()]);
                sums[self.asked.actions[row] as usize] += self.asked.weights[row];
            }
        }
        let mut graph = tally.finish(tree, Provenance::default())?;
        for (leaf, sums) in weights {
            for (action, weight) in sums.into_iter().enumerate() {
                graph.add_asked(leaf, action, weight.round() as u64);
            }
        }
        Ok(graph)
    }

    /// The watched and the asked decisions weigh half each, as they do for a surrogate.
    fn training_set(&self) -> Table {
        let is_discrete = self.watched.columns.iter().all(|it| it.kind != ColumnKind::Number);
        let mut table = Table::new(self.watched.columns.clone());
        let parts = [&self.watched, &self.asked].map(|part| match is_discrete {
            true => distinct_rows(part),
            false => {
                spread(&Vec::from_iter(part.weights.iter().copied().enumerate()), MOST_ROWS_GROWN)
            }
        });
        let totals = parts.each_ref().map(|rows| rows.iter().map(|it| it.1).sum::<f64>());
        let each = (totals[0] + totals[1]) / if self.asked.is_empty() { 1.0 } else { 2.0 };
        for ((part, rows), total) in [&self.watched, &self.asked].into_iter().zip(parts).zip(totals)
        {
            for (row, weight) in rows {
                // A constant column earns no test.
                let offered = part
                    .row(row)
                    .zip(&self.offered)
                    .map(|(value, &is)| if is { value } else { 0.0 });
                table.push(offered, part.actions[row], weight * each / total);
            }
        }
        table
    }
}

/// A row for each distinct observation and action, with its weight. An observation weighs the
/// square root of its visits, since a rare one can stall a surrogate as surely as a common one.
fn distinct_rows(table: &Table) -> Vec<(usize, f64)> {
    let (mut visits, mut places, mut rows) =
        (FxHashMap::default(), FxHashMap::default(), Vec::new());
    for row in 0..table.len() {
        let key =
            table.row(row).fold(0, |hash, it| crate::rollout::mix(hash, it.to_bits().swap_bytes()));
        *visits.entry(key).or_insert(0.0) += table.weights[row];
        let place = *places.entry((key, table.actions[row])).or_insert(rows.len());
        if place == rows.len() {
            rows.push((row, key, 0.0));
        }
        rows[place].2 += table.weights[row];
    }
    let weigh =
        |(row, key, weight): (usize, u64, f64)| (row, 3.0 * weight / f64::powf(visits[&key], 0.5));
    rows.into_iter().map(weigh).collect()
}
