use crate::{Code, Error};

/// Rows of cells in one string, with a byte after each cell.
pub struct Rows {
    text: String,
    /// Where each cell starts, and where the next would.
    bounds: Vec<u32>,
    /// Each row's line, and its first and last bound.
    rows: Vec<(u64, u32, u32)>,
    pub widest: usize,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    text: &'a str,
    bounds: &'a [u32],
}

impl Default for Rows {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0], rows: Vec::new(), widest: 0 }
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|&(line, first, last)| Row {
            line,
            text: &self.text,
            bounds: &self.bounds[first as usize..=last as usize],
        })
    }

    /// Adds a row whose cells end at these places in its text, and have one byte between them.
    pub fn push(&mut self, line: u64, text: &str, ends: &[usize]) {
        let (start, first) = (self.text.len(), self.bounds.len() - 1);
        if let Some(&end) = ends.last() {
            self.text += &text[..end];
            self.text.push(',');
        }
        self.bounds.extend(ends.iter().map(|end| (start + end + 1) as u32));
        self.rows.push((line, first as u32, (first + ends.len()) as u32));
        self.widest = self.widest.max(ends.len());
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.bounds.truncate(1);
        self.rows.clear();
    }
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// How much text there is up to this row's end.
    pub fn end(self) -> usize {
        self.bounds[self.width()] as usize
    }

    /// Without the spaces around it. It is empty past the row's end.
    #[inline(always)]
    pub fn cell(self, column: usize) -> &'a str {
        let Some(&[start, next]) = self.bounds.get(column..column + 2) else { return "" };
        let text = &self.text[start as usize..next as usize - 1];
        let is_visible = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        let is_trim = is_visible(text.as_bytes().first()) && is_visible(text.as_bytes().last());
        if is_trim { text } else { text.trim() }
    }

    /// A cell's length, and its bytes with whatever follows them.
    #[inline(always)]
    pub fn window<const BYTES: usize>(self, column: usize) -> Option<(usize, [u8; BYTES])> {
        let &[start, next] = self.bounds.get(column..)?.first_chunk()?;
        let bytes = self.text.as_bytes().get(start as usize..)?.first_chunk()?;
        Some(((next - start - 1) as usize, *bytes))
    }

    pub fn locate(self, column: &str, error: Error) -> Error {
        error.at(format_args!("line {}, column {column:?}", self.line))
    }
}

pub fn found(text: &str, expected: &str) -> Error {
    let shown: String = text.chars().take(60).collect();
    let found = if text.is_empty() { "nothing".into() } else { format!("{shown:?}") };
    Error::new(Code::InvalidFile, format!("found {found}; expected {expected}"))
}
