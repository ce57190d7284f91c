import pytest

pettingzoo_test = pytest.importorskip("pettingzoo.test")
ParallelEnvironment = pytest.importorskip("paperio.parallel").ParallelEnvironment

pytestmark = pytest.mark.filterwarnings("error")  # PettingZoo reports some violations as warnings
parametrize_arguments = pytest.mark.parametrize(
    "arguments",
    [{}, {"observation": "planes", "ticks": 300, "bonus_chance": 5}, {"opponents": "simple", "opponent_count": 3, "ticks": 400, "bonus_chance": 5}],
)


@parametrize_arguments
def test_passes_parallel_api_test(arguments):
    pettingzoo_test.parallel_api_test(ParallelEnvironment(**arguments))


@parametrize_arguments
def test_passes_parallel_seed_test(arguments):
    pettingzoo_test.parallel_seed_test(lambda: ParallelEnvironment(**arguments))


def test_unseeded_resets_are_determined_by_last_seed():
    def sample_seats():
        environment = ParallelEnvironment("passive")
        return [environment.reset(seed)[1]["player_0"]["seat"] for seed in [1, *[None] * 8]]

    assert sample_seats() == sample_seats()
    assert len(set(sample_seats())) > 1


def test_game_with_different_speeds_saves_valid_log(run_program, tmp_path):
    environment = ParallelEnvironment("simple", opponent_count=2, ticks=1000, bonus_chance=3)
    observations, infos = environment.reset(seed=1)
    skipped_count = 0
    while environment.agents:
        actions = {agent: observations[agent]["action_mask"].argmax() for agent in environment.agents if infos[agent]["needs_action"]}
        skipped_count += len(environment.agents) - len(actions)
        observations, _, _, _, infos = environment.step(actions)
    assert skipped_count > 0
    environment.save_log(tmp_path / "game.visio.gz")
    run_program("paperlab", "verify", tmp_path / "game.visio.gz")
    run_program("paperlab", "view", "--html", tmp_path / "game.html", tmp_path / "game.visio.gz")


def test_death_terminates_with_negative_reward():
    environment = ParallelEnvironment(player_count=1)
    environment.reset(seed=1)
    while environment.agents:
        _, rewards, terminations, truncations, _ = environment.step({"player_0": 0})
    assert rewards["player_0"] < -500
    assert (terminations, truncations) == ({"player_0": True}, {"player_0": False})
    with pytest.raises(RuntimeError, match="reset"):
        environment.step({"player_0": 0})


@pytest.mark.parametrize("actions", [{}, {"player_0": 3}, {"player_0": [0]}, {"player_0": 0, "player_9": 0}])
def test_invalid_actions_raise(actions):
    environment = ParallelEnvironment(player_count=1)
    environment.reset()
    with pytest.raises(ValueError, match="actions"):
        environment.step(actions)
