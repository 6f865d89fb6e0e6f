"""Ladders: pairing, the server's clock, leaving, and watching."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from battle_wire import answer_to, open_move
from contest_wire import Contests, classroom, ladder_results, turns_of
from harness import wait_until
from wire import fails, send, serving

SHORT = {"width": 7, "max_turns": 20}


@pytest.fixture
def anyone():
    with serving() as (_, channel):
        yield Contests(channel)


@pytest.mark.parametrize("seats", [2, 3])
def test_users_meet_each_other_and_built_in_bots_but_never_themselves(tmp_path, seats):
    with classroom(tmp_path) as (teacher, ann, bob), ThreadPoolExecutor() as threads:
        teacher.create("c", ladder=SHORT | {"seats": seats})
        calls = [ann.join("c", "a1"), ann.join("c", "a2"), bob.join("c", "b")]
        playing = [threads.submit(list, ladder_results(call)) for call in calls]

        def meetings():
            return {frozenset(seat.name for seat in game.seats) for game in bob.games("c")}

        try:
            for pair in ({"a1", "b"}, {"a2", "b"}, {"b", "greedy"}):
                wait_until(lambda pair=pair: any(pair <= names for names in meetings()))
        finally:
            teacher.call("CloseContest", contest="c")
        told = [[game.id for game in results.result()] for results in playing]
        assert not any({"a1", "a2"} <= names for names in meetings())
        for call, ids in zip(calls, told, strict=True):
            row = bob.row("c", call.entry.name)
            assert [game.id for game in bob.games("c", entry=row.id)] == ids[::-1]
            assert row.games == len(ids) == row.ladder.wins + row.ladder.draws + row.ladder.losses
            assert row.ladder.HasField("elo") and not row.is_active
        with fails("FAILED_PRECONDITION", "closed"):
            ann.join("c", "a1")


def test_joining_again_goes_on_with_the_entry_and_ends_the_earlier_call(anyone):
    anyone.create("c", ladder=SHORT, entries_per_day=1)
    with anyone.join("c", "mine") as first:
        next(turns_of(first))
        second = anyone.join("c", "Mine", games=2)
        with fails("ABORTED", "another client"):
            list(first.responses)
    assert len(list(ladder_results(second))) == 2
    wait_until(lambda: anyone.row("c", "mine").games == 3)


def test_leaving_does_not_escape_a_game(anyone):
    anyone.create("c", ladder={})
    with anyone.join("c", "sly") as call:
        turn = next(turns_of(call))
    wait_until(lambda: anyone.games("c"))
    seat = anyone.games("c")[0].seats[turn.seat]
    assert seat.name == "sly"
    assert seat.missed_moves.failed == anyone.row("c", "sly").ladder.missed_moves > 0
    stored = anyone.call("GetContestReplay", contest="c", game=turn.game)
    assert stored.battle.seats[turn.seat].missed_moves.error == "it left"
    assert not next(anyone.stream("WatchContestGame", contest="c", game=turn.game)).game.is_live


def test_the_server_times_out_a_silent_player(anyone):
    anyone.create("c", ladder={}, move_timeout_ms=5)
    with anyone.join("c", "silent", games=1) as call:
        *_, last = call.responses
    assert last.result.seats[last.turns[0].seat].missed_moves.late == last.result.turns


def test_a_silent_player_and_a_viewer_that_does_not_read_hold_up_no_other_game(anyone):
    anyone.create("c", ladder=SHORT)
    with anyone.join("c", "silent") as silent:
        next(turns_of(silent))
        unread = anyone.stream("WatchStandings", contest="c")
        assert len(list(ladder_results(anyone.join("c", "quick", games=10)))) == 10
        assert anyone.standings("c").contest.live_games == 1
        unread.cancel()


def test_nobody_can_move_another_seat(anyone):
    anyone.create("c", ladder={})
    with anyone.join("c", "sly") as call, fails("INVALID_ARGUMENT", "answers.seat"):
        turn = next(turns_of(call))
        call.send(answers=[answer_to(turn, move=1) | {"seat": 1 - turn.seat}])
        list(call.responses)


def test_a_viewer_sees_what_the_player_sees_and_the_replay_gives_the_same():
    with serving() as (_, channel):
        anyone = Contests(channel)
        anyone.create("c", ladder=SHORT | {"mode": "BATTLE_MODE_ROYALE", "shrink_interval": 2})
        standings = anyone.stream("WatchStandings", contest="c")
        assert next(standings).standings.contest.games == 0
        positions = []
        with anyone.join("c", "mine", games=1) as call:
            for turn in turns_of(call):
                positions.append(turn.position)
                if turn.bots:
                    assert [bot.spec.name for bot in turn.bots][turn.seat] == "mine"
                    watch = anyone.stream("WatchContestGame", contest="c", game=turn.game)
                    first = next(watch)
                    assert first.game.is_live
                    with fails("FAILED_PRECONDITION", "hidden"):
                        anyone.call("GetContestReplay", contest="c", game=turn.game)
                if not turn.is_over:
                    call.send(answers=[answer_to(turn, move=open_move(turn))])
        pieces = [first, *watch]
        assert [position for piece in pieces for position in piece.positions] == positions
        stored = anyone.call("GetContestReplay", contest="c", game=turn.game)
        assert pieces[-1].game == stored.game
        trace = send(channel, "TraceBattle", {"replay": stored.battle})
        assert [position for piece in trace for position in piece.positions] == positions
        assert any(news.standings.contest.games == 1 for news in standings)
        standings.cancel()
