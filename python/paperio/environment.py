"""The batched environment."""

import ctypes
import enum
import functools
import operator
import os
import secrets
import threading
import weakref
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paperio._library import call_function, call_method, close_handle

# tests/test_parity.py checks that these constants and row types match the Go package selfplay.
MAX_PLAYERS = 6
MOVE_COUNT = 3
PLANE_NAMES = (
    *("board", "own_territory", "own_tail", "own_head", "opponent_territory", "opponent_tail", "opponent_head"),
    *("opponent_next_cell", "speed", "nitro", "slowdown", "saw", "time_left"),
)
_DECISION = np.dtype([("agent", "i4"), ("death_cost", "f4"), ("directions", "u1", MOVE_COUNT), ("mask", "?", MOVE_COUNT)], align=True)
_OUTCOME = np.dtype([("agent", "i4"), ("reward", "f4"), ("gain", "f4"), ("status", "u1")], align=True)
_SEAT_FIELDS = [("scores", "i4", MAX_PLAYERS), ("is_alive", "?", MAX_PLAYERS), ("is_learner", "?", MAX_PLAYERS)]
_RESULT = np.dtype([("game", "i4"), ("player_count", "i4"), *_SEAT_FIELDS, ("is_standard", "?")], align=True)

Opponents = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | Mapping[str, float]


class Status(enum.IntEnum):
    """Whether an agent's episode continues after a move."""

    CONTINUED = 0
    FINISHED = 1  # the game ended, or the last opponent died
    DIED = 2
    TRUNCATED = 3  # the game was stopped early, so the move's return is unknown


@dataclass(frozen=True, eq=False)
class Batch:
    """The output of a reset or a step. An agent is a player that the caller controls. Its index is game * MAX_PLAYERS + seat.

    Attributes:
        observations: One observation for each row of decisions.
        decisions: The agents that need an action now. The fields are agent, mask, directions and death_cost.
        outcomes: One row for each move that has just been completed. The fields are agent, reward, gain and status.
        results: One row for each game that has just ended. The fields are game, player_count, scores, is_alive, is_learner and is_standard.
    """

    observations: NDArray[np.float32]
    decisions: NDArray[np.void]
    outcomes: NDArray[np.void]
    results: NDArray[np.void]


class Environment:
    """A batch of games that run in parallel on all cores. A game that ends is replaced by a new game.

    Args:
        game_count: The number of games that are played concurrently.
        opponents: The opponent pool: a name, several names, or a mapping from names to sampling weights. A name is a preset,
            a parameter file, "model" (a network that imitates contest bots) or "passive" (a bot that never leaves its territory).
            Without opponents, the caller controls every player.
        player_count: The number of players in a game.
        opponent_count: The number of opponents in a game, or an inclusive range. The default is player_count - 1.
        policy_only: Whether an opponent with a policy uses only the policy, without its safety filter and search. This is much faster.
        observation: "inputs" for the policy's inputs, or "planes" for the board planes in PLANE_NAMES.
        input_version: The version of the policy's input layout, or 0 for the latest.
        ticks: The length of a game in ticks.
        cols: The number of columns of the board.
        rows: The number of rows of the board.
        bonus_chance: The mean number of ticks between bonuses, or 0 for no bonuses.
        self_play_fraction: The fraction of games without opponents.
        mixed_pool_fraction: The fraction of games in which each opponent is sampled separately. In the others, all opponents are the same.
        hidden_style_fraction: The fraction of games in which the inputs do not indicate whether an opponent uses a policy.
        fewer_players_fraction: The fraction of games with 1 to player_count - 1 players.
        other_board_fraction: The fraction of games on a square board of a random size.
        restart_fraction: The fraction of the game_count games that restart from a position shortly before a kill or a death.
            A network that is trained with restarts overestimates the probability of both events.
        solo_steps: The length, in steps, of the extra episode that an agent plays after its last opponent has died.
            If solo_steps is 0, the game ends when the last opponent dies.
        stagger_start: Whether the first games start at random ticks, so that they do not all end together.
        record_logs: Whether games are recorded for save_log.
        enforce_mask: Whether an action that the mask excludes raises ValueError. With False, the action is played.
        copy: Whether each batch has its own observations. With False, they are a view of observation_buffer, which the next reset or step overwrites.
    """

    def __init__(
        self,
        game_count: int = 256,
        opponents: Opponents = (),
        *,
        player_count: int = MAX_PLAYERS,
        opponent_count: int | tuple[int, int] | None = None,
        policy_only: bool = False,
        observation: Literal["inputs", "planes"] = "inputs",
        input_version: int = 0,
        ticks: int = 2500,
        cols: int = 31,
        rows: int = 31,
        bonus_chance: int = 500,
        self_play_fraction: float = 0,
        mixed_pool_fraction: float = 0,
        hidden_style_fraction: float = 0,
        fewer_players_fraction: float = 0,
        other_board_fraction: float = 0,
        restart_fraction: float = 0,
        solo_steps: int = 0,
        stagger_start: bool = False,
        record_logs: bool = False,
        enforce_mask: bool = True,
        copy: bool = True,
    ) -> None:
        names = [opponents] if isinstance(opponents, str | os.PathLike) else opponents
        weights = names.items() if isinstance(names, Mapping) else [(name, 1) for name in names]
        if opponent_count is None:
            opponent_count = player_count - 1 if weights else 0
        min_count, max_count = opponent_count if isinstance(opponent_count, Iterable) else (opponent_count, opponent_count)
        if max_count and not weights:
            raise ValueError(f"opponent_count is {opponent_count}, expected 0 without opponents")
        response = call_method(
            "create",
            game_count=game_count,
            opponents=[{"name": os.fspath(name), "weight": weight} for name, weight in weights],
            player_count=player_count,
            min_opponent_count=min_count,
            max_opponent_count=max_count,
            policy_only=policy_only,
            observation=observation,
            input_version=input_version,
            setup={"ticks": ticks, "cols": cols, "rows": rows, "bonus_chance": bonus_chance},
            self_play_fraction=self_play_fraction,
            mixed_pool_fraction=mixed_pool_fraction,
            hidden_style_fraction=hidden_style_fraction,
            fewer_players_fraction=fewer_players_fraction,
            other_board_fraction=other_board_fraction,
            restart_fraction=restart_fraction,
            solo_steps=solo_steps,
            stagger_start=stagger_start,
            record_logs=record_logs,
            enforce_mask=enforce_mask,
            max_memory_bytes=os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
        )
        self._handle, self._shape, self._copy = response["handle"], tuple(response["shape"]), copy
        self._finalizer = weakref.finalize(self, close_handle, self._handle)
        self._lock = threading.Lock()
        self._row_counts = (ctypes.c_int64 * 3)()
        self.agent_count = game_count * MAX_PLAYERS

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of one observation."""
        return self._shape

    @functools.cached_property
    def observation_buffer(self) -> NDArray[np.float32]:
        """The array that backs Batch.observations if copy is False. Its address is constant, so it can be page-locked for a GPU."""
        return np.zeros((self.agent_count, *self._shape), np.float32)

    def reset(self, seed: int | None = None) -> Batch:
        """Start new games. The same seed and actions give the same games on any number of cores. None selects a random seed."""
        seed = secrets.randbits(64) if seed is None else operator.index(seed)
        if not 0 <= seed < 2**64:
            raise ValueError(f"seed is {seed}, expected 0 to 2**64 - 1")
        return self._advance_games("paperio_reset", seed)

    def step(self, actions: ArrayLike) -> Batch:
        """Play one action for each row of the last batch's decisions. If an action is invalid, no game advances."""
        array = np.asarray(actions)
        if array.ndim != 1:
            raise ValueError(f"actions has shape {array.shape}, expected ({self._row_counts[0]},)")
        if array.size and array.dtype.kind not in "iu":
            raise TypeError(f"actions has dtype {array.dtype}, expected an integer type")
        return self._advance_games("paperio_step", array.astype(np.int64, copy=False).tobytes(), len(array))

    def save_log(self, path: str | os.PathLike[str], game: int = 0) -> None:
        """Write the most recently finished game at index `game` as a .visio.gz log. Requires record_logs=True."""
        self._acquire_lock()
        try:
            call_method("save_log", handle=self._handle, path=os.fspath(path), game=game)
        finally:
            self._lock.release()

    def close(self) -> None:
        """Free the games' memory. Existing batches stay valid, and a second call does nothing."""
        if self._finalizer.alive:
            self._acquire_lock()
            self._finalizer()
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self.close()

    def _acquire_lock(self) -> None:
        if not self._finalizer.alive:
            raise RuntimeError("the environment is closed")
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("another thread is using the environment: create one environment for each thread")

    def _advance_games(self, function_name: str, *arguments: object) -> Batch:
        self._acquire_lock()
        try:
            call_function(function_name, self._handle, *arguments, self._row_counts)
            decision_count, outcome_count, result_count = self._row_counts
            arrays: list[NDArray[Any]] = [
                np.ndarray((decision_count, *self._shape), np.float32, None if self._copy else self.observation_buffer),
                np.empty(decision_count, _DECISION),
                np.empty(outcome_count, _OUTCOME),
                np.empty(result_count, _RESULT),
            ]
            call_function("paperio_copy_rows", self._handle, *[array.ctypes.data for array in arrays])
            return Batch(*arrays)
        finally:
            self._lock.release()
