"""Recording wrappers for PettingZoo. They take the options of `policygraph.RecordTrace`."""

from collections.abc import Sequence
from typing import Any

from pettingzoo.utils.env import ActionType, AECEnv, AgentID, ObsType, ParallelEnv
from pettingzoo.utils.wrappers.base import BaseWrapper
from pettingzoo.utils.wrappers.base_parallel import BaseParallelWrapper

from policygraph._observations import Describe
from policygraph._trace import Trace
from policygraph._trace_file import FilePath

__all__ = ["RecordAECTrace", "RecordParallelTrace"]


class RecordAECTrace(BaseWrapper[AgentID, ObsType, ActionType]):
    """Writes every turn to a CSV file. Rewards are summed until the agent's next turn."""

    def __init__(
        self,
        env: AECEnv[AgentID, ObsType, ActionType],
        path: FilePath,
        *,
        describe: Describe = None,
        actions: Sequence[str] | None = None,
    ) -> None:
        super().__init__(env)
        self._trace = Trace(path, describe, actions)
        # Each agent's last action, until its next turn shows the outcome.
        self._pending_actions: dict[AgentID, str] = {}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._end_unfinished()
        self.env.reset(seed=seed, options=options)
        self._trace.new_episode()

    def step(self, action: ActionType) -> None:
        agent = self.env.agent_selection
        observation, reward, terminated, truncated, _ = self.env.last()
        if agent in self._pending_actions:
            taken = self._pending_actions.pop(agent)
            self._trace.step(agent, taken, observation, reward, terminated, truncated)
        if terminated or truncated:
            self.env.step(action)
            return
        if not self._trace.is_recording(agent):
            self._trace.join(agent, observation)
        cell = self._trace.cell(action, self.env.action_space(agent))
        self.env.step(action)
        self._pending_actions[agent] = cell

    def close(self) -> None:
        self._end_unfinished()
        self._trace.close()
        super().close()

    def _end_unfinished(self) -> None:
        """A loop may stop before each agent has had its last turn. Its decisions still count."""
        for agent, taken in self._pending_actions.items():
            reward = self.env._cumulative_rewards.get(agent)
            flags = self.env.terminations.get(agent), self.env.truncations.get(agent)
            observation = self.env.observe(agent) if any(flags) else None
            self._trace.step(agent, taken, observation, reward, *flags)
        self._pending_actions.clear()
        self._trace.end_all()


class RecordParallelTrace(BaseParallelWrapper[AgentID, ObsType, ActionType]):
    """Writes a row for each agent at each step to a CSV file."""

    def __init__(
        self,
        env: ParallelEnv[AgentID, ObsType, ActionType],
        path: FilePath,
        *,
        describe: Describe = None,
        actions: Sequence[str] | None = None,
    ) -> None:
        super().__init__(env)
        self._trace = Trace(path, describe, actions)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[AgentID, ObsType], dict[AgentID, dict[str, Any]]]:
        self._trace.end_all()
        observations, infos = self.env.reset(seed=seed, options=options)
        self._trace.new_episode()
        self._join_new_agents(observations)
        return observations, infos

    def step(
        self, actions: dict[AgentID, ActionType]
    ) -> tuple[
        dict[AgentID, ObsType],
        dict[AgentID, float],
        dict[AgentID, bool],
        dict[AgentID, bool],
        dict[AgentID, dict[str, Any]],
    ]:
        cells = {
            agent: self._trace.cell(action, self.env.action_space(agent))
            for agent, action in actions.items()
            if self._trace.is_recording(agent)
        }
        result = self.env.step(actions)
        observations, rewards, terminations, truncations, _ = result
        for agent, cell in cells.items():
            outcome = rewards.get(agent), terminations.get(agent), truncations.get(agent)
            self._trace.step(agent, cell, observations.get(agent), *outcome)
        # `MultiEpisodeParallelEnv` hides the end flags of an agent that leaves.
        self._trace.end_all(but=self.env.agents)
        self._join_new_agents(observations)
        return result

    def close(self) -> None:
        self._trace.close()
        super().close()

    def _join_new_agents(self, observations: dict[AgentID, ObsType]) -> None:
        """Agents may join, or come back, at any step."""
        for agent in self.env.agents:
            if agent in observations and not self._trace.is_recording(agent):
                self._trace.join(agent, observations[agent])
