"""PlayBattles, with custom bots that live in the test."""

import pytest

from battle_wire import (
    TwoWay,
    answer_to,
    battle_bots,
    open_move,
    run_battles,
    seed_range,
    split_results,
)
from snakepit.v1 import game_pb2
from wire import fails


def begin(channel, *names, games_at_once=1, move_timeout_ms=0, **run):
    run = {"bots": battle_bots(*names), "seeds": seed_range(3), "include_moves": True} | run
    start = {"run": run, "games_at_once": games_at_once, "move_timeout_ms": move_timeout_ms}
    return TwoWay(channel, "PlayBattles", {"start": start})


def play_on(call, answer=lambda turn: {"move": open_move(turn)}):
    """Answers each turn, unless `answer` gives None. Returns the turns, and the results."""
    turns, results = [], []
    with call:
        for response in call.responses:
            turns += response.turns
            replies = ((turn, answer(turn)) for turn in response.turns if not turn.is_over)
            answers = [answer_to(turn, **reply) for turn, reply in replies if reply is not None]
            if answers:
                call.send(answers=answers)
            if response.HasField("results"):
                results.append(response.results)
    return turns, split_results(results)


def next_turns(call):
    return next(response.turns for response in call.responses if response.turns)


def test_built_in_bots_give_the_same_results_as_in_a_batch(channel):
    names, fields = ["random", "greedy"], {"sprt": {"elo1": 30}, "seeds": seed_range(500)}
    turns, results = play_on(begin(channel, *names, games_at_once=7, **fields))
    assert not turns
    assert results == run_battles(channel, *names, include_moves=True, **fields)


def test_any_mix_shares_a_board_however_many_games_are_open(channel):
    names = ["my first", "greedy", "my second", "random"]
    (turns, results), (_, at_once) = (
        play_on(begin(channel, *names, rules={"seats": 3}, games_at_once=count))
        for count in (1, 16)
    )
    assert results == at_once
    run, games, _ = results
    for game in games:
        for index, seat in enumerate(game.seats):
            mine = [turn for turn in turns if (turn.game, turn.seat) == (game.index, index)]
            if not run.bots[seat.bot].is_custom:
                assert not mine
                continue
            # One for each move, and then the end.
            assert [turn.position.turn for turn in mine] == [*range(len(seat.moves)), game.turns]
            assert [turn.is_over for turn in mine] == [False] * len(seat.moves) + [True]
            assert list(mine[0].bots) == [run.bots[other.bot] for other in game.seats]
            assert mine[0].bot_seed and not mine[1].bot_seed and not mine[1].bots
            assert {turn.bot for turn in mine} == {seat.bot}


def test_a_turn_waits_for_all_seats_and_then_passes_on_their_news(channel):
    with begin(channel, "my first", "my second") as call:
        turns = []
        while len(turns) < 2:
            turns += next_turns(call)
        first, second = turns
        assert first.position == second.position
        call.send(answers=[answer_to(first, move=game_pb2.DIRECTION_LEFT, shout="hello")])
        # A second answer to the same turn changes nothing.
        call.send(answers=[answer_to(first, move=game_pb2.DIRECTION_RIGHT)])
        call.send(answers=[answer_to(second, move=game_pb2.DIRECTION_UP, latency_micros=9)])
        turn = next_turns(call)[0]
    assert turn.position.snakes[0].body[0].x == first.position.snakes[0].body[0].x - 1
    assert [(news.shout, news.latency_micros) for news in turn.news] == [("hello", 0), ("", 9)]


def test_a_missed_move_repeats_the_last_and_is_counted_with_its_cause(channel):
    def answer(turn):
        if turn.position.turn == 0:
            return {"failure": game_pb2.OUTCOME_TIMEOUT, "error": "slow", "latency_micros": 70}
        if turn.position.turn == 1:
            return {"move": game_pb2.DIRECTION_LEFT, "latency_micros": 10}
        return {"error": "broken"}

    rules = {"mode": "BATTLE_MODE_WRAPPED", "max_turns": 4}
    _, (_, games, summary) = play_on(begin(channel, "my bot", rules=rules), answer)
    assert [game.seats[0].moves for game in games] == ["ULLL"] * 3
    missed, latency = summary.bots[0].missed_moves, summary.bots[0].latency
    assert (missed.late, missed.failed, missed.error) == (3, 6, "slow")
    assert (latency.moves, latency.total_micros, latency.max_micros) == (6, 240, 70)


def test_the_server_times_out_a_silent_bot(channel):
    call = begin(channel, "my bot", "greedy", move_timeout_ms=5, games_at_once=6)
    _, (_, games, summary) = play_on(call, lambda _: None)
    moves = "".join(seat.moves for game in games for seat in game.seats if seat.bot == 0)
    assert moves == "U" * summary.bots[0].missed_moves.late
    assert summary.games == 6


def test_closing_early_finishes_the_open_seed_and_begins_no_other(channel):
    call = begin(channel, "my bot", "greedy", "random", seeds={"hidden_count": 50})
    call.close()
    _, (_, games, summary) = play_on(call, lambda _: None)
    assert len(games) == 3 and summary.partial
    missed = summary.bots[0].missed_moves
    assert missed.failed == sum(len(s.moves) for game in games for s in game.seats if s.bot == 0)
    assert missed.error == "it left"


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"game": 1}, "answers.game is 1"),
        ({"seat": 1}, "a built-in bot"),
        ({"seat": 2}, "answers.seat is 2"),
        ({"turn": 1}, "answers.turn is 1"),
        ({"shout": "a" * 1025}, "answers.shout"),
    ],
)
def test_an_answer_that_nobody_asked_for_is_refused(channel, fields, text):
    with begin(channel, "my bot", "random") as call, fails("INVALID_ARGUMENT", text):
        next_turns(call)
        call.send(answers=[fields])
        list(call.responses)
