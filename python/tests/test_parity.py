"""The Python package duplicates constants, row layouts and formulas of the Go code. These tests check that the copies match."""

import inspect

import numpy as np
import paperio
import pytest
from paperio import params


def test_constants_equal_go_constants(reference):
    assert reference["max_players"] == paperio.MAX_PLAYERS
    assert reference["move_count"] == paperio.MOVE_COUNT
    assert reference["output_count"] == params.OUTPUT_COUNT
    assert reference["plane_names"] == list(paperio.PLANE_NAMES)
    assert reference["statuses"] == {status.name: status.value for status in paperio.Status}


def test_default_setup_equals_go_setup(reference):
    parameters = inspect.signature(paperio.Environment).parameters
    for name in ["ticks", "cols", "rows", "bonus_chance"]:
        assert parameters[name].default == reference["setup"][name]


def test_row_layouts_equal_go_layouts(reference):
    batch = paperio.Environment(1).reset(1)
    for name, layout in reference["layouts"].items():
        dtype = getattr(batch, name).dtype
        assert [*(offset for _, offset in dtype.fields.values()), dtype.itemsize] == layout


def test_observations_and_masks_equal_go_game(reference):
    game, environment = reference["game"], paperio.Environment(1, input_version=1)
    batch, start = environment.reset(1), 0
    while start < len(game["actions"]):
        rows = slice(start, start + len(batch.decisions))
        np.testing.assert_array_equal(batch.observations, game["observations"][rows].astype(np.float32))
        np.testing.assert_array_equal(batch.decisions["mask"], game["masks"][rows])
        batch, start = environment.step(game["actions"][rows]), rows.stop
    assert start > 100


def assert_evaluations_match(game, probabilities, values, risk_logits, tolerance):
    """Compare mean errors, because one 8-bit rounding difference can make a single row exceed the tolerance."""
    assert np.abs(probabilities - game["probabilities"]).mean() < tolerance * game["probabilities"].std()
    assert np.abs(values - game["values"]).mean() < tolerance * game["values"].std()
    expected_logits = np.log(game["risks"] / (1 - game["risks"]))
    assert np.abs(risk_logits - expected_logits).mean() < tolerance * expected_logits.std()


def test_documented_output_formulas_match_go(reference, random_policy):
    def quantize(values, axis):
        scale = np.abs(values).max(axis, keepdims=True) / 127
        return np.round(values / scale) * scale

    game = reference["game"]
    outputs = game["observations"].astype(np.float32)
    for index, matrix in enumerate(random_policy[1]):
        outputs = quantize(np.maximum(outputs, 0) if index else outputs, 1) @ quantize(matrix, 0)
    move_weights = np.exp(outputs[:, :3]) * game["masks"]
    risk_logits = params.BASE_RISK_LOGIT + params.RISK_LOGIT_SCALE * (outputs[:, 4:7] + outputs[:, 7:8])
    probabilities = move_weights / move_weights.sum(1, keepdims=True)
    assert_evaluations_match(game, probabilities, params.VALUE_SCALE * outputs[:, 3], risk_logits, 0.005)


@pytest.mark.parametrize(("is_quantized", "tolerance"), [(True, 0.005), (False, 0.05)])
def test_torch_network_matches_go(reference, random_policy, is_quantized, tolerance):
    torch, network = pytest.importorskip("torch"), pytest.importorskip("paperio.network")
    game, encoded_network = reference["game"], paperio.load_params(random_policy[0], input_version=1)["policy"]
    weights = network.decode_network(encoded_network)
    assert network.encode_network(weights, 1) == encoded_network
    outputs, _ = network.run_network(weights, torch.tensor(game["observations"], dtype=torch.float32), is_quantized)
    evaluation = network.decode_outputs(outputs, torch.tensor(game["masks"]))
    assert_evaluations_match(game, evaluation.log_probabilities.exp().numpy(), evaluation.value.numpy(), evaluation.risk_logits.numpy(), tolerance)
