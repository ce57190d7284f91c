"""Checks that each invalid use of the API raises an exception instead of crashing the interpreter."""

import ctypes
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import paperio
import pytest
from paperio import Environment, _library


@pytest.mark.parametrize(
    ("arguments", "exception", "message"),
    [
        ({"game_count": 0}, ValueError, "game_count is 0"),
        ({"game_count": 1.5}, ValueError, "game_count is a number 1.5"),
        ({"game_count": "2"}, ValueError, "^game_count is a string"),
        ({"game_count": 10**30}, ValueError, "game_count"),
        ({"game_count": 10**12}, MemoryError, "game_count 1000000000000"),
        ({"game_count": 2**63 - 1}, MemoryError, "game_count"),
        ({"game_count": 10**5, "opponents": "best"}, MemoryError, "GiB"),
        ({"game_count": 10**5, "ticks": 10**5, "record_logs": True}, MemoryError, "GiB"),
        ({"player_count": 7}, ValueError, "7"),
        ({"cols": 10**9}, ValueError, "1000000000"),
        ({"rows": 2}, ValueError, "2"),
        ({"ticks": 10**9}, ValueError, "1000000000"),
        ({"bonus_chance": -1}, ValueError, "-1"),
        ({"observation": "pixels"}, ValueError, '"pixels"'),
        ({"input_version": 99}, ValueError, "input_version is 99"),
        ({"self_play_fraction": 2}, ValueError, "is 2"),
        ({"self_play_fraction": float("nan")}, ValueError, "float"),
        ({"solo_steps": object()}, TypeError, "type object"),
        ({"opponents": "bets"}, FileNotFoundError, "one of best"),
        ({"opponents": __file__}, ValueError, "test_errors.py"),
        ({"opponents": {"simple": 0}}, ValueError, "weight 0"),
        ({"opponents": "simple", "opponent_count": 6}, ValueError, "6"),
        ({"opponent_count": 2}, ValueError, "without opponents"),
        ({"record_logs": True, "stagger_start": True}, ValueError, "stagger_start"),
    ],
)
def test_invalid_argument_raises(arguments, exception, message):
    with pytest.raises(exception, match=message):
        Environment(**arguments)


@pytest.mark.parametrize(
    ("actions", "exception", "message"),
    [
        ([0], ValueError, "got 1 actions, expected 2"),
        ([], ValueError, "got 0 actions"),
        (np.zeros(10**6, int), ValueError, "got 1000000 actions"),
        ([[0], [0]], ValueError, r"shape \(2, 1\), expected \(2,\)"),
        (0, ValueError, r"shape \(\)"),
        (None, ValueError, r"shape \(\)"),
        ([0, 3], ValueError, r"actions\[1\] is 3"),
        ([-1, 0], ValueError, r"actions\[0\] is -1"),
        ([0, 2**32], ValueError, "4294967296"),
        ([0.0, 1.0], TypeError, "float64"),
        ([True, False], TypeError, "bool"),
        (["up", "up"], TypeError, "dtype"),
    ],
)
def test_invalid_actions_raise_and_advance_no_game(actions, exception, message):
    environment = Environment(1, player_count=2)
    environment.reset(1)
    expected = environment.step([1, 2]).observations
    environment.reset(1)
    with pytest.raises(exception, match=message):
        environment.step(actions)
    assert np.array_equal(environment.step([1, 2]).observations, expected)


def test_masked_action_raises():
    environment = Environment(1, player_count=1)
    batch = environment.reset(1)
    while batch.decisions["mask"][0, 0]:  # move straight ahead until the mask excludes that move
        batch = environment.step([0])
    with pytest.raises(ValueError, match="mask"):
        environment.step([0])


@pytest.mark.parametrize(("seed", "exception"), [(-1, ValueError), (2**64, ValueError), (1.5, TypeError)])
def test_invalid_seed_raises(seed, exception):
    with pytest.raises(exception):
        Environment(1).reset(seed)


def test_step_before_reset_raises():
    with pytest.raises(RuntimeError, match="call reset first"):
        Environment(1).step([])


def test_closed_environment_raises(tmp_path):
    with Environment(1) as environment:
        environment.reset(1)
    environment.close()
    for call in [environment.reset, lambda: environment.step([0] * 6), lambda: environment.save_log(tmp_path / "game.gz")]:
        with pytest.raises(RuntimeError, match="closed"):
            call()


def test_concurrent_use_raises():
    environment, has_entered, may_return = Environment(1, record_logs=True), Event(), Event()

    class BlockingPath:
        def __fspath__(self):
            has_entered.set()
            may_return.wait()
            raise InterruptedError

    with ThreadPoolExecutor(1) as executor:
        executor.submit(environment.save_log, BlockingPath())
        has_entered.wait()
        try:
            for call in [environment.reset, environment.close, lambda: environment.step([])]:
                with pytest.raises(RuntimeError, match="another thread"):
                    call()
        finally:
            may_return.set()
    assert len(environment.reset(1).decisions) == 6


def test_garbage_collection_releases_handle_and_go_panic_raises():
    handle = Environment(1)._handle
    with pytest.raises(RuntimeError, match="panic in the Go library"):
        _library.call_function("paperio_reset", handle, 1, None)


def test_forked_child_raises_only_if_parent_has_loaded_library():
    program = """
import os, paperio
for _ in range(2):
    if os.fork() == 0:
        try:
            print(len(paperio.Environment(1).reset(1).decisions), flush=True)
        except RuntimeError as error:
            print(error, flush=True)
        os._exit(0)
    os.wait()
    paperio.load_params("simple")
"""
    lines = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines[0] == "6"
    assert "spawn" in lines[1]


def test_results_and_errors_leak_no_c_strings():
    class MallocInfo(ctypes.Structure):
        _fields_ = [("counters", ctypes.c_size_t * 10)]

    mallinfo2 = getattr(ctypes.CDLL(None), "mallinfo2", None) or pytest.skip("the C library has no mallinfo2")
    mallinfo2.restype = MallocInfo

    def count_allocated_bytes():
        counters = mallinfo2().counters
        return counters[4] + counters[7]  # the fields hblkhd (bytes from mmap) and uordblks (heap bytes in use)

    paperio.load_params("simple")
    start_bytes = count_allocated_bytes()
    for _ in range(1000):
        paperio.load_params("simple")
        with pytest.raises(OSError, match="xxx"):
            paperio.load_params("x" * 1000)
    assert count_allocated_bytes() - start_bytes < 200_000  # leaking either the results or the errors would exceed 500,000 bytes


def test_save_log_raises_without_finished_game(tmp_path):
    for record_logs, game, message in [(False, 0, "record_logs"), (True, 0, "has not ended"), (True, 1, "game is 1"), (True, -1, "game is -1")]:
        with pytest.raises(ValueError, match=message):
            Environment(1, record_logs=record_logs).save_log(tmp_path / "game.gz", game)
    assert os.listdir(tmp_path) == []


def test_save_params_preserves_existing_files_on_error(tmp_path):
    params, path = paperio.load_params("simple"), tmp_path / "notes.txt"
    path.write_text("notes")
    with pytest.raises(OSError, match=r"notes\.txt"):
        paperio.save_params(path, params)
    with pytest.raises(ValueError, match="policy"):
        paperio.save_params(tmp_path / "new.json", params | {"policy": {"widths": [3, 3], "weights": ""}})
    assert os.listdir(tmp_path) == ["notes.txt"]
    assert path.read_text() == "notes"
