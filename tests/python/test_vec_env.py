"""Stable-Baselines3's `VecEnv`, by a stand-in. record_with_sb3.py tries the real one."""

import copy

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Dict, Discrete
from gymnasium.vector.utils import concatenate, create_empty_array
from support import InFolder, Scripted

from policygraph import PolicyGraphError, PolicyGraphWarning, RecordTrace, RecordVectorTrace


class Vec:
    """Resets an environment in the step that ends its episode."""

    def __init__(self, envs):
        self.envs, self.num_envs = envs, len(envs)
        self.observation_space, self.action_space = envs[0].observation_space, envs[0].action_space

    def reset(self):
        return self.batch([env.reset(seed=seed)[0] for seed, env in enumerate(self.envs)])

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        results = []
        for env, action in zip(self.envs, self.actions, strict=True):
            observation, reward, terminated, truncated, _ = env.step(action)
            info = {"TimeLimit.truncated": truncated and not terminated}
            if terminated or truncated:
                info["terminal_observation"], observation = observation, env.reset()[0]
            results.append((observation, reward, terminated or truncated, info))
        observations, rewards, dones, infos = zip(*results, strict=True)
        return self.batch(observations), np.array(rewards), np.array(dones), list(infos)

    def close(self):
        for env in self.envs:
            env.close()

    def batch(self, observations):
        space = self.observation_space
        return concatenate(space, observations, create_empty_array(space, self.num_envs))


class Normalize:
    """Nothing that it returns tells what the environment did."""

    training = True

    def __init__(self, venv):
        self.venv = venv

    def __getattr__(self, name):
        return getattr(self.venv, name)

    def get_original_obs(self):
        raise NotImplementedError

    def step_wait(self):
        observations, rewards, dones, infos = self.venv.step_wait()
        for info in infos:
            info["terminal_observation"] = np.zeros(4)
        return 0 * observations, 0 * rewards, dones, infos


class VecEnvs(InFolder):
    def test_it_gives_the_rows_of_its_environments(self):
        paths = [self.folder / f"{index}.csv" for index in range(3)]
        for recorder, wrap in [(RecordVectorTrace, lambda it: it), (RecordTrace, Normalize)]:
            # No pole falls in 4 steps. A VecEnv could not tell that it did both at once.
            poles = [gym.make("CartPole-v1", max_episode_steps=it) for it in (4, 500, 500)]
            venv = wrap(Vec([RecordTrace(*it) for it in zip(poles, paths, strict=True)]))
            env = recorder(venv, self.path)
            env.reset()
            for actions in np.random.default_rng(1).integers(2, size=(90, 3)):
                observations, *_ = env.step(actions)
            env.close()
            self.assertEqual(observations.any(), wrap is not Normalize)
            expected = [episode for path in paths for episode in self.episodes(path)]
            self.assertCountEqual(self.episodes(), expected)
            flags = {(row["terminated"], row["truncated"]) for row in self.rows()}
            self.assertLess({("true", "false"), ("false", "true")}, flags)

    def test_only_steps_through_the_recorder_are_recorded(self):
        venv = Normalize(Vec([gym.make("CartPole-v1")]))
        env = RecordVectorTrace(env=venv, path=self.path, actions=["left", "right"])
        env.training = False
        env.reset()
        with self.assertRaises(PolicyGraphError):
            env.step([2])
        env.step_async([1])
        env.step_wait()
        venv.step_async([0])
        venv.step_wait()
        env.close()
        self.assertEqual((self.actions(), venv.training, env.num_envs), (["right"], False, 1))

    def test_a_dicts_values_keep_their_names_in_the_final_observation(self):
        space = Dict({"speed": Discrete(9), "goal": Discrete(9)})
        venv = Vec([Scripted([{"speed": 1, "goal": 7}, {"speed": 2, "goal": 8}], space)])
        names = [key[0] for key in space]
        env = RecordVectorTrace(venv, self.path, describe=names)
        with self.assertWarnsRegex(PolicyGraphWarning, "the order of the keys in Dict"):
            env.reset()
        env.step([0])
        env.close()
        self.assertEqual([(row["s"], row["g"]) for row in self.rows()], [("1", "7"), ("2", "8")])

    def test_other_environments_still_get_a_wrapper_that_can_be_copied(self):
        self.assertIsInstance(copy.deepcopy(RecordTrace(Scripted(), self.path)), RecordTrace)
