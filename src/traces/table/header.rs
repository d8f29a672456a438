//! Finding the delimiter, and the header under any title rows.

use super::HEAD_LINES;
use crate::formats::splitter::Splitter;
use crate::traces::names::{is_action, loose};

const DELIMITERS: [u8; 5] = *b",;\t| ";

#[derive(Clone, Copy)]
pub struct Shape {
    pub delimiter: u8,
    /// How many records that are not blank stand above the header.
    pub titles: usize,
    /// R's `write.table` starts each row with a name that has no cell in the header.
    pub has_row_names: bool,
}

struct Outline {
    cells: usize,
    filled: usize,
    ends_filled: bool,
    names_action: bool,
    has_number: bool,
}

pub fn find(head: &str, is_whole: bool, delimiter: Option<u8>) -> Shape {
    let delimiters = delimiter.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let present = delimiters.iter().filter(|it| head.as_bytes().contains(it));
    let fits = present.filter_map(|&it| fit(&outlines(head, is_whole, it), it));
    // Any prose has spaces.
    let fits =
        fits.filter(|(score, shape)| score.0 || shape.delimiter != b' ' || delimiter.is_some());
    let plain = Shape { delimiter: delimiters[0], titles: 0, has_row_names: false };
    fits.rev().max_by_key(|&(score, _)| score).map_or(plain, |(_, shape)| shape)
}

fn outlines(head: &str, is_whole: bool, delimiter: u8) -> Vec<Outline> {
    let (mut splitter, mut input) = (Splitter::new(delimiter), head);
    let mut outlines = Vec::new();
    while outlines.len() < HEAD_LINES / 2
        && let Ok(Some(record)) = splitter.next(&mut input, is_whole)
    {
        if record.is_blank() {
            continue;
        }
        outlines.push(Outline {
            cells: record.ends.len(),
            filled: record.cells().filter(|cell| !cell.is_empty()).count(),
            ends_filled: record.cells().last().is_some_and(|cell| !cell.is_empty()),
            names_action: record.cells().any(|cell| is_action(&loose(cell))),
            has_number: record.cells().any(|cell| cell.parse::<f64>().is_ok()),
        });
    }
    outlines
}

/// The header under one delimiter, after how well the delimiter fits.
fn fit(records: &[Outline], delimiter: u8) -> Option<((bool, bool, usize, usize), Shape)> {
    let of_width = |width| records.iter().filter(move |record| record.cells == width);
    let widths = records.iter().map(|record| record.cells).filter(|&width| width > 1);
    let (regular, width) = widths.map(|width| (of_width(width).count(), width)).max()?;

    // Title rows fill few cells, so the header is the first full record, or above it.
    let most = of_width(width).map(|record| record.filled).max()?;
    let full = records.iter().position(|record| record.filled >= most && record.cells >= width)?;
    let is_wide = |record: &Outline| record.cells + 1 >= width && 2 * record.filled > most;
    let named = records[..=full].iter().position(|it| it.names_action && is_wide(it));
    let above = records[..full].iter().rposition(|it| is_wide(it) && !it.has_number);
    let titles = named.or(above.filter(|_| records[full].has_number)).unwrap_or(full);

    let (header, rows) = (&records[titles], &records[titles + 1..]);
    let has_row_names = rows.iter().all(|row| row.cells == header.cells + 1)
        && rows.iter().any(|row| row.ends_filled);
    Some((
        (header.names_action, delimiter != b' ', regular, width),
        Shape { delimiter, titles, has_row_names },
    ))
}
