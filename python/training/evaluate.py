"""Evaluates a network in games against fixed opponents."""

import numpy as np
import paperio
from numpy.typing import NDArray
from paperio.network import Weights
from rollout import Actor


def summarize_games(results: NDArray[np.void]) -> str:
    """Compare the learner's results with the opponents' results. Only games that have is_standard set and at least one opponent are included."""
    results = results[results["is_standard"] & ~results["is_learner"].all(1)]
    if len(results) == 0:
        return "no finished game against opponents"
    scores, is_learner, is_dead = results["scores"], results["is_learner"], ~results["is_alive"]
    best_learner_score, best_opponent_score = (scores * is_learner).max(1), (scores * ~is_learner).max(1)
    wins = (best_learner_score > best_opponent_score) & (is_learner & ~is_dead).any(1)
    return (
        f"{len(results)} games: score {scores[is_learner].mean():.0f}, ratio {scores[is_learner].mean() / scores[~is_learner].mean():.3f}, "
        f"margin {best_learner_score.mean() / best_opponent_score.mean():.3f}, wins {wins.mean():.1%}, "
        f"deaths {is_dead[is_learner].mean():.1%}, opponent deaths {is_dead[~is_learner].mean():.1%}"
    )


def evaluate_network(weights: Weights, input_version: int, opponent: str, opponent_count: int, game_count: int, is_quantized: bool) -> str:
    """Play game_count games with the network's most probable moves, and return a summary of the results."""
    environment = paperio.Environment(
        game_count, {opponent: 1}, policy_only=True, input_version=input_version, opponent_count=opponent_count, copy=False
    )
    actor = Actor(environment, [weight.detach() for weight in weights], seed=2**40, is_quantized=is_quantized)
    results = actor.batch.results.copy()
    while len(np.unique(results["game"])) < game_count:
        actor.batch = environment.step(actor.compute_logits()[1].argmax(1))
        results = np.concatenate([results, actor.batch.results])
    actor.close()
    return summarize_games(results[np.unique(results["game"], return_index=True)[1]])  # the first finished game of each game index
