//! The one reader of tables: CSV, as a program or a spreadsheet saved it, and JSON Lines.
//!
//! `header` finds the delimiter and the header, `splitter` splits the text into cells, and `csv`
//! picks out the rows of data. A `TableStream` does this for a file with any columns that arrives
//! in pieces, and a `Table` for a whole text whose headings are known.

mod csv;
mod decimal;
mod header;
mod json_lines;
mod known;
mod numbers;
mod rows;
mod splitter;
mod stream;

pub use decimal::{Decimal, is_digits};
pub use known::{Table, at_line};
pub use numbers::{number, probability, whole_number};
pub use rows::{Row, Rows, unexpected};
pub use stream::{Dialect, TableStream};
