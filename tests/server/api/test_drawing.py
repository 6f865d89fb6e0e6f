"""AnalysisService.Trace and Profile."""

import statistics

import pytest

from snakepit.v1 import analysis_pb2, analysis_pb2_grpc, game_pb2
from wire import evaluate, fails, games_of

OFFSETS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}


@pytest.fixture
def analysis(channel):
    return analysis_pb2_grpc.AnalysisServiceStub(channel)


def play(channel, bot, **rules):
    [game] = games_of(evaluate(channel, bot, games=1, rules=rules, include_moves=True))
    header = {"rules_version": 1, "rules": rules, "seed": 1, "score": game.score}
    return game, {"header": header, "chunk": game.moves}


def trace(analysis, replay, **fields):
    pieces = list(analysis.Trace(iter([analysis_pb2.TraceRequest(**replay, **fields)])))
    events = [event for piece in pieces for event in piece.events]
    return events, "".join(piece.bot_problem for piece in pieces)


def walk(start, moves):
    cells = [(start.x, start.y)]
    for move in moves:
        cells.append((cells[-1][0] + OFFSETS[move][0], cells[-1][1] + OFFSETS[move][1]))
    return cells


def test_every_bot_explains_all_of_its_own_game(channel, analysis, client):
    for bot in client.bots():
        game, replay = play(channel, bot, width=6, height=6, apple_count=2)
        events, problem = trace(analysis, replay, bot={"name": bot})
        assert problem == "", bot
        assert events[0].step == 0 and events[0].reason != game_pb2.REASON_UNSPECIFIED
        assert sum(len(event.apples_removed) for event in events) == game.score.apples


@pytest.mark.parametrize(("side", "cells"), [(8, 64), (7, 48)])
def test_the_champion_keeps_to_its_routes_and_its_loops_cover_the_board(
    channel, analysis, side, cells
):
    game, replay = play(channel, "champion", width=side, height=side)
    events, _ = trace(analysis, replay, bot={"name": "champion"})
    assert all(game.moves.moves.startswith(event.route, event.step) for event in events)
    laps = [walk(event.loop.start, event.loop.moves) for event in events if event.loop.moves]
    assert len(laps) > 1
    assert {(lap[0] == lap[-1], len(lap), len(set(lap))) for lap in laps} == {
        (True, cells + 1, cells)
    }


def test_each_veto_names_the_move_that_was_overruled(channel, analysis):
    game, replay = play(channel, "net:veto=true", width=6, height=6, rival={})
    events, problem = trace(analysis, replay, bot={"name": "net:veto=true"})
    vetoes = [event for event in events if event.overruled_move]
    assert problem == ""
    assert len(vetoes) == game.counters[0].value > 0
    assert all("URDL"[veto.overruled_move - 1] != game.moves.moves[veto.step] for veto in vetoes)


@pytest.mark.parametrize(
    ("bot", "text"), [("follow", "moved differently at step"), ("later-bot", "no bot called")]
)
def test_a_bot_that_did_not_play_the_game_stops_explaining(channel, analysis, bot, text):
    game, replay = play(channel, "greedy", width=6, height=6)
    events, problem = trace(analysis, replay, bot={"name": bot})
    assert text in problem
    assert [0, *(event.reason for event in events if event.HasField("reason"))][-1] == 0
    assert events[-1].lengths == [3 + game.score.apples]


def test_a_bot_may_take_its_seat_late(channel, analysis):
    _, replay = play(channel, "follow", width=6, height=6)
    events, _ = trace(analysis, replay, bot={"name": "follow"}, bot_from_step=50)
    assert [event.step for event in events if event.HasField("reason")] == [50]


def test_a_long_trace_comes_in_small_pieces_and_in_order(channel, analysis):
    game, replay = play(channel, "follow", width=26, height=26)
    request = analysis_pb2.TraceRequest(**replay, bot={"name": "follow"})
    pieces = list(analysis.Trace(iter([request])))
    steps = [event.step for piece in pieces for event in piece.events]
    assert len(pieces) > 1 and max(piece.ByteSize() for piece in pieces) < 200_000
    assert steps == sorted(set(steps)) and steps[-1] == pieces[0].steps_moved == game.score.steps


def test_a_replay_that_does_not_hold_is_not_traced(channel, analysis):
    _, replay = play(channel, "greedy", width=6, height=6)
    with fails("INVALID_ARGUMENT", "but its moves give"):
        trace(analysis, {"header": replay["header"]})
    with fails("INVALID_ARGUMENT", "no header"):
        list(analysis.Trace(iter([])))


def profile(analysis, games, **rules):
    return analysis.Profile(iter([analysis_pb2.ProfileRequest(rules=rules, games=games)]))


def test_a_profile_agrees_with_the_games(channel, analysis):
    rules = {"width": 12, "height": 12}
    games = games_of(evaluate(channel, "shortcut", 30, rules=rules, include_apple_steps=True))
    reply = profile(analysis, games, **rules)
    bins = reply.filled_steps
    places = [(game.score.steps - bins.first) // bins.width for game in games]
    assert list(bins.games) == [places.count(place) for place in range(max(places) + 1)]
    assert (reply.apples.first, reply.apples.games) == (141, [30])
    assert (reply.apple_costs[0].min_length, reply.apple_costs[-1].max_length) == (3, 143)
    for cost in reply.apple_costs:
        gaps = [
            game.apple_steps[apple] - (game.apple_steps[apple - 1] if apple else 0)
            for game in games
            for apple in range(cost.min_length - 3, cost.max_length - 2)
        ]
        assert (cost.apples, cost.mean_steps) == (len(gaps), pytest.approx(statistics.mean(gaps)))


def test_bins_span_the_whole_range_of_numbers(analysis):
    games = [{"score": {"outcome": "OUTCOME_FILLED", "steps": steps}} for steps in (0, 2**64 - 1)]
    counts = profile(analysis, games, width=4).filled_steps.games
    assert (counts[0], sum(counts), counts[-1]) == (1, 2, 1)


@pytest.mark.parametrize(
    ("apples", "steps", "text"),
    [
        (2, [5, 5], "must rise"),
        (1, [100], "must rise"),
        (3, [1, 2], "the length of games.apple_steps"),
        (14, range(1, 15), "games.score.apples is 14"),
    ],
)
def test_impossible_apple_steps_are_refused(analysis, apples, steps, text):
    score = {"outcome": "OUTCOME_STARVED", "steps": 99, "apples": apples}
    with fails("INVALID_ARGUMENT", text):
        profile(analysis, [{"score": score, "apple_steps": steps}], width=4, height=4)
