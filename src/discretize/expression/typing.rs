//! Checks the operands of each operator, and converts them where that has only one meaning.

use super::{Expression, Fault, Operator, Parsed, Syntax, spell_text};
use crate::state::{Column, ColumnKind};

/// A part of the expression, with its type and the byte at which it starts.
#[derive(Clone)]
pub struct Typed {
    pub syntax: Syntax,
    pub kind: ColumnKind,
    pub at: usize,
}

impl Typed {
    fn apply(operator: Operator, operands: Vec<Syntax>, kind: ColumnKind, at: usize) -> Self {
        Self { syntax: Syntax::Apply(operator, operands), kind, at }
    }

    pub fn into_expression(self) -> Parsed<Expression> {
        if self.kind == ColumnKind::Category {
            return Err(self.wrong_type("a number or a condition"));
        }
        Ok(Expression { is_condition: self.kind == ColumnKind::Flag, syntax: self.syntax })
    }

    fn wrong_type(&self, expected: &str) -> Fault {
        let (found, hint) = match self.kind {
            ColumnKind::Category => ("text", "== or !="),
            _ => ("a number", "==, < or >"),
        };
        Fault::new(
            self.at,
            &format!("this is {found}; expected {expected}, so compare it by {hint}"),
        )
    }

    fn into_number(self) -> Parsed<Syntax> {
        match self.kind {
            ColumnKind::Number => Ok(self.syntax),
            ColumnKind::Flag => Ok(Syntax::Apply(Operator::Indicator, vec![self.syntax])),
            ColumnKind::Category => Err(self.wrong_type("a number")),
        }
    }

    /// Logs hold flags as 0 and 1, so a column of numbers is true where it is not 0. No other
    /// number is a condition, or else `x == 1 or 2` would always be true.
    fn into_condition(self) -> Parsed<Syntax> {
        match (self.kind, &self.syntax) {
            (ColumnKind::Flag, _) => Ok(self.syntax),
            (ColumnKind::Number, Syntax::Column(_)) => {
                Ok(Syntax::Apply(Operator::Unequal, vec![self.syntax, Syntax::Number(0.0)]))
            }
            _ => Err(self.wrong_type("a condition")),
        }
    }
}

/// The operator applied to as many operands as it takes. `at` is where the whole starts.
pub fn apply(
    operator: Operator,
    mut operands: Vec<Typed>,
    at: usize,
    columns: &[Column],
) -> Parsed<Typed> {
    use {ColumnKind::*, Operator::*};
    if let (Equal | Unequal, [left, right]) = (operator, &mut operands[..]) {
        resolve_text(left, right, columns)?;
        resolve_text(right, left, columns)?;
        if left.kind == Category && right.kind == Category {
            let texts = vec![left.syntax.clone(), right.syntax.clone()];
            let same = Typed::apply(SameText, texts, Flag, at);
            return if operator == Equal { Ok(same) } else { apply(Not, vec![same], at, columns) };
        }
    }
    let (takes, gives) = match operator {
        Not | And | Or => (Flag, Flag),
        If if operands[1].kind == Flag && operands[2].kind == Flag => (Flag, Flag),
        Less | AtMost | Greater | AtLeast | Equal | Unequal | IsMissing => (Number, Flag),
        _ => (Number, Number),
    };
    let mut converted = Vec::new();
    for operand in operands {
        converted.push(match operator {
            IsMissing => operand.syntax,
            _ if takes == Flag || operator == If && converted.is_empty() => {
                operand.into_condition()?
            }
            _ => operand.into_number()?,
        });
    }
    Ok(Typed::apply(operator, converted, gives, at))
}

/// Checks what a column is compared with. The word for a flag's value becomes that value.
fn resolve_text(subject: &Typed, other: &mut Typed, columns: &[Column]) -> Parsed<()> {
    let Syntax::Column(column) = subject.syntax else { return Ok(()) };
    let (column, at) = (&columns[column], other.at);
    let expected = match &other.syntax {
        Syntax::Text(text) if text.is_empty() => {
            "an empty cell equals nothing; expected missing(…)"
        }
        Syntax::Text(text) if !column.values.is_empty() => {
            let value = column.category(text).map_err(|error| Fault { at, error })?;
            if column.kind == ColumnKind::Flag {
                *other = Typed { syntax: Syntax::Truth(value == 1), kind: ColumnKind::Flag, at };
            }
            return Ok(());
        }
        _ => match (column.kind, other.kind) {
            (ColumnKind::Category, ColumnKind::Number | ColumnKind::Flag) => {
                let example = spell_text(column.values.first().map_or("a", |value| &value.name));
                &format!("{} holds text; expected text in quotes, such as {example}", column.name)
            }
            (ColumnKind::Number | ColumnKind::Flag, ColumnKind::Category) => {
                &format!("this is text; expected a number, as {} holds numbers", column.name)
            }
            _ => return Ok(()),
        },
    };
    Err(Fault::new(at, expected))
}
