//! Delimited text as records, of bounded size.

use crate::{Code, Error, Result};
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use wide::u8x16;

pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_COLUMNS: usize = 4096;

/// Splits delimited text into records, wherever its pieces end.
pub struct Splitter {
    delimiter: u8,
    reader: Reader,
    /// The reader's cells, end to end.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of the two the unfinished record fills. None just after a record.
    filled: Option<(usize, usize)>,
    /// The reader's cells, as a record has them.
    joined: String,
    last_line: u64,
}

pub struct Record<'a> {
    /// The line on which it starts.
    pub line: u64,
    pub has_line_breaks: bool,
    /// The cells, with one byte between each two.
    pub text: &'a str,
    pub ends: &'a [usize],
}

impl<'a> Record<'a> {
    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        (0..self.ends.len()).map(|column| self.cell(column))
    }

    /// Empty past the record's end.
    pub fn cell(&self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        self.text[column.checked_sub(1).map_or(0, |before| self.ends[before] + 1)..end].trim()
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }
}

impl Splitter {
    /// The delimiter is ASCII.
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: vec![0; 1 << 10],
            ends: vec![0; MAX_COLUMNS],
            filled: Some((0, 0)),
            joined: String::new(),
            last_line: 0,
        }
    }

    /// The next whole record, which is taken off the input.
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
                let (text, ends);
                (text, *input) = input.split_at(self.ends[cells - 1]);
                (ends, self.last_line) =
                    (&self.ends[..cells], self.reader.line().max(self.last_line + 1));
                return Ok(Some(Record {
                    line: self.last_line,
                    has_line_breaks: false,
                    text,
                    ends,
                }));
            }
        }
        self.read(input, is_last)
    }

    /// Most lines have no quotes, and are split in place, several times faster than the reader
    /// copies them. Returns the number of cells, or None to leave the line to the reader.
    fn split_plain_line(&mut self, input: &[u8]) -> Option<usize> {
        let mut cells = 0;
        for (&chunk, start) in input.as_chunks().0.iter().zip((0..MAX_LINE_BYTES).step_by(16)) {
            let equals = |byte| u8x16::from_array(chunk).simd_eq(u8x16::splat(byte));
            let stops = (equals(b'\n') | equals(b'\r') | equals(b'"')).to_bitmask();
            let first_stop = stops & stops.wrapping_neg();
            let mut ends =
                equals(self.delimiter).to_bitmask() & first_stop.wrapping_sub(1) | first_stop;
            while ends != 0 {
                *self.ends.get_mut(cells)? = start + ends.trailing_zeros() as usize;
                (cells, ends) = (cells + 1, ends & (ends - 1));
            }
            if stops != 0 {
                return (input[self.ends[cells - 1]] != b'"').then_some(cells);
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
            let ends_line = rest[..read].ends_with(b"\n");
            (rest, *bytes, *ends) = (&rest[read..], *bytes + more_bytes, *ends + more_ends);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::End => break,
                ReadRecordResult::Record => {
                    *input = &input[input.len() - rest.len()..];
                    return Ok(Some(self.record(ends_line)));
                }
                ReadRecordResult::OutputFull if *bytes <= MAX_LINE_BYTES => {
                    self.bytes.resize((2 * *bytes).min(MAX_LINE_BYTES + 1), 0);
                }
                ReadRecordResult::OutputFull => return Err(line_too_long(self.last_line + 1)),
                ReadRecordResult::OutputEndsFull => {
                    return Err(too_many_columns().at(format_args!("line {}", self.last_line + 1)));
                }
            }
        }
        *input = "";
        Ok(None)
    }

    fn record(&mut self, ends_line: bool) -> Record<'_> {
        let (bytes, cells) = self.filled.take().unwrap_or_default();
        let text = str::from_utf8(&self.bytes[..bytes]).expect("only ASCII was taken from text");
        self.joined.clear();
        let mut start = 0;
        for end in &mut self.ends[..cells] {
            self.joined += &text[std::mem::replace(&mut start, *end)..*end];
            *end = self.joined.len();
            self.joined.push(',');
        }
        // The reader counts no lines that end in a bare carriage return.
        let next_line = self.last_line + 1;
        self.last_line = next_line.max(self.reader.line() - u64::from(ends_line));
        let breaks = if self.last_line > next_line { text.matches('\n').count() } else { 0 };
        let line = next_line.max(self.last_line.saturating_sub(breaks as u64));
        Record { line, has_line_breaks: breaks > 0, text: &self.joined, ends: &self.ends[..cells] }
    }
}

pub fn line_too_long(line: u64) -> Error {
    let message = format!(
        "line {line}: it passes the limit of {MAX_LINE_BYTES} bytes in a row; is a quote not closed?"
    );
    Error::new(Code::Limit, message)
}

pub fn too_many_columns() -> Error {
    Error::new(Code::Limit, format!("it passes the limit of {MAX_COLUMNS} columns"))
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
            while let Some(record) = splitter.next(&mut piece, is_last).unwrap() {
                records.push((record.line, record.cells().map(String::from).collect()));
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
