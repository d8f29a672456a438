"""One episode by the protocol of Gymnasium, of PettingZoo, or of Stable-Baselines3's `VecEnv`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

import gymnasium as gym
import numpy as np

from policygraph._errors import invalid

STEP = "(observation, reward, terminated, truncated, info)"


class Seats(Protocol):
    """The players' side of an episode."""

    def see(self, player: int, observation: object) -> None: ...
    def ask(self, player: int, observation: object, info: object) -> Any: ...
    def pay(self, player: int, reward: Any, terminated: Any, truncated: Any) -> None: ...
    def may_step(self) -> bool: ...
    def count_step(self) -> None: ...


class Gymnasium:
    def __init__(self, env: Any) -> None:
        self.env = env
        self.players: list[Any] = [0]
        spec = getattr(env, "spec", None)
        self.has_time_limit = getattr(spec, "max_episode_steps", None) is not None
        metadata = getattr(env, "metadata", None) or {}
        self.name = str(getattr(spec, "id", None) or metadata.get("name", "custom"))
        # Where Stable-Baselines3's MaskablePPO looks for a mask.
        self.action_masks: Callable[[], Any] | None = getattr(env, "action_masks", None)
        with suppress(AttributeError):
            self.action_masks = env.get_wrapper_attr("action_masks")

    def action_space(self, player: int) -> gym.Space[Any] | None:
        return getattr(self.env, "action_space", None)

    def play(self, seed: int, seats: Seats) -> None:
        observation, info = self._reset(seed)
        seats.see(0, observation)
        has_ended = False
        while not has_ended and seats.may_step():
            action = seats.ask(0, observation, info)
            observation, reward, terminated, truncated, info = self._step(action)
            has_ended = terminated or truncated
            seats.pay(0, reward, terminated, truncated)
            seats.count_step()
            seats.see(0, observation)

    def _reset(self, seed: int) -> tuple[Any, Any]:
        start = self.env.reset(seed=seed)
        if not (isinstance(start, tuple) and len(start) == 2 and hasattr(start[1], "get")):
            raise invalid("the result of env.reset", start, "(observation, info)")
        return start

    def _step(self, action: Any) -> tuple[Any, ...]:
        result = self.env.step(action)
        if not isinstance(result, tuple) or len(result) != 5:
            raise invalid("the result of env.step", result, STEP)
        return result


class FirstOfVecEnv(Gymnasium):
    """Plays in the first environment. The others take its actions, and are not watched."""

    def _reset(self, seed: int) -> tuple[Any, Any]:
        self.env.seed(seed)
        return _first(self.env.reset()), getattr(self.env, "reset_infos", [{}])[0]

    def _step(self, action: Any) -> tuple[Any, ...]:
        observations, rewards, dones, infos = self.env.step(np.array([action] * self.env.num_envs))
        # VecNormalize scales the rewards too, and by figures that change while it trains.
        if hasattr(self.env, "get_original_reward"):
            rewards = self.env.get_original_reward()
        observation = infos[0]["terminal_observation"] if dones[0] else _first(observations)
        truncated = bool(dones[0] and infos[0].get("TimeLimit.truncated"))
        return observation, rewards[0], dones[0] and not truncated, truncated, infos[0]


class Parallel(Gymnasium):
    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self.players = list(env.possible_agents)

    def action_space(self, player: int) -> gym.Space[Any] | None:
        space: gym.Space[Any] = self.env.action_space(self.players[player])
        return space

    def play(self, seed: int, seats: Seats) -> None:
        seat = self.players.index
        observations, infos = self._reset(seed)
        ended: set[Any] = set()
        for agent in self.env.agents:
            seats.see(seat(agent), observations[agent])
        while (acting := [it for it in self.env.agents if it not in ended]) and seats.may_step():
            actions = {it: seats.ask(seat(it), observations[it], infos.get(it)) for it in acting}
            observations, rewards, terminations, truncations, infos = self._step(actions)
            seats.count_step()
            for agent in self.players:
                flags = terminations.get(agent), truncations.get(agent)
                if agent in acting or agent in rewards:
                    seats.pay(seat(agent), rewards.get(agent, 0), *flags)
                if agent in observations and agent not in ended:
                    seats.see(seat(agent), observations[agent])
                if any(flags):
                    ended.add(agent)


class TakingTurns(Parallel):
    def play(self, seed: int, seats: Seats) -> None:
        self.env.reset(seed=seed)
        while self.env.agents and seats.may_step():
            player = self.players.index(self.env.agent_selection)
            observation, reward, terminated, truncated, info = self.env.last()
            has_ended = terminated or truncated
            seats.pay(player, reward, terminated, truncated)
            # An agent that has left may have nothing to see.
            if observation is not None or not has_ended:
                seats.see(player, observation)
            self.env.step(None if has_ended else seats.ask(player, observation, info))
            seats.count_step()


def protocol_of(env: Any) -> Gymnasium:
    if isinstance(env, gym.vector.VectorEnv):
        raise invalid("env", env, "one environment, as gymnasium.make gives")
    if not all(callable(getattr(env, method, None)) for method in ("reset", "step")):
        raise invalid("env", env, "a Gymnasium or PettingZoo environment")
    if hasattr(env, "step_wait"):
        return FirstOfVecEnv(env)
    if hasattr(env, "possible_agents"):
        return TakingTurns(env) if hasattr(env, "last") else Parallel(env)
    return Gymnasium(env)


def _first(batch: Any) -> Any:
    if isinstance(batch, dict):
        return {key: _first(part) for key, part in batch.items()}
    return tuple(map(_first, batch)) if isinstance(batch, tuple) else batch[0]
