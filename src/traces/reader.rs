//! Reading a file piece by piece.

use super::counter::{Counted, Counter};
use super::names::{is_action, loose};
use super::plan::Plan;
use super::sample::SampleSize;
use super::{Dialect, Sample, Settings};
use crate::Result;
use crate::table::TableStream;

/// Little enough that its rows stay in the processor's cache until they are counted.
const PIECE_BYTES: usize = 16 << 10;

/// Reads the first rows.
pub struct SampleReader {
    table: TableStream,
    size: SampleSize,
}

/// Reads every row into a graph.
pub struct TraceReader {
    table: TableStream,
    size: SampleSize,
    settings: Settings,
    in_order: bool,
    /// None until the sample has been read.
    counter: Option<Counter>,
}

impl SampleReader {
    pub fn new(dialect: Dialect) -> Self {
        Self { table: TableStream::new(dialect, is_action_heading), size: SampleSize::default() }
    }

    /// Returns whether it has read enough.
    pub fn push(&mut self, text: &str) -> Result<bool> {
        for piece in pieces(text) {
            if !self.is_full() {
                self.table.push(piece, false)?;
            }
        }
        Ok(self.is_full())
    }

    pub fn finish(mut self) -> Result<Sample> {
        if !self.is_full() {
            self.table.push("", true)?;
        }
        Sample::take(&mut self.table)
    }

    fn is_full(&mut self) -> bool {
        self.size.grow(&self.table.rows)
    }
}

impl TraceReader {
    /// With `in_order`, rows are expected in order if the sample's are, and none is kept.
    pub fn new(dialect: Dialect, settings: Settings, in_order: bool) -> Self {
        let SampleReader { table, size } = SampleReader::new(dialect);
        Self { table, size, settings, in_order, counter: None }
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        for piece in pieces(text) {
            self.table.push(piece, false)?;
            if self.counter.is_some() || self.size.grow(&self.table.rows) {
                self.count()?;
            }
        }
        Ok(())
    }

    /// Whether it failed only because rows after the sample were out of order.
    pub fn is_out_of_order(&self) -> bool {
        self.counter.as_ref().is_some_and(|counter| counter.sequences.is_out_of_order)
    }

    pub fn finish(&mut self) -> Result<Counted> {
        self.table.push("", true)?;
        self.count()?;
        let counter = self.counter.take().expect("counting has begun");
        let late = self.table.header()[counter.width()..].iter().filter(|name| !name.is_empty());
        let late = late.map(|name| format!("Left out {name:?}: the first rows do not have it."));
        let mut counted = counter.finish()?;
        counted.notes.splice(..0, self.table.notes().into_iter().chain(late));
        Ok(counted)
    }

    fn count(&mut self) -> Result<()> {
        if let Some(counter) = &mut self.counter {
            self.table.rows.iter().try_for_each(|row| counter.add(row))?;
            self.table.rows.clear();
            return Ok(());
        }
        let sample = Sample::take(&mut self.table)?;
        let plan = Plan::new(&sample, &self.settings)?;
        self.counter = Some(Counter::start(&plan, self.in_order, || sample.read.iter())?);
        Ok(())
    }
}

fn is_action_heading(heading: &str) -> bool {
    is_action(&loose(heading))
}

fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, text) = (PIECE_BYTES..text.len())
            .find_map(|at| text.split_at_checked(at))
            .unwrap_or((text, ""));
        (!piece.is_empty()).then_some(piece)
    })
}
