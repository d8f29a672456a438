"""A graph in pandas and in networkx."""

import unittest

import networkx as nx
from support import saved_graph

from policygraph import PolicyGraph, PolicyGraphError

ODD = ['<b>"a"&\x01', "=1+1\n日本語", "007"]


def graph_of(nodes, edges):
    """Its variable is named like another column."""
    actions = [{"name": it} for it in ODD[:2]]
    return PolicyGraph.load(saved_graph("label", ODD, actions, nodes, edges=edges))


GRAPH = graph_of(
    nodes=[([0], [3, 1]), ([1], [0, 3]), ([2], [0, 0])],
    edges=[[0, 0, 1, 3], [0, 1, 1, 1], [1, 1, 2, 2]],
)


class Tables(unittest.TestCase):
    def test_a_row_has_a_states_values_and_counts(self):
        frame = GRAPH.to_frame().astype(object)
        frame = frame.where(frame.notna(), None)
        self.assertEqual(
            frame.drop(columns=["state", "label"]).to_dict("list"),
            {
                "state.label": ODD,
                "approximate": [False] * 3,
                "probability": [0.5, 0.4, 0.1],
                "visits": [5, 4, 1],
                "decisions": [4, 3, 0],
                "usual": [*ODD[:2], None],
                f"share.{ODD[0]}": [0.75, 0, None],
                f"share.{ODD[1]}": [0.25, 1, None],
            },
        )
        for name, row in zip(ODD, frame.itertuples(), strict=True):
            described = GRAPH.describe(row.state)
            self.assertEqual((described.state["label"], described.label), (name, row.label))

    def test_networkx_has_the_rows_of_both_frames(self):
        edges = [(0, 1, ODD[0], 0.75, 3), (0, 1, ODD[1], 0.25, 1), (1, 2, ODD[1], 1, 2)]
        self.assertEqual(list(GRAPH.to_frame("edges").itertuples(index=False)), edges)
        network = GRAPH.to_networkx()
        self.assertIsInstance(network, nx.MultiDiGraph)
        self.assertEqual(
            list(network.edges(keys=True, data=True)),
            [(*it[:3], {"action": it[2], "probability": it[3], "count": it[4]}) for it in edges],
        )
        for node, row in GRAPH.to_frame().filter(regex=r"^(?!share\.)").iterrows():
            self.assertEqual(network.nodes[node], row.dropna().to_dict())
        self.assertIn("graphml", "".join(nx.generate_graphml(network)))

    def test_an_empty_graph_has_the_columns(self):
        for rows in ("states", "edges"):
            empty = graph_of([], []).to_frame(rows)
            self.assertEqual((len(empty), list(empty)), (0, list(GRAPH.to_frame(rows))))

    def test_other_rows_are_refused(self):
        with self.assertRaisesRegex(PolicyGraphError, 'expected "states" or "edges"'):
            GRAPH.to_frame("nodes")
