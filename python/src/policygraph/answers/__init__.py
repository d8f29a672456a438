"""The types of what the package returns, for annotations. Only the package makes them."""

from policygraph._records import Record, Records
from policygraph.answers._graph import (
    Action,
    Column,
    Entropy,
    Example,
    Source,
    State,
    Stats,
    Value,
    Variable,
    Vocabulary,
)
from policygraph.answers._questions import (
    ActionShare,
    Alternative,
    Change,
    Description,
    Neighbourhood,
    PolicySummary,
    Routine,
    Rule,
    WhatAnswer,
    WhenAnswer,
    WhyNotAnswer,
)

__all__ = [
    "Action",
    "ActionShare",
    "Alternative",
    "Change",
    "Column",
    "Description",
    "Entropy",
    "Example",
    "Neighbourhood",
    "PolicySummary",
    "Record",
    "Records",
    "Routine",
    "Rule",
    "Source",
    "State",
    "Stats",
    "Value",
    "Variable",
    "Vocabulary",
    "WhatAnswer",
    "WhenAnswer",
    "WhyNotAnswer",
]
