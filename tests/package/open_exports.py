"""Opens the exports in this folder with pgeon, networkx and pydot, and prints what they hold."""

import json

import networkx
import pydot
from pgeon import PolicyGraph
from pgeon.policy_graph import PGBasedPolicy, PGBasedPolicyMode


class Strings:
    """A discretizer whose states are their own text."""

    def str_to_state(self, text):
        return text

    def state_to_str(self, state):
        return state

    def all_actions(self):
        return list(range(6))


def with_pgeon():
    graph = PolicyGraph.from_nodes_and_edges("nodes.csv", "edges.csv", None, Strings())
    policy = PGBasedPolicy(graph, PGBasedPolicyMode.STOCHASTIC)
    for state in graph:
        policy.act_upon_discretized_state(state)
    graph.save("csv", ["saved_nodes.csv", "saved_edges.csv", "saved_trajectories.csv"])
    graph.save("gram", "saved.gram")
    return {
        "edges": graph.number_of_edges(),
        "actions": {it: graph.get_possible_actions(it) for it in graph if graph.out_degree(it)},
    }


def with_networkx():
    graph = networkx.read_graphml("graph.graphml", force_multigraph=True)
    return {
        "nodes": [data for _, data in graph.nodes(data=True)],
        "edges": [data for *_, data in graph.edges(data=True)],
    }


def with_pydot():
    [graph] = pydot.graph_from_dot_file("graph.dot", encoding="utf-8")
    return {
        "nodes": [it.get_label() for it in graph.get_nodes() if it.get_label()],
        "edges": [it.get_label() for it in graph.get_edges()],
    }


print(json.dumps({"pgeon": with_pgeon(), "graphml": with_networkx(), "dot": with_pydot()}))
