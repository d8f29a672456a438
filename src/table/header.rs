//! Finds the delimiter, and the header under any title rows.

use super::rows::{Row, Rows};
use super::splitter::{Record, Splitter};

const DELIMITERS: [u8; 5] = *b",;\t| ";
/// How many rows are searched for known headings, and how many are weighed for a guess.
const SEARCHED_ROWS: usize = 20;
const WEIGHED_ROWS: usize = 50;

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub delimiter: u8,
    /// How many rows above the header are not blank.
    pub titles: usize,
    /// R's `write.table` starts each row with a name that has no cell in the header.
    pub has_row_names: bool,
    /// Whether the reader must refuse short rows and unclosed quotes. With known columns, the
    /// caller notices a missing cell, and a cell of JSON may span lines.
    pub is_strict: bool,
}

/// What a row shows about being the header.
struct Outline {
    cells: usize,
    filled: usize,
    ends_filled: bool,
    has_key: bool,
    has_number: bool,
}

/// How well a delimiter fits. The fields are compared in order, and greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_key: bool,
    is_not_space: bool,
    rows_of_usual_width: usize,
    width: usize,
}

/// The shape in which an early row passes `is_header`, and what `is_header` made of that row.
pub fn search<T>(text: &str, is_header: impl Fn(Row) -> Option<T>) -> Option<(Shape, T)> {
    DELIMITERS.into_iter().filter(|&it| it != b' ').find_map(|delimiter| {
        let rows = first_rows(text, true, delimiter, SEARCHED_ROWS);
        rows.iter().enumerate().find_map(|(titles, row)| {
            Some((Shape { delimiter, titles, ..Shape::default() }, is_header(row)?))
        })
    })
}

/// The likeliest shape for unknown columns. `is_key` recognises a heading that most files have.
pub fn guess(head: &str, is_whole: bool, delimiter: Option<u8>, is_key: fn(&str) -> bool) -> Shape {
    let outline = |row: Row| Outline {
        cells: row.width(),
        filled: row.cells().filter(|cell| !cell.is_empty()).count(),
        ends_filled: row.cells().last().is_some_and(|cell| !cell.is_empty()),
        has_key: row.cells().any(is_key),
        has_number: row.cells().any(|cell| cell.parse::<f64>().is_ok()),
    };
    let delimiters = delimiter.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let fits = delimiters.iter().filter(|it| head.as_bytes().contains(it)).filter_map(|&it| {
        let rows = first_rows(head, is_whole, it, WEIGHED_ROWS);
        fit(&Vec::from_iter(rows.iter().map(outline)), it)
    });
    // Any prose has spaces, so they delimit only a header with the key.
    let fits = fits.filter(|(fit, _)| fit.has_key || fit.is_not_space || delimiter.is_some());
    let plain = Shape { delimiter: delimiters[0], is_strict: true, ..Shape::default() };
    fits.rev().max_by_key(|&(fit, _)| fit).map_or(plain, |(_, shape)| shape)
}

/// Skips blank rows, and stops at a row that passes a limit.
fn first_rows(mut text: &str, is_whole: bool, delimiter: u8, most: usize) -> Rows {
    let (mut splitter, mut rows) = (Splitter::new(delimiter), Rows::default());
    while rows.len() < most
        && let Ok(Some(Record { row, .. })) = splitter.next(&mut text, is_whole)
    {
        if !row.is_blank() {
            rows.push(row);
        }
    }
    rows
}

fn fit(rows: &[Outline], delimiter: u8) -> Option<(Fit, Shape)> {
    let of_width = |width| rows.iter().filter(move |row| row.cells == width);
    let widths = rows.iter().map(|row| row.cells).filter(|&width| width > 1);
    let (rows_of_usual_width, width) = widths.map(|it| (of_width(it).count(), it)).max()?;

    // Title rows fill few cells, so the header is the first full row, or above it.
    let most = of_width(width).map(|row| row.filled).max()?;
    let full = rows.iter().position(|row| row.filled >= most && row.cells >= width)?;
    let is_wide = |row: &Outline| row.cells + 1 >= width && 2 * row.filled > most;
    let keyed = rows[..=full].iter().position(|row| row.has_key && is_wide(row));
    let above = rows[..full].iter().rposition(|row| is_wide(row) && !row.has_number);
    let titles = keyed.or(above.filter(|_| rows[full].has_number)).unwrap_or(full);

    let (header, data) = (&rows[titles], &rows[titles + 1..]);
    let has_row_names = data.iter().all(|row| row.cells == header.cells + 1)
        && data.iter().any(|row| row.ends_filled);
    Some((
        Fit {
            has_key: header.has_key,
            is_not_space: delimiter != b' ',
            rows_of_usual_width,
            width,
        },
        Shape { delimiter, titles, has_row_names, is_strict: true },
    ))
}
