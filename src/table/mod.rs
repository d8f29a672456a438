//! The one reader of tables: CSV, as a program or a spreadsheet saved it, and JSON.
//!
//! `header` finds the delimiter and the header, `splitter` splits the text into cells, and `csv`
//! picks out the rows of data. A `Table` does this for a whole text whose headings are known.
//! For JSON, `framer` splits the text into records, and `flatten` turns a record into cells.

mod csv;
mod decimal;
mod flatten;
mod framer;
mod header;
mod known;
mod numbers;
mod printed;
mod rows;
mod splitter;
mod times;

pub use csv::CsvReader;
pub use decimal::{Decimal, is_digits};
pub use flatten::{Flattener, json_fault, strict_json};
pub use framer::{Frame, Framer};
pub use header::{UNNAMED, guess_shape};
pub use known::{Table, at_line};
pub use numbers::{number, probability, whole_number};
pub use printed::{Leaf, parse_printed};
pub use rows::{MAX_COLUMNS, MAX_ROW_BYTES, Row, Rows, composed, unexpected};
pub use times::{DateOrder, seconds};
