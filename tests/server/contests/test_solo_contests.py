"""Solo entries: their scoring, their standings, and the tricks that must gain nothing."""

import pytest

from contest_wire import SOLO, Contests, classroom, is_last, play_solo, turns_of
from harness import wait_until
from snakepit.v1 import game_pb2
from wire import fails, send, serving

NO_ANSWER = game_pb2.OUTCOME_BOT_ERROR


@pytest.fixture
def anyone():
    with serving() as (_, channel):
        yield Contests(channel)


def wait_until_left(contests, contest, name):
    wait_until(lambda: not contests.row(contest, name).is_active)


def test_standings_rank_entries_beside_built_in_bots_and_say_who_is_level(anyone):
    solo = {"rules": {"width": 6, "height": 6}, "games": 40}
    anyone.create("c", ["follow", "greedy"], solo=solo)
    play_solo(anyone.submit("c", "wall"))
    play_solo(anyone.submit("c", "twin", "follow"))
    wait_until(lambda: anyone.standings("c").contest.games == 160)
    first, second, greedy, wall = anyone.standings("c").entries
    assert {(first.name, first.user), (second.name, second.user)} == {
        ("follow", ""),
        ("twin", "twin"),
    }
    assert first.solo.fill_rate == 1 > first.solo.fill_rate_interval.low > 0.9
    assert first.solo.steps <= second.solo.steps
    assert (greedy.name, greedy.rank, greedy.best_rank, greedy.worst_rank) == ("greedy", 3, 3, 3)
    assert (wall.rank, wall.games, wall.solo.filled) == (4, 40, 0)
    games = anyone.games("c", entry=wall.id, page_size=7)
    assert [game.id for game in games] == sorted({game.id for game in games}, reverse=True)
    assert wall.solo.apples == pytest.approx(sum(game.score.apples for game in games) / 40)


def test_equal_entries_share_a_rank(anyone):
    anyone.create("c", solo=SOLO)
    for name in ("ann", "bob"):
        with anyone.submit("c", name) as call:
            next(turns_of(call))
        wait_until_left(anyone, "c", name)
    ranks = [(row.rank, row.best_rank, row.worst_rank) for row in anyone.standings("c").entries]
    assert ranks == [(1, 1, 2)] * 2


def test_cancelling_before_each_loss_and_resuming_still_loses_each_game(anyone):
    anyone.create("c", solo=SOLO)
    entry, bot_seeds = 0, set()
    for lost in range(1, 7):
        with anyone.submit("c", "sly", resume_entry=entry) as call:
            entry = call.entry.id
            bot_seeds.add(next(turns_of(call)).bot_seed)
        wait_until_left(anyone, "c", "sly")
        assert anyone.row("c", "sly").solo.forfeits == lost
    assert len(bot_seeds) == 6
    assert play_solo(anyone.submit("c", "sly", resume_entry=entry)).games == 6
    assert [game.score.outcome for game in anyone.games("c")] == [NO_ANSWER] * 6


def test_resuming_beside_an_open_call_loses_that_calls_games(anyone):
    anyone.create("c", solo=SOLO)
    with anyone.submit("c", "sly", games_at_once=4) as first:
        turns = turns_of(first)
        seen = {next(turns).bot_seed for _ in range(4)}
        with anyone.submit("c", "sly", resume_entry=first.entry.id, games_at_once=6) as second:
            assert (second.entry.games, second.entry.solo.forfeits) == (4, 4)
            turns = turns_of(second)
            assert not seen & {next(turns).bot_seed for _ in range(2)}
        with fails("ABORTED", "resumed"):
            list(first.responses)


def test_stopping_after_good_games_counts_the_rest_as_lost(anyone):
    one_move = {"width": 4, "height": 4, "apple_count": 13, "max_steps": 1}
    anyone.create("c", solo={"rules": one_move, "games": 10})
    with anyone.submit("c", "sly") as call:
        turns = turns_of(call)
        call.send(answers=[{"game": next(turns).game, "moves": "U"}])
        assert next(turns).delta.score.apples == 1
        row = anyone.row("c", "sly")
        assert (row.games, row.solo.apples) == (1, 0.1)


def test_the_entry_begun_last_is_ranked_and_ends_the_one_before(tmp_path):
    with classroom(tmp_path) as (teacher, ann, bob):
        teacher.create("c", solo=SOLO)
        good = play_solo(ann.submit("c", "good", "follow"))
        with ann.submit("c", "second") as second:
            next(turns_of(second))
            last = play_solo(ann.submit("c", "last"))
            with fails("ABORTED", "another entry"):
                list(second.responses)
        (row,) = bob.standings("c").entries
        assert (row.id, row.user, good.solo.filled) == (last.id, "ann", 6)
        history = bob.call("GetContestEntry", contest="c", entry=good.id).history
        assert [(entry.name, entry.rank, entry.games) for entry in history] == [
            ("last", 1, 6),
            ("second", 0, 1),
            ("good", 0, 6),
        ]
        with fails("FAILED_PRECONDITION", "replaced"):
            ann.submit("c", "second", resume_entry=second.entry.id)
        with fails("PERMISSION_DENIED", "another user's"):
            bob.submit("c", "last", resume_entry=last.id)
        with fails("INVALID_ARGUMENT", "built_in"):
            ann.submit("c", "typo", "folow")
        assert bob.standings("c").entries[0].id == last.id


def test_closing_loses_the_open_games(anyone):
    anyone.create("c", solo=SOLO)
    with anyone.submit("c", "late") as call:
        next(turns_of(call))
        anyone.call("CloseContest", contest="c")
        (last,) = call.responses
    assert "has closed" in last.notice and last.entry.solo.forfeits == 1
    assert anyone.row("c", "late").solo.forfeits == 1


def test_a_live_game_can_be_watched_but_its_seed_stays_hidden():
    rules = {"width": 8, "height": 8, "random_walls": 2, "rival": {"name": "greedy"}}
    with serving() as (_, channel):
        anyone = Contests(channel)
        anyone.create("c", solo={"rules": rules, "games": 1})
        with anyone.submit("c", "mine") as call:
            turns = turns_of(call)
            turn = next(turns)
            (live,) = anyone.call("ListContestGames", contest="c").live_games
            with fails("FAILED_PRECONDITION", "hidden"):
                anyone.call("GetContestReplay", contest="c", game=live.id)
            watch = anyone.stream("WatchContestGame", contest="c", game=live.id)
            assert next(watch).start == turn.start
            call.send(answers=[{"moves": "URDL"[turn.start.safe_moves[0] - 1]}])
            turn = next(turns)
            assert list(next(watch).deltas) == [turn.delta]
            while not is_last(turn):
                call.send(answers=[{"moves": "D"}])
                turn = next(turns)
        *_, last = watch
        assert last.game.score == turn.delta.score == last.deltas[-1].score

        stored = anyone.call("GetContestReplay", contest="c", game=live.id)
        assert len(stored.header.rules.walls) == 2
        # The server checks that the moves lead to the score.
        next(send(channel, "Diagnose", {"header": stored.header}, {"chunk": stored.moves}))
        again = anyone.stream("WatchContestGame", contest="c", game=live.id)
        moves = "".join(delta.snakes[0].moves for piece in again for delta in piece.deltas)
        assert moves == stored.moves.moves[:-1]


def test_only_the_newest_replays_are_kept():
    with serving("--max-replay-mib", 1) as (_, channel):
        anyone = Contests(channel)
        anyone.create("c", solo={"rules": {"width": 30, "height": 30}, "games": 30})
        play_solo(anyone.submit("c", "long", "follow"))
        games = anyone.games("c")
        kept = [game.has_replay for game in games]
        assert kept == sorted(kept, reverse=True) and len(games) == 30
        assert 2**19 < sum(game.turns for game in games if game.has_replay) / 4 < 2**20
        with fails("FAILED_PRECONDITION", "not kept"):
            anyone.call("GetContestReplay", contest="c", game=games[-1].id)
        for game in (0, 31, 2**64 - 1):
            with fails("NOT_FOUND"):
                anyone.call("GetContestReplay", contest="c", game=game)
