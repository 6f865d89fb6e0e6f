import queue

import pytest

from snakepit.v1 import evaluation_pb2, evaluation_pb2_grpc, game_pb2
from wire import fails, games_of

ONE_GAME = {"ranges": [{"first": 1}]}


class Play:
    def __init__(self, channel, bots=1, games_at_once=1, **start):
        self.requests = queue.SimpleQueue()
        self.responses = evaluation_pb2_grpc.EvaluationServiceStub(channel).Play(
            iter(self.requests.get, None)
        )
        self.results = []
        self.send(
            start={"bots": [{"name": "test", "games_at_once": games_at_once}] * bots, **start}
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.responses.cancel()
        self.requests.put(None)

    def send(self, **fields):
        self.requests.put(evaluation_pb2.PlayRequest(**fields))

    def turns(self, count):
        turns = []
        while len(turns) < count:
            response = next(self.responses)
            turns += response.turns
            self.results.append(response.results)
        return turns

    def answer(self, **fields):
        self.send(answers=[fields])
        return self.turns(1)[0].delta

    def rest(self):
        self.results += [response.results for response in self.responses]
        return games_of(self.results), self.results[-1].summary


def test_a_run_of_moves_is_cut_short_by_an_apple(channel):
    with Play(channel, seeds=ONE_GAME) as play:
        assert play.turns(1)[0].start.position.apples[0] == game_pb2.Point(x=4, y=10)
        delta = play.answer(moves="DLLLLL")
        assert (delta.snakes[0].moves, delta.snakes[0].length) == ("DLL", 4)
        assert (len(delta.apples_removed), len(delta.apples_added)) == (1, 1)


def test_a_run_of_moves_is_cut_short_when_the_rival_comes_near(channel):
    def snake(*xs):
        return {"body": [{"x": x, "y": 1} for x in xs]}

    start = {"snakes": [snake(1, 0), snake(16, 17)], "apples": [{"x": 2, "y": 16}]}
    start["walls"] = [{"x": x, "y": y} for x in range(18) for y in (0, 2)]
    with Play(channel, seeds=ONE_GAME, rules={"start": start}) as play:
        play.turns(1)
        delta = play.answer(moves="R" * 15)
        assert [snake.moves for snake in delta.snakes] == ["R" * 7, "L" * 7]
        assert delta.score.outcome == game_pb2.OUTCOME_IN_PROGRESS


def test_unreadable_and_late_answers_lose_only_their_games(channel):
    seeds = {"ranges": [{"first": 1, "last": 4}]}
    with Play(channel, games_at_once=4, seeds=seeds, move_timeout_ms=2000) as play:
        play.turns(4)
        play.send(answers=[{"game": 0, "moves": "L"}, {"game": 1, "moves": "north"}, {"game": 3}])
        games, summary = play.rest()
    names = [game_pb2.Outcome.Name(game.score.outcome)[8:] for game in games]
    assert names == ["HIT_SELF", "BOT_ERROR", "TIMEOUT", "BOT_ERROR"]
    assert 'character 1 is "n"' in games[1].error
    assert not summary.partial


def test_a_client_that_leaves_forfeits_its_open_games(channel):
    with Play(channel, games_at_once=3) as play:
        play.turns(3)
        play.requests.put(None)
        games, summary = play.rest()
    assert [game.score.outcome for game in games] == [game_pb2.OUTCOME_BOT_ERROR] * 3
    assert (summary.games, summary.partial) == (3, True)


def test_a_hidden_seed_is_withheld_until_every_bot_has_finished(channel):
    with Play(channel, bots=2, seeds={"hidden_count": 1}) as play:
        first, second = play.turns(2)
        assert first.start == second.start
        play.answer(bot=0, moves="L")
        play.answer(bot=1, moves="U")
        assert games_of(play.results) == []
        play.send(answers=[{"bot": 1, "moves": "D"}])
        games, _ = play.rest()
    assert games[0].seed == games[1].seed


def test_no_field_of_a_turn_can_hold_a_seed():
    def names(message):
        for field in message.fields:
            yield field.name
            yield from names(field.message_type) if field.message_type else ()

    assert [name for name in names(evaluation_pb2.Turn.DESCRIPTOR) if "seed" in name] == [
        "bot_seed"
    ]


@pytest.mark.parametrize(
    ("request_fields", "text"),
    [
        ({"start": {}}, "only there"),
        ({"answers": [{"game": 5, "moves": "U"}]}, "has no turn to answer"),
        ({"answers": [{"moves": "U"}, {"moves": "U"}]}, "has no turn to answer"),
        ({"answers": [{"bot": 1, "moves": "U"}]}, "answers.bot is 1"),
        ({"answers": [{"forfeit": "OUTCOME_FILLED"}]}, "answers.forfeit must be"),
        ({"answers": [{"moves": "U", "counters": [{"name": "A b"}]}]}, "a counter is named"),
    ],
)
def test_a_client_that_breaks_the_protocol_is_told_how(channel, request_fields, text):
    with Play(channel) as play:
        play.turns(1)
        play.send(**request_fields)
        with fails("INVALID_ARGUMENT", text):
            play.rest()


def test_open_games_are_limited(channel):
    with Play(channel, games_at_once=2**32 - 1) as play, fails("RESOURCE_EXHAUSTED", "at-once"):
        play.rest()
