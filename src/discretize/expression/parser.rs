//! Precedence climbing, with Python's precedences.

use super::syntax::{FUNCTIONS, MANY};
use super::tokens::{self, Token};
use super::typing::{self, Typed};
use super::{Expression, Fault, MAX_NESTING, MAX_NODES, Operator, Parsed, Syntax, spell_name};
use crate::state::{Column, ColumnKind};
use crate::{Code, Error};

const ANY: u8 = 0;
const NEGATION: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

/// Each infix operator with its precedence. `in` is a list of `==`.
const INFIX: [(&str, Operator, u8); 16] = [
    ("or", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("<", Operator::Less, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    ("in", Operator::Equal, COMPARISON),
    ("not", Operator::Equal, COMPARISON),
    ("+", Operator::Add, 5),
    ("-", Operator::Subtract, 5),
    ("*", Operator::Multiply, 6),
    ("/", Operator::Divide, 6),
    ("%", Operator::Modulo, 6),
    ("**", Operator::Power, 8),
];

pub fn parse(text: &str, columns: &[Column]) -> Parsed<Expression> {
    let mut parser = Parser { text, columns, token: Token::End, at: 0, end: 0, nesting: 0 };
    parser.advance()?;
    let whole = parser.expression(ANY)?;
    if parser.token != Token::End {
        return Err(parser.unexpected("an operator or the end"));
    }
    whole.into_expression()
}

struct Parser<'a> {
    text: &'a str,
    columns: &'a [Column],
    /// The next token, which spans `at..end`.
    token: Token,
    at: usize,
    end: usize,
    nesting: usize,
}

fn limit(at: usize, most: usize, what: &str) -> Fault {
    let message = format!("expected at most {most} {what}; define a part of it on its own");
    Fault { at, error: Error::new(Code::Limit, message) }
}

impl Parser<'_> {
    fn advance(&mut self) -> Parsed<()> {
        let rest = self.text[self.end..].trim_start();
        self.at = self.text.len() - rest.len();
        let (token, length) =
            tokens::read(rest).map_err(|it| Fault { at: self.at + it.at, ..it })?;
        (self.token, self.end) = (token, self.at + length);
        Ok(())
    }

    /// Passes the symbol if it comes next.
    fn accept(&mut self, symbol: &str) -> Parsed<bool> {
        let is_next = matches!(self.token, Token::Symbol(next) if next == symbol);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.unexpected(symbol)) }
    }

    fn unexpected(&self, expected: &str) -> Fault {
        let found =
            if self.token == Token::End { "the end" } else { &self.text[self.at..self.end] };
        Fault::new(self.at, &format!("found {found}; expected {expected}"))
    }

    fn apply(&self, operator: Operator, operands: Vec<Typed>, at: usize) -> Parsed<Typed> {
        let (applied, mut nodes) = (typing::apply(operator, operands, at, self.columns)?, 0);
        applied.syntax.visit(&mut |_| nodes += 1);
        if nodes > MAX_NODES {
            return Err(limit(self.at, MAX_NODES, "values and operators"));
        }
        Ok(applied)
    }

    /// `right` alone if there is no `left`.
    fn join(&self, left: Option<Typed>, operator: Operator, right: Typed) -> Parsed<Typed> {
        let Some(left) = left else { return Ok(right) };
        let at = left.at;
        self.apply(operator, vec![left, right], at)
    }

    /// Reads up to the first operator whose precedence is `floor` or lower.
    fn expression(&mut self, floor: u8) -> Parsed<Typed> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(limit(self.at, MAX_NESTING, "levels of nesting"));
        }
        let mut left = self.operand(floor)?;
        // The right side of a comparison that came just before: `0 < x < 1` is `0 < x and x < 1`.
        let mut middle = None;
        while let Some(&(symbol, operator, precedence)) =
            INFIX.iter().find(|it| self.token == Token::Symbol(it.0) && it.2 > floor)
        {
            self.advance()?;
            if precedence != COMPARISON {
                // A power groups from the right, and its exponent may have a sign.
                let right = self.expression(precedence.min(SIGN))?;
                left = self.join(Some(left), operator, right)?;
                continue;
            }
            let (earlier, subject) = match middle.take() {
                Some(middle) => (Some(left), middle),
                None => (None, left),
            };
            let comparison = if matches!(symbol, "in" | "not") {
                self.membership(subject, symbol == "not")?
            } else {
                let right = middle.insert(self.expression(COMPARISON)?).clone();
                self.join(Some(subject), operator, right)?
            };
            left = self.join(earlier, Operator::And, comparison)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    /// The rest of `ahead in ("Wall", "Door")`, or of `ahead not in [...]`.
    fn membership(&mut self, subject: Typed, is_negated: bool) -> Parsed<Typed> {
        if is_negated {
            self.expect("in")?;
        }
        let closing = if self.accept("[")? { "]" } else { self.expect("(").map(|()| ")")? };
        let mut any = None;
        for item in self.list(closing)? {
            let is_item = self.join(Some(subject.clone()), Operator::Equal, item)?;
            any = Some(self.join(any, Operator::Or, is_item)?);
        }
        if INFIX.iter().any(|it| self.token == Token::Symbol(it.0) && it.2 >= COMPARISON) {
            return Err(self.unexpected("and, or, or the end"));
        }
        let any = any.expect("a list has an item");
        if is_negated { self.apply(Operator::Not, vec![any], subject.at) } else { Ok(any) }
    }

    /// One or more expressions between commas, and the closing bracket.
    fn list(&mut self, closing: &str) -> Parsed<Vec<Typed>> {
        let mut items = Vec::new();
        while items.is_empty() || self.accept(",")? {
            items.push(self.expression(ANY)?);
        }
        self.expect(closing)?;
        Ok(items)
    }

    fn operand(&mut self, floor: u8) -> Parsed<Typed> {
        let at = self.at;
        let (syntax, kind) = match self.token.clone() {
            Token::Number(number) => (Syntax::Number(number), ColumnKind::Number),
            Token::Text(text) => (Syntax::Text(text), ColumnKind::Category),
            Token::Symbol(word @ ("true" | "false")) => {
                (Syntax::Truth(word == "true"), ColumnKind::Flag)
            }
            Token::Name(name) => self.named(&name)?,
            Token::Function(function) => return self.call(function),
            Token::Symbol("(") => {
                self.advance()?;
                let inner = self.expression(ANY)?;
                self.expect(")")?;
                return Ok(Typed { at, ..inner });
            }
            Token::Symbol("+") => {
                self.advance()?;
                let zero = Typed { syntax: Syntax::Number(0.0), kind: ColumnKind::Number, at };
                let operand = self.expression(SIGN)?;
                return self.join(Some(zero), Operator::Add, operand);
            }
            Token::Symbol("-") => return self.prefixed(Operator::Negate, SIGN),
            Token::Symbol("not") if floor <= NEGATION => {
                return self.prefixed(Operator::Not, NEGATION);
            }
            _ => return Err(self.unexpected("a number, a name, a text or (")),
        };
        self.advance()?;
        Ok(Typed { syntax, kind, at })
    }

    fn prefixed(&mut self, operator: Operator, precedence: u8) -> Parsed<Typed> {
        let at = self.at;
        self.advance()?;
        let operand = self.expression(precedence)?;
        self.apply(operator, vec![operand], at)
    }

    fn named(&self, name: &str) -> Parsed<(Syntax, ColumnKind)> {
        if let Some(column) = self.columns.iter().position(|column| column.name == name) {
            return Ok((Syntax::Column(column), self.columns[column].kind));
        }
        if name == "pi" {
            return Ok((Syntax::Number(std::f64::consts::PI), ColumnKind::Number));
        }
        let names = Vec::from_iter(self.columns.iter().map(|column| spell_name(&column.name)));
        let mut error =
            Error::unknown(Code::UnknownPredicate, "name", name, names.iter().map(String::as_str));
        if name.ends_with(')') || self.text[self.end..].starts_with('(') {
            error.message += "; or a function:";
            FUNCTIONS.iter().for_each(|function| error.message += &format!(" {}()", function.0));
        } else if self.columns.iter().any(|column| column.category(name).is_ok()) {
            error.message = format!("{name} is not a column; expected the text in quotes");
        }
        Err(Fault { at: self.at, error })
    }

    fn call(&mut self, function: usize) -> Parsed<Typed> {
        let (at, (name, operator, arity)) = (self.at, FUNCTIONS[function]);
        self.advance()?;
        let arguments = self.list(")")?;
        let count = arguments.len();
        if count == arity {
            return self.apply(operator, arguments, at);
        }
        if arity != MANY || count < 2 {
            let expected =
                ["2 or more arguments", "1 argument", "2 arguments", "3 arguments"][arity];
            return Err(Fault::new(at, &format!("{name}() takes {expected}, not {count}")));
        }
        let mut all = None;
        for argument in arguments {
            all = Some(self.join(all, operator, argument)?);
        }
        Ok(Typed { at, ..all.expect("a list has an item") })
    }
}
