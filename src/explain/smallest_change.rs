//! "Why not?" for a tree, in the observation's own values: the smallest change that reaches a
//! state in which the action is usual. New values are taken from real observations.

use crate::discretize::{Reducer, Situation, value_name};
use crate::graph::{Observations, PolicyGraph};
use crate::ranking::{self, index_of_most};
use crate::state::{Change, Column, ColumnKind, Datum, UNASKED, column_index};

/// What it costs to change one more column, in standard deviations. Another category costs 1.
const COST_OF_A_COLUMN: f64 = 1.0;

/// A node, and the changes that reach it.
pub type Reached<'a> = (usize, Vec<Change<'a>>);

pub struct Neighbours<'a> {
    graph: &'a PolicyGraph,
    reducer: Reducer,
    /// The graph's observations, in the reducer's inputs.
    rows: Vec<Vec<Datum<'a>>>,
    deviations: Vec<f64>,
    /// By test and answer, the node of that leaf.
    nodes: Vec<[Option<usize>; 2]>,
}

impl<'a> Neighbours<'a> {
    /// None unless the graph is a tree that has observations of every input.
    pub fn new(graph: &'a PolicyGraph) -> Option<Self> {
        let vocabulary = Some(graph.vocabulary()).filter(|it| it.is_tree())?;
        let Observations { columns, rows, .. } = graph.observations()?;
        let reducer = Reducer::new(vocabulary).ok()?;
        let (mut data, mut deviations) = (vec![Vec::new(); rows.len()], Vec::new());
        for input in reducer.inputs() {
            let column = column_index(columns, &input.name).ok()?;
            let (mut count, mut mean, mut squares) = (0.0, 0.0, 0.0);
            for (data, row) in data.iter_mut().zip(rows) {
                data.push(columns[column].decode(row[column].unwrap_or(f64::NAN)));
                let Some(number) = row[column] else { continue };
                count += 1.0;
                squares += (number - mean).powi(2) * (count - 1.0) / count;
                mean += (number - mean) / count;
            }
            deviations.push((squares / count).sqrt());
        }
        let mut nodes = vec![[None; 2]; vocabulary.variables.len()];
        for node in graph.nodes() {
            let last = graph.state(node).into_iter().rfind(|it| it.value != UNASKED)?;
            nodes[last.variable][last.value as usize] = Some(node);
        }
        Some(Self { graph, reducer, rows: data, deviations, nodes })
    }

    /// The situation's own observation. What it leaves out is from the most central one of those nodes.
    pub fn observation<'b>(
        &self,
        situation: &Situation<'b>,
        is_meant: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<Datum<'b>>>
    where
        'a: 'b,
    {
        let given = |column: usize| situation.given.get(column).copied().flatten();
        if situation.is_observation(self.graph.vocabulary()) {
            return (0..self.deviations.len()).map(given).collect();
        }
        let completed = |row: &Vec<Datum<'a>>| {
            let known = |column| given(column).filter(|&it| it != Datum::Missing);
            Vec::from_iter(
                row.iter().enumerate().map(|(column, &own)| known(column).unwrap_or(own)),
            )
        };
        let rows = self.rows.iter().map(completed);
        let rows = Vec::from_iter(rows.filter(|row| self.node(row).is_some_and(is_meant)));
        let some = || rows.iter().step_by(rows.len().div_ceil(100).max(1));
        let closeness = |row: &Vec<Datum>| -some().map(|other| self.cost(row, other)).sum::<f64>();
        some().nth(index_of_most(some().map(closeness))).map(|row| row.to_vec())
    }

    fn node(&self, row: &[Datum]) -> Option<usize> {
        let mut row = row.to_vec();
        self.reducer.complete(&mut row);
        let (test, answer) = self.reducer.walk(&row, &mut |_, _| {});
        self.nodes[test][answer as usize]
    }

    fn distance(&self, column: usize, from: Datum, to: Datum) -> f64 {
        let deviations = (from.number() - to.number()).abs() / self.deviations[column];
        let is_number = self.reducer.inputs()[column].kind == ColumnKind::Number;
        match () {
            _ if from == to => 0.0,
            _ if is_number && deviations.is_finite() => COST_OF_A_COLUMN + deviations,
            _ => COST_OF_A_COLUMN + 1.0,
        }
    }

    fn cost(&self, from: &[Datum], to: &[Datum]) -> f64 {
        (0..from.len()).map(|column| self.distance(column, from[column], to[column])).sum()
    }

    /// The best change of each set of columns, the smallest first.
    pub fn changes(&self, from: &[Datum], is_suitable: &dyn Fn(usize) -> bool) -> Vec<Reached<'a>> {
        let suitable = Vec::from_iter(self.graph.nodes().map(is_suitable));
        let reached = |row: &[Datum]| self.node(row).filter(|&node| suitable[node]);
        let mut found: Vec<(f64, usize, Vec<Datum>)> = Vec::new();
        let mut offer = |to: &[_]| {
            let Some(node) = reached(to) else { return };
            let is_alike = |it: &(_, _, Vec<Datum>)| {
                (0..from.len()).all(|at| (it.2[at] == from[at]) == (to[at] == from[at]))
            };
            let cost = self.cost(from, to);
            match found.iter().position(is_alike) {
                Some(known) if found[known].0 <= cost => {}
                Some(known) => found[known] = (cost, node, to.to_vec()),
                None => found.push((cost, node, to.to_vec())),
            }
        };
        for row in &self.rows {
            let mut to = from.to_vec();
            for column in 0..from.len() {
                to[column] = row[column];
                offer(&to);
                to[column] = from[column];
            }
            // From an observation in which the action is usual, takes back each change that it can.
            if reached(row).is_some() {
                let far = |column: usize| self.distance(column, from[column], row[column]);
                to.clone_from(row);
                for column in ranking::order(from.len(), &|a, b| far(b).total_cmp(&far(a))) {
                    to[column] = from[column];
                    if reached(&to).is_none() {
                        to[column] = row[column];
                    }
                }
                offer(&to);
            }
        }
        ranking::sort_by(&mut found, |a, b| a.0.total_cmp(&b.0));
        let columns = &self.graph.vocabulary().columns;
        let changes = |to: Vec<Datum>| {
            let changed = (0..from.len()).filter(|&it| from[it] != to[it]);
            changed.map(|it| change(&columns[it], from[it], to[it])).collect()
        };
        found.into_iter().map(|(_, node, to)| (node, changes(to))).collect()
    }
}

fn change<'a>(column: &'a Column, from: Datum, to: Datum) -> Change<'a> {
    let clause = |datum: Datum| match (column.values.get(column.encode(datum) as usize), datum) {
        (_, Datum::Missing) => format!("{} is missing", column.subject),
        (Some(value), _) => value.clause.clone(),
        // Six digits tell it from a kept value, and hide a float's tail.
        (None, _) => {
            let number = format!("{:.5e}", datum.number()).parse().unwrap_or(f64::NAN);
            format!("{} is {}", column.subject, column.quantity(number))
        }
    };
    Change {
        variable: &column.name,
        from: Some(value_name(column, from).into()),
        to: value_name(column, to).into(),
        from_clause: Some(clause(from).into()),
        to_clause: clause(to).into(),
    }
}
