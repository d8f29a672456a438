//! Reads a log in pieces of text, into a sample or a graph.

use super::builder::{GraphBuilder, TraceGraph};
use super::names::is_action;
use super::schema::Schema;
use super::{Dialect, Sample, Settings};
use crate::Result;
use crate::table::TableStream;

/// Small enough that a piece's rows stay in the processor's cache until they are counted.
const PIECE_BYTES: usize = 16 << 10;
const MAX_SAMPLE_ROWS: usize = 50_000;
const MAX_SAMPLE_CELLS: usize = 1_000_000;
const MAX_SAMPLE_BYTES: usize = 16 << 20;

/// Reads the first rows.
pub struct SampleReader {
    table: TableStream,
    /// The size of the sample so far.
    rows: usize,
    width: usize,
    bytes: usize,
}

/// Reads every row into a graph.
pub struct TraceReader {
    sampler: SampleReader,
    settings: Settings,
    in_order: bool,
    /// None until the sample has been read.
    builder: Option<GraphBuilder>,
}

impl SampleReader {
    pub fn new(dialect: Dialect) -> Self {
        Self { table: TableStream::new(dialect, is_action), rows: 0, width: 0, bytes: 0 }
    }

    /// Returns whether it has read enough.
    pub fn push(&mut self, text: &str) -> Result<bool> {
        for piece in pieces(text) {
            if !self.fill() {
                self.table.push(piece, false)?;
            }
        }
        Ok(self.fill())
    }

    pub fn finish(mut self) -> Result<Sample> {
        if !self.fill() {
            self.table.push("", true)?;
        }
        self.take()
    }

    fn take(&mut self) -> Result<Sample> {
        self.fill();
        Sample::take(&mut self.table, self.rows, self.width)
    }

    /// Grows the sample row by row, so that it does not depend on where the pieces of text end.
    /// Returns whether it is full.
    fn fill(&mut self) -> bool {
        while self.rows < self.table.rows.len() {
            let row = self.table.rows.get(self.rows);
            let (rows, width) = (self.rows + 1, self.width.max(row.width()));
            let bytes = self.bytes + row.bytes();
            if rows > MAX_SAMPLE_ROWS || rows * width > MAX_SAMPLE_CELLS || bytes > MAX_SAMPLE_BYTES
            {
                return true;
            }
            (self.rows, self.width, self.bytes) = (rows, width, bytes);
        }
        false
    }
}

impl TraceReader {
    /// With `in_order`, no row is buffered if the sample is in order, and a later row that is
    /// out of order is an error.
    pub fn new(dialect: Dialect, settings: Settings, in_order: bool) -> Self {
        Self { sampler: SampleReader::new(dialect), settings, in_order, builder: None }
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        for piece in pieces(text) {
            self.sampler.table.push(piece, false)?;
            if self.builder.is_some() || self.sampler.fill() {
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
        self.sampler.table.push("", true)?;
        self.count()?;
        let builder = self.builder.take().expect("counting has begun");
        let SampleReader { table, width, .. } = &self.sampler;
        let late = table.header().into_iter().skip(*width).filter(|name| !name.is_empty());
        let late = late.map(|name| format!("Left out {name:?}: the first rows do not have it."));
        let mut built = builder.finish()?;
        built.notes.splice(..0, table.notes().into_iter().chain(late));
        Ok(built)
    }

    fn count(&mut self) -> Result<()> {
        if let Some(builder) = &mut self.builder {
            self.sampler.table.rows.iter().try_for_each(|row| builder.add(row))?;
            self.sampler.table.rows.clear();
            return Ok(());
        }
        let sample = self.sampler.take()?;
        let schema = Schema::new(&sample, &self.settings)?;
        self.builder = Some(GraphBuilder::start(&schema, self.in_order, || sample.read.iter())?);
        Ok(())
    }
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
