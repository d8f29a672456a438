//! Finds the delimiter, and the header under any title rows.

use super::rows::{Row, Rows};
use super::splitter::{Record, Splitter};

const DELIMITERS: [u8; 5] = *b",;\t| ";
/// How many rows are searched for known headings, and how many are weighed for a guess.
const SEARCHED_ROWS: usize = 20;
const WEIGHED_ROWS: usize = 50;
/// The columns of a table without a header are `column_0`, `column_1` and so on.
pub const UNNAMED: &str = "column";

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub delimiter: u8,
    /// How many rows above the header are not blank.
    pub titles: usize,
    pub lacks_header: bool,
    /// R's `write.table` starts each row with a name that has no cell in the header.
    pub has_row_names: bool,
    /// Whether the reader must refuse short rows and unclosed quotes. With known columns, the
    /// caller notices a missing cell, and a cell of JSON may span lines.
    pub is_strict: bool,
}

/// How well a delimiter fits. The fields are compared in order, and greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_key: bool,
    is_not_space: bool,
    /// How many rows have the commonest width.
    regular_rows: usize,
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
pub fn guess_shape(
    head: &str,
    is_whole: bool,
    delimiter: Option<u8>,
    is_key: fn(&str) -> bool,
) -> Shape {
    let delimiters = delimiter.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let fits = delimiters.iter().filter(|it| head.as_bytes().contains(it)).filter_map(|&it| {
        let rows = first_rows(head, is_whole, it, WEIGHED_ROWS);
        fit(&Vec::from_iter(rows.iter()), it, is_key)
    });
    // Any prose has spaces, so they delimit only a header with the key, or plain data.
    let fits = fits.filter(|(fit, shape)| {
        fit.has_key || fit.is_not_space || shape.lacks_header || delimiter.is_some()
    });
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

fn fit(rows: &[Row], delimiter: u8, is_key: fn(&str) -> bool) -> Option<(Fit, Shape)> {
    let filled = |row: &Row| row.cells().filter(|cell| !cell.is_empty()).count();
    let has_key = |row: &Row| row.cells().any(is_key);
    let has_number = |row: &Row| row.cells().any(is_number);
    let of_width = |width| rows.iter().filter(move |row| row.width() == width);
    let widths = rows.iter().map(|row| row.width()).filter(|&width| width > 1);
    let (regular_rows, width) = widths.map(|it| (of_width(it).count(), it)).max()?;

    // Title rows fill few cells, so the header is the first full row, or above it.
    let most = of_width(width).map(filled).max()?;
    let full = rows.iter().position(|row| filled(row) >= most && row.width() >= width)?;
    let is_wide = |row: &Row| row.width() + 1 >= width && 2 * filled(row) > most;
    let keyed = rows[..=full].iter().position(|row| has_key(row) && is_wide(row));
    let above = rows[..full].iter().rposition(|row| is_wide(row) && !has_number(row));
    let titles = keyed.or(above.filter(|_| has_number(&rows[full]))).unwrap_or(full);

    let (header, data) = (&rows[titles], &rows[titles + 1..]);
    let has_row_names = data.iter().all(|row| row.width() == header.width() + 1)
        && data.iter().any(|row| !row.cell(header.width()).is_empty());
    let lacks_header = !has_key(header) && is_data(*header, data);
    let first_row = rows.iter().position(|row| row.width() == width && is_wide(row));
    let titles = first_row.filter(|_| lacks_header).unwrap_or(titles);
    Some((
        Fit { has_key: has_key(header), is_not_space: delimiter != b' ', regular_rows, width },
        Shape { delimiter, titles, lacks_header, has_row_names, is_strict: true },
    ))
}

/// Whether the row is like those below it, and not the `0,1,2` that pandas writes for names.
fn is_data(row: Row, below: &[Row]) -> bool {
    let is_like_others = |(column, cell): (usize, &str)| {
        let is_alike = |other: &str| other == cell || is_number(other) && is_number(cell);
        below.iter().any(|other| is_alike(other.cell(column)))
    };
    let is_numbered = |skipped| {
        row.cells().skip(skipped).enumerate().all(|(column, cell)| cell == column.to_string())
    };
    let is_all_numbers = |row: Row| row.cells().all(is_number);
    !is_numbered(usize::from(row.cell(0).is_empty()))
        && (is_all_numbers(row) || row.cells().enumerate().all(is_like_others))
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}
