"""Progress, Ctrl-C and other threads, while the engine works."""

import signal
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from ledge import Ledge, careful, hasty

import policygraph as pg


def wide_log(episodes, steps=200, columns=30):
    random, rows = np.random.default_rng(1), episodes * steps
    observations = random.normal(size=(rows, columns)).round(2)
    return {
        "episode": np.arange(rows) // steps,
        "obs": observations,
        "action": (observations[:, :4] ** 2).argmax(axis=1),
        "reward": random.normal(size=rows).round(2),
    }


class LongCalls(unittest.TestCase):
    def test_progress_rises_to_one(self):
        shares = []
        pg.explain(careful, Ledge(), episodes=30, seed=1, progress=shares.append)
        self.assertEqual(shares, sorted(shares))
        self.assertGreater(len(set(shares)), 50)
        self.assertEqual((shares[0] < 0.05, shares[-1]), (True, 1))

    def test_another_thread_runs_during_a_search_and_its_ctrl_c_stops_it(self):
        episodes = pg.Episodes.from_traces(wide_log(1000), progress=False, on_note=len)
        has_begun, shares = threading.Event(), []

        def press_ctrl_c():
            has_begun.wait()
            signal.raise_signal(signal.SIGINT)

        # The thread can then run only where the lock is given up.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        threading.Thread(target=press_ctrl_c).start()

        def report(share):
            shares.append(share)
            has_begun.set()

        with self.assertRaises(KeyboardInterrupt):
            episodes.why_fail("return < 0", progress=report)
        self.assertNotIn(1, shares)
        self.assertEqual(len(episodes.list()), 1000)

    def test_threads_share_a_graph_and_episodes(self):
        graph = pg.explain(careful, Ledge(), episodes=30, seed=1, progress=False)
        episodes = pg.Episodes.record(hasty, Ledge(), seed=1, progress=False)

        def ask(_):
            failure = episodes.why_fail(test=False, progress=False)
            return graph.summary(), failure, episodes.risk(graph=graph)

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(ask, range(12))), [ask(0)] * 12)
