"""A PettingZoo parallel environment of one game."""

import os
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from paperio.environment import MAX_PLAYERS, MOVE_COUNT, Batch, Environment, Opponents, Status

Observations = dict[str, dict[str, NDArray[Any]]]
Infos = dict[str, dict[str, Any]]


class ParallelEnvironment(ParallelEnv[str, dict[str, NDArray[Any]], Any]):
    """One game, whose agents are named "player_0" and so on. The arguments are those of Environment.

    An observation holds "observation" and "action_mask". Players move at different speeds, so an agent may be between
    cells. For such an agent, info["needs_action"] is False, the previous observation is repeated, and the action is ignored.
    """

    def __init__(
        self,
        opponents: Opponents = (),
        *,
        player_count: int = MAX_PLAYERS,
        opponent_count: int | None = None,
        policy_only: bool = False,
        observation: Literal["inputs", "planes"] = "inputs",
        input_version: int = 0,
        ticks: int = 2500,
        cols: int = 31,
        rows: int = 31,
        bonus_chance: int = 500,
        record_logs: bool = True,
    ) -> None:
        self._environment = Environment(
            1,
            opponents,
            player_count=player_count,
            opponent_count=None if opponent_count is None else int(opponent_count),
            policy_only=policy_only,
            observation=observation,
            input_version=input_version,
            ticks=ticks,
            cols=cols,
            rows=rows,
            bonus_chance=bonus_chance,
            mixed_pool_fraction=1,
            record_logs=record_logs,
            enforce_mask=False,  # PettingZoo's own tests sample actions without the mask
        )
        self.metadata = {"name": "paperio_v0", "render_modes": []}
        self.render_mode = None
        self.possible_agents = [f"player_{index}" for index in range(len(self._environment.reset(0).decisions))]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._create_observation_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {agent: spaces.Discrete(MOVE_COUNT) for agent in self.possible_agents}
        self._random = np.random.default_rng()
        self._agent_names: dict[int, str] = {}  # by seat
        self._deciding_agents: list[str] = []  # in the order of the last batch's decisions
        self._observations: Observations = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Start a game. If seed is None, the random generator continues from its current state. options is ignored."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        batch = self._environment.reset(int(self._random.integers(2**63)))
        self._agent_names = dict(zip(batch.decisions["agent"].tolist(), self.possible_agents, strict=True))
        self.agents = list(self.possible_agents)
        return self._read_observations(batch)

    def step(self, actions: Mapping[str, Any]) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play until an agent needs an action or terminates. Reaching the last tick counts as termination, not truncation."""
        if not self.agents:
            raise RuntimeError("no game is in progress: call reset first")
        if not set(self._deciding_agents) <= actions.keys() <= set(self.possible_agents):
            raise ValueError(f"actions has the keys {list(actions)}, expected {self.agents}")
        batch = self._environment.step([actions[agent] for agent in self._deciding_agents])
        while len(batch.outcomes) == 0:  # only opponents have moved
            batch = self._environment.step([])
        observations, infos = self._read_observations(batch)
        rewards, terminations = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, False)
        for seat, reward, _, status in batch.outcomes.tolist():
            rewards[self._agent_names[seat]], terminations[self._agent_names[seat]] = reward, status != Status.CONTINUED
        self.agents = [agent for agent in self.agents if not terminations[agent]]
        return observations, rewards, terminations, dict.fromkeys(terminations, False), infos

    def save_log(self, path: str | os.PathLike[str]) -> None:
        """Write the game as a .visio.gz log. Call this after all agents have terminated, and before reset."""
        self._environment.save_log(path)

    def close(self) -> None:
        """Free the game's memory."""
        self._environment.close()

    def _create_observation_space(self) -> spaces.Space[Any]:
        limit = np.finfo(np.float32).max
        values = spaces.Box(-limit, limit, self._environment.observation_shape, np.float32)
        return spaces.Dict({"observation": values, "action_mask": spaces.Box(0, 1, (MOVE_COUNT,), np.int8)})

    def _read_observations(self, batch: Batch) -> tuple[Observations, Infos]:
        seats = [] if len(batch.results) else batch.decisions["agent"].tolist()  # after the game ends, decisions belong to the next game
        self._deciding_agents = [self._agent_names[seat] for seat in seats]
        masks = batch.decisions["mask"].astype(np.int8)
        for index, agent in enumerate(self._deciding_agents):
            self._observations[agent] = {"observation": batch.observations[index], "action_mask": masks[index]}
        infos = {agent: {"seat": seat, "needs_action": seat in seats} for seat, agent in self._agent_names.items() if agent in self.agents}
        return {agent: {key: array.copy() for key, array in self._observations[agent].items()} for agent in self.agents}, infos
