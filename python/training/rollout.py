"""Collects rollouts from the environment."""

from dataclasses import dataclass, field

import numpy as np
import paperio
import torch
from numpy.typing import NDArray
from paperio.network import MASKED_LOGIT, Weights, run_network
from torch import Tensor

# Sentinel values of next_index.
UNKNOWN = -1  # the rollout ended before the agent's next decision, or the game was truncated
TERMINAL = -2  # the agent's episode ended

SAMPLE = np.dtype(
    [("mask", "?", 3), ("action", "i8"), ("log_probability", "f4"), ("death_cost", "f4"), ("reward", "f4"), ("died", "?"), ("next_index", "i8")],
    align=True,
)


@dataclass
class Rollout:
    """Consecutive decisions from all games of one environment."""

    observations: Tensor
    samples: NDArray[np.void]
    steps: list[slice] = field(default_factory=list)  # for each environment step, its index range in samples
    results: list[NDArray[np.void]] = field(default_factory=list)


def get_compute_dtype(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if device.type == "cuda" else torch.float32


class Actor:
    """Collects rollouts from one environment, using the weights most recently assigned to self.weights."""

    def __init__(self, environment: paperio.Environment, weights: Weights, seed: int, is_quantized: bool = False) -> None:
        self.environment, self.weights, self.is_quantized = environment, weights, is_quantized
        self.device = weights[0].device
        self.random = np.random.default_rng(seed)
        self.batch = environment.reset(seed)
        if self.device.type == "cuda":  # copies to the GPU are several times faster from page-locked memory
            buffer = environment.observation_buffer
            torch.cuda.cudart().cudaHostRegister(buffer.ctypes.data, buffer.nbytes, 0)  # type: ignore[no-untyped-call]

    def close(self) -> None:
        if self.device.type == "cuda":
            torch.cuda.cudart().cudaHostUnregister(self.environment.observation_buffer.ctypes.data)  # type: ignore[no-untyped-call]
        self.environment.close()

    @torch.no_grad()
    def compute_logits(self) -> tuple[Tensor, NDArray[np.float32]]:
        """Return the current observations on the device, and their masked move logits."""
        weights = self.weights  # read once, because the training thread may replace self.weights at any time
        observations = torch.from_numpy(self.batch.observations).to(self.device, non_blocking=True).to(get_compute_dtype(self.device))
        outputs, _ = run_network(weights, observations, self.is_quantized)
        return observations, np.where(self.batch.decisions["mask"], outputs[:, :3].cpu().numpy(), MASKED_LOGIT)

    def collect_rollout(self, min_sample_count: int) -> Rollout:
        capacity = min_sample_count + self.environment.agent_count
        shape = (capacity, self.batch.observations.shape[1])
        rollout = Rollout(torch.empty(shape, dtype=get_compute_dtype(self.device), device=self.device), np.zeros(capacity, SAMPLE))
        last_sample_index = np.full(self.environment.agent_count, UNKNOWN)
        sample_count = 0
        while sample_count < min_sample_count:
            step = slice(sample_count, sample_count + len(self.batch.decisions))
            rollout.steps.append(step)
            rollout.observations[step], logits = self.compute_logits()
            actions = self._sample_actions(logits, rollout.samples[step])
            self._record_outcomes(rollout.samples, last_sample_index, step)
            self.batch, sample_count = self.environment.step(actions), step.stop
            rollout.results.append(self.batch.results.copy())
        rollout.observations, rollout.samples = rollout.observations[:sample_count], rollout.samples[:sample_count]
        return rollout

    def _sample_actions(self, logits: NDArray[np.float32], samples: NDArray[np.void]) -> NDArray[np.intp]:
        actions: NDArray[np.intp] = (logits + self.random.gumbel(size=logits.shape)).argmax(1)
        relative_logits = logits - logits[np.arange(len(logits)), actions, None]
        samples["action"], samples["log_probability"] = actions, -np.log(np.exp(relative_logits) @ np.ones(3))
        samples["mask"], samples["death_cost"] = self.batch.decisions["mask"], self.batch.decisions["death_cost"]
        samples["next_index"] = UNKNOWN
        return actions

    def _record_outcomes(self, samples: NDArray[np.void], last_sample_index: NDArray[np.int64], step: slice) -> None:
        """Set the reward, died and next_index fields of each agent's previous sample. step is the index range of the new samples."""
        outcomes = self.batch.outcomes
        outcomes = outcomes[(last_sample_index[outcomes["agent"]] != UNKNOWN) & (outcomes["status"] != paperio.Status.TRUNCATED)]
        previous_indexes = last_sample_index[outcomes["agent"]]
        last_sample_index[self.batch.decisions["agent"]] = np.arange(step.start, step.stop)
        samples["reward"][previous_indexes] = outcomes["gain"]
        samples["died"][previous_indexes] = outcomes["status"] == paperio.Status.DIED
        is_continued = outcomes["status"] == paperio.Status.CONTINUED
        samples["next_index"][previous_indexes] = np.where(is_continued, last_sample_index[outcomes["agent"]], TERMINAL)
