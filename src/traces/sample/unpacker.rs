//! Unpacks the cells that hold printed values. A scalar such as `tensor([1])` loses its wrapping.
//! An array keeps its cell, and gains a column for each part.

use crate::table::{Leaf, MAX_COLUMNS, Row, Rows, parse_printed};
use crate::traces::cell::{Cell, Spelling};
use std::collections::BTreeMap;

/// How many rows show what a column holds.
const EXAMINED_ROWS: usize = 1000;
/// Damaged cells are reported with their lines, if no more than one in this many is.
const CELLS_PER_DAMAGED: usize = 50;

#[derive(Clone)]
enum Packing {
    Plain,
    Scalar,
    /// The path of each leaf.
    Parts(Vec<String>),
}

#[derive(Clone, Default)]
pub struct Unpacker {
    /// Each unpacked column's name and, for a part, the column of the whole.
    pub header: Vec<(String, Option<usize>)>,
    /// For each of the file's columns.
    packings: Vec<Packing>,
    /// For each unpacked column, whether Python spelled it.
    is_printed: Vec<bool>,
    /// Whether it leaves every row as it is.
    is_idle: bool,
}

impl Unpacker {
    pub fn new(rows: &Rows, names: &[String]) -> Self {
        let mut this = Self::default();
        for (column, name) in names.iter().enumerate() {
            let stride = rows.len().div_ceil(EXAMINED_ROWS) | 1;
            let mut packing =
                packing((0..rows.len()).step_by(stride).map(|it| rows.get(it).cell(column)));
            let whole = this.header.len();
            this.header.push((name.clone(), None));
            if let Packing::Parts(paths) = &packing {
                let parts = Vec::from_iter(paths.iter().map(|path| format!("{name}{path}")));
                if whole + parts.len() > MAX_COLUMNS
                    || parts.iter().any(|part| names.contains(part))
                {
                    packing = Packing::Plain;
                } else {
                    this.header.extend(parts.into_iter().map(|part| (part, Some(whole))));
                }
            }
            this.is_printed.resize(this.header.len(), !matches!(packing, Packing::Plain));
            this.packings.push(packing);
        }
        Self { is_idle: !this.is_printed.contains(&true), ..this }
    }

    pub fn is_printed(&self, column: usize) -> bool {
        self.is_printed[column]
    }

    /// None if they need no unpacking.
    pub fn unpack_all(&self, rows: &Rows) -> Option<Rows> {
        let mut unpacked = (!self.is_idle).then(Rows::default)?;
        rows.iter().for_each(|row| self.unpack(row, &mut unpacked));
        Some(unpacked)
    }

    #[inline(always)]
    pub fn unpacked<'a>(&self, row: Row<'a>, buffer: &'a mut Rows) -> Row<'a> {
        if self.is_idle {
            return row;
        }
        buffer.clear();
        self.unpack(row, buffer);
        buffer.get(0)
    }

    /// A cell that does not fit is copied to each part, where an error can quote it.
    fn unpack(&self, row: Row, rows: &mut Rows) {
        let mut cells = Vec::with_capacity(self.header.len());
        for (column, packing) in self.packings.iter().enumerate() {
            let cell = row.cell(column);
            match packing {
                Packing::Plain => cells.push(cell),
                Packing::Scalar => cells.push(match parse_printed(cell).as_deref() {
                    Some([leaf]) => leaf.text,
                    _ => cell,
                }),
                Packing::Parts(paths) => {
                    cells.push(cell);
                    match parse_printed(cell).and_then(|leaves| arrange(leaves, paths)) {
                        Some(leaves) => cells.extend(leaves.iter().map(|leaf| leaf.text)),
                        None => cells.extend(paths.iter().map(|_| cell)),
                    }
                }
            }
        }
        rows.push_cells(row.line, cells);
    }
}

/// The leaves in the order of these paths, since a dict's keys may come in any. None if they differ.
fn arrange<'a>(mut leaves: Vec<Leaf<'a>>, paths: &[String]) -> Option<Vec<Leaf<'a>>> {
    for (place, path) in paths.iter().enumerate() {
        let found = leaves.get(place..)?.iter().position(|leaf| &leaf.path == path)?;
        leaves.swap(place, place + found);
    }
    (leaves.len() == paths.len()).then_some(leaves)
}

fn packing<'a>(cells: impl Iterator<Item = &'a str>) -> Packing {
    // By the sorted paths: the paths as they first came, and how many cells have them.
    let mut shapes = BTreeMap::<Vec<String>, (Vec<String>, usize)>::new();
    let (mut filled, mut plain) = (0, 0);
    for cell in cells {
        let Some(leaves) = parse_printed(cell) else {
            let value = Cell::read(cell, Spelling::Point).numeric();
            filled += usize::from(value != Cell::Empty);
            plain += usize::from(matches!(value, Cell::Number(_) | Cell::Text("true" | "false")));
            continue;
        };
        filled += 1;
        let paths = Vec::from_iter(leaves.into_iter().map(|leaf| leaf.path));
        let mut sorted = paths.clone();
        sorted.sort_unstable();
        shapes.entry(sorted).or_insert((paths, 0)).1 += 1;
    }
    let is_usual = |count: usize| (filled - count) * CELLS_PER_DAMAGED <= filled;
    match shapes.into_values().max_by_key(|&(_, count)| count) {
        Some((paths, count)) if paths == [""] && is_usual(count + plain) => Packing::Scalar,
        Some((paths, count)) if !paths.is_empty() && is_usual(count) => Packing::Parts(paths),
        _ => Packing::Plain,
    }
}
