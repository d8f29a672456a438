//! Splits JSON that arrives in pieces into records: the lines of JSON Lines, the items of an array,
//! or values that span several lines.

use super::flatten::strict_json;
use crate::{Result, fail};
use serde::de::IgnoredAny;

const MAX_RECORD_BYTES: usize = 128 << 20;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub text: &'a str,
    /// The line on which it starts.
    pub line: u64,
    /// Which of the file's outermost arrays it is in, from 1. Zero if it is in none.
    pub array: usize,
}

#[derive(Default)]
pub struct Framer {
    /// The line that was skipped because the file ends in the middle of it.
    pub cut_line: Option<u64>,
    /// Whether the first record filled a line. A line break then ends each record, so that one
    /// damaged line cannot swallow the rest.
    is_by_lines: bool,
    line_breaks: u64,
    follows_return: bool,
    unfinished: String,
    first_line: u64,
    records: u64,
    arrays: usize,
    is_in_array: bool,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

type Take<'a> = &'a mut dyn FnMut(Frame) -> Result<()>;

impl Framer {
    /// Whether the file ended inside an array.
    pub fn is_unclosed(&self) -> bool {
        self.is_in_array
    }

    pub fn push(&mut self, text: &str, take: Take) -> Result<()> {
        for piece in text.split_inclusive(['\n', '\r']) {
            if std::mem::replace(&mut self.follows_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            let line = piece.trim_end_matches(['\n', '\r']);
            if self.is_by_lines {
                self.append(line)?
            } else {
                self.scan(line, take)?
            }
            if line.len() == piece.len() {
                continue;
            }
            self.is_by_lines |= self.line_breaks + 1 == self.first_line
                && (self.records, self.arrays, self.depth) == (1, 0, 0);
            if self.is_by_lines || self.depth == 0 {
                self.hand_over(take)?;
            } else {
                self.append("\n")?;
            }
            self.line_breaks += 1;
        }
        Ok(())
    }

    /// Skips a last record that is valid as far as it goes.
    pub fn finish(&mut self, take: Take) -> Result<()> {
        // After a power cut, a file may end in zeros.
        let text = self.unfinished.trim_end_matches('\0');
        let is_cut = |fault: &serde_json::Error| {
            let word = &text[text.trim_end_matches(char::is_alphabetic).len()..];
            let is_in_constant = !word.is_empty() && fault.column() + word.len() >= text.len();
            self.records > 0 && (fault.is_eof() || is_in_constant)
        };
        let fault = serde_json::from_str::<IgnoredAny>(&strict_json(text)).err();
        if !text.trim().is_empty() && fault.as_ref().is_some_and(is_cut) {
            self.cut_line = Some(self.first_line);
            return Ok(());
        }
        self.unfinished.truncate(text.len());
        self.hand_over(take)
    }

    /// Follows brackets and strings through part of a line.
    fn scan(&mut self, text: &str, take: Take) -> Result<()> {
        let mut start = 0;
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.is_in_string => self.is_escaped = true,
                b'"' => self.is_in_string ^= true,
                _ if self.is_in_string => {}
                b'[' | b']' | b',' if self.depth == 0 && (byte != b'[' || !self.is_in_array) => {
                    self.append(&text[start..at])?;
                    self.hand_over(take)?;
                    start = at + 1;
                    self.arrays += usize::from(byte == b'[');
                    self.is_in_array = if byte == b',' { self.is_in_array } else { byte == b'[' };
                }
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => {
                    self.depth = self.depth.saturating_sub(1);
                    if self.depth == 0 {
                        self.append(&text[start..=at])?;
                        self.hand_over(take)?;
                        start = at + 1;
                    }
                }
                _ => {}
            }
        }
        self.append(&text[start..])
    }

    fn append(&mut self, mut text: &str) -> Result<()> {
        if self.unfinished.is_empty() {
            text = text.trim_start();
            self.first_line = if text.is_empty() { self.first_line } else { self.line_breaks + 1 };
        }
        if self.unfinished.len() + text.len() > MAX_RECORD_BYTES {
            let line = self.first_line;
            fail!(
                Limit,
                "line {line}: it passes the limit of 128 MiB in one JSON object; save an array of steps, or a line for each"
            );
        }
        self.unfinished += text;
        Ok(())
    }

    fn hand_over(&mut self, take: Take) -> Result<()> {
        let array = if self.is_in_array { self.arrays } else { 0 };
        // Some loggers end each line with a comma.
        let text = self.unfinished.trim_end().trim_end_matches(',');
        if !text.is_empty() {
            self.records += 1;
            take(Frame { text, line: self.first_line, array })?;
        }
        self.unfinished.clear();
        Ok(())
    }
}
