"""From an observation's cells to a state, as src/discretize/reducer.rs does."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from policygraph._cells import category, number_in, text
from policygraph._expression import Row, Syntax, evaluate, is_missing, parse

UNKNOWN = -1
UNASKED = 2
WORDS_FOR_NUMBERS = {"": math.nan, "None": math.nan, "false": 0.0, "true": 1.0}


class Variable:
    def __init__(self, saved: Mapping[str, Any]) -> None:
        self.name: str = saved["name"]
        self.cuts: list[float] | None = saved.get("cuts")
        self.values: list[str] = [value["name"] for value in saved.get("values", [])]
        self._ids = {name: index for index, name in enumerate(self.values)}
        self._categories = {category(name): index for name, index in self._ids.items()}

    def value_id(self, text: str) -> int:
        if text in self._ids:
            return self._ids[text]
        if self.cuts is None:
            return self._categories.get(category(text), UNKNOWN)
        if (number := number_in(text)) is not None:
            return bisect_right(self.cuts, number)
        return self._ids.get("", UNKNOWN) if category(text) in ("", "None") else UNKNOWN


class Column(Variable):
    def __init__(self, saved: Mapping[str, Any]) -> None:
        super().__init__(saved)
        self.kind: str = saved["kind"]

    def read(self, cell: str) -> float | str:
        """A number, a category's name, or NaN for what is missing."""
        key, known = category(cell), self.value_id(cell)
        if self.kind == "category":
            return (
                math.nan if key == "" else cell.strip() if known == UNKNOWN else self.values[known]
            )
        number = WORDS_FOR_NUMBERS.get(str(key), number_in(cell) if known == UNKNOWN else known)
        if number is None or (self.kind == "flag" and number not in (0, 1, math.nan)):
            expected = "0 or 1" if self.kind == "flag" else "a number"
            raise ValueError(f"{self.name} is {cell!r}; expected {expected}")
        return number + 0.0


class Reducer:
    def __init__(self, vocabulary: Mapping[str, Any]) -> None:
        self.variables = [Variable(variable) for variable in vocabulary["variables"]]
        self._columns: dict[str, Column] = {}
        self._definitions: dict[str, Syntax] = {}
        for saved in vocabulary.get("columns", []):
            if "expression" in saved:
                columns = self._columns.values()
                flags = {it.name: it.values if it.kind == "flag" else [] for it in columns}
                self._definitions[saved["name"]] = parse(saved["expression"], flags)
            self._columns[saved["name"]] = Column(saved)
        names = list(self._columns) or [variable.name for variable in self.variables]
        self.inputs = [name for name in names if name not in self._definitions]
        """The features that an observation must have."""
        self._tests = [
            variable["test"] for variable in vocabulary["variables"] if "test" in variable
        ]
        self.is_tree = bool(self._tests)
        self._children = {tuple(it["parent"] or ()): test for test, it in enumerate(self._tests)}

    def state(self, cells: Mapping[str, str]) -> tuple[int, ...]:
        """`cells` has one for each of the inputs."""
        if not self._columns:
            return tuple(variable.value_id(cells[variable.name]) for variable in self.variables)
        row = {name: self._columns[name].read(cell) for name, cell in cells.items()}
        for name, syntax in self._definitions.items():
            row[name] = evaluate(syntax, row)
        if not self.is_tree:
            return tuple(self._value_id(it, row[it.name]) for it in self.variables)
        state, test = [UNASKED] * len(self._tests), self._children.get(())
        while test is not None and state[test] == UNASKED:
            state[test] = int(_answer(self._tests[test]["question"], row))
            test = self._children.get((test, state[test]))
        return tuple(state)

    def _value_id(self, variable: Variable, value: float | str) -> int:
        column = self._columns[variable.name]
        if column.kind == "flag" and variable.cuts is None and not is_missing(value):
            value = column.values[value != 0]
        return variable.value_id(text(value))


def _answer(question: Mapping[str, Any], row: Row) -> bool:
    if "is" in question:
        value, asked = row[question["is"]["column"]], question["is"]["value"]
        return bool(value == asked) if asked else is_missing(value)
    # Not `sum`, which compensates for rounding where the engine does not.
    total = 0.0
    for column, weight in question["atLeast"]["terms"]:
        total += weight * row[column]
    return bool(total >= question["atLeast"]["threshold"])
