//! Encodes cells as the values of another graph's variable.

use crate::state::{TEST_VALUES, UNASKED, Value, ValueId, Variable};
use crate::table::unexpected;
use crate::traces::cell::{Cell, Spelling};
use crate::traces::dictionary::Dictionary;
use crate::traces::encoder::{ID_ADVICE, MAX_CATEGORIES};
use crate::{Result, fail};

pub struct GivenVariable {
    /// With any values that only this log has, after the `known` ones.
    pub variable: Variable,
    pub known: usize,
    /// The cells so far, and the value of each.
    cells: Dictionary,
    values: Vec<ValueId>,
}

impl GivenVariable {
    pub fn new(variable: &Variable, spelling: Spelling) -> Self {
        let (known, cells, values) = (variable.values.len(), Dictionary::default(), Vec::new());
        let mut this = Self { variable: variable.clone(), known, cells, values };
        // A name that is spelled as the log would spell it comes first.
        for is_exact in [true, false] {
            for (value, id) in variable.values.iter().zip(0..) {
                let cell = Cell::read(&value.name, spelling).category();
                if (cell.name() == value.name) == is_exact
                    && this.cells.add(cell) == this.values.len()
                {
                    this.values.push(id);
                }
            }
        }
        this
    }

    /// Every value that it can give is below this.
    pub fn capacity(&self) -> usize {
        match self.variable {
            Variable { test: Some(_), .. } => self.known,
            Variable { cuts: Some(_), .. } => self.known + 1,
            _ => self.known.max(MAX_CATEGORIES),
        }
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    pub fn encode(&mut self, cell: Cell) -> Result<ValueId> {
        let cell = if self.variable.cuts.is_some() { cell.numeric() } else { cell.category() };
        if let Cell::Number(number) = cell
            && let Some(bin) = self.variable.bin_of(number)
        {
            return Ok(bin);
        }
        let code = self.cells.add(cell);
        if code == self.values.len() {
            let value = self.find_or_add(cell)?;
            self.values.push(value);
        }
        Ok(self.values[code])
    }

    fn find_or_add(&mut self, cell: Cell) -> Result<ValueId> {
        let name = cell.name();
        let synonym = match name.as_str() {
            "false" => "0",
            "true" => "1",
            "0" => "false",
            "1" => "true",
            _ => "",
        };
        if let Some(value) =
            Some(synonym).filter(|it| !it.is_empty()).and_then(|it| self.variable.value_id(it))
        {
            return Ok(value);
        }
        match (&self.variable.test, &self.variable.cuts) {
            (Some(_), _) if name.is_empty() => return Ok(UNASKED),
            (Some(_), _) => return Err(unexpected(&name, &TEST_VALUES.join(", "))),
            (_, Some(_)) if !name.is_empty() => {
                return Err(unexpected(
                    &name,
                    "a number, or the name of one of the discretizer's bins",
                ));
            }
            _ if self.variable.values.len() >= self.capacity() => {
                fail!(
                    Limit,
                    "it passes the limit of {MAX_CATEGORIES} different values; {ID_ADVICE}"
                );
            }
            _ => {}
        }
        self.variable.values.push(Value::plain(&self.variable.title, &name));
        Ok(self.variable.values.len() as ValueId - 1)
    }
}
