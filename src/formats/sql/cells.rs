//! Reads a column of any type as src/traces/cell.rs reads its text. NULL stands for an empty cell.

use super::Dialect;
use super::stages::{Column, Stages};

const EMPTY: &str = "'', 'NA', 'N/A', 'n/a', '#N/A', '<NA>', 'NaN', 'nan', '-nan', 'NULL', 'null'";
const TRUE: &str = "'true', 'True', 'TRUE', 'np.True_'";
const FALSE: &str = "'false', 'False', 'FALSE', 'np.False_'";

impl Stages {
    /// The name of a category. A whole number has one spelling, whatever its type.
    pub fn category(&mut self, column: Column) -> Column {
        let text = spelled(column);
        let text = match self.dialect {
            Dialect::DuckDb => self.add(&[column], &format!("nfc_normalize({text})")),
            Dialect::Spark => self.add(&[column], &text),
        };
        let whole = self.dialect.pick("\\1", "$1");
        self.add(
            &[text],
            &format!(
                "CASE WHEN {text} IN ({EMPTY}) THEN NULL WHEN {text} IN ({TRUE}) THEN 'true' \
                 WHEN {text} IN ({FALSE}) THEN 'false' WHEN {text} IN ('-0', '-0.0') THEN '0' \
                 ELSE regexp_replace({text}, '^[+]?(-?[0-9]+)([.]0*)?$', '{whole}') END"
            ),
        )
    }

    /// As `category`. DuckDB reads a file's `yes` and `no` as BOOLEAN, so that gives back such words
    /// if they are among the `known` names.
    pub fn known_category(
        &mut self,
        mut column: Column,
        known: &mut dyn Iterator<Item = &String>,
    ) -> Column {
        let mut cases = String::new();
        for name in known {
            let truth = match name.to_ascii_lowercase().as_str() {
                "yes" | "y" | "t" => true,
                "no" | "n" | "f" => false,
                _ => continue,
            };
            cases += &format!("WHEN 'boolean {truth}' THEN '{name}' ");
        }
        if !cases.is_empty() {
            let text = spelled(column);
            let sql =
                format!("CASE lower(typeof({column})) || ' ' || {text} {cases}ELSE {text} END");
            column = self.add(&[column], &sql);
        }
        self.category(column)
    }

    /// A DOUBLE that is never NaN. Text that is no number stops the query.
    pub fn number(&mut self, column: Column, name: &str) -> Column {
        let text = spelled(column);
        let error = self.dialect.error(&format!("{name} holds text; expected a number"));
        self.add(
            &[column],
            &format!(
                "CASE WHEN lower(typeof({column})) = 'double' THEN nullif(CAST({column} AS DOUBLE), CAST('NaN' AS DOUBLE)) + 0e0 \
                 WHEN {column} IS NULL OR {text} IN ({EMPTY}, 'None') THEN NULL \
                 WHEN {text} IN ({TRUE}) THEN 1e0 WHEN {text} IN ({FALSE}) THEN 0e0 \
                 ELSE coalesce(TRY_CAST({text} AS DOUBLE), {error}) + 0e0 END"
            ),
        )
    }

    /// A counter, or a time in seconds.
    pub fn step(&mut self, column: Column) -> Column {
        let text = spelled(column);
        let seconds = match self.dialect {
            Dialect::DuckDb => format!("epoch(CAST({text} AS TIMESTAMPTZ))"),
            Dialect::Spark => format!("CAST(CAST({text} AS TIMESTAMP) AS DOUBLE)"),
        };
        self.add(&[column], &format!("coalesce(TRY_CAST({text} AS DOUBLE), {seconds})"))
    }

    /// Whether any of the columns says yes.
    pub fn any_flag(&mut self, columns: &[Column]) -> Column {
        let mut sql = String::from("false");
        for &column in columns {
            sql += &format!(
                " OR lower({}) IN ('1', '1.0', 'true', 'np.true_', 't', 'yes', 'y', 'wahr', 'vrai', 'verdadero')",
                spelled(column)
            );
        }
        self.add(columns, &format!("coalesce({sql}, false)"))
    }
}

/// A FLOAT gets its shortest spelling, as in a log.
fn spelled(column: Column) -> String {
    format!("trim(CAST({column} AS STRING))")
}
