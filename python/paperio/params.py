"""Parameter files, and the constants that decode a network's outputs."""

import os
from typing import Any

from paperio._library import call_method, encode_json

# tests/test_parity.py checks that these constants match the Go package eval. docs/python.md gives the formulas.
OUTPUT_COUNT = 32
VALUE_SCALE = 60
RISK_LOGIT_SCALE = 5
BASE_RISK_LOGIT = -7


def load_params(name: str | os.PathLike[str], input_version: int = 0) -> dict[str, Any]:
    """Return all parameters of the preset or parameter file `name`, in the JSON structure of a parameter file.

    The policy is migrated to input_version (0 for the latest), unless it already has a later version.
    """
    params: dict[str, Any] = call_method("load_params", path=os.fspath(name), input_version=input_version)
    return params


def save_params(path: str | os.PathLike[str], params: dict[str, Any]) -> None:
    """Write a parameter file atomically. Raise ValueError, and write nothing, if the bot could not load it."""
    call_method("save_params", path=os.fspath(path), text=encode_json(params))
