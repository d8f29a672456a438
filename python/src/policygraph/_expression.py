"""Evaluates a saved graph's defined columns, as src/discretize/expression/ does.

The engine has checked their types. A condition is 0 or 1, and NaN is missing.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, TypeAlias

Row: TypeAlias = Mapping[str, float | str]
Syntax: TypeAlias = tuple[Any, ...]
"""("value", number or text), ("column", name), or an operator and its operands."""

NEGATION, COMPARISON, SIGN = 3, 4, 7
PRECEDENCES = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "**": 8}
PRECEDENCES |= dict.fromkeys(["<", "<=", ">", ">=", "==", "!=", "in", "not"], COMPARISON)
SYNONYMS = {"&&": "and", "||": "or", "!": "not", "^": "**", "\u2212": "-"}
TRUTHS = {"true": 1.0, "True": 1.0, "false": 0.0, "False": 0.0}

# Each is missing if any of its operands is.
STRICT: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ["floor", "ceil", "sqrt", "exp", "log"]},
    **{name: getattr(math, name) for name in ["sin", "cos", "atan2"]},
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"==": operator.eq, "!=": operator.ne, "not": operator.not_, "abs": abs, "**": math.pow},
    "%": lambda a, b: a - b * math.floor(a / b),
    "sign": lambda a: (a > 0) - (a < 0),
    "round": lambda a: math.trunc(a) + math.trunc(2 * math.fmod(a, 1)),
    "hypot": lambda a, b: math.sqrt(a * a + b * b),
}
FUNCTIONS = "abs|sign|floor|ceil|round|sqrt|exp|log|sin|cos|atan2|hypot|min|max|missing|if"
# Python's `\w` lacks the marks that Rust counts as letters, so a letter is whatever else is left.
LETTER = r"(?:\w|[^\x00-\x7f\s\u2212])"
WORD = rf"(?:{LETTER}|\.)*"
INDEX = rf"(?:{LETTER}|,)*"
TOKEN = re.compile(
    rf"""\s*(?:
      (?P<symbol> \*\* | [=!<>]= | && | \|\| | [-<>+*/%()\[\],!^\u2212]
        | (?:and|or|not|in|[Tt]rue|[Ff]alse) (?!{LETTER}|\.) )
    | (?P<function> {FUNCTIONS} ) \s* \(
    | (?P<number> [0-9.]+ (?:[eE][-+]?[0-9]+)? )
    | (?P<text> "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
    | ` (?P<quoted> (?:[^`]|``)* ) `
    | (?P<name> {LETTER}{WORD} (?: (?: \({INDEX}\) | \[{INDEX}\] ) (?:\.{WORD})? )* )
    | (?P<other> \S )
    )""",
    re.VERBOSE,
)


def parse(text: str, flags: Mapping[str, Sequence[str]]) -> Syntax:
    """`flags` has every earlier column's name, and for a flag the words of its two values."""
    parser = _Parser(text, flags)
    syntax = parser.expression(0)
    parser.expect("")
    return syntax


def evaluate(syntax: Syntax, row: Row) -> float:
    return _finite(_value(syntax, row))


def is_missing(value: float | str) -> bool:
    return not isinstance(value, str) and math.isnan(value)


def _finite(number: float) -> float:
    return number + 0.0 if math.isfinite(number) else math.nan


def _value(syntax: Syntax, row: Row) -> Any:
    name, *operands = syntax
    if name in ("value", "column"):
        return operands[0] if name == "value" else row[operands[0]]
    values = [_value(operand, row) for operand in operands]
    known = [value for value in values if not is_missing(value)]
    if name == "missing":
        return float(not known)
    if name == "if":
        return _finite(values[1 if values[0] and not is_missing(values[0]) else 2])
    if name in ("min", "max"):
        return _finite((min if name == "min" else max)(known, default=math.nan))
    if name in ("and", "or") and any(bool(value) == (name == "or") for value in known):
        return float(name == "or")
    if len(known) < len(values):
        return math.nan
    try:
        return float(name == "and") if name in ("and", "or") else _finite(STRICT[name](*values))
    except (ArithmeticError, ValueError):
        return math.nan


class _Parser:
    """Precedence climbing."""

    def __init__(self, text: str, flags: Mapping[str, Sequence[str]]) -> None:
        self._flags = flags
        found = [(str(it.lastgroup), it[str(it.lastgroup)]) for it in TOKEN.finditer(text)]
        self._tokens = [("symbol", ""), *reversed(found)]

    def _symbol(self) -> str | None:
        kind, spelled = self._tokens[-1]
        return SYNONYMS.get(spelled, spelled) if kind == "symbol" else None

    def _accept(self, symbol: str) -> bool:
        return self._symbol() == symbol and bool(self._tokens.pop())

    def expect(self, symbol: str) -> None:
        if not self._accept(symbol):
            raise ValueError(f"found {self._tokens[-1][1]!r}; expected {symbol or 'the end'}")

    def expression(self, floor: int) -> Syntax:
        left, middle = self._operand(), None
        while (precedence := PRECEDENCES.get(symbol := self._symbol() or "", 0)) > floor:
            self._tokens.pop()
            if precedence != COMPARISON:
                left = (symbol, left, self.expression(min(precedence, SIGN)))
                continue
            # `0 < x < 1` is `0 < x and x < 1`.
            earlier, subject = middle and left, middle or left
            if symbol in ("in", "not"):
                middle, left = None, self._membership(subject, symbol == "not")
            else:
                middle = self.expression(COMPARISON)
                left = self._comparison(symbol, subject, middle)
            left = ("and", earlier, left) if earlier else left
        return left

    def _comparison(self, symbol: str, left: Syntax, right: Syntax) -> Syntax:
        def resolved(side: Syntax, other: Syntax) -> Syntax:
            words = self._flags[other[1]] if other[0] == "column" else ()
            is_word = side[0] == "value" and side[1] in words
            return ("value", float(words.index(side[1]))) if is_word else side

        return (symbol, resolved(left, right), resolved(right, left))

    def _membership(self, subject: Syntax, is_negated: bool) -> Syntax:
        if is_negated:
            self.expect("in")
        items = self._list("]" if self._tokens.pop()[1] == "[" else ")")
        among = _joined("or", [self._comparison("==", subject, item) for item in items])
        return ("not", among) if is_negated else among

    def _list(self, closing: str) -> list[Syntax]:
        items = [self.expression(0)]
        while self._accept(","):
            items.append(self.expression(0))
        self.expect(closing)
        return items

    def _operand(self) -> Syntax:
        symbol, (kind, spelled) = self._symbol(), self._tokens.pop()
        name = spelled.replace("``", "`")
        if kind in ("name", "quoted") and (name in self._flags or name == "pi"):
            return ("column", name) if name in self._flags else ("value", math.pi)
        if kind == "number":
            return ("value", float(spelled))
        if kind == "text":
            return ("value", re.sub(r"\\(.)", r"\1", spelled[1:-1]))
        if kind == "function":
            arguments = self._list(")")
            is_folded = spelled in ("hypot", "min", "max")
            return _joined(spelled, arguments) if is_folded else (spelled, *arguments)
        if symbol in TRUTHS:
            return ("value", TRUTHS[symbol])
        if symbol in ("+", "-"):
            return (symbol, ("value", 0.0), self.expression(SIGN))
        if symbol == "not":
            return ("not", self.expression(NEGATION))
        if symbol != "(":
            raise ValueError(f"found {spelled!r}; expected a number, a column, a text or (")
        inner = self.expression(0)
        self.expect(")")
        return inner


def _joined(name: str, operands: list[Syntax]) -> Syntax:
    return reduce(lambda left, right: (name, left, right), operands)
