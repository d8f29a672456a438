//! Reads a log in pieces of text, into a sample or a graph.

use super::builder::{GraphBuilder, TraceGraph};
use super::names::{is_action, normalize};
use super::sample::SampleSize;
use super::schema::Schema;
use super::{Dialect, Sample, Settings};
use crate::Result;
use crate::table::TableStream;

/// Small enough that a piece's rows stay in the processor's cache until they are counted.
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
    builder: Option<GraphBuilder>,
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
    /// With `in_order`, no row is buffered if the sample is in order, and a later row that is
    /// out of order is an error.
    pub fn new(dialect: Dialect, settings: Settings, in_order: bool) -> Self {
        let SampleReader { table, size } = SampleReader::new(dialect);
        Self { table, size, settings, in_order, builder: None }
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        for piece in pieces(text) {
            self.table.push(piece, false)?;
            if self.builder.is_some() || self.size.grow(&self.table.rows) {
                self.count()?;
            }
        }
        Ok(())
    }

    /// Whether it failed only because rows after the sample were out of order.
    pub fn is_out_of_order(&self) -> bool {
        self.builder.as_ref().is_some_and(|builder| builder.sequences.is_out_of_order)
    }

    pub fn finish(&mut self) -> Result<TraceGraph> {
        self.table.push("", true)?;
        self.count()?;
        let builder = self.builder.take().expect("counting has begun");
        let late = self.table.header()[builder.width()..].iter().filter(|name| !name.is_empty());
        let late = late.map(|name| format!("Left out {name:?}: the first rows do not have it."));
        let mut built = builder.finish()?;
        built.notes.splice(..0, self.table.notes().into_iter().chain(late));
        Ok(built)
    }

    fn count(&mut self) -> Result<()> {
        if let Some(builder) = &mut self.builder {
            self.table.rows.iter().try_for_each(|row| builder.add(row))?;
            self.table.rows.clear();
            return Ok(());
        }
        let sample = Sample::take(&mut self.table)?;
        let schema = Schema::new(&sample, &self.settings)?;
        self.builder = Some(GraphBuilder::start(&schema, self.in_order, || sample.read.iter())?);
        Ok(())
    }
}

fn is_action_heading(heading: &str) -> bool {
    is_action(&normalize(heading))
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
