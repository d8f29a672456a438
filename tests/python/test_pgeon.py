"""A pgeon user's agent and discretizer, in the real pgeon and here."""

import unittest
from enum import Enum
from itertools import count

import gymnasium as gym
import pgeon

import policygraph as pg

Side = Enum("Side", "LEFT RIGHT")
Lean = Enum("Lean", "LEFT RIGHT")
Spin = Enum("Spin", "SLOW FAST")
Push = Enum("Push", {"LEFT": 0, "RIGHT": 1})


class Pole(pgeon.Discretizer):
    def discretize(self, state):
        flags = {Side: state[0] > 0, Lean: state[2] > 0, Spin: abs(state[3]) > 0.2}
        return tuple(pgeon.Predicate(kind, [kind(1 + flag)]) for kind, flag in flags.items())

    def state_to_str(self, state):
        return "&".join(map(str, state))

    def all_actions(self):
        return list(Push)

    str_to_state = nearest_state = get_predicate_space = None


class Balancer(pgeon.Agent):
    def act(self, state):
        return int(state[2] + 0.1 * state[3] > 0)


class SeededAsInPgeon(gym.Wrapper):
    def __init__(self):
        super().__init__(gym.make("CartPole-v1"))
        self.seeds = count()

    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=next(self.seeds))


class BesidePgeon(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.theirs = pgeon.PolicyGraph(gym.make("CartPole-v1"), Pole())
        cls.theirs.fit(Balancer(), num_episodes=10, max_steps=150)
        run = {"episodes": 10, "max_steps": 150, "test_episodes": 0, "progress": False}
        cls.ours = pg.explain(Balancer(), SeededAsInPgeon(), discretizer=Pole(), **run)

    def test_the_same_episodes_give_the_same_nodes_and_edges(self):
        network = self.ours.to_networkx()
        named = {
            node: "&".join(f"{it}({data[f'state.{it}']})" for it in ("Side", "Lean", "Spin"))
            for node, data in network.nodes(data=True)
        }
        spell = Pole().state_to_str
        self.assertEqual(len(named), 8)
        self.assertEqual(
            {named[node]: (it["visits"], it["probability"]) for node, it in network.nodes.items()},
            {spell(s): (it["frequency"], it["probability"]) for s, it in self.theirs.nodes.items()},
        )
        self.assertEqual(
            {
                (named[source], named[target], action): (it["count"], it["probability"])
                for (source, target, action), it in network.edges.items()
            },
            {
                (spell(source), spell(target), str(action)): (it["frequency"], it["probability"])
                for (source, target, action), it in self.theirs.edges.items()
            },
        )

    def test_the_questions_take_its_states_and_actions(self):
        for state in self.theirs:
            shares = {it.action: it.probability for it in self.ours.what(state).actions}
            intentions = self.ours.intentions(
                {"it": {"when": state, "action": Push.LEFT}}, within=1
            )
            self.assertAlmostEqual(intentions.of(state)["it"], shares.get("0", 0))
            for action, share in self.theirs.question1(state):
                self.assertAlmostEqual(self.ours.why_not(action, state).probability, share)
        self.assertEqual(self.ours.when(Push.RIGHT), self.ours.when(1))
