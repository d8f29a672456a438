"""The recorders in Stable-Baselines3's own loops, against a recorder in each environment."""

import csv
import tempfile
import unittest
from collections import defaultdict
from functools import partial
from pathlib import Path

import gymnasium as gym
from gymnasium.spaces import Dict
from gymnasium.wrappers import TransformObservation
from stable_baselines3 import PPO, SAC
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecMonitor, VecNormalize

from policygraph import RecordTrace, RecordVectorTrace


def in_dict(title):
    env = gym.make(title, max_episode_steps=30)
    return TransformObservation(env, lambda it: {"seen": it}, Dict(seen=env.observation_space))


def recorded(make, path):
    return RecordTrace(make(), path)


def episodes_in(path):
    """A `VecEnv` may round rewards, and does not tell of a truncation at a termination."""
    episodes = defaultdict(list)
    for row in csv.DictReader(path.read_text().splitlines()):
        row["reward"] = row["reward"] and round(float(row["reward"]))
        row["truncated"] = row["truncated"] == "true" and row["terminated"] == "false"
        episodes[row.pop("episode")].append(row)
    return list(episodes.values())


class RealVecEnvs(unittest.TestCase):
    def check(self, make, vector, wrap, recorder, model_for):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        paths = [folder / f"{index}.csv" for index in range(2)]
        venv = wrap(vector([partial(recorded, make, it) for it in paths]))
        env = recorder(venv, folder / "all.csv")
        model = model_for(env=env, seed=1).learn(128)
        self.assertIs(model.get_vec_normalize_env(), venv if wrap is VecNormalize else None)
        model.save(folder / "model")
        evaluate_policy(model, VecMonitor(env), n_eval_episodes=2)
        observations = env.reset()
        for _ in range(40):
            observations, _, _, _ = env.step(model.predict(observations)[0])
        env.close()
        expected = [episode for path in paths for episode in episodes_in(path)]
        self.assertGreater(len(expected), 8)
        self.assertCountEqual(episodes_in(folder / "all.csv"), expected)

    def test_discrete_actions(self):
        make = partial(gym.make, "CartPole-v1", max_episode_steps=30)
        model = partial(PPO, "MlpPolicy", n_steps=32)
        self.check(make, DummyVecEnv, lambda it: it, RecordTrace, model)

    def test_dicts_behind_vec_normalize_in_subprocesses(self):
        model = partial(PPO, "MultiInputPolicy", n_steps=32)
        make = partial(in_dict, "CartPole-v1")
        self.check(make, SubprocVecEnv, VecNormalize, RecordVectorTrace, model)

    def test_continuous_actions_and_a_replay_buffer(self):
        make = partial(gym.make, "Pendulum-v1", max_episode_steps=30)
        model = partial(SAC, "MlpPolicy", buffer_size=1000)
        self.check(make, DummyVecEnv, VecNormalize, RecordVectorTrace, model)


if __name__ == "__main__":
    unittest.main()
