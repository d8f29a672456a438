"""A graph for pandas and for networkx. A state has the same number and columns in both."""

import json
import math
from typing import TYPE_CHECKING, Any, cast

from policygraph import _native
from policygraph._optional import require
from policygraph.answers import Vocabulary

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from pandas import DataFrame

STATE_COLUMNS = ["state", "label", "approximate", "probability", "visits", "decisions", "usual"]
EDGE_COLUMNS = ["source", "target", "action", "probability", "count"]


def states_frame(graph: _native.Graph, vocabulary: Vocabulary) -> "DataFrame":
    pandas, rows = require("pandas", "to_frame"), json.loads(graph.state_rows())
    columns = {
        f"state.{it.name}": [row["values"].get(it.name) for row in rows]
        for it in vocabulary.variables
    }
    columns |= {name: [row[name] for row in rows] for name in STATE_COLUMNS}
    for at, action in enumerate(vocabulary.actions):
        shares = [row["shares"][at] if row["shares"] else math.nan for row in rows]
        columns[f"share.{action.name}"] = shares
    return cast("DataFrame", pandas.DataFrame(columns))


def edges_frame(graph: _native.Graph) -> "DataFrame":
    pandas = require("pandas", "to_frame")
    return cast("DataFrame", pandas.DataFrame(json.loads(graph.edge_rows()), columns=EDGE_COLUMNS))


def multi_digraph(graph: _native.Graph) -> "MultiDiGraph[int]":
    """Its attributes are flat and never None, as networkx's writers need."""
    network: MultiDiGraph[int] = require("networkx", "to_networkx").MultiDiGraph()
    for node, row in enumerate(json.loads(graph.state_rows())):
        values = {f"state.{name}": value for name, value in row["values"].items()}
        network.add_node(node, **values, **_present(row, STATE_COLUMNS))
    for row in json.loads(graph.edge_rows()):
        ends = row["source"], row["target"]
        network.add_edge(*ends, key=row["action"], **_present(row, EDGE_COLUMNS[2:]))
    return network


def _present(row: dict[str, Any], names: list[str]) -> dict[str, Any]:
    return {name: row[name] for name in names if row[name] is not None}
