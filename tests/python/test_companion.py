"""The wrappers' rows and the surrogate's rules."""

import gymnasium as gym
import numpy as np
import pettingzoo
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from pettingzoo.test import api_test, parallel_api_test
from support import InFolder, saved_graph

from policygraph import PolicyGraphError, RecordTrace, RecordVectorTrace, Surrogate
from policygraph.pettingzoo import RecordAECTrace, RecordParallelTrace

ODD_NAMES = ["<img onerror=x>", "=1+1", 'a"b,c', "日本語"]


class Recording(InFolder):
    def test_a_row_has_the_observation_before_its_action(self):
        with RecordTrace(gym.make("FrozenLake-v1", is_slippery=False), self.path) as env:
            env.reset()
            env.reset()
            env.step(2)
            env.step(np.int64(1))
        self.assertEqual(
            self.path.read_text().splitlines(),
            [
                "episode,step,obs,action,reward,terminated,truncated",
                "1,0,0,2,0,false,false",
                "1,1,1,1,0,true,false",
                "1,2,5,,,,",
            ],
        )

    def test_a_vector_gives_the_rows_of_its_environments_in_every_mode(self):
        for mode in AutoresetMode:
            paths = [self.folder / f"{index}.csv" for index in range(3)]
            makers = [lambda it=it: RecordTrace(gym.make("CartPole-v1"), it) for it in paths]
            env = RecordVectorTrace(SyncVectorEnv(makers, autoreset_mode=mode), self.path)
            env.reset(seed=1)
            env.action_space.seed(1)
            for _ in range(120):
                _, _, terminated, truncated, _ = env.step(env.action_space.sample())
                if mode is AutoresetMode.DISABLED and any(terminated | truncated):
                    env.reset(options={"reset_mask": terminated | truncated})
            env.close()
            expected = [episode for path in paths for episode in self.episodes(path)]
            self.assertGreater(len(expected), 9)
            self.assertCountEqual(self.episodes(), expected, mode)

    def test_the_last_moves_count_when_a_loop_stops_early(self):
        game = pettingzoo.make("aec", "classic/tictactoe-v3")
        env = RecordAECTrace(game, self.path, describe=lambda it: {"free": sum(it["action_mask"])})
        env.reset()
        for move in [0, 3, 1, 4, 2]:
            env.step(move)
        env.close()
        ends = [(it["agent"], it["action"], it["reward"], it["terminated"]) for it in self.rows()]
        self.assertEqual(len(ends), 7)
        self.assertIn(("player_1", "2", "1", "true"), ends)
        self.assertIn(("player_2", "4", "-1", "true"), ends)

    def test_the_wrappers_pass_pettingzoos_own_checks(self):
        turns = RecordAECTrace(pettingzoo.make("aec", "classic/tictactoe-v3"), self.path)
        api_test(turns, num_cycles=20)
        turns.close()
        together = RecordParallelTrace(pettingzoo.make("parallel", "classic/rps-v2"), self.path)
        parallel_api_test(together, num_cycles=20)
        together.close()
        self.assertEqual({row["agent"] for row in self.rows()}, {"player_0", "player_1"})

    def test_names_and_values_keep_their_spelling(self):
        values = {"half": np.float32(0.1), "whole": 4.0, "flag": np.True_, "nan": np.nan}
        state = {**values, **{name: name for name in ODD_NAMES}}
        lake = gym.make("FrozenLake-v1")
        with RecordTrace(lake, self.path, describe=lambda _: state, actions=ODD_NAMES) as env:
            env.reset()
            env.step(2)
        row = self.rows()[0]
        self.assertEqual([row[name] for name in state], ["0.1", "4", "true", "", *ODD_NAMES])
        self.assertEqual(row["action"], 'a"b,c')

    def test_mistakes_say_what_was_expected(self):
        for options, message in [
            ({"describe": ["one"]}, "expected 4 distinct names"),
            ({"actions": ["left", "NA"]}, "'NA', which a trace reads as no action"),
            ({"describe": lambda it: {str(it[0]): 1}}, "step 1: the state has"),
            ({"actions": ["left"]}, "expected 0 to 0"),
            ({"describe": list}, "returned list; expected a dict"),
        ]:
            with (
                self.assertRaisesRegex(PolicyGraphError, message) as raised,
                RecordTrace(gym.make("CartPole-v1"), self.path, **options) as env,
            ):
                env.reset(seed=1)
                env.step(1)
        self.assertIsInstance(raised.exception, TypeError)


class Playing(InFolder):
    def surrogate(self, named=({"name": "0"}, {"name": "2"}), version=1, **options):
        values = ["low", "middle", "high", ""]
        nodes = [([0], [1, 0]), ([1], [1, 3]), ([2], [0, 0]), ([3], [0, 4])]
        graph = saved_graph("obs", values, named, nodes, version, cuts=[-0.05, 1])
        self.path.write_text(graph, encoding="utf-8-sig")
        return Surrogate(self.path, **options)

    def test_it_has_the_pinned_members(self):
        members = [name for name in dir(self.surrogate()) if not name.startswith("_")]
        self.assertEqual(members, ["act", "probabilities", "steps", "unseen"])

    def test_a_value_is_binned_as_its_text_was(self):
        surrogate = self.surrogate()
        self.assertEqual(surrogate.probabilities(np.float32(-0.05)), {"0": 0.25, "2": 0.75})
        self.assertEqual(surrogate.probabilities(-0.06), {"0": 1, "2": 0})
        self.assertEqual(surrogate.probabilities(np.nan), {"0": 0, "2": 1})

    def test_a_dead_end_is_unseen(self):
        self.assertEqual(self.surrogate().probabilities(1), {"0": 2 / 9, "2": 7 / 9})
        uniform = self.surrogate(fallback="uniform", action_space=gym.spaces.Discrete(4), seed=1)
        self.assertEqual({uniform.act(1) for _ in range(50)}, {0, 1, 2, 3})
        self.assertEqual((uniform.steps, uniform.unseen), (50, 50))

    def test_a_thin_state_backs_off_to_a_coarser_one(self):
        self.assertEqual(self.surrogate().probabilities(-1), {"0": 1, "2": 0})
        coarser = self.surrogate(fallback="coarser")
        self.assertEqual(coarser.probabilities(-1), {"0": 2 / 9, "2": 7 / 9})
        self.assertEqual(coarser.probabilities(-1, {"action_mask": [1, 1, 0]})["0"], 1)

    def test_only_legal_actions_are_played(self):
        surrogate = self.surrogate(strategy="greedy")
        self.assertEqual(surrogate.act(0, {"action_mask": [1, 1, 0]}), 0)
        self.assertEqual(surrogate.act({"obs": -1, "action_mask": [0, 1, 1]}), 2)
        self.assertEqual(surrogate.act(0, {"action_mask": [0, 1, 0]}), 1)

    def test_a_binned_action_is_played_in_its_space(self):
        bins = [{"name": "soft", "value": -1.5}, {"name": "hard", "value": 1.5}]
        env = gym.make("Pendulum-v1")
        action = self.surrogate(bins, action_space=env.action_space).act(-1)
        self.assertIn(action, env.action_space)
        self.assertEqual(action.tolist(), [-1.5])

    def test_mistakes_say_what_was_expected(self):
        with self.assertRaisesRegex(ValueError, "update policygraph"):
            self.surrogate(version=3)
        with self.assertRaisesRegex(
            ValueError, r"nodes\[0\]: its decisions have 2 counts; expected 1"
        ):
            self.surrogate([{"name": "0"}])
        with self.assertRaisesRegex(ValueError, "expected the predicate obs among obs_0"):
            self.surrogate().act([1])
        with self.assertRaisesRegex(ValueError, "a row of 0 and 1"):
            self.surrogate().act(0, {"action_mask": [0, -np.inf, 0]})
        with self.assertRaisesRegex(ValueError, 'expected one for the action "up"'):
            self.surrogate([{"name": "up"}, {"name": "down"}]).act(0, {"action_mask": [1, 1]})
