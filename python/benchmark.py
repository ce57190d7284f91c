"""Measure decisions per CPU-second. The Go baseline is `go test ./internal/selfplay -run '^$' -bench SelfPlay`."""

import itertools
import time
from typing import Literal

import paperio

DECISION_COUNT = 100_000
OBSERVATIONS: list[Literal["inputs", "planes"]] = ["inputs", "planes"]


def measure_rate(observation: Literal["inputs", "planes"], game_count: int, copy: bool) -> float:
    """Return the decisions per CPU-second. Every agent plays its first allowed move, as in the Go benchmark."""
    with paperio.Environment(game_count, observation=observation, copy=copy) as environment:
        batch = environment.reset(1)
        decision_count, start_time = 0, time.process_time()
        while decision_count < DECISION_COUNT:
            batch = environment.step(batch.decisions["mask"].argmax(1))
            decision_count += len(batch.decisions)
        return decision_count / (time.process_time() - start_time)


if __name__ == "__main__":
    for observation, game_count, copy in itertools.product(OBSERVATIONS, (1, 16, 256), (True, False)):
        print(f"{observation}/{game_count}, copy={copy}: {measure_rate(observation, game_count, copy):.0f} decisions/CPU-s", flush=True)
