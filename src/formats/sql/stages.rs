//! A chain of selections, each of which adds columns to the one before. SQL has no variables, so
//! this is what keeps a value that is used twice from being spelled twice.

use super::Dialect;
use crate::Result;
use std::fmt;

#[derive(Clone, Copy)]
pub struct Column {
    number: usize,
    stage: usize,
}

pub struct Stages {
    pub dialect: Dialect,
    /// What each stage selects, beside all that the one before has.
    selections: Vec<String>,
    columns: usize,
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pg_{}", self.number)
    }
}

pub fn list(columns: &[Column]) -> String {
    joined(columns, ", ", &|_, column| column.to_string())
}

pub fn joined(columns: &[Column], between: &str, term: &dyn Fn(usize, Column) -> String) -> String {
    let mut text = String::new();
    for (index, &column) in columns.iter().enumerate() {
        text += if index == 0 { "" } else { between };
        text += &term(index, column);
    }
    text
}

impl Stages {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, selections: Vec::new(), columns: 0 }
    }

    /// Adds a column in the first stage that has all its `inputs`. With none, it reads the table.
    pub fn add(&mut self, inputs: &[Column], sql: &str) -> Column {
        let stage = inputs.iter().map(|input| input.stage + 1).max().unwrap_or(0);
        self.columns += 1;
        let column = Column { number: self.columns, stage };
        self.select(stage, &format!("{sql} AS {column}"));
        column
    }

    /// Gives a value to a quoted name if the table has no such column. Both engines try the table
    /// first, and then the earlier names of the same selection.
    pub fn default(&mut self, name: &str, value: &str) {
        self.select(0, &format!("{value} AS {name}"));
    }

    fn select(&mut self, stage: usize, item: &str) {
        if stage == self.selections.len() {
            self.selections.push(if stage == 0 { "" } else { " *" }.into());
        }
        let selection = &mut self.selections[stage];
        *selection += &format!("{}\n    {item}", if selection.is_empty() { "" } else { "," });
    }

    /// The start of the query, and the name of its last stage.
    pub fn finish(self, table: &[&str]) -> Result<(String, String)> {
        let (mut query, mut source) = (String::from("WITH "), String::new());
        for part in table {
            source += if source.is_empty() { "" } else { "." };
            source += &self.dialect.name(part)?;
        }
        source += " AS policygraph_table";
        for (stage, selection) in self.selections.iter().enumerate() {
            let name = format!("policygraph_{stage}");
            query += &format!("{name} AS (\n  SELECT{selection}\n  FROM {source}\n),\n");
            source = name;
        }
        Ok((query, source))
    }
}
