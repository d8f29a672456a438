//! Reads a log in JSON. The first records show its layout, and the rest are read the same way.

use super::layout::Layout;
use super::record::Json;
use super::steps::StepWriter;
use crate::Result;
use crate::table::{Frame, Framer, MAX_ROW_BYTES, Rows, json_fault, strict_json, unexpected};
use serde::de::IgnoredAny;

const HEAD_RECORDS: usize = 100;
const HEAD_BYTES: usize = 4 * MAX_ROW_BYTES;

#[derive(Default)]
pub struct JsonReader {
    pub framer: Framer,
    pub writer: StepWriter,
    action: Option<String>,
    /// The text, line and array of each record that waits for the layout.
    head: Vec<(String, u64, usize)>,
    layout: Option<Layout>,
    array: usize,
}

impl JsonReader {
    pub fn new(action: Option<String>, keeps_episodes: bool) -> Self {
        let mut reader = Self { action, ..Self::default() };
        reader.writer.keeps_episodes = keeps_episodes;
        reader
    }

    pub fn push(&mut self, text: &str, is_last: bool, rows: &mut Rows) -> Result<()> {
        let mut framer = std::mem::take(&mut self.framer);
        std::mem::swap(rows, &mut self.writer.rows);
        let mut take = |frame: Frame| self.take(frame);
        let mut framed = framer.push(text, &mut take);
        if is_last {
            framed = framed.and_then(|()| framer.finish(&mut take));
        }
        // An earlier record's fault comes first.
        let mut outcome = Ok(());
        if self.layout.is_none() && (is_last || framed.is_err()) {
            outcome = self.read_head();
        }
        if is_last && outcome.is_ok() {
            outcome = self.writer.end_conversations();
        }
        self.framer = framer;
        std::mem::swap(rows, &mut self.writer.rows);
        outcome.and(framed)
    }

    fn take(&mut self, frame: Frame) -> Result<()> {
        if let Some(layout) = self.layout {
            return self.read(layout, frame);
        }
        self.head.push((strict_json(frame.text).into(), frame.line, frame.array));
        let bytes: usize = self.head.iter().map(|(text, ..)| text.len()).sum();
        // A file of one record has layouts of its own, so the second is always waited for.
        let is_enough =
            self.head.len() == HEAD_RECORDS || self.head.len() > 1 && bytes > HEAD_BYTES;
        if is_enough { self.read_head() } else { Ok(()) }
    }

    fn read_head(&mut self) -> Result<()> {
        let head = std::mem::take(&mut self.head);
        let records = Vec::from_iter(head.iter().map(|(text, ..)| Json(text)));
        let layout = *self.layout.insert(Layout::of_file(&records, self.action.as_deref()));
        let is_by_lines = head.iter().all(|(text, _, array)| *array == 0 && !text.contains('\n'));
        self.writer.has_lines = layout == Layout::Step && is_by_lines;
        head.iter().try_for_each(|(text, line, array)| {
            self.read(layout, Frame { text, line: *line, array: *array })
        })
    }

    fn read(&mut self, layout: Layout, Frame { text, line, array }: Frame) -> Result<()> {
        self.writer.line = line;
        if !text.starts_with(['{', '[']) || layout == Layout::Step && !text.starts_with('{') {
            return Err(unexpected(text, "a JSON object").at(format_args!("line {line}")));
        }
        if std::mem::replace(&mut self.array, array) != array && array > 1 {
            self.writer.begin_episode()?;
        }
        if layout == Layout::Step {
            return self.writer.step(text).or_else(|_| self.writer.step(&strict_json(text)));
        }
        let text = strict_json(text);
        serde_json::from_str::<IgnoredAny>(&text).map_err(|fault| json_fault(&fault, line))?;
        self.writer.unpack(layout, Json(&text), 0)
    }
}
