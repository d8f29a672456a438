//! Delimited text as records, of bounded size.

use crate::{Code, Error, Result};
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_COLUMNS: usize = 4096;

/// Splits delimited text into records, wherever its pieces end.
pub struct Splitter {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of the two the unfinished record fills.
    filled: (usize, usize),
    last_line: u64,
}

pub struct Record<'a> {
    /// The line on which it starts.
    pub line: u64,
    pub has_line_breaks: bool,
    pub text: &'a str,
    pub ends: &'a [usize],
}

impl<'a> Record<'a> {
    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        let (text, starts) = (self.text, [0].iter().chain(self.ends));
        starts.zip(self.ends).map(move |(&start, &end)| text[start..end].trim())
    }

    /// Empty past the record's end.
    pub fn cell(&self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        self.text[column.checked_sub(1).map_or(0, |before| self.ends[before])..end].trim()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: vec![0; 1 << 10],
            ends: vec![0; MAX_COLUMNS],
            filled: (0, 0),
            last_line: 0,
        }
    }

    /// The next whole record, which is taken off the input.
    pub fn next(&mut self, input: &mut &[u8], is_last: bool) -> Result<Option<Record<'_>>> {
        // The reader takes empty input for the end of the file.
        while is_last || !input.is_empty() {
            let (bytes, ends) = &mut self.filled;
            let (result, read, more_bytes, more_ends) =
                self.reader.read_record(input, &mut self.bytes[*bytes..], &mut self.ends[*ends..]);
            let ends_line = input[..read].ends_with(b"\n");
            (*input, *bytes, *ends) = (&input[read..], *bytes + more_bytes, *ends + more_ends);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::End => break,
                ReadRecordResult::Record => return Ok(Some(self.record(ends_line))),
                ReadRecordResult::OutputFull if *bytes <= MAX_LINE_BYTES => {
                    self.bytes.resize((2 * *bytes).min(MAX_LINE_BYTES + 1), 0);
                }
                ReadRecordResult::OutputFull => return Err(line_too_long(self.last_line + 1)),
                ReadRecordResult::OutputEndsFull => {
                    return Err(too_many_columns().at(format_args!("line {}", self.last_line + 1)));
                }
            }
        }
        Ok(None)
    }

    fn record(&mut self, ends_line: bool) -> Record<'_> {
        let (bytes, ends) = std::mem::take(&mut self.filled);
        let text = str::from_utf8(&self.bytes[..bytes]).expect("only ASCII was taken from text");
        // The reader counts no lines that end in a bare carriage return.
        let next_line = self.last_line + 1;
        self.last_line = next_line.max(self.reader.line() - u64::from(ends_line));
        let breaks = if self.last_line > next_line { text.matches('\n').count() } else { 0 };
        let line = next_line.max(self.last_line.saturating_sub(breaks as u64));
        Record { line, has_line_breaks: breaks > 0, text, ends: &self.ends[..ends] }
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
