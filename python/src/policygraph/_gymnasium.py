"""Recording wrappers for Gymnasium."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any, SupportsFloat

import gymnasium as gym
from gymnasium.core import ActType, ObsType
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv, VectorEnv, VectorWrapper
from gymnasium.vector.utils import iterate

from policygraph._observations import Describe
from policygraph._trace import Trace
from policygraph._trace_file import FilePath
from policygraph._vec_env import AcceptsVecEnv


class RecordTrace(AcceptsVecEnv, gym.Wrapper[ObsType, ActType, ObsType, ActType]):
    """Writes every step to a CSV file, which is gzipped if its name ends in `.gz`.

    `describe` is a name for each of the observation's values, or a function from an observation
    to a dict. `actions` is a name for each action number.
    """

    def __init__(
        self,
        env: gym.Env[ObsType, ActType],
        path: FilePath,
        *,
        describe: Describe = None,
        actions: Sequence[str] | None = None,
    ) -> None:
        super().__init__(env)
        self._trace = Trace(path, describe, actions)

    @property
    def spec(self) -> EnvSpec | None:  # type: ignore[override]
        """Leaves this wrapper out, because a copy made from the spec must not take its file."""
        return self.env.spec

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObsType, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._trace.begin(0, observation)
        return observation, info

    def step(self, action: ActType) -> tuple[ObsType, SupportsFloat, bool, bool, dict[str, Any]]:
        if self._trace.is_recording(0):
            cell = self._trace.cell(action, self.action_space)
            result = self.env.step(action)
            self._trace.step(0, cell, *result[:4])
        else:
            # After an episode's end, `Autoreset` ignores the action and resets.
            result = observation, _, terminated, truncated, _ = self.env.step(action)
            if not (terminated or truncated):
                self._trace.begin(0, observation)
        return result

    def close(self) -> None:
        self._trace.close()
        self.env.close()


class RecordVectorTrace(AcceptsVecEnv, VectorWrapper):
    """`RecordTrace` for a vector environment, in any of its autoreset modes.

    Given a `VecEnv` of Stable-Baselines3, either class returns a `VecEnv` that records.
    """

    def __init__(
        self,
        env: VectorEnv,
        path: FilePath,
        *,
        describe: Describe = None,
        actions: Sequence[str] | None = None,
    ) -> None:
        super().__init__(env)
        # Copies of one class can share their metadata, so the attribute is the safer source.
        named = env.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP)
        self._mode = AutoresetMode(getattr(env.unwrapped, "autoreset_mode", named))
        self._trace = Trace(path, describe, actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        # The mask is read first, because the environment removes it from the options.
        mask = (options or {}).get("reset_mask")
        observations, infos = self.env.reset(seed=seed, options=options)
        for index, observation in enumerate(iterate(self.observation_space, observations)):
            if mask is None or mask[index]:
                self._begin(index, observation)
        return observations, infos

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        cells = {
            index: self._trace.cell(action, self.single_action_space)
            for index, action in enumerate(iterate(self.action_space, actions))
            if self._trace.is_recording(index)
        }
        result = self.env.step(actions)
        observations, rewards, terminations, truncations, infos = result
        for index, observation in enumerate(iterate(self.observation_space, observations)):
            outcome = rewards[index], terminations[index], truncations[index]
            if not self._trace.is_recording(index):
                # This step was a reset, and its action was ignored.
                self._begin(index, observation)
            elif self._mode is AutoresetMode.SAME_STEP and any(outcome[1:]):
                self._trace.step(index, cells[index], infos["final_obs"][index], *outcome)
                self._begin(index, observation)
            else:
                self._trace.step(index, cells[index], observation, *outcome)
        return result

    def close(self, **kwargs: Any) -> None:
        self._trace.close()
        self.env.close(**kwargs)

    def _begin(self, index: int, observation: object) -> None:
        self._trace.describer.restore_order(observation, self._unbatched_observation)
        self._trace.begin(index, observation)

    def _unbatched_observation(self) -> object:
        """An observation as a sub-environment returns it. Batching sorts the keys of a dict."""
        env = self.env.unwrapped
        if isinstance(env, SyncVectorEnv):
            return env._env_obs[0]
        if isinstance(env, AsyncVectorEnv):
            # Workers send only arrays, so this makes a spare environment, as Gymnasium itself does.
            with closing(env.env_fns[0]()) as spare:
                return spare.reset()[0]
        return None
