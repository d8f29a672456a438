"""`explain` and `evaluate`, against policies whose rules are known."""

import pickle
import unittest
from copy import deepcopy
from enum import Enum

import gymnasium as gym
import numpy as np
import pettingzoo
from gymnasium.spaces import Box, Dict, Discrete, MultiDiscrete, Tuple
from support import InFolder, Scripted

import policygraph as pg

NAMES = ["x", "v", "angle", "spin"]
QUICK = {"episodes": 10, "test_episodes": 5, "seed": 1, "progress": False}


def balance(observation):
    return int(observation[2] + 0.5 * observation[3] > 0)


def leaning(observation):
    return {"leaning": observation[2] > 0}


def pole():
    return gym.make("CartPole-v1", max_episode_steps=150)


class Mirror(gym.Env):
    """Shows a number from 0 to 1, and pays for an action near the one that `wanted` gives."""

    observation_space = Box(0, 1, (1,))

    def __init__(self, action_space, wanted):
        self.action_space, self.wanted = action_space, wanted

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, self.shown = 0, self.np_random.random(1, np.float32)
        return self.shown, {}

    def step(self, action):
        assert action in self.action_space, action
        flat = [
            gym.spaces.flatten(self.action_space, it) for it in (action, self.wanted(self.shown))
        ]
        self.steps, self.shown = self.steps + 1, self.np_random.random(1, np.float32)
        return self.shown, -np.abs(flat[0] - flat[1]).sum(), False, self.steps == 60, {}


class Learning(InFolder):
    def test_it_finds_a_linear_rule_and_keeps_the_score(self):
        graph = pg.explain(balance, pole(), describe=NAMES, actions=["left", "right"], **QUICK)
        [test] = graph.vocabulary.variables
        weights = dict(test.test["question"]["atLeast"]["terms"])
        self.assertAlmostEqual(weights["spin"] / weights["angle"], 0.5, delta=0.05)
        self.assertEqual((graph.stats.nodes, graph.stats.decisions), (2, 1500))
        self.assertEqual((graph.fidelity.kept, graph.fidelity.episodes), (1, 5))
        self.assertIn("keeps 100%", graph.fidelity.text)
        self.assertEqual(graph.when(1), graph.when("right"))
        self.assertEqual(graph.what(np.array([0, 0, 0.1, 0.1])).actions[0].action, "right")

    def test_a_seed_fixes_the_graph_and_the_test_is_on_fresh_episodes(self):
        seeds = []

        class Noting(gym.Wrapper):
            def reset(self, *, seed=None, options=None):
                seeds.append(seed)
                return super().reset(seed=seed)

        graph = pg.explain(balance, Noting(pole()), **QUICK)
        self.assertEqual(graph.save(), pg.explain(balance, Noting(pole()), **QUICK).save())
        fitted, tested = set(seeds[:10]), set(seeds[-15:])
        self.assertEqual((len(fitted), len(tested), fitted & tested), (10, 5, set()))

    def test_a_saved_graph_remembers_the_names(self):
        graph = pg.explain(balance, pole(), describe=NAMES, **QUICK)
        graph.save(self.folder / "pole.json")
        for copy in (
            pg.PolicyGraph.load(self.folder / "pole.json"),
            pickle.loads(pickle.dumps(graph)),
        ):
            self.assertEqual(copy.save(), graph.save())
            self.assertEqual(copy.evaluate(balance, pole(), episodes=4, seed=2).kept, 1)
            self.assertEqual(copy.surrogate().act(np.array([0, 0, -0.1, 0])), 0)

    def test_a_surrogate_can_be_copied_with_its_draws(self):
        graph = pg.explain(balance, pole(), discretizer=leaning, **QUICK | {"test_episodes": 0})
        first = graph.surrogate(describe=leaning, seed=1)
        players = first, deepcopy(first), pickle.loads(pickle.dumps(first))
        actions = {tuple(it.act([0, 0, 1, 0]) for _ in range(30)) for it in players}
        self.assertEqual([set(it) for it in actions], [{0, 1}])

    def test_a_graph_that_cannot_play_gets_a_warning(self):
        with self.assertWarnsRegex(pg.PolicyGraphWarning, "plays worse") as caught:
            pg.explain(balance, pole(), discretizer=leaning, **QUICK)
        self.assertEqual(caught.filename, __file__)

    def test_a_log_names_the_values_by_their_order_with_a_warning(self):
        with pg.RecordTrace(pole(), self.path, describe=NAMES) as env:
            pg.Episodes.record(balance, env, episodes=20, seed=1)
        graph = pg.PolicyGraph.from_traces(self.path, learn=True)
        self.assertEqual([it.name for it in graph.vocabulary.columns], NAMES[2:])
        with self.assertWarnsRegex(pg.PolicyGraphWarning, "for x, v, angle, spin, in that order"):
            self.assertGreater(graph.evaluate(balance, pole(), episodes=3, seed=2).agreement, 0.98)

    def test_every_kind_of_action_is_learned_and_played_in_its_space(self):
        def level(shown):
            return int(shown[0] * 2.999)

        for space, wanted in [
            (Discrete(3, start=-1), lambda it: level(it) - 1),
            (MultiDiscrete([3, 2]), lambda it: np.array([level(it), it[0] > 0.5])),
            (Dict(a=Discrete(3), b=Discrete(2)), lambda it: {"a": level(it), "b": 1}),
            (Box(-1, 1, (1,)), lambda it: 2 * it - 1),
            (Box(0, 1, (2, 1)), lambda it: np.array([it, 1 - it])),
            (Tuple([Discrete(2), Box(0, 1, (1,))]), lambda it: (int(it[0] > 0.5), it)),
        ]:
            with self.subTest(space):
                graph = pg.explain(wanted, Mirror(space, wanted), rounds=2, **QUICK)
                self.assertGreater(graph.fidelity.kept, 0.85)
                self.assertGreater(graph.fidelity.agreement, 0.9)

    def test_the_surrogate_keeps_to_a_mask(self):
        class Strict(gym.Wrapper):
            def reset(self, **options):
                observation, self.info = super().reset(**options)
                return observation, self.info

            def step(self, action):
                assert self.info["action_mask"][action]
                *result, self.info = super().step(action)
                return *result, self.info

        def first_legal(_observation, info):
            return int(np.argmax(info["action_mask"]))

        env = Strict(gym.make("Taxi-v4", max_episode_steps=30))
        graph = pg.explain(first_legal, env, max_states=2, rounds=2, **QUICK)
        self.assertEqual(graph.fidelity.surrogate.mean, -30)

    def test_a_surrogate_that_never_ends_an_episode_is_cut_short(self):
        def along_the_cliff(place):
            return 0 if place == 36 else 2 if place == 35 else 1

        graph = pg.explain(
            along_the_cliff, gym.make("CliffWalking-v1"), discretizer=lambda _: "a(b)", **QUICK
        )
        fidelity = graph.evaluate(
            along_the_cliff, gym.make("CliffWalking-v1"), strategy="greedy", episodes=2
        )
        self.assertEqual((fidelity.original.mean, fidelity.surrogate.mean), (-13, -100_000))


class Policies(unittest.TestCase):
    def test_a_model_is_asked_for_its_first_choice_with_its_state_and_mask(self):
        class Model:
            def predict(self, observation, state=None, deterministic=False, action_masks=None):
                assert deterministic and action_masks == [True, True]
                assert state == (observation or None)
                return np.array([observation % 2]), observation + 1

        env = Scripted(range(5))
        env.action_masks = lambda: [True, True]
        graph = pg.explain(Model(), env, discretizer=lambda it: {"odd": it % 2}, **QUICK)
        self.assertEqual(graph.what({"odd": 1}).actions[0].count, 20)
        self.assertEqual(graph.sources[0].settings["agents"], ["Model"])

    def test_a_vec_env_gives_the_graph_of_its_first_environment(self):
        class VecEnv:
            num_envs, step_wait, action_space = 2, None, Discrete(2)

            def seed(self, seed):
                self.env, self.next_seed = pole(), seed

            def reset(self):
                return np.array([self.env.reset(seed=self.next_seed)[0]] * 2)

            def step(self, actions):
                observation, reward, terminated, truncated, info = self.env.step(actions[0])
                if done := terminated or truncated:
                    info = {"terminal_observation": observation, "TimeLimit.truncated": truncated}
                    observation = self.env.reset()[0]
                return np.array([observation] * 2), np.array([reward] * 2), [done] * 2, [info] * 2

        both = [pg.explain(balance, it, **QUICK) for it in (VecEnv(), pole())]
        self.assertEqual(*(it.export("pgeon") for it in both))
        ends = pg.Episodes.record(balance, VecEnv(), episodes=1).list()[0]
        self.assertEqual((ends.terminated, ends.truncated), (False, True))

    def test_pettingzoo_players_are_watched_alone_or_together(self):
        def beat(last, agent):
            return (int(last) + (1 if agent == "player_0" else 2)) % 3

        for kind in ("aec", "parallel"):
            with self.subTest(kind):
                env = pettingzoo.make(kind, "classic/rps-v2", max_cycles=9)
                options = {"discretizer": lambda it: {"last": it}, **QUICK}
                second = pg.explain(beat, env, player="player_1", **options)
                self.assertEqual((second.stats.decisions, second.stats.sequences), (90, 10))
                self.assertEqual(second.what({"last": 3}).actions[0].action, "2")
                self.assertEqual(second.fidelity.surrogate, second.fidelity.original)
                each = {"player_0": lambda _: 0, "player_1": lambda _: 1}
                both = pg.explain(each, env, player=[0, 1], **options)
                self.assertEqual((both.stats.decisions, both.when(1).count), (180, 90))
                self.assertEqual(pg.explain(each, env, **options).fidelity.original.mean, -9)


class Discretizers(unittest.TestCase):
    def test_any_spelling_of_a_state_gives_the_counts_of_a_plain_loop(self):
        Lean, Fast = Enum("Lean", "left right"), Enum("Fast", "no yes")

        def members(it):
            return Lean(1 + (it[2] > 0)), Fast(1 + (abs(it[3]) > 0.2))

        counted = []

        def policy(observation):
            counted.append((*members(observation), balance(observation)))
            return counted[-1][2]

        for discretizer in [
            members,
            lambda it: "Lean({.name})&Fast({.name})".format(*members(it)),
            lambda it: {type(each).__name__: each.name for each in members(it)},
        ]:
            counted.clear()
            graph = pg.explain(
                policy, pole(), discretizer=discretizer, **QUICK | {"test_episodes": 0}
            )
            shares = {it.action: it.count for it in graph.what((Lean.left, Fast.yes)).actions}
            self.assertEqual(
                shares, {str(it): counted.count((Lean.left, Fast.yes, it)) for it in (0, 1)}
            )
            self.assertIsNone(graph.fidelity)

    def test_a_continuous_action_is_clustered_and_an_array_is_a_state(self):
        def wanted(shown):
            return shown.round(1) + shown / 100 * (shown < 0.9)

        env = Mirror(Box(0, 1, (1,)), wanted)
        graph = pg.explain(wanted, env, discretizer=lambda it: (it * 20).astype(int), **QUICK)
        self.assertEqual([it.name for it in graph.vocabulary.variables], ["state_0"])
        self.assertLess(len(graph.vocabulary.actions), 20)
        self.assertGreater(graph.fidelity.kept, 0.85)

    def test_a_graph_as_the_discretizer_gives_one_that_merges(self):
        first = pg.explain(balance, pole(), describe=NAMES, define={"far": "abs(x)"}, **QUICK)
        second = pg.explain(lambda _: 0, pole(), discretizer=first, **QUICK)
        self.assertEqual(second.when(0).count, second.stats.decisions)
        self.assertEqual(first.merge(second).stats.episodes, 20)


class Mistakes(unittest.TestCase):
    def test_they_have_a_code_and_say_what_was_expected(self):
        vector = gym.make_vec("CartPole-v1", 2)
        for options, code, message in [
            ({"max_states": 1}, "invalid-argument", "max_states is 1; expected a whole number"),
            ({"episodes": "9"}, "invalid-argument", 'episodes is "9"'),
            ({"max_steps": 0.5}, "invalid-argument", "max_steps is 0.5"),
            ({"describe": ["x"]}, "invalid-argument", "expected 4 distinct names"),
            ({"actions": ["left"]}, "invalid-argument", r"each action of Discrete\(2\)"),
            ({"actions": ["go", "go"]}, "invalid-argument", "a distinct name"),
            ({"actions": {2: "jump"}}, "invalid-argument", r"numbers of Discrete\(2\)"),
            ({"player": "me"}, "invalid-argument", "player is 'me'"),
            ({"policy": 3}, "invalid-argument", "policy is 3; expected a function"),
            ({"policy": lambda _: 2}, "unknown-action", "episode 0, step 0: .* from 0 to 1"),
            ({"policy": lambda _: [0.2, 0.8]}, "unknown-action", r"is \[0.2, 0.8\]"),
            ({"env": vector}, "invalid-argument", "expected one environment"),
            ({"env": "CartPole-v1"}, "invalid-argument", "expected a Gymnasium or PettingZoo"),
            ({"discretizer": len, "describe": NAMES}, "invalid-argument", "only one of the two"),
            ({"define": {"a": "nope + 1"}}, "unknown-predicate", "nope"),
        ]:
            with self.subTest(options), self.assertRaisesRegex(pg.PolicyGraphError, message) as it:
                pg.explain(**{"policy": balance, "env": pole(), **QUICK, **options})
            self.assertEqual(it.exception.code, code, options)

    def test_the_users_own_exception_comes_through_with_its_place(self):
        with self.assertRaises(ZeroDivisionError) as raised:
            pg.explain(lambda it: 1 // (2 - it), Scripted(), **QUICK)
        self.assertRegex(raised.exception.__notes__[0], r"In episode 0, step 2, after env.reset\(")

    def test_a_graph_of_a_function_asks_for_it_again_once_it_is_saved(self):
        graph = pg.explain(
            balance, pole(), describe=lambda it: dict(zip("abcd", it[::-1], strict=True)), **QUICK
        )
        with self.assertRaisesRegex(pg.PolicyGraphError, "pass the describe="):
            pg.PolicyGraph.load(graph.save()).evaluate(balance, pole())
