//! Dates and times as steps.

use super::Roles;
use super::order::{pairs, share};
use crate::table::{DateOrder, seconds};
use crate::traces::cell::Cell;
use crate::traces::sample::Column;
use crate::traces::{Role, Sample, Settings, names};
use crate::{Code, Error};

const DAY: f64 = 86_400.0;
/// Fewer seconds than this count from the start of a run, and not from 1970.
const EARLIEST_EPOCH: f64 = 1e8;
const DATE_ADVICE: &str = "set `dates` to \"day-first\" or \"month-first\"";

/// Unlike a counter, a time may be the same in two rows, and never starts over.
#[derive(Clone, Copy)]
pub struct Clock {
    /// None if the order of day and month makes no difference.
    pub dates: Option<DateOrder>,
    /// Rows of the same time are then in reverse order too.
    pub is_newest_first: bool,
}

impl Clock {
    #[inline(always)]
    pub fn read(clock: Option<Self>, cell: Cell) -> Option<f64> {
        match cell.numeric() {
            Cell::Number(number) => Some(number),
            Cell::Text(text) => seconds(text, clock?.dates.unwrap_or(DateOrder::DayFirst)),
            Cell::Empty => None,
        }
    }

    pub fn expected(self) -> String {
        match self.dates {
            Some(_) => format!("a date like the first ones ({DATE_ADVICE})"),
            None => "a date or a time".into(),
        }
    }
}

/// Each row's step. NaN where there is none.
pub fn steps(column: &Column, clock: Option<Clock>) -> Vec<f64> {
    let by_rank =
        Vec::from_iter(column.values().map(|it| Clock::read(clock, it).unwrap_or(f64::NAN)));
    column.ranks.iter().map(|&rank| by_rank[rank as usize]).collect()
}

impl Roles {
    /// Without a step, a time gives the order of rows that are not in order already.
    pub(super) fn choose_clock(&mut self, sample: &Sample, settings: &Settings) {
        let is_time =
            |&it: &usize| self.is_free(it) && names::is_time(&sample.columns[it].normalized);
        let spare = || {
            (0..sample.columns.len())
                .filter(is_time)
                .max_by_key(|&it| sample.columns[it].distinct())
        };
        let step = self.of(Role::Step);
        let Some(index) = step.or_else(|| spare().filter(|_| !self.given.contains(&Role::Step)))
        else {
            return;
        };
        let column = &sample.columns[index];
        if !has_dates(column) && !names::is_time(&column.normalized) {
            return;
        }
        let sequences = self.sequences_without(sample, &[Role::Step]);
        let readings = readings(column, settings.dates);
        let falls = |steps: &[f64]| {
            let moves = pairs(&sequences).filter(|&(before, row)| steps[before] != steps[row]);
            share(moves, |(before, row)| steps[row] < steps[before])
        };
        let (dates, steps) = readings
            .iter()
            .min_by(|a, b| falls(&a.1).total_cmp(&falls(&b.1)))
            .expect("one reading");
        let (name, is_ambiguous) = (&column.name, readings.len() > 1);
        let passes_midnight = has_dates(column)
            && steps.iter().all(|it| it.abs() < 2.0 * DAY)
            && pairs(&sequences)
                .any(|(before, row)| (steps[row] - steps[before]).abs() > DAY / 2.0);
        if step.is_none() {
            // Seconds that start over with each episode, or count down, are no wall clock.
            let is_wall_clock = has_dates(column)
                || (column.normalized != "time" || steps[0] > EARLIEST_EPOCH)
                    && (self.of(Role::Episode).is_some() || column.distinct() * 2 > sample.len());
            if falls(steps) == 0.0
                || steps.iter().any(|it| it.is_nan())
                || passes_midnight
                || !is_wall_clock
            {
                if is_ambiguous && readings.iter().any(|it| falls(&it.1) > 0.0) {
                    self.notes.push(format!("Kept the file's order: {name:?} leaves open whether day or month comes first."));
                }
                return;
            }
            if falls(steps) < 0.25 && !(has_dates(column) && self.of(Role::Episode).is_some()) {
                return self.warnings.push(format!(
                    "Kept the file's order, though {name:?} goes back in some rows. To sort by it, name it as columns.step."
                ));
            }
            self.single[Role::Step as usize] = Some(index);
        }
        self.clock = Some(Clock { dates: *dates, is_newest_first: falls(steps) > 0.8 });

        let order = |steps: &[f64], rows: &[usize]| {
            let mut rows = rows.to_vec();
            rows.sort_by(|&first, &second| steps[first].total_cmp(&steps[second]));
            rows
        };
        let differs =
            |rows: &&Vec<usize>| readings.iter().any(|it| order(&it.1, rows) != order(steps, rows));
        let fault = |row: usize, message: String| {
            let message = format!("found {:?}; {message}", column.cell(row).name());
            Some(sample.rows.get(row).locate(name, Error::new(Code::InvalidFile, message)))
        };
        if let Some(rows) = sequences.iter().filter(|_| is_ambiguous).find(differs) {
            let row = rows.iter().find(|&&row| readings[0].1[row] != readings[1].1[row]);
            let message = format!(
                "expected a sign of whether the day or the month comes first; {DATE_ADVICE}"
            );
            self.problem = fault(*row.unwrap_or(&rows[0]), message);
        } else if passes_midnight {
            self.problem = fault(
                0,
                "expected dates too, since the times pass midnight, unless columns.step is null"
                    .into(),
            );
        } else if is_ambiguous {
            self.notes.push(format!(
                "Day or month may come first in {name:?}. The rows' order is the same either way."
            ));
        }
    }
}

pub fn has_dates(column: &Column) -> bool {
    let is_date = |cell: &Cell| matches!(cell, Cell::Text(it) if [DateOrder::DayFirst, DateOrder::MonthFirst].iter().any(|&order| seconds(it, order).is_some()));
    let first = || column.values().filter(|&it| it != Cell::Empty).take(9);
    first().filter(is_date).count() * 2 > first().count()
}

/// The steps by each order of day and month that fits the column best.
fn readings(column: &Column, given: Option<DateOrder>) -> Vec<(Option<DateOrder>, Vec<f64>)> {
    let read = |dates| (dates, steps(column, Some(Clock { dates, is_newest_first: false })));
    if given.is_some() || !has_dates(column) {
        return vec![read(given)];
    }
    let mut readings = Vec::from([DateOrder::DayFirst, DateOrder::MonthFirst].map(Some).map(read));
    if readings[0]
        .1
        .iter()
        .zip(&readings[1].1)
        .all(|(first, second)| first.total_cmp(second).is_eq())
    {
        return vec![(None, readings.swap_remove(0).1)];
    }
    let unread = |steps: &[f64]| steps.iter().filter(|step| step.is_nan()).count();
    let fewest = readings.iter().map(|it| unread(&it.1)).min();
    readings.retain(|it| Some(unread(&it.1)) == fewest);
    readings
}
