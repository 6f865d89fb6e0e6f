"""Dask runs, on worker processes that listen on loopback only."""

import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import distributed
import pytest

import snakepit
import snakepit.dask
from harness import DATA, wait_until

pytestmark = pytest.mark.release_only

SMALL = snakepit.Rules(6, 6)


@pytest.fixture(scope="module")
def cluster():
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as workers,
        distributed.Client(workers) as connected,
    ):
        yield connected


def make_bot():
    """A local function, which travels by value as one in a user's script does."""
    return lambda state: (state.safe_moves or ["up"])[state.step % max(len(state.safe_moves), 1)]


@pytest.mark.parametrize("shard_games", [None, 1, 7, 1000])
@pytest.mark.parametrize("bot", ["search", make_bot(), f"net:model={DATA / 'model-v1.model'}"])
def test_it_equals_a_single_server(cluster, client, bot, shard_games):
    seeds = [2**64 - 1, *range(20, 40), 3, 1]
    rules = snakepit.Rules(5, 4, random_walls=1, rival="greedy")
    options = {"rules": rules, "moves": True, "apple_steps": True}
    spread = snakepit.dask.evaluate(bot, seeds, shard_games=shard_games, **options)
    assert spread == client.evaluate(bot, seeds, **options)


def test_a_bot_that_uses_chance_and_the_games_index_plays_as_on_a_single_server(cluster, client):
    def move(state):
        moves = state.safe_moves or ["up"]
        return moves[(random.randrange(12) + state.game) % len(moves)]

    options = {"rules": SMALL, "moves": True}
    spread = snakepit.dask.evaluate(move, range(20), shard_games=7, **options)
    assert spread == client.evaluate(move, range(20), **options)


def test_hidden_seeds_differ_and_can_be_played_again(cluster, client):
    spread = snakepit.dask.evaluate("follow", hidden_seeds=25, rules=SMALL, cluster=cluster)
    again = client.evaluate("follow", [game.seed for game in spread.games], rules=SMALL)
    assert (spread.seed_kind, spread.games, spread.summary) == (
        "hidden",
        again.games,
        again.summary,
    )


@pytest.mark.parametrize(
    ("bot", "options", "text"),
    [
        ("folow", {}, "follow"),
        ("follow", {"seeds": [1, 2, 1], "shard_games": 1}, "seed 1 is given twice"),
        ("follow", {"shard_games": 0}, "shard_games is 0"),
        ("follow", {"hidden_seeds": 0}, "hidden_seeds is 0"),
    ],
)
def test_bad_input_names_its_cause(cluster, bot, options, text):
    with pytest.raises(snakepit.InvalidInputError, match=text):
        snakepit.dask.evaluate(bot, **options)


def test_the_field_of_an_error_reaches_the_caller(cluster):
    with pytest.raises(snakepit.InvalidInputError) as raised:
        snakepit.dask.evaluate("follow", rules=snakepit.Rules(999, 6))
    assert raised.value.field == "rules.width"


def test_a_worker_killed_midway_changes_no_game(cluster, client, tmp_path):
    move = make_bot()

    def pausing(state):
        """Holds the run in its middle until the test has killed a worker there."""
        import time

        started = tmp_path / f"started-{os.getpid()}"
        if state.game % 10 == 5 and state.step == 0:
            with started.open("a") as file:
                file.write(".")
            while len(started.read_text()) == 3 and not (tmp_path / "killed").exists():
                time.sleep(0.01)
        return move(state)

    def paused_workers():
        return [file for file in tmp_path.glob("started-*") if len(file.read_text()) == 3]

    with ThreadPoolExecutor() as pool:
        run = pool.submit(
            snakepit.dask.evaluate,
            pausing,
            range(200),
            rules=SMALL,
            cluster=cluster,
            shard_games=10,
        )
        try:
            wait_until(paused_workers)
            os.kill(int(paused_workers()[0].name.split("-")[1]), signal.SIGKILL)
        finally:
            (tmp_path / "killed").touch()
        spread = run.result()
    single = client.evaluate(move, range(200), rules=SMALL)
    assert (spread.games, spread.summary) == (single.games, single.summary)


@pytest.mark.parametrize(
    "options", [{"seeds": [3, *range(10, 50)]}, {"sprt": (0, 60), "against": ["random"]}]
)
def test_battles_are_those_of_a_single_server(cluster, client, options):
    def play(battle):
        rules = snakepit.BattleRules(width=7, height=7)
        results = battle(make_bot(), "greedy", rules=rules, moves=True, **options)
        games = [(game.index, game.seed, game.seats, game.moves) for game in results.games]
        summary = results.summary
        return games, summary.sprt, summary.partial, [(bot.wins, bot.elo) for bot in summary.bots]

    assert play(snakepit.dask.battle) == play(client.battle)
