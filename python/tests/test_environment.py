import gc
import json

import numpy as np
import paperio
import pytest
from paperio import Environment, Status


def play_steps(environment, step_count, seed=1):
    """Reset environment, play step_count steps with random allowed actions, and return all the batches."""
    random, batches = np.random.default_rng(seed), [environment.reset(seed)]
    for _ in range(step_count):
        mask = batches[-1].decisions["mask"]
        batches.append(environment.step((random.random(mask.shape) + mask).argmax(1)))
    return batches


def concatenate_field(batches, name):
    return np.concatenate([getattr(batch, name) for batch in batches])


def test_seed_determines_games():
    environment = Environment(20, "model", opponent_count=3, ticks=200, bonus_chance=10, input_version=1)
    baseline, same_seed, different_seed = (concatenate_field(play_steps(environment, 50, seed), "observations") for seed in (1, 1, 2))
    assert np.array_equal(baseline, same_seed)
    assert not np.array_equal(baseline, different_seed)


def test_reset_without_seed_randomizes_seats():
    environment = Environment(32, "passive")
    assert environment.reset().decisions["agent"].tolist() != environment.reset().decisions["agent"].tolist()


def test_batch_is_unchanged_by_later_steps_and_close():
    environment = Environment(2)
    batch = environment.reset(1)
    expected = batch.observations.copy(), batch.decisions.tobytes()
    play_steps(environment, 5)
    environment.close()
    del environment
    gc.collect()
    assert np.array_equal(batch.observations, expected[0])
    assert batch.decisions.tobytes() == expected[1]


def test_zero_copy_observations_are_views_of_the_buffer():
    environment = Environment(2, copy=False)
    batch = play_steps(environment, 5)[-1]
    assert np.shares_memory(batch.observations, environment.observation_buffer)
    environment.close()
    assert np.array_equal(batch.observations, play_steps(Environment(2), 5)[-1].observations)


def test_writing_to_a_batch_does_not_change_the_game():
    environment = Environment(1)
    batch = environment.reset(1)
    batch.decisions["directions"], batch.decisions["agent"] = 200, 10**6
    actual = environment.step([0] * 6)
    environment.reset(1)
    assert np.array_equal(actual.observations, environment.step([0] * 6).observations)


def test_reward_includes_death_cost_and_gain_excludes_it():
    environment = Environment(1, player_count=1, bonus_chance=0, enforce_mask=False)
    batch, status = environment.reset(1), Status.CONTINUED
    while status == Status.CONTINUED:  # move straight ahead until the player leaves the board
        death_cost = batch.decisions["death_cost"][0]
        batch = environment.step([0])
        ((_, reward, gain, status),) = batch.outcomes.tolist()
        assert reward == pytest.approx(gain - death_cost * (status == Status.DIED))
    assert status == Status.DIED
    assert reward < -500
    assert batch.results["is_alive"].tolist() == [[False] * 6]


@pytest.mark.parametrize("opponents", ["simple", ["passive", "model"], {"simple": 1, "passive": 3}])
def test_opponents_occupy_requested_number_of_seats(opponents):
    results = concatenate_field(play_steps(Environment(3, opponents, player_count=4, opponent_count=3, ticks=30), 8), "results")
    assert results["game"].tolist() == [0, 1, 2]
    assert results["player_count"].tolist() == [4] * 3
    assert results["is_learner"].sum(1).tolist() == [1] * 3
    assert results["is_standard"].all()


def test_opponent_count_range_is_inclusive():
    agents = Environment(64, "passive", opponent_count=(2, 4)).reset(1).decisions["agent"]
    assert set(np.bincount(agents // paperio.MAX_PLAYERS)) == {2, 3, 4}


@pytest.mark.parametrize("policy_only", [False, True])
def test_parameter_file_plays_as_opponent(random_policy, policy_only):
    def get_scores(opponent):
        environment = Environment(1, opponent, player_count=2, ticks=200, bonus_chance=0, policy_only=policy_only)
        results = concatenate_field(play_steps(environment, 40), "results")
        return results["scores"][~results["is_learner"]].tolist()

    assert get_scores(random_policy[0]) != get_scores("quick")


def test_numpy_scalars_are_accepted_as_arguments():
    environment = Environment(np.int64(2), "passive", opponent_count=np.int32(4), self_play_fraction=np.float32(0), record_logs=np.True_)
    assert len(environment.reset(np.uint64(2**63)).decisions) == 4


@pytest.mark.parametrize("dtype", ["i1", "u1", "i4", ">i4", "u8"])
def test_any_integer_array_is_accepted_as_actions(dtype):
    environment = Environment(1)
    environment.reset(1)
    expected = environment.step([0, 1, 2, 0, 1, 2]).observations
    environment.reset(1)
    assert np.array_equal(environment.step(np.array([2, 1, 0, 2, 1, 0], dtype)[::-1]).observations, expected)


def test_planes_encode_starting_position():
    environment = Environment(1, player_count=2, cols=21, rows=15, observation="planes")
    observations = environment.reset(1).observations
    assert observations.shape == (2, *environment.observation_shape) == (2, 13, 21, 21)
    sums = dict(zip(paperio.PLANE_NAMES, observations[0].sum((1, 2)), strict=True))
    assert [sums[name] for name in ["board", "own_territory", "own_head", "own_tail", "opponent_territory"]] == [21 * 15, 9, 1, 0, 9]


@pytest.mark.parametrize("observation", ["inputs", "planes"])
def test_all_game_variations_produce_finite_observations_and_rewards(observation):
    names = ["self_play_fraction", "mixed_pool_fraction", "hidden_style_fraction", "fewer_players_fraction", "other_board_fraction"]
    fractions = dict.fromkeys(names, 0.5)
    environment = Environment(4, "model", observation=observation, ticks=100, restart_fraction=0.5, solo_steps=3, stagger_start=True, **fractions)
    batches = play_steps(environment, 50)
    assert all(np.isfinite(batch.observations).all() and np.isfinite(batch.outcomes["reward"]).all() for batch in batches)
    assert len(concatenate_field(batches, "results")) >= 4


@pytest.mark.parametrize("ticks", [2, 300])
def test_saved_log_passes_verify_and_view(run_program, tmp_path, ticks):
    environment = Environment(3, "simple", opponent_count=2, ticks=ticks, bonus_chance=20, record_logs=True)
    assert 2 in concatenate_field(play_steps(environment, ticks), "results")["game"]
    environment.save_log(tmp_path / "game.visio.gz", game=2)
    run_program("paperlab", "verify", tmp_path / "game.visio.gz")
    run_program("paperlab", "view", "--html", tmp_path / "game.html", tmp_path / "game.visio.gz")
    assert (tmp_path / "game.html").stat().st_size > 0


def test_saved_params_load_unchanged(tmp_path):
    params = paperio.load_params("simple")
    params["params"]["turns"] = np.int64(3)
    paperio.save_params(tmp_path / "параметры.json", params)
    assert json.loads((tmp_path / "параметры.json").read_text()) == paperio.load_params(tmp_path / "параметры.json") == params


def test_load_params_migrates_policy_to_latest_inputs(random_policy):
    assert paperio.load_params(random_policy[0])["policy"]["widths"][0] == Environment(1).observation_shape[0]
