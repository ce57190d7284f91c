import subprocess
import sys
from pathlib import Path

import paperio
import pytest

pytest.importorskip("torch")
EXAMPLE = Path(__file__).parents[1] / "examples/train_policy.py"


@pytest.mark.parametrize("start_arguments", [[], ["--start", "best"]])
def test_example_writes_parameter_file_that_plays_with_search(run_program, tmp_path, start_arguments):
    path = tmp_path / "trained.json"
    subprocess.run([sys.executable, EXAMPLE, "--out", path, "--rollouts", "1", *start_arguments], check=True)
    params, best = paperio.load_params(path), paperio.load_params("best")
    assert params["params"] == best["params"]
    assert params["policy"] != best["policy"]
    run_program("paperio", "--params", path)
    run_program("paperlab", "match", path, "simple", "--ticks", "30", "--out", tmp_path / "game.visio.gz")


@pytest.mark.parametrize("opponent_flags", [[], ["--opponent", "model=1"]])
def test_teacher_training_writes_usable_student_parameter_file(run_program, tmp_path, opponent_flags):
    sizes = ["--teacher-widths", "544", "384", "256", "128", "--games", "4", "--actors", "1", "--rollout-size", "200", "--seconds", "5"]
    script = EXAMPLE.parents[1] / "training/train.py"
    subprocess.run([sys.executable, script, "--out", tmp_path, *opponent_flags, *sizes], check=True)
    assert paperio.load_params(tmp_path / "student.json")["policy"]["widths"] == paperio.load_params("best")["policy"]["widths"]
    run_program("paperlab", "match", tmp_path / "student.json", "simple", "--ticks", "30", "--out", tmp_path / "game.visio.gz")
