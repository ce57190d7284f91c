"""The policy network in PyTorch: dense layers without biases, with ReLU between them, as in the Go package nn."""

import base64
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from paperio.params import BASE_RISK_LOGIT, OUTPUT_COUNT, RISK_LOGIT_SCALE, VALUE_SCALE

MASKED_LOGIT = -1e4

Weights = list[Tensor]  # one matrix for each layer, with a row for each input


@dataclass
class Evaluation:
    """The decoded outputs for a batch of positions."""

    log_probabilities: Tensor  # for each move, the log-probability that the policy chooses it
    value: Tensor  # the state value, in points
    risk_logits: Tensor  # for each move, the logit of the probability of death


def decode_outputs(outputs: Tensor, mask: Tensor) -> Evaluation:
    """Convert raw outputs to log-probabilities, a value and risk logits. A move that mask excludes gets probability 0."""
    logits = outputs[:, :3].masked_fill(~mask, MASKED_LOGIT)
    risk_logits = BASE_RISK_LOGIT + RISK_LOGIT_SCALE * (outputs[:, 4:7] + outputs[:, 7:8])
    return Evaluation(logits.log_softmax(1), VALUE_SCALE * outputs[:, 3], risk_logits)


def quantize(values: Tensor, dim: int) -> Tensor:
    """Simulate the 8-bit quantization of the Go package nn, with one scale shared along dim. The gradient is a straight-through estimate."""
    with torch.no_grad():
        scale = values.abs().amax(dim, keepdim=True).float().clamp_min(1e-12) / 127
        error = ((values / scale).round() * scale - values).to(values.dtype)
    return values + error


def run_network(weights: Weights, inputs: Tensor, is_quantized: bool = False) -> tuple[Tensor, list[Tensor]]:
    """Return the outputs, and the input of each layer. Hidden layers run in the dtype of inputs."""
    layer_inputs = []
    for index, weight in enumerate(weights):
        layer_inputs.append(inputs)
        if is_quantized:
            inputs, weight = quantize(inputs, 1), quantize(weight, 0)
        inputs = inputs.float() @ weight if index == len(weights) - 1 else (inputs @ weight.to(inputs.dtype)).relu()
    return inputs, layer_inputs


def create_network(input_count: int, hidden_widths: Sequence[int]) -> Weights:
    """Return an untrained network, whose outputs are all 0. The bot requires each width to be a multiple of 32."""
    widths = [input_count, *hidden_widths]
    hidden = [torch.randn(row_count, column_count) * (2 / row_count) ** 0.5 for row_count, column_count in itertools.pairwise(widths)]
    return [*hidden, torch.zeros(widths[-1], OUTPUT_COUNT)]


def widen_network(weights: Weights, hidden_widths: Sequence[int]) -> Weights:
    """Return a network with the given hidden widths and the same outputs.

    Each new unit is a perturbed copy of an existing unit. Its outgoing weights to existing units are 0.
    """
    widths = [len(weights[0]), *hidden_widths, weights[-1].shape[1]]
    widened = []
    for weight, (row_count, column_count) in zip(weights, itertools.pairwise(widths), strict=True):
        widened_weight = torch.zeros(row_count, column_count)
        widened_weight[: weight.shape[0], : weight.shape[1]] = weight
        added_count = column_count - weight.shape[1]
        copies = widened_weight[:, torch.randint(weight.shape[1], (added_count,))]
        widened_weight[:, weight.shape[1] :] = 0.7 * copies + 0.3 * weight.std() * torch.randn(row_count, added_count)
        widened.append(widened_weight)
    return widened


def decode_network(encoded_network: dict[str, Any]) -> Weights:
    """Return the weights of encoded_network, which is a network in the JSON format of a parameter file."""
    shapes = list(itertools.pairwise(encoded_network["widths"]))
    values = torch.from_numpy(np.frombuffer(base64.b64decode(encoded_network["weights"]), "<f4").copy())
    layers = torch.split(values, [row_count * column_count for row_count, column_count in shapes])
    return [layer.reshape(shape).clone() for layer, shape in zip(layers, shapes, strict=True)]


def encode_network(weights: Weights, input_version: int) -> dict[str, Any]:
    """Return a network in the JSON format of a parameter file."""
    data = b"".join(weight.detach().cpu().numpy().astype("<f4").tobytes() for weight in weights)
    widths = [len(weights[0]), *(weight.shape[1] for weight in weights)]
    return {"input_version": input_version, "widths": widths, "weights": base64.b64encode(data).decode()}
