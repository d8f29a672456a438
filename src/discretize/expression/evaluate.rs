//! The value of a syntax tree in one row. Conditions are 0 or 1, and NaN is missing.

use super::{Operator, Syntax};
use crate::state::Datum;

const MISSING: f64 = f64::NAN;

/// Also drops the sign of a zero, which SQL engines treat differently from one another.
pub fn finite(number: f64) -> f64 {
    if number.is_finite() { number + 0.0 } else { MISSING }
}

pub fn number(syntax: &Syntax, row: &[Datum]) -> f64 {
    match syntax {
        Syntax::Number(number) => *number,
        Syntax::Truth(truth) => f64::from(*truth),
        Syntax::Text(_) => MISSING,
        Syntax::Column(column) => row[*column].number() + 0.0,
        Syntax::Apply(operator, operands) => finite(apply(*operator, operands, row)),
    }
}

fn text<'a>(syntax: &'a Syntax, row: &[Datum<'a>]) -> Option<&'a str> {
    match syntax {
        Syntax::Text(text) => Some(text),
        Syntax::Column(column) => match row[*column] {
            Datum::Text(text) => Some(text),
            _ => None,
        },
        _ => None,
    }
}

fn apply(operator: Operator, operands: &[Syntax], row: &[Datum]) -> f64 {
    use Operator::*;
    let a = number(&operands[0], row);
    let b = match operands.get(1) {
        Some(second) if operator != If => number(second, row),
        _ => 0.0,
    };
    match operator {
        If => number(&operands[if a == 1.0 { 1 } else { 2 }], row),
        IsMissing => f64::from(a.is_nan() && text(&operands[0], row).is_none()),
        SameText => match (text(&operands[0], row), text(&operands[1], row)) {
            (Some(left), Some(right)) => f64::from(left == right),
            _ => MISSING,
        },
        Min => a.min(b),
        Max => a.max(b),
        And if a == 0.0 || b == 0.0 => 0.0,
        Or if a == 1.0 || b == 1.0 => 1.0,
        _ if a.is_nan() || b.is_nan() => MISSING,
        And | Or | Indicator => a,
        Not => 1.0 - a,
        Negate => -a,
        Abs => a.abs(),
        Sign => f64::from(a > 0.0) - f64::from(a < 0.0),
        Floor => a.floor(),
        Ceil => a.ceil(),
        Round => a.round(),
        Sqrt => a.sqrt(),
        Exp => libm::exp(a),
        Log => libm::log(a),
        Sin => libm::sin(a),
        Cos => libm::cos(a),
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        Modulo => a - b * (a / b).floor(),
        Power => libm::pow(a, b),
        Hypot => (a * a + b * b).sqrt(),
        Atan2 => libm::atan2(a, b),
        Less => f64::from(a < b),
        AtMost => f64::from(a <= b),
        Greater => f64::from(a > b),
        AtLeast => f64::from(a >= b),
        Equal => f64::from(a == b),
        Unequal => f64::from(a != b),
    }
}
