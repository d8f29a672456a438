"""What the recorders write, as `from_traces` reads it and a surrogate plays it."""

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Tuple, flatten
from gymnasium.vector import SyncVectorEnv
from gymnasium.vector.utils import concatenate, create_empty_array
from run_until_killed import Counter
from support import InFolder, Scripted

from policygraph import PolicyGraph, RecordTrace, RecordVectorTrace

PAIR = Box(-1, 1, (2,))
# Each space, and an action in it from some numbers. No dict has its keys in sorted order.
SPACES = [
    (Box(-1, 1, (2, 2)), lambda it: it.reshape(2, 2)),
    (Tuple([Discrete(2), PAIR]), lambda it: (int(it[0] > 0), it[1:3])),
    (Dict([("steer", Box(-1, 1)), ("gas", PAIR)]), lambda it: {"steer": it[:1], "gas": it[1:3]}),
    (
        Tuple([Dict([("z", PAIR), ("a", Discrete(2))])]),
        lambda it: ({"z": it[1:3], "a": int(it[0] > 0)},),
    ),
]
MEANS = np.array([[0.8, -0.5, 0.2, 0.6], [-0.8, 0.5, -0.6, -0.2]], np.float32)


def read(source, **options):
    return PolicyGraph.from_traces(source, on_note=lambda _: None, **options)


class ContinuousActions(InFolder):
    def test_a_surrogate_plays_each_states_mean_in_any_space(self):
        luck, sides = np.random.default_rng(1), [0, 1] * 100 + [0]
        batched = self.folder / "batched.csv"
        for space, action_of in SPACES:

            def make(space=space):
                return Scripted(sides, Discrete(2), space)

            alone = RecordTrace(make(), self.path)
            vector = RecordVectorTrace(SyncVectorEnv([make]), batched)
            alone.reset()
            vector.reset()
            for side in sides[:-1]:
                action = action_of(MEANS[side] + luck.uniform(-0.02, 0.02, 4).astype(np.float32))
                alone.step(action)
                vector.step(concatenate(space, [action], create_empty_array(space, 1)))
            alone.close()
            vector.close()
            self.assertEqual(self.rows(batched), self.rows())
            for options in ({}, {"learn": True}):
                surrogate = read(self.path, **options).surrogate(action_space=space)
                for side in (0, 1):
                    both = surrogate.act(side), action_of(MEANS[side])
                    self.assertIn(both[0], space)
                    np.testing.assert_allclose(*(flatten(space, it) for it in both), atol=0.03)

    def test_whole_numbers_in_a_continuous_box_have_the_same_form(self):
        box = Box(-1, 1, (2, 2))
        env = gym.wrappers.TransformAction(Scripted(action_space=box), np.float32, box)
        with RecordTrace(env, self.path) as env:
            env.reset()
            env.step([[0, 1], [1, 0]])
            env.step([[0, 0.5], [1, 0]])
        self.assertEqual(self.actions(), ["[0,1,1,0]", "[0,0.5,1,0]"])


class CutLogs(InFolder):
    def test_no_half_row_counts_wherever_a_write_is_cut(self):
        for name in ("cut.csv", "cut.csv.gz"):
            path, counts = self.folder / name, []
            with RecordTrace(Counter(-1), path) as env:
                observation, _ = env.reset()
                for _ in range(100):
                    observation, *_ = env.step(11 * observation + 1)
                written = path.read_bytes()
            for size in range(len(written) - 60, len(written) + 1):
                path.write_bytes(written[:size])
                graph = read(path)
                counts.append(graph.stats.decisions)
                self.assertLessEqual(
                    {it.name for it in graph.vocabulary.actions}, {"1", "12", "23"}
                )
            self.assertEqual(counts, sorted(counts))
            self.assertLess(counts[0], counts[-1])
