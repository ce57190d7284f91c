"""The Muon optimizer on whitened inputs, with the settings of the Go package train."""

import torch
from paperio.network import Weights
from torch import Tensor

MOMENTUM = 0.9
WEIGHT_DECAY = 0.02
OUTPUT_RATE_SCALE = 0.4
MOMENT_DECAY = 0.97
RIDGE = 0.03  # added to each input's second moment, which is 1 on average
WHITENING_UPDATE_INTERVAL = 24
MOMENT_SAMPLE_COUNT = 4096


def orthogonalize_matrix(matrix: Tensor) -> Tensor:
    """Return matrix with its singular values moved near 1 by a Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = torch.addmm(matrix, matrix, torch.addmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), beta=3.4445)
    return matrix


def compute_whitening_factor(moments: Tensor) -> Tensor:
    """Return the inverse of the upper Cholesky factor of the normalized second moments."""
    identity = torch.eye(len(moments), device=moments.device, dtype=torch.float64)
    regularized = moments.double() * (len(moments) / (moments.trace() + 1e-12)) + RIDGE * identity
    upper, _ = torch.linalg.cholesky_ex(regularized, upper=True)
    factor: Tensor = torch.linalg.solve_triangular(upper, identity, upper=True)
    return factor.float()


class Muon:
    """Updates the weights of one network in place."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]
        self.moments = [weight.new_zeros(len(weight), len(weight)) for weight in weights]
        self.factors: list[Tensor] = []
        self.step_count = 0

    def minimize_loss(self, loss: Tensor, layer_inputs: list[Tensor], learning_rate: float) -> None:
        """Take one gradient descent step on loss. The rows of layer_inputs must be in random order."""
        gradients = torch.autograd.grad(loss, self.weights)
        with torch.no_grad():
            for moments, inputs in zip(self.moments, layer_inputs, strict=True):
                sample = inputs[:MOMENT_SAMPLE_COUNT].float()
                moments.addmm_(sample.T, sample, beta=MOMENT_DECAY)
            if self.step_count % WHITENING_UPDATE_INTERVAL == 0:
                self.factors = [compute_whitening_factor(moments) for moments in self.moments]
            for weight, gradient, momentum, factor in zip(self.weights, gradients, self.momenta, self.factors, strict=True):
                momentum.mul_(MOMENTUM).add_(gradient)
                whitened = factor.T @ gradient.add(momentum, alpha=MOMENTUM)
                direction = orthogonalize_matrix(whitened.to(layer_inputs[0].dtype)).float()
                layer_learning_rate = learning_rate * (OUTPUT_RATE_SCALE if weight is self.weights[-1] else 1)
                weight.addmm_(factor, direction, beta=1 - layer_learning_rate * WEIGHT_DECAY, alpha=-layer_learning_rate)
        self.step_count += 1
