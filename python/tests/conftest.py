import base64
import itertools
import json
import subprocess
from pathlib import Path

import numpy as np
import paperio
import pytest

REPOSITORY = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def run_program(tmp_path_factory):
    """Return a function that runs paperio, paperlab or reference, and returns its stdout."""
    directory = tmp_path_factory.mktemp("bin")
    subprocess.run(["go", "build", "-buildvcs=false", "-o", directory, ".", "./cmd/paperlab", "./python/tests/reference"], cwd=REPOSITORY, check=True)

    def run_program(name, *arguments, stdin=""):
        process = subprocess.run([directory / name, *arguments], input=stdin, cwd=directory, capture_output=True, text=True)
        assert process.returncode == 0, process.stdout + process.stderr
        return process.stdout

    return run_program


@pytest.fixture(scope="session")
def random_policy(tmp_path_factory):
    """Return the path of a parameter file with a random policy, and the policy's matrices."""
    widths = [paperio.Environment(1, input_version=1).observation_shape[0], 64, 32, 32]
    random = np.random.default_rng(1)
    matrices = [random.normal(0, rows**-0.5, (rows, cols)).astype("<f4") for rows, cols in itertools.pairwise(widths)]
    weights = base64.b64encode(b"".join(matrix.tobytes() for matrix in matrices)).decode()
    path = tmp_path_factory.mktemp("params") / "random.json"
    paperio.save_params(path, {"version": 1, "preset": "quick", "policy": {"input_version": 1, "widths": widths, "weights": weights}})
    return path, matrices


@pytest.fixture(scope="session")
def reference(run_program, random_policy):
    """Return the output of the Go program tests/reference for random_policy."""
    output = json.loads(run_program("reference", random_policy[0]))
    return output | {"game": {name: np.array(column) for name, column in output["game"].items()}}
