//! A short, approximate description of each branch of a tree, by one or two plain columns.

use super::tree::Split;
use super::{Table, spread, words};
use crate::discretize::cut_search::roundest;
use crate::ranking::index_of_most;
use crate::state::{Column, ColumnKind, ValueId};

const MOST_ROWS: usize = 8192;
const QUANTILES: usize = 16;
const MOST_CATEGORIES: usize = 64;
/// A description holds for at least this share of the branch's rows.
const MOSTLY: f64 = 0.8;
/// A second column must leave at most this share of the other rows that the first lets through.
const WORTH_A_SECOND: f64 = 0.8;
/// It needs none where the other rows are fewer than this share of the branch's own.
const FEW_OTHERS: f64 = 0.25;

/// A bit for each sampled row.
type Rows = Vec<u64>;

pub struct Describer<'a> {
    table: &'a Table,
    sampled: Vec<usize>,
    /// Each as its column, its label, and the rows that it holds for.
    conditions: Vec<(usize, String, Rows)>,
    /// By test and answer.
    branches: Vec<[Rows; 2]>,
}

fn both(first: &Rows, second: &Rows) -> Rows {
    first.iter().zip(second).map(|(a, b)| a & b).collect()
}

fn overlap(first: &Rows, second: &Rows) -> f64 {
    first.iter().zip(second).map(|(a, b)| (a & b).count_ones()).sum::<u32>().into()
}

impl<'a> Describer<'a> {
    /// It speaks only of the `used` columns.
    pub fn new(table: &'a Table, used: &[Column]) -> Self {
        let sampled = spread(&Vec::from_iter(0..table.len()), MOST_ROWS);
        let mut describer = Self { table, sampled, conditions: Vec::new(), branches: Vec::new() };
        for column in (0..table.columns.len()).filter(|&it| used.contains(&table.columns[it])) {
            for split in describer.splits_of(column) {
                let labels =
                    words::answers(table, &split).map(|words| words.0.replacen(": ", " ", 1));
                let sides = labels.into_iter().zip(describer.sides(&split));
                // What a category is not says little.
                let sides = sides.skip(matches!(split, Split::Is(..)).into());
                describer.conditions.extend(sides.map(|(label, rows)| (column, label, rows)));
            }
        }
        describer
    }

    fn splits_of(&self, column: usize) -> Vec<Split> {
        let Column { kind, values, .. } = &self.table.columns[column];
        if *kind == ColumnKind::Category {
            return (0..values.len().min(MOST_CATEGORIES))
                .map(|it| Split::Is(column, Some(it)))
                .collect();
        }
        let mut numbers =
            Vec::from_iter(self.sampled.iter().map(|&it| self.table.values[column][it]));
        numbers.retain(|it| it.is_finite());
        numbers.sort_unstable_by(f64::total_cmp);
        let at = |part: usize| numbers.get(part * numbers.len().saturating_sub(1) / QUANTILES);
        let between = |part| Some((*at(part)?, *at(part + 1)?)).filter(|(low, high)| low < high);
        let split = |(low, high)| Split::AtLeast(vec![(column, 1.0)], roundest(low, high));
        (0..QUANTILES).filter_map(between).map(split).collect()
    }

    fn sides(&self, split: &Split) -> [Rows; 2] {
        let mut sides = [(); 2].map(|()| vec![0; self.sampled.len().div_ceil(64)]);
        for (bit, &row) in self.sampled.iter().enumerate() {
            sides[usize::from(split.holds(self.table, row))][bit / 64] |= 1 << (bit % 64);
        }
        sides
    }

    /// Takes the tree's tests in order, and describes each one's answers.
    pub fn add(&mut self, parent: Option<(usize, ValueId)>, split: &Split) -> [String; 2] {
        let mut sides = self.sides(split);
        if let Some((test, answer)) = parent {
            sides = sides.map(|side| both(&side, &self.branches[test][answer as usize]));
        }
        // Where nothing plain holds, the test itself is the best description.
        let mut exact = words::answers(self.table, split).into_iter().map(|words| words.0);
        let descriptions =
            sides.each_ref().map(|it| self.describe(it).into_iter().chain(exact.next()).next());
        self.branches.push(sides);
        descriptions.map(Option::unwrap_or_default)
    }

    fn describe(&self, branch: &Rows) -> Option<String> {
        let least_hits = (MOSTLY * overlap(branch, branch)).max(1.0);
        let (mut hits, mut others) = (branch.clone(), branch.iter().map(|it| !it).collect());
        let mut chosen: Vec<&(usize, String, Rows)> = Vec::new();
        for most_others in [1.0, WORTH_A_SECOND] {
            // A row of the branch that is lost counts as much as its share of the others.
            let (all_hits, all_others) = (overlap(&hits, &hits), overlap(&others, &others));
            let merit = |(_, _, rows): &(_, _, Rows)| {
                let (kept, let_through) = (overlap(rows, &hits), overlap(rows, &others));
                let is_allowed = kept >= least_hits && let_through < most_others * all_others;
                if is_allowed { 1.0 + kept / all_hits - let_through / all_others } else { 0.0 }
            };
            let best = self.conditions.get(index_of_most(self.conditions.iter().map(merit)));
            let Some(best @ (_, _, rows)) = best.filter(|&it| merit(it) > 1.0) else { break };
            (hits, others) = (both(&hits, rows), both(&others, rows));
            chosen.retain(|(_, _, wider)| overlap(wider, rows) < overlap(rows, rows));
            chosen.push(best);
            if overlap(&others, &others) < FEW_OTHERS * overlap(&hits, &hits) {
                break;
            }
        }
        Some(match chosen[..] {
            [(_, only, _)] => only.clone(),
            [(column, first, _), (other, second, _)] => {
                let joined = range(first, second).or_else(|| range(second, first));
                joined.filter(|_| column == other).unwrap_or_else(|| format!("{first}, {second}"))
            }
            _ => return None,
        })
    }
}

/// "x 1 or more" and "x below 2" as "x 1 to 2".
fn range(low: &str, high: &str) -> Option<String> {
    Some(format!("{} to {}", low.strip_suffix(" or more")?, high.rsplit_once(" below ")?.1))
}
