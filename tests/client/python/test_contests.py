"""Contests through the Python package."""

import datetime
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import snakepit
from harness import Server
from snakepit.gym import as_bot

SMALL = snakepit.Rules(6, 6)


def careful(state):
    return (state.safe_moves or ["up"])[0]


@pytest.fixture
def host(tmp_path):
    with Server("--data-dir", tmp_path) as server:
        yield server


@pytest.fixture
def organizer(host):
    with snakepit.Client(host.address, resume_timeout=60) as client:
        yield client


def test_a_solo_contest(organizer, tmp_path):
    closes = datetime.datetime(2999, 1, 1, tzinfo=datetime.timezone.utc)
    organizer.create_contest("c", SMALL, games=9, move_timeout=30, closes=closes, built_in=[])
    contest = organizer.get_contest("C")
    assert (contest.rules.width, contest.games_per_entry, contest.closes) == (6, 9, closes)
    first = contest.submit(careful, "ann")
    assert (first.rank, first.games, first.solo.forfeits, first.ladder) == (1, 9, 0, None)
    second = contest.submit("follow", "ann")
    assert contest.standings() == [second] and second.solo.fill_rate == 1
    assert [(entry.id, entry.rank) for entry in contest.history(first.id)] == [(2, 1), (1, None)]

    game = next(contest.games(first.id))
    contest.save_replay(game.id, tmp_path / "game.json")
    assert organizer.why(snakepit.Replay.load(tmp_path / "game.json")).outcome == game.outcome
    contest.close()
    assert [other.is_closed for other in organizer.contests()] == [True]
    with pytest.raises(snakepit.RefusedError):
        contest.submit(careful)
    contest.delete()
    with pytest.raises(snakepit.NotFoundError):
        contest.standings()


def test_a_ladder(organizer, tmp_path):
    rules = snakepit.BattleRules("wrapped", 7, 7, seats=3, max_turns=30)
    ladder = organizer.create_contest("c", rules, move_timeout=30, built_in=["greedy", "random"])
    games = []
    entry = ladder.join(careful, games=4, on_game=games.append)
    assert (entry.name, entry.games, entry.ladder.missed_moves) == ("careful", 4, 0)
    assert list(ladder.games()) == games[::-1]
    assert any(entry in standings for standings in ladder.watch_standings())
    ladder.save_replay(games[0].id, tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["places"] == games[0].places


def test_an_entry_goes_on_after_a_restart(organizer, host, tmp_path):
    contest = organizer.create_contest("c", SMALL, games=6, move_timeout=60, built_in=[])
    restarted = []

    def restarts_once(state):
        if state.game == 3 and not restarted:
            host.kill()
            restarted.append(Server("--data-dir", tmp_path, listen=host.address))
        return careful(state)

    entry = contest.submit(restarts_once, games_at_once=1)
    with restarted[0]:
        assert (entry.id, entry.games, entry.solo.forfeits) == (1, 6, 0)


def test_a_failure_is_logged_and_slow_moves_are_sent_in_time(organizer, caplog):
    def slow(state):
        time.sleep(0.1 * state.game)  # The first game has time to warm up.
        return ["up", "left", "down", "right"][state.step % 4] if state.step < 25 else 1 / 0

    contest = organizer.create_contest("c", games=2, move_timeout=2, built_in=[])
    contest.submit(slow, games_at_once=1)
    assert [(game.outcome, game.turns) for game in contest.games()] == [("bot_error", 25)] * 2
    assert "ZeroDivisionError" in caplog.text


def test_one_late_move_costs_one_solo_game_or_few_moves_of_a_battle(organizer):
    def circle(state):
        # No timer interrupts a thread, so it is the server that calls the move late.
        if state.step == 5 and not slept:
            slept.append(True)
            time.sleep(1.5)
        return ["up", "left", "down", "right"][state.step % 4]

    solo = organizer.create_contest("s", snakepit.Rules(max_steps=9), games=5, built_in=[])
    rules = snakepit.BattleRules("wrapped", max_turns=12)
    ladder = organizer.create_contest("l", rules, built_in=["greedy"])
    with ThreadPoolExecutor(1) as thread:
        slept = []
        entry = thread.submit(solo.submit, circle, games_at_once=1).result()
        assert (entry.games, entry.solo.forfeits) == (5, 1)
        slept = []
        entry = thread.submit(ladder.join, circle, games=3).result()
        assert entry.games == 3 and 1 <= entry.ladder.missed_moves <= 4


def test_without_tokens_nobody_replaces_anothers_entry(organizer, tmp_path, monkeypatch):
    contest = organizer.create_contest("c", SMALL, games=1, move_timeout=30, built_in=[])
    for person in ("ann", "bob", "ann"):
        (tmp_path / person).mkdir(exist_ok=True)
        monkeypatch.setenv("HOME", str(tmp_path / person))
        contest.submit(careful)
    assert {(row.id, row.name) for row in contest.standings()} == {
        (3, "careful"),
        (2, "careful #2"),
    }


def test_what_cannot_play_is_refused_before_it_is_entered(organizer):
    ladder = organizer.create_contest("c", snakepit.BattleRules(), built_in=["greedy"])
    with pytest.raises(snakepit.InvalidInputError, match="cannot battle"):
        ladder.join(as_bot(lambda _: 0), games=1)
    for enter in (ladder.join, organizer.create_contest("s", built_in=[]).submit):
        with pytest.raises(snakepit.InvalidInputError, match="no such file"):
            enter("bot.py")
    assert [row.name for row in ladder.standings()] == ["greedy"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"rules": snakepit.BattleRules(), "games": 5},
        {"games": -1},
        {"move_timeout": "soon"},
        {"closes": "friday"},
        {"built_in": "greedy"},
    ],
)
def test_bad_arguments_are_refused(client, arguments):
    with pytest.raises(snakepit.InvalidInputError):
        client.create_contest("bad", **arguments)
