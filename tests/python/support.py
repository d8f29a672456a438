"""What the tests share: a folder for traces, and environments with any spaces."""

import csv
import json
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

import gymnasium as gym
from gymnasium.spaces import Discrete
from pettingzoo import ParallelEnv


def saved_graph(variable, values, actions, nodes, version=1, edges=(), **cuts):
    """The text of a graph with one variable. A node is its state and its decisions."""
    values = [{"name": it, "label": it, "clause": it} for it in values]
    vocabulary = {
        "variables": [{"name": variable, "title": variable, "values": values, **cuts}],
        "actions": [{"phrase": it["name"], **it} for it in actions],
    }
    nodes = [{"state": state, "visits": sum(it) + 1, "decisions": it} for state, it in nodes]
    counts = {"episodes": 1, "sequences": 1, "sources": [], "nodes": nodes, "edges": edges}
    header = {"format": "policygraph/graph", "version": version}
    return json.dumps({**header, **counts, "vocabulary": vocabulary})


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "trace.csv"

    def rows(self, path=None):
        with (path or self.path).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def episodes(self, path=None):
        episodes = defaultdict(list)
        for row in self.rows(path):
            episodes[row.pop("episode")].append(tuple(row.values()))
        return list(episodes.values())

    def actions(self):
        return [row["action"] for row in self.rows() if row["action"]]

    def graph(self, values, actions, variable="obs"):
        """Saves a graph that takes the nth action in the state with the nth value."""
        places = range(len(values))
        nodes = [([n], [9 * (n == it) for it in places]) for n in places]
        path = self.folder / "graph.json"
        path.write_text(saved_graph(variable, values, [{"name": it} for it in actions], nodes))
        return path


class Scripted(gym.Env):
    """Shows these observations in turn, and ends at the last."""

    def __init__(self, observations=range(4), observation_space=None, action_space=None):
        self.observations = observations
        self.observation_space = observation_space or Discrete(len(observations))
        self.action_space = action_space or Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.time = 0
        return self.observations[0], {}

    def step(self, action):
        assert action in self.action_space, action
        self.time += 1
        return self.observations[self.time], 1, self.time == len(self.observations) - 1, False, {}


class Together(ParallelEnv):
    """Gives each agent an environment of its own."""

    metadata = {"name": "together"}
    render_mode = None

    def __init__(self, **envs):
        self.envs, self.possible_agents = envs, list(envs)

    def observation_space(self, agent):
        return self.envs[agent].observation_space

    def action_space(self, agent):
        return self.envs[agent].action_space

    def reset(self, seed=None, options=None):
        self.agents = list(self.envs)
        return self.by_part({agent: env.reset() for agent, env in self.envs.items()})

    def step(self, actions):
        results = {agent: self.envs[agent].step(actions[agent]) for agent in self.agents}
        self.agents = [agent for agent, result in results.items() if not result[2]]
        return self.by_part(results)

    @staticmethod
    def by_part(results):
        parts = zip(*results.values(), strict=True)
        return tuple(dict(zip(results, part, strict=True)) for part in parts)
