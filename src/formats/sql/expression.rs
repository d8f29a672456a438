//! A defined column, as src/discretize/expression/evaluate.rs computes it. A condition is 0 or 1.

use super::dialect::double;
use super::stages::{Column, Stages};
use crate::discretize::expression::{Operator, Syntax};

impl Stages {
    /// `row` has the earlier columns.
    pub fn define(&mut self, syntax: &Syntax, row: &[Column]) -> Column {
        let mut inputs = Vec::new();
        let value = self.value(syntax, row, &mut inputs);
        if let Syntax::Apply(..) = syntax { inputs[0] } else { self.finite(&inputs, &value) }
    }

    /// A literal or a column. A column also joins `inputs`.
    fn value(&mut self, syntax: &Syntax, row: &[Column], inputs: &mut Vec<Column>) -> String {
        let column = match syntax {
            Syntax::Number(number) => return double(*number),
            Syntax::Truth(truth) => return double(f64::from(*truth)),
            Syntax::Text(text) => return self.dialect.text(text),
            Syntax::Column(column) => row[*column],
            Syntax::Apply(operator, operands) => {
                let (mut values, mut used) = (Vec::new(), Vec::new());
                for operand in operands {
                    values.push(self.value(operand, row, &mut used));
                }
                let mut pieces = template(*operator).split('@');
                let mut sql = String::from(pieces.next().unwrap_or_default());
                for piece in pieces {
                    sql += &values[usize::from(piece.as_bytes()[0] - b'a')];
                    sql += &piece[1..];
                }
                self.finite(&used, &sql)
            }
        };
        inputs.push(column);
        column.to_string()
    }

    /// NaN is above infinity in both engines.
    fn finite(&mut self, inputs: &[Column], sql: &str) -> Column {
        let (number, limit) = (format!("CAST({sql} AS DOUBLE)"), double(f64::INFINITY));
        self.add(inputs, &format!("CASE WHEN abs({number}) < {limit} THEN {number} + 0e0 END"))
    }
}

/// `@a`, `@b` and `@c` are the operands. The guards keep DuckDB from raising errors, and Spark from
/// rounding to a BIGINT that is too small.
fn template(operator: Operator) -> &'static str {
    use Operator::*;
    match operator {
        Negate => "-@a",
        Abs => "abs(@a)",
        Sign => "sign(@a)",
        Floor => "CASE WHEN abs(@a) < 1e16 THEN floor(@a) ELSE @a END",
        Ceil => "CASE WHEN abs(@a) < 1e16 THEN ceil(@a) ELSE @a END",
        Round => "round(@a)",
        Sqrt => "sqrt(CASE WHEN @a >= 0 THEN @a END)",
        Exp => "exp(@a)",
        Log => "ln(CASE WHEN @a > 0 THEN @a END)",
        Sin => "sin(CASE WHEN @a - @a = 0 THEN @a END)",
        Cos => "cos(CASE WHEN @a - @a = 0 THEN @a END)",
        Add => "@a + @b",
        Subtract => "@a - @b",
        Multiply => "@a * @b",
        Divide => "@a / nullif(@b, 0)",
        Modulo => {
            "@a - @b * CASE WHEN abs(@a / nullif(@b, 0)) < 1e16 THEN floor(@a / nullif(@b, 0)) ELSE @a / nullif(@b, 0) END"
        }
        Power => "pow(@a, @b)",
        Hypot => "sqrt(@a * @a + @b * @b)",
        Atan2 => "atan2(@a, @b)",
        Min => "least(@a, @b)",
        Max => "greatest(@a, @b)",
        Less => "@a < @b",
        AtMost => "@a <= @b",
        Greater => "@a > @b",
        AtLeast => "@a >= @b",
        Equal | SameText => "@a = @b",
        Unequal => "@a <> @b",
        IsMissing => "@a IS NULL",
        Not => "1 - @a",
        And => "@a = 1 AND @b = 1",
        Or => "@a = 1 OR @b = 1",
        Indicator => "@a",
        If => "CASE WHEN @a = 1 THEN @b ELSE @c END",
    }
}
