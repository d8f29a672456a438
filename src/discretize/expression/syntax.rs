//! The syntax tree. It is strictly typed: the parser has spelled out every conversion and shorthand.

#[derive(Clone, Debug, PartialEq)]
pub enum Syntax {
    /// Finite, and not negative.
    Number(f64),
    Truth(bool),
    Text(String),
    /// A number, a condition or a text, as the column is a number, a flag or a category.
    Column(usize),
    Apply(Operator, Vec<Syntax>),
}

/// Unless it says otherwise, an operator takes numbers, and is missing if any of them is.
/// A number that it gives is missing if it is not finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    // Of one number.
    Negate,
    Abs,
    Sign,
    Floor,
    Ceil,
    /// Halves go away from zero.
    Round,
    Sqrt,
    Exp,
    /// The natural logarithm.
    Log,
    Sin,
    Cos,
    // Of two numbers.
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `a - b * floor(a / b)`, which has the sign of `b`.
    Modulo,
    Power,
    /// `sqrt(a * a + b * b)`.
    Hypot,
    Atan2,
    /// The other number if one is missing. So is `Max`.
    Min,
    Max,
    // Conditions on two numbers.
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    /// Whether two texts are equal.
    SameText,
    /// Whether one operand of any type is missing. Never missing itself.
    IsMissing,
    // Of conditions, in three-valued logic.
    Not,
    And,
    Or,
    /// A condition as the number 0 or 1.
    Indicator,
    /// A condition, then two numbers or two conditions: the first if it is true, and the second
    /// if it is false or missing.
    If,
}

impl Syntax {
    /// Calls back with this node, and then with all below it from left to right.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        if let Self::Apply(_, operands) = self {
            operands.iter().for_each(|operand| operand.visit(visitor));
        }
    }
}

/// The name of each function, and how many arguments it takes. `MANY` stands for two or more.
pub(super) const FUNCTIONS: [(&str, Operator, usize); 16] = [
    ("abs", Operator::Abs, 1),
    ("sign", Operator::Sign, 1),
    ("floor", Operator::Floor, 1),
    ("ceil", Operator::Ceil, 1),
    ("round", Operator::Round, 1),
    ("sqrt", Operator::Sqrt, 1),
    ("exp", Operator::Exp, 1),
    ("log", Operator::Log, 1),
    ("sin", Operator::Sin, 1),
    ("cos", Operator::Cos, 1),
    ("atan2", Operator::Atan2, 2),
    ("hypot", Operator::Hypot, MANY),
    ("min", Operator::Min, MANY),
    ("max", Operator::Max, MANY),
    ("missing", Operator::IsMissing, 1),
    ("if", Operator::If, 3),
];
pub(super) const MANY: usize = 0;
