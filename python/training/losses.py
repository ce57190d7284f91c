"""The actor-critic objective of the Go package train, with a clipped importance ratio, and the distillation objective."""

from dataclasses import dataclass

import numpy as np
import torch
from paperio.network import Evaluation, Weights, decode_outputs, run_network
from rollout import TERMINAL, UNKNOWN, Rollout
from torch import Tensor
from torch.nn.functional import softplus

RISK_DISCOUNT = 0.95
VALUE_LOSS_WEIGHT = 1 / 240  # multiplies the squared value error, in points squared
RISK_LOSS_WEIGHT = 30
RISK_ERROR_FRACTION = 0.3  # RISK_ERROR_FRACTION * death_cost * risk_error is subtracted from each move's advantage
RATIO_CLIP = 0.3
DISTILLATION_KL_WEIGHT = 2


@dataclass
class Targets:
    """The training targets of the samples of a rollout. Each tensor has a row for each sample."""

    mask: Tensor
    action: Tensor
    log_probability: Tensor  # the action's log probability under the policy that collected the rollout
    death_cost: Tensor
    advantage: Tensor
    value: Tensor
    risk: Tensor

    def select_rows(self, indexes: Tensor) -> "Targets":
        return Targets(*(tensor[indexes] for tensor in vars(self).values()))


@torch.no_grad()
def compute_targets(weights: Weights, rollout: Rollout, temperature: float, discount: float, trace_decay: float) -> Targets:
    """Run generalized advantage estimation on the value and on the risk of death."""
    samples = rollout.samples

    def copy_to_device(array: np.ndarray) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(rollout.observations.device)

    mask, death_cost = copy_to_device(samples["mask"]), copy_to_device(samples["death_cost"])
    action = copy_to_device(samples["action"])[:, None]
    evaluation = decode_outputs(run_network(weights, rollout.observations)[0], mask)
    log_probabilities, risks = evaluation.log_probabilities, evaluation.risk_logits.sigmoid()
    # The points lost by exploratory moves are added to the value target, so that the value output predicts the greedy policy's return.
    device_exploration_cost = temperature * (log_probabilities.amax(1) - log_probabilities.gather(1, action)[:, 0]).clamp_max(8)
    sample_estimates = [evaluation.value, risks.gather(1, action)[:, 0], (log_probabilities.exp() * risks).sum(1), device_exploration_cost]
    value, risk, mean_risk, exploration_cost = torch.stack(sample_estimates).cpu().numpy()

    next_index = samples["next_index"].copy()
    is_continued = (next_index != TERMINAL) & (next_index != UNKNOWN)
    is_known = next_index != UNKNOWN
    advantage = is_known * (samples["reward"] + is_continued * discount * value[next_index] - value)
    risk_error = is_known * (samples["died"] + is_continued * RISK_DISCOUNT * mean_risk[next_index] - risk)
    exploration_cost, trace_weight = exploration_cost * is_known, is_continued * trace_decay
    for step in reversed(rollout.steps):
        successors = next_index[step]
        advantage[step] += discount * trace_weight[step] * (advantage[successors] + exploration_cost[successors])
        risk_error[step] += RISK_DISCOUNT * trace_weight[step] * risk_error[successors]
    target_arrays = [advantage - RISK_ERROR_FRACTION * samples["death_cost"] * risk_error, value + advantage + exploration_cost, risk + risk_error]
    return Targets(mask, action, copy_to_device(samples["log_probability"]), death_cost, *copy_to_device(np.stack(target_arrays).astype(np.float32)))


def compute_risk_loss(logits: Tensor, target: Tensor) -> Tensor:
    """Return RISK_LOSS_WEIGHT times the binary cross-entropy with logits. target is a noisy estimate, and may lie outside 0 to 1."""
    return RISK_LOSS_WEIGHT * (softplus(logits) - target * logits)


def compute_policy_loss(evaluation: Evaluation, targets: Targets, temperature: float) -> Tensor:
    log_probabilities = evaluation.log_probabilities
    ratio = (log_probabilities.gather(1, targets.action)[:, 0] - targets.log_probability).clamp_max(1.5).exp()
    surrogate = torch.minimum(ratio * targets.advantage, ratio.clamp(1 / (1 + RATIO_CLIP), 1 + RATIO_CLIP) * targets.advantage)
    # Deaths are too rare and costly to be learned from advantages, so each move is penalized by its predicted risk.
    move_costs = temperature * log_probabilities + targets.death_cost[:, None] * evaluation.risk_logits.sigmoid()
    move_costs = move_costs.detach()
    expected_cost = (log_probabilities.exp() * move_costs).sum(1)
    value_loss = VALUE_LOSS_WEIGHT * (evaluation.value - targets.value).square()
    risk_loss = compute_risk_loss(evaluation.risk_logits.gather(1, targets.action)[:, 0], targets.risk)
    return (expected_cost - surrogate + value_loss + risk_loss).mean()


def compute_distillation_loss(student: Evaluation, teacher: Evaluation, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Return the loss, the mean KL divergence between the move distributions, and the mean squared error of the value."""
    target = teacher.log_probabilities.detach()
    divergence = (target.exp() * (target - student.log_probabilities)).sum(1).mean()
    value_error = (student.value - teacher.value.detach()).square().mean()
    risk_loss = (compute_risk_loss(student.risk_logits, teacher.risk_logits.detach().sigmoid()) * mask).mean()
    return DISTILLATION_KL_WEIGHT * divergence + 2 * VALUE_LOSS_WEIGHT * value_error + 3 * risk_loss, divergence.detach(), value_error.detach()
