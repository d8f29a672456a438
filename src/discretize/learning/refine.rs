//! Improves a grown tree's tests one at a time, with all others fixed (tree alternating
//! optimisation).
//!
//! Growing picks each test before those below it exist. Afterwards it is known, for each row, on
//! which side of a test it would get its own action, which makes a problem of two classes.

use super::arithmetic::sorted;
use super::regression::Direction;
use super::sums::{MOST_COLUMNS, Standardised, propose};
use super::threshold::{FEWEST_DECISIONS, roundest_near_best};
use super::tree::{Split, Tree, sum};
use super::{Table, spread};
use crate::ranking::{self, index_of_most};
use crate::resumable::checkpoint;

/// Over all the tests of a tree that has just been grown.
pub const PASSES: usize = 3;
/// A tree that misses fewer decisions keeps its tests, whose first few explain the most.
const MISSES_WORTH_REFINING: f64 = 0.03;
const MOST_ROWS_REGRESSED: usize = 1000;
/// A second regression takes this share of the rows: those nearest the present boundary.
const NEAR_SHARE: f64 = 0.4;
/// In decisions: what a new test must gain, what each term costs, and what a rounder threshold may lose.
const LEAST_GAIN: f64 = 2.0;
const TERM_COST: f64 = 4.0;
const ROUNDING_LOSS: (f64, f64) = (1.0, 0.001);

/// A row, and what it gains by a yes: its weight, or minus that.
type Stake = (usize, f64);

/// A branch is numbered twice its test, plus the answer.
struct Refiner<'a> {
    table: &'a Table,
    tree: &'a mut Tree,
    /// By branch, the next test.
    children: Vec<Option<usize>>,
    /// By row, the branch that it ends in.
    leaves: Vec<usize>,
    /// By branch, the weight that ends in it, and the usual action.
    sizes: Vec<f64>,
    usual: Vec<u32>,
    /// Only those that growing found of use, since noise would earn a place by this looser test.
    columns: Vec<usize>,
}

impl Tree {
    pub(super) async fn refine(&mut self, table: &Table, passes: usize) {
        let mut refiner = Refiner::new(table, self);
        for _ in 0..passes {
            if refiner.columns.is_empty() || refiner.count() < MISSES_WORTH_REFINING {
                return;
            }
            let mut open = vec![(0, Vec::from_iter(0..table.len()))];
            while let Some((test, rows)) = open.pop() {
                refiner.improve(test, &rows);
                let split = &refiner.tree.0[test].1;
                let (yes, no): (Vec<_>, _) = rows.iter().partition(|&&row| split.holds(table, row));
                for (answer, rows) in [no, yes].into_iter().enumerate() {
                    open.extend(refiner.children[2 * test + answer].map(|child| (child, rows)));
                }
                checkpoint().await;
            }
        }
    }
}

impl<'a> Refiner<'a> {
    fn new(table: &'a Table, tree: &'a mut Tree) -> Self {
        let (mut children, mut columns) = (vec![None; 2 * tree.0.len()], Vec::new());
        for (test, (parent, split)) in tree.0.iter().enumerate() {
            if let Some((parent, answer)) = *parent {
                children[2 * parent + answer as usize] = Some(test);
            }
            for column in split.columns().filter(|_| matches!(split, Split::AtLeast(..))) {
                if !columns.contains(&column) {
                    columns.push(column);
                }
            }
        }
        columns.truncate(MOST_COLUMNS);
        let (leaves, sizes, usual) = Default::default();
        let mut refiner = Self { table, tree, children, leaves, sizes, usual, columns };
        let leaf = |row| refiner.leaf(refiner.tree.0[0].1.holds(table, row).into(), row);
        refiner.leaves = (0..table.len()).map(leaf).collect();
        refiner
    }

    /// Where a row ends if it takes this branch.
    #[inline(always)]
    fn leaf(&self, mut branch: usize, row: usize) -> usize {
        while let Some(test) = self.children[branch] {
            branch = 2 * test + usize::from(self.tree.0[test].1.holds(self.table, row));
        }
        branch
    }

    /// Finds each leaf's size and usual action, and returns the share of the decisions missed.
    fn count(&mut self) -> f64 {
        let Table { actions, weights, .. } = self.table;
        let width = actions.iter().max().map_or(1, |&it| it as usize + 1);
        let mut counts = vec![0.0; self.children.len() * width];
        for (row, &leaf) in self.leaves.iter().enumerate() {
            counts[leaf * width + actions[row] as usize] += weights[row];
        }
        self.sizes = counts.chunks(width).map(|it| it.iter().sum()).collect();
        self.usual =
            counts.chunks(width).map(|it| index_of_most(it.iter().copied()) as u32).collect();
        let hits = counts.chunks(width).zip(&self.usual).map(|(it, &usual)| it[usual as usize]);
        1.0 - hits.sum::<f64>() / self.sizes.iter().sum::<f64>()
    }

    fn improve(&mut self, test: usize, rows: &[usize]) {
        let (table, split) = (self.table, &self.tree.0[test].1);
        let Split::AtLeast(terms, threshold) = split else { return };
        let (mut ends, mut stakes) = (Vec::with_capacity(rows.len()), Vec::new());
        for &row in rows {
            let (mut end, other) = ([self.leaves[row]; 2], usize::from(!split.holds(table, row)));
            end[other] = self.leaf(2 * test + other, row);
            let [no, yes] = [0, 1].map(|side| self.usual[end[side]] == table.actions[row]);
            if no != yes {
                stakes.push((row, if yes { table.weights[row] } else { -table.weights[row] }));
            }
            ends.push(end);
        }
        let Some(better) = self.better_test(terms, *threshold, &stakes) else { return };

        let moved = rows
            .iter()
            .zip(ends)
            .map(|(&row, end)| (row, end[usize::from(better.holds(table, row))]));
        let (moved, mut sizes) = (Vec::from_iter(moved), self.sizes.clone());
        for &(row, leaf) in &moved {
            sizes[self.leaves[row]] -= table.weights[row];
            sizes[leaf] += table.weights[row];
        }
        if sizes.iter().zip(&self.sizes).all(|(new, old)| *new >= old.min(FEWEST_DECISIONS) - 1e-6)
        {
            (self.tree.0[test].1, self.sizes) = (better, sizes);
            moved.into_iter().for_each(|(row, leaf)| self.leaves[row] = leaf);
        }
    }

    fn better_test(&self, present: &Direction, threshold: f64, stakes: &[Stake]) -> Option<Split> {
        let table = self.table;
        let screened = spread(stakes, MOST_ROWS_REGRESSED);
        let (rows, weights): (Vec<_>, Vec<_>) =
            screened.iter().map(|it| (it.0, it.1.abs())).unzip();
        let columns = Vec::from_iter(
            self.columns.iter().filter_map(|&it| Standardised::new(table, it, &rows)),
        );
        let distances =
            Vec::from_iter(rows.iter().map(|&row| (sum(present, table, row) - threshold).abs()));
        let nearest = ranking::order(rows.len(), &|a, b| distances[a].total_cmp(&distances[b]));

        let mut candidates = vec![present.clone()];
        for share in [1.0, NEAR_SHARE] {
            let some = &nearest[..(share * rows.len() as f64) as usize];
            let sums = propose(&columns, some, &|it| screened[it].1 > 0.0, &weights);
            candidates.extend(sums.into_iter().filter(|it| it.rises).map(|it| it.terms));
        }
        let cost = |terms: &Direction| TERM_COST * terms.len() as f64;
        let scale = stakes.len() as f64 / screened.len() as f64;
        let merit = |terms| {
            best_threshold(table, terms, &screened)
                .map_or(f64::MIN, |it| it.1 * scale - cost(terms))
        };
        let terms = candidates.swap_remove(index_of_most(candidates.iter().map(merit)));

        let (best, gain) = best_threshold(table, &terms, stakes)?;
        let kept = stakes.iter().filter(|it| sum(present, table, it.0) >= threshold);
        let present_merit = kept.map(|it| it.1).sum::<f64>() - cost(present);
        (gain - cost(&terms) > present_merit + LEAST_GAIN).then_some(Split::AtLeast(terms, best))
    }
}

/// With the stakes of the rows at or above it.
fn best_threshold(table: &Table, terms: &Direction, stakes: &[Stake]) -> Option<(f64, f64)> {
    let sums = stakes.iter().map(|it| sum(terms, table, it.0)).zip(0..);
    let sorted = sorted(&Vec::from_iter(sums.filter(|it| !it.0.is_nan())));
    let stake = |it: &(f64, u32)| stakes[it.1 as usize].1;
    let (mut above, mut gaps) =
        (sorted.iter().map(stake).sum::<f64>(), Vec::with_capacity(sorted.len()));
    for pair in sorted.windows(2) {
        above -= stake(&pair[0]);
        if pair[0].0 < pair[1].0 {
            gaps.push((pair[0].0, pair[1].0, above));
        }
    }
    roundest_near_best(&gaps, |_| ROUNDING_LOSS.0 + ROUNDING_LOSS.1 * stakes.len() as f64)
}
