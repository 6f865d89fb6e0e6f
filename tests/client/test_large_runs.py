"""Runs, games and comparisons that do not fit into one message."""

import json

import pytest

import snakepit as package
from harness import Server, snakepit

# Two parts of seeds that are not neighbours.
SCATTERED = range(0, 70_000, 2)
ONE_STEP = package.Rules(4, 4, max_steps=1)


@pytest.mark.release_only
def test_a_second_bot_gets_more_hidden_seeds_than_fit_into_a_message():
    words = ["greedy", "random", "--size=4x4", "--max-steps=3", "--hidden-seeds=200000"]
    comparison = json.loads(snakepit("compare", *words, "--format=json").stdout)
    assert (comparison["games"], comparison["partial"]) == (200_000, False)


def test_scattered_seeds_are_played_as_one_run(client, tmp_path):
    results = client.evaluate("greedy", SCATTERED, rules=ONE_STEP)
    assert [(game.index, game.seed) for game in results.games] == list(enumerate(SCATTERED))
    assert (results.planned_games, results.summary.games) == (35_000, 35_000)
    assert not results.summary.partial
    results.save(tmp_path / "saved.jsonl")
    text = snakepit("eval", tmp_path / "saved.jsonl", "greedy", "--format=jsonl").stdout
    stored, played = text.splitlines()[:35_002], text.splitlines()[35_002:]
    assert stored[1:] == played[1:]


@pytest.mark.release_only
def test_an_own_bot_plays_scattered_seeds(client):
    results = client.evaluate(lambda state: "right", SCATTERED, rules=ONE_STEP)
    assert [game.seed for game in results.games] == list(SCATTERED)


def test_a_seed_that_is_in_two_parts_is_refused(client):
    with pytest.raises(package.InvalidInputError, match="seed 4 is given twice"):
        client.evaluate("greedy", [*SCATTERED, 4], rules=ONE_STEP)


def test_a_long_game_is_checked_in_pieces(client, tmp_path):
    results = client.evaluate("follow", [1, 2], rules=package.Rules(40, 40), moves=True)
    assert results.games[0].steps > 2 * 2**18
    path = tmp_path / "long.jsonl"
    results.save(path)
    assert client.load_results(path) == results
    snakepit("compare", path, path)
    steps = results.games[1].steps
    path.write_text(path.read_text().replace(f'"steps":{steps}', f'"steps":{steps - 1}'))
    assert "the game on seed 2" in snakepit("compare", "follow", path, status=2).stderr
    with pytest.raises(package.InvalidInputError, match="the game on seed 2"):
        client.compare("follow", path)


def test_too_many_games_are_refused_before_any_is_played_or_read(tmp_path):
    path = tmp_path / "results.jsonl"
    # Its last game is damaged, which reading it would find.
    path.write_text(snakepit("eval", "random", "--format=jsonl").stdout.replace(':"100"', ':"x"'))
    with Server("--max-compared-games=199", "--metrics-listen=127.0.0.1:0") as server:
        for words in ([path, path], ["follow", "greedy", "--hidden-seeds=100"]):
            done = snakepit("compare", *words, "--server", server.address, status=1)
            assert "--max-compared-games" in done.stderr
        with package.Client(server.address) as client, pytest.raises(package.LimitError):
            client.compare("follow", "greedy", seeds=range(100))
        assert server.metrics()["snakepit_games_total"] == 0
