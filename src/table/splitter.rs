//! Splits delimited text into rows of cells, up to a limit on their size.

use super::rows::{MAX_COLUMNS, MAX_ROW_BYTES, Row, Rows, row_too_long, too_many_columns};
use crate::Result;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use wide::u8x16;

/// Takes the text in pieces, which may end anywhere.
pub struct Splitter {
    delimiter: u8,
    reader: Reader,
    /// The reader's output: the unquoted cells end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `bytes` and `ends` an unfinished row fills. None between rows.
    filled: Option<(usize, usize)>,
    /// The input that the reader has taken for an unfinished row.
    raw: String,
    /// The latest row from the reader.
    unquoted: Rows,
    /// Where the cells of the latest plain line start.
    starts: Vec<usize>,
    last_line: u64,
}

pub struct Record<'a> {
    pub row: Row<'a>,
    /// Whether a quoted cell holds a line break.
    pub spans_lines: bool,
    /// Whether the input ended before a line break did.
    pub is_unterminated: bool,
    /// Whether a quoted cell is not closed as RFC 4180 asks. Only checked in those two cases.
    pub has_open_quote: bool,
}

impl Splitter {
    /// The delimiter must be ASCII.
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: vec![0; 1 << 10],
            ends: vec![0; MAX_COLUMNS],
            filled: Some((0, 0)),
            raw: String::new(),
            unquoted: Rows::default(),
            starts: vec![0; MAX_COLUMNS + 1],
            last_line: 0,
        }
    }

    /// Takes the next whole record off the input. None when the input is used up.
    pub fn next<'a, 'text: 'a>(
        &'a mut self,
        input: &mut &'text str,
        is_last: bool,
    ) -> Result<Option<Record<'a>>> {
        if self.filled.is_none() {
            while let [end @ (b'\n' | b'\r'), ..] = input.as_bytes() {
                self.reader.set_line(self.reader.line() + u64::from(*end == b'\n'));
                *input = &input[1..];
            }
            if let Some(cells) = self.split_plain_line(input.as_bytes()) {
                self.last_line = self.reader.line().max(self.last_line + 1);
                let row = Row { line: self.last_line, text: input, starts: &self.starts[..=cells] };
                *input = &input[row.bytes() - 1..];
                let [spans_lines, is_unterminated, has_open_quote] = [false; 3];
                return Ok(Some(Record { row, spans_lines, is_unterminated, has_open_quote }));
            }
        }
        self.read(input, is_last)
    }

    /// Splits a whole line without quotes in place. Returns the number of cells, or None to leave
    /// the line to the reader. With the reader alone, the CSV benchmarks take 35–57% longer.
    fn split_plain_line(&mut self, input: &[u8]) -> Option<usize> {
        let mut cells = 0;
        for (&chunk, offset) in input.as_chunks().0.iter().zip((0..MAX_ROW_BYTES).step_by(16)) {
            let equals = |byte| u8x16::from_array(chunk).simd_eq(u8x16::splat(byte));
            let stops = (equals(b'\n') | equals(b'\r') | equals(b'"')).to_bitmask();
            let first_stop = stops & stops.wrapping_neg();
            let mut ends =
                equals(self.delimiter).to_bitmask() & first_stop.wrapping_sub(1) | first_stop;
            while ends != 0 {
                cells += 1;
                *self.starts.get_mut(cells)? = offset + ends.trailing_zeros() as usize + 1;
                ends &= ends - 1;
            }
            if stops != 0 {
                return (input[self.starts[cells] - 1] != b'"').then_some(cells);
            }
        }
        None
    }

    fn read(&mut self, input: &mut &str, is_last: bool) -> Result<Option<Record<'_>>> {
        let mut rest = input.as_bytes();
        // The reader takes empty input for the end of the file.
        while is_last || !rest.is_empty() {
            let (bytes, ends) = self.filled.get_or_insert_default();
            let (result, read, more_bytes, more_ends) =
                self.reader.read_record(rest, &mut self.bytes[*bytes..], &mut self.ends[*ends..]);
            let (ends_line, is_unterminated) = (rest[..read].ends_with(b"\n"), rest.is_empty());
            (rest, *bytes, *ends) = (&rest[read..], *bytes + more_bytes, *ends + more_ends);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::End => break,
                ReadRecordResult::Record => {
                    let taken;
                    (taken, *input) = input.split_at(input.len() - rest.len());
                    self.keep_raw(taken);
                    return Ok(Some(self.take_record(ends_line, is_unterminated)));
                }
                ReadRecordResult::OutputFull if *bytes <= MAX_ROW_BYTES => {
                    self.bytes.resize((2 * *bytes).min(MAX_ROW_BYTES + 1), 0);
                }
                ReadRecordResult::OutputFull => return Err(row_too_long(self.last_line + 1)),
                ReadRecordResult::OutputEndsFull => {
                    return Err(too_many_columns().at(format_args!("line {}", self.last_line + 1)));
                }
            }
        }
        self.keep_raw(std::mem::take(input));
        Ok(None)
    }

    fn keep_raw(&mut self, text: &str) {
        self.raw += if self.raw.is_empty() { text.trim_start_matches(['\n', '\r']) } else { text };
    }

    fn take_record(&mut self, ends_line: bool, is_unterminated: bool) -> Record<'_> {
        let (bytes, cells) = self.filled.take().unwrap_or_default();
        let text = str::from_utf8(&self.bytes[..bytes]).expect("only ASCII was taken from text");
        // The reader counts no lines that end in a bare carriage return.
        let next_line = self.last_line + 1;
        self.last_line = next_line.max(self.reader.line() - u64::from(ends_line));
        let breaks = if self.last_line > next_line { text.matches('\n').count() } else { 0 };
        let line = next_line.max(self.last_line.saturating_sub(breaks as u64));

        let mut start = 0;
        let cell = |&end: &usize| &text[std::mem::replace(&mut start, end)..end];
        self.unquoted.clear();
        self.unquoted.push_cells(line, self.ends[..cells].iter().map(cell));
        let spans_lines = breaks > 0;
        let has_open_quote =
            (spans_lines || is_unterminated) && has_open_quote(&self.raw, self.delimiter.into());
        self.raw.clear();
        Record { row: self.unquoted.get(0), spans_lines, is_unterminated, has_open_quote }
    }
}

/// The reader lets the end of the input, or a quote in the middle of a later cell, close a quote.
fn has_open_quote(mut row: &str, delimiter: char) -> bool {
    loop {
        while let Some(quoted) = row.strip_prefix('"') {
            let Some((_, after)) = quoted.split_once('"') else { return true };
            row = after;
            let is_filled = |rest_of_cell: &str| !rest_of_cell.trim().is_empty();
            if !after.starts_with('"') && after.split(delimiter).next().is_some_and(is_filled) {
                return true;
            }
        }
        let Some((_, next_cell)) = row.split_once(delimiter) else { return false };
        row = next_cell;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rollout::episode_rng;
    use rand::RngExt;

    fn records<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<(u64, Vec<String>)> {
        let (mut splitter, mut records) = (Splitter::new(b';'), Vec::new());
        for mut piece in pieces.chain([""]) {
            let is_last = piece.is_empty();
            while let Some(Record { row, .. }) = splitter.next(&mut piece, is_last).unwrap() {
                records.push((row.line, row.cells().map(String::from).collect()));
            }
        }
        records
    }

    #[test]
    fn lines_split_in_place_are_as_the_reader_gives_them_letter_by_letter() {
        let symbols = ["a", "é", "long enough", ",", " ", ";", ";", ";", "\n", "\r\n", "\r", "\""];
        for seed in 0..500 {
            let mut rng = episode_rng(seed, 0);
            let used = symbols.len() - seed as usize % 3;
            let text: String = (0..80).map(|_| symbols[rng.random_range(0..used)]).collect();
            let whole = records([text.as_str()].into_iter());
            assert_eq!(whole, records(text.split_inclusive(|_| true)), "{text:?}");
        }
    }
}
