import grpc
import pytest

from harness import Server
from snakepit.v1 import results_pb2
from wire import ENDLESS_RULES, evaluate, fails, games_of

SMALL = {"width": 6, "height": 6}


def test_a_run_is_a_header_then_games_in_order_then_a_summary(channel):
    first, *batches, last = evaluate(channel, "Shortcut:margin=3", 500, rules=SMALL)
    assert first.run.bot.name == "shortcut:loop=lawnmower,cutoff=0.5,margin=3,gap_cap=off"
    games = games_of(batches)
    assert [(game.index, game.seed) for game in games] == [(i, i + 1) for i in range(500)]
    assert (last.summary.games, last.summary.partial, last.summary.fill_rate) == (500, False, 1)
    assert last.summary.total_steps == sum(game.score.steps for game in games)


def test_a_run_resumes_from_an_index(channel):
    whole = games_of(evaluate(channel, "random", 20))
    assert games_of(evaluate(channel, "random", 20, first_index=15)) == whole[15:]


def test_hidden_seeds_are_fresh_and_reproduce_their_games(channel):
    def hidden():
        return list(evaluate(channel, "greedy", rules=SMALL, seeds={"hidden_count": 20}))

    messages = hidden()
    games = games_of(messages)
    assert messages[0].run.seed_kind == results_pb2.SEED_KIND_HIDDEN
    assert len({game.seed for game in games + games_of(hidden())}) == 40
    seeds = {"ranges": [{"first": game.seed} for game in games]}
    assert games_of(evaluate(channel, "greedy", rules=SMALL, seeds=seeds)) == games


@pytest.mark.parametrize(
    ("bot", "fields", "code", "text"),
    [
        ("follow", {"rules": {"width": 7, "height": 7}}, "INVALID_ARGUMENT", "even number"),
        ("follow", {"rules": {"width": 0}}, "INVALID_ARGUMENT", "rules.width is 0"),
        ("search", {"rules": {"rival": {"name": "follow"}}}, "INVALID_ARGUMENT", "rules.rival"),
        ("follow", {"first_index": 10}, "INVALID_ARGUMENT", "first_index is 10"),
        ("follow", {"seeds": {"hidden_count": 0}}, "INVALID_ARGUMENT", "hidden_count is 0"),
        ("follow", {"seeds": {"ranges": [{"last": 5}]}}, "INVALID_ARGUMENT", "first"),
        ("follow", {"seeds": {"hidden_count": 2**64 - 1}}, "RESOURCE_EXHAUSTED", "--max-games"),
        ({"name": "follow", "revision": 99}, {}, "FAILED_PRECONDITION", "revision is 99"),
        ({"name": "follow", "attachments": [{"name": "x"}]}, {}, "INVALID_ARGUMENT", "attachment"),
    ],
)
def test_a_refusal_comes_before_any_message_and_the_server_lives(channel, bot, fields, code, text):
    with fails(code, text):
        next(evaluate(channel, bot, **fields))
    assert len(games_of(evaluate(channel, "random"))) == 10


def test_ten_games_finish_beside_runs_that_never_would():
    with Server("--threads", 1) as server, grpc.insecure_channel(server.address) as channel:
        endless = evaluate(channel, "search", rules=ENDLESS_RULES)
        million = evaluate(channel, "search", 1_000_000, rules={"width": 40, "height": 40})
        next(endless)
        next(million)
        assert len(games_of(evaluate(channel, "follow"))) == 10


def test_streams_are_capped_and_a_cancelled_one_gives_its_place_back():
    with Server("--max-streams", 1) as server, grpc.insecure_channel(server.address) as channel:
        endless = evaluate(channel, "search", rules=ENDLESS_RULES)
        next(endless)
        with fails("RESOURCE_EXHAUSTED", "--max-streams"):
            next(evaluate(channel, "follow"))
        endless.cancel()
        while True:
            try:
                assert len(games_of(evaluate(channel, "follow"))) == 10
                break
            except grpc.RpcError as error:
                assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_recording_an_endless_game_ends_at_the_move_limit():
    with (
        Server("--max-moves", 1000) as server,
        grpc.insecure_channel(server.address) as channel,
        fails("RESOURCE_EXHAUSTED", "--max-moves"),
    ):
        list(evaluate(channel, "search", rules=ENDLESS_RULES, include_moves=True))
