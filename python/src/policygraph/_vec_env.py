"""Records a `VecEnv` of Stable-Baselines3, without importing that library."""

import sys
from collections.abc import Sequence
from typing import Any

from gymnasium import Env
from gymnasium.vector import VectorEnv
from gymnasium.vector.utils import batch_space, iterate

from policygraph._errors import warn
from policygraph._observations import Describe
from policygraph._trace import Trace
from policygraph._trace_file import FilePath


class AcceptsVecEnv:
    """Makes a recorder's constructor return a `RecordVecEnv` for a `VecEnv`."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        env = args[0] if args else kwargs.get("env")
        if hasattr(env, "step_wait") and not isinstance(env, Env | VectorEnv):
            return RecordVecEnv(*args, **kwargs)
        return super().__new__(cls)


class RecordVecEnv:
    """A `VecEnvWrapper`. It records the observations and rewards from before any `VecNormalize`."""

    venv: Any
    _parent: Any
    _tap: "_Tap"

    def __init__(
        self,
        env: Any,
        path: FilePath,
        *,
        describe: Describe = None,
        actions: Sequence[str] | None = None,
    ) -> None:
        # Stable-Baselines3 tells its environments by `isinstance`.
        if library := sys.modules.get("stable_baselines3.common.vec_env"):
            library.VecEnvWrapper.register(RecordVecEnv)
        parent, layer = self, env
        while "venv" in vars(layer):
            if hasattr(type(layer), "get_original_obs"):
                parent = layer
            layer = layer.venv
        vars(self).update(venv=env, _parent=parent)
        vars(self).update(_tap=_Tap(parent.venv, Trace(path, describe, actions)))

    def __getattr__(self, name: str) -> Any:
        if "venv" not in vars(self):
            raise AttributeError(name)
        return getattr(self.venv, name)

    def __setattr__(self, name: str, value: object) -> None:
        """As in `env.training = False`, which is meant for a `VecNormalize`."""
        if name in vars(self):
            vars(self)[name] = value
        else:
            setattr(self.venv, name, value)

    def reset(self) -> Any:
        return self._call("reset")

    def step_async(self, actions: Any) -> None:
        self._call("step_async", actions)

    def step_wait(self) -> Any:
        return self._call("step_wait")

    def step(self, actions: Any) -> Any:
        self.step_async(actions)
        return self.step_wait()

    def close(self) -> None:
        self._tap.trace.close()
        self.venv.close()

    def _call(self, method: str, *args: object) -> Any:
        """Puts the tap below `VecNormalize` for one call, so other users of it are not recorded.

        Undoing the normalization would not do, as it clips and rounds a final observation.
        """
        self._tap.venv, self._parent.venv = self._parent.venv, self._tap
        try:
            return getattr(self.venv, method)(*args)
        finally:
            self._parent.venv = self._tap.venv


class _Tap:
    """Writes what passes between a `VecEnv` and the wrapper around it."""

    def __init__(self, venv: Any, trace: Trace) -> None:
        self.venv, self.trace = venv, trace
        self._observations = batch_space(venv.observation_space, venv.num_envs)
        self._cells: list[str] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "venv"), name)

    def reset(self) -> Any:
        observations = self.venv.reset()
        for index, observation in enumerate(iterate(self._observations, observations)):
            self._begin(index, observation)
        return observations

    def step_async(self, actions: Any) -> None:
        self._cells = [self.trace.cell(action, self.venv.action_space) for action in actions]
        self.venv.step_async(actions)

    def step_wait(self) -> Any:
        result = observations, rewards, dones, infos = self.venv.step_wait()
        for index, observation in enumerate(iterate(self._observations, observations)):
            done, info = dones[index], infos[index]
            # An environment that is done has already been reset.
            reached = info.get("terminal_observation") if done else observation
            truncated = done and info.get("TimeLimit.truncated", False)
            outcome = rewards[index], done and not truncated, truncated
            self.trace.step(index, self._cells[index], reached, *outcome)
            if not self.trace.is_recording(index):
                self._begin(index, observation)
        return result

    def _begin(self, index: int, observation: object) -> None:
        self.trace.describer.restore_order(observation, self._warn_of_order)
        self.trace.begin(index, observation)

    def _warn_of_order(self) -> None:
        """A `VecEnv` does not show the order in which its environments return a dict's keys."""
        warn(
            f"describe follows the order of the keys in {self.venv.observation_space}; "
            "to be free of their order, pass a function as describe="
        )
