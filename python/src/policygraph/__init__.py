"""Understand an agent that you can only watch.

The recorders for PettingZoo are in `policygraph.pettingzoo`, and the types of the answers in
`policygraph.answers`.
"""

from policygraph._episodes import Episodes
from policygraph._errors import PolicyGraphError, PolicyGraphWarning
from policygraph._explain import explain
from policygraph._figure import Figure
from policygraph._gymnasium import RecordTrace, RecordVectorTrace
from policygraph._intentions import Desire, Intentions
from policygraph._policy_graph import PolicyGraph
from policygraph._sensitivity import sensitivity
from policygraph._surrogate import Surrogate
from policygraph._traces import TraceOptions, inspect_traces

__all__ = [
    "Desire",
    "Episodes",
    "Figure",
    "Intentions",
    "PolicyGraph",
    "PolicyGraphError",
    "PolicyGraphWarning",
    "RecordTrace",
    "RecordVectorTrace",
    "Surrogate",
    "TraceOptions",
    "explain",
    "inspect_traces",
    "sensitivity",
]
