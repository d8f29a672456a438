//! The first rows of a file, column by column.

use super::Decimal;
use super::cell::Cell;
use super::dictionary::Dictionary;
use super::names::normalize;
use crate::table::{Row, Rows, TableStream};
use crate::{Code, Error, Result, fail};

pub struct Sample {
    pub(super) columns: Vec<Column>,
    /// Whether the file has no further rows.
    pub(super) is_complete: bool,
    pub(super) table_notes: Vec<String>,
    /// The sampled rows, then any that were read with them.
    pub(super) read: Rows,
    /// How many rows are sampled.
    pub(super) len: usize,
}

pub struct Column {
    pub name: String,
    pub normalized: String,
    pub is_named: bool,
    pub decimal: Decimal,
    /// For each row, its value's rank in the canonical order.
    pub ranks: Vec<u32>,
    /// The distinct numbers, ascending. They have the first ranks.
    pub numbers: Vec<f64>,
    dictionary: Dictionary,
    /// The dictionary's code for each rank.
    order: Vec<u32>,
}

impl Sample {
    /// Takes the rows that the table has read, and samples the first `len`.
    pub(super) fn take(table: &mut TableStream, len: usize, width: usize) -> Result<Self> {
        let read = std::mem::take(&mut table.rows);
        if len == 0 {
            fail!(InvalidFile, "it has no rows; expected a header, then a row for each step");
        }
        let header = &table.header()[..width];
        let decimal = match (table.dialect.decimal, table.delimiter()) {
            (_, None) => Decimal::Point,
            (Some(decimal), _) => decimal,
            (_, Some(delimiter)) => Decimal::guess(read.iter().take(len), header, delimiter)?,
        };
        let column = |index: usize| {
            let cells = || read.iter().take(len).map(move |row| row.cell(index));
            let column = Column::new(&header[index], index, cells(), decimal);
            let may_differ = table.dialect.decimal.is_none() && table.delimiter().is_some();
            let other = column.other_decimal().filter(|_| may_differ);
            let other = other.map(|other| Column::new(&header[index], index, cells(), other));
            other.filter(|other| other.words() == 0).unwrap_or(column)
        };
        let columns: Vec<Column> = (0..header.len()).map(column).collect();
        for (index, Column { name, .. }) in columns.iter().enumerate() {
            if columns[..index].iter().any(|earlier| &earlier.name == name) {
                fail!(InvalidFile, "the header has {name:?} twice; expected distinct names");
            }
        }
        Ok(Self { columns, is_complete: len == read.len(), table_notes: table.notes(), read, len })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.read.iter().take(self.len)
    }

    pub(super) fn name(&self, column: usize) -> &str {
        &self.columns[column].name
    }

    pub(super) fn position(&self, normalized: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.normalized == normalized)
    }

    /// The column that an option names.
    pub(super) fn find(&self, option: &str, name: &str) -> Result<usize> {
        let names = self.columns.iter().map(|column| column.name.as_str());
        let exact = names.clone().position(|known| known == name);
        let found = exact.or_else(|| self.position(&normalize(name)));
        found.ok_or_else(|| Error::unknown(Code::UnknownName, "column", name, names).at(option))
    }
}

impl Column {
    fn new<'a>(
        name: &str,
        index: usize,
        cells: impl Iterator<Item = &'a str>,
        decimal: Decimal,
    ) -> Self {
        let cells = cells.map(|text| Cell::read(text, decimal));
        let mut dictionary = Dictionary::default();
        let mut ranks: Vec<u32> = cells.map(|cell| dictionary.add(cell) as u32).collect();
        let (order, rank_of) = dictionary.sorted();
        ranks.iter_mut().for_each(|rank| *rank = rank_of[*rank as usize]);
        let number = |&id: &u32| match dictionary.get(id as usize) {
            Cell::Number(number) => Some(number),
            _ => None,
        };
        let numbers = order.iter().map_while(number).collect();
        let is_named = !name.is_empty();
        let name: String = if is_named { name.into() } else { format!("column {}", index + 1) };
        Self {
            normalized: normalize(&name),
            name,
            is_named,
            decimal,
            ranks,
            numbers,
            dictionary,
            order,
        }
    }

    pub fn distinct(&self) -> usize {
        self.order.len()
    }

    pub fn value(&self, rank: usize) -> Cell<'_> {
        self.dictionary.get(self.order[rank] as usize)
    }

    pub fn cell(&self, row: usize) -> Cell<'_> {
        self.value(self.ranks[row] as usize)
    }

    /// The values that are not numbers.
    fn others(&self) -> impl Iterator<Item = Cell<'_>> {
        (self.numbers.len()..self.distinct()).map(|rank| self.value(rank))
    }

    pub fn has_empty(&self) -> bool {
        self.others().any(|cell| cell.numeric() == Cell::Empty)
    }

    /// Whether most values are numbers. A stray word among them is then reported as an error.
    pub fn is_numeric(&self) -> bool {
        self.numbers.len() > self.words()
    }

    fn words(&self) -> usize {
        self.others().filter(|cell| cell.numeric() != Cell::Empty).count()
    }

    /// The other decimal mark, if this column may use it: a spreadsheet does not convert numbers
    /// that it took for text. But a "3,4" that recurs is more likely a pair of numbers.
    fn other_decimal(&self) -> Option<Decimal> {
        match self.decimal {
            _ if self.words() == 0 => None,
            Decimal::Comma => Some(Decimal::Point),
            Decimal::Point => self.is_like_id().then_some(Decimal::Comma),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.numbers.iter().all(|number| number.fract() == 0.0)
    }

    /// Whether nearly every row has a value of its own.
    pub fn is_like_id(&self) -> bool {
        self.ranks.len() >= 100 && self.distinct() * 20 > self.ranks.len() * 19
    }
}
