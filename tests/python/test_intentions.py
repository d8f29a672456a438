"""What only Python's intentions take. intentions.test.mjs compares the answers."""

import unittest

import numpy as np
import pandas as pd
from support import saved_graph

from policygraph import PolicyGraph, PolicyGraphError

# From the first room the agent goes on to the second half of the time, and there it always opens.
NODES, EDGES = [([0], [4, 0]), ([1], [0, 2])], [[0, 0, 0, 2], [0, 0, 1, 2], [1, 1, 0, 2]]
ACTIONS = [{"name": "0"}, {"name": "1"}]
GRAPH = PolicyGraph.load(saved_graph("room", ["0", "0.1"], ACTIONS, NODES, edges=EDGES))
OPEN = {"when": {"room": 0.1}, "action": 1}


class Intending(unittest.TestCase):
    def test_a_region_is_a_state_or_several(self):
        for when in ("room(0.1)", [{"room": 0.1}], ({"room": 0.1}, "room(7)")):
            intentions = GRAPH.intentions({"open": {**OPEN, "when": when}}, within=3)
            self.assertEqual(intentions.of({"room": 0}), {"open": 0.75})

    def test_steps_are_pairs_or_dicts_or_a_frame(self):
        intentions = GRAPH.intentions({"open": OPEN}, within=2)
        rooms, actions = np.array([0, 0.1, 0], np.float32), [0, 1, None]
        pairs = [({"room": room}, action) for room, action in zip(rooms, actions, strict=True)]
        frame = pd.DataFrame({"room": rooms, "action": actions, "reward": 0})
        dicts = [{"state": state, "action": action} for state, action in pairs]
        for steps in (pairs, dicts, frame, frame.astype({"action": "Int64"})):
            [track] = intentions.timeline(steps).tracks
            self.assertEqual((track.values, track.fulfilled), ([0.5, 1, 0.5], [1]))
            score = intentions.calibrate(iter([steps] * 2), terminated=True).all
            self.assertEqual((score.count, score.stated, score.observed), (4, 0.75, 1))

    def test_progress_is_reported_and_may_stop_the_call(self):
        shares = []
        intentions = GRAPH.intentions({"a": OPEN, "b": OPEN}, progress=shares.append)
        self.assertEqual(sorted(set(shares)), [0.5, 1])

        def interrupt(_):
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            intentions.calibrate([[]], progress=interrupt)

    def test_mistakes_say_where_and_what_was_expected(self):
        def solve(**changes):
            return GRAPH.intentions({"open": {**OPEN, **changes}})

        for code, message, call in [
            ("invalid-argument", "a dict of desires", lambda: GRAPH.intentions([OPEN])),
            ("invalid-argument", "from 1 to 256", lambda: GRAPH.intentions({})),
            ("invalid-argument", '"when" and "action"', lambda: solve(when=None)),
            ("invalid-argument", "'leadsTo'; expected .*leads_to", lambda: solve(leadsTo={})),
            ("invalid-argument", r'desires\["open"\]: state is 3', lambda: solve(unless=3)),
            ("unknown-predicate", r'desires\["open"\]', lambda: solve(when={"hall": 1})),
            ("unknown-action", r'desires\["open"\]', lambda: solve(action="fly")),
            ("unknown-name", "open", lambda: solve().how("shut", {})),
            ("invalid-argument", "commitment is 2", lambda: solve().overall(2)),
            ("invalid-argument", r"steps\[0\]", lambda: solve().timeline([{"room": 0}])),
            ("invalid-argument", "with .action.", lambda: solve().timeline(pd.DataFrame())),
            ("invalid-state", r"sequences\[0\]\[0\]", lambda: solve().calibrate([[({}, 0)]])),
        ]:
            with self.subTest(message), self.assertRaisesRegex(PolicyGraphError, message) as raised:
                call()
            self.assertEqual(raised.exception.code, code)
