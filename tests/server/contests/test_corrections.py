"""What organizers can put right, and that nobody else can."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from battle_wire import TwoWay
from contest_wire import SOLO, classroom, ladder_results, play_solo, turns_of
from harness import wait_until
from wire import fails

DUELS = {"width": 7, "height": 7, "max_turns": 10}


def correct(user, contest="c", **correction):
    return user.call("CorrectContest", contest=contest, **correction)


def log_of(teacher, contest="c"):
    return teacher.call("ListContestActs", contest=contest).acts


def names_in(user):
    return sorted(row.name for row in user.standings("c").entries if row.user)


def play(user, name, games=2, **start):
    return list(ladder_results(user.join("c", name, games=games, **start)))


def test_a_refused_call_changes_nothing(tmp_path):
    with classroom(tmp_path) as (teacher, ann, bob):
        teacher.create("c", ladder=DUELS)
        teacher.create("other", solo=SOLO)
        play(ann, "a"), play(bob, "b")
        before = teacher.standings("c")
        for correction in (
            {"settings": {"closing_time": 2**32}},
            {"rename_entry": {"entry": 2, "name": "x"}},
            {"remove_entry": {"entry": 3}},
            {"bar_user": {"user": "bob"}},
        ):
            with fails("PERMISSION_DENIED"):
                correct(ann, **correction)
        for method in ("StartFinal", "ListContestActs"):
            with fails("PERMISSION_DENIED"):
                ann.call(method, contest="c")
        for code, correction in (
            ("INVALID_ARGUMENT", {}),
            ("INVALID_ARGUMENT", {"settings": {"is_public": True, "closing_time": 5}}),
            ("INVALID_ARGUMENT", {"settings": {"is_public": True, "entries_per_day": 0}}),
            ("ALREADY_EXISTS", {"settings": {"name": "OTHER"}}),
            ("FAILED_PRECONDITION", {"settings": {"move_timeout_ms": 9}}),
            ("ALREADY_EXISTS", {"rename_entry": {"entry": 2, "name": "B"}}),
            ("INVALID_ARGUMENT", {"rename_entry": {"entry": 2, "name": "\x1b"}}),
            ("NOT_FOUND", {"remove_entry": {"entry": 9}}),
            ("INVALID_ARGUMENT", {"remove_entry": {"entry": 1}}),
            ("NOT_FOUND", {"bar_user": {"user": "bobb"}}),
            ("NOT_FOUND", {"bar_user": {}}),
        ):
            with fails(code):
                correct(teacher, **correction)
        for code, plan in (
            ("INVALID_ARGUMENT", {"settings": {"games": 3}}),
            ("INVALID_ARGUMENT", {"top": 1}),
            ("INVALID_ARGUMENT", {"entries": ["a", "2"]}),
            ("INVALID_ARGUMENT", {"held_for": ["x", "X"]}),
            ("NOT_FOUND", {"entries": ["a", "nobody"]}),
        ):
            with fails(code):
                teacher.call("StartFinal", contest="c", **plan)
        with fails("INVALID_ARGUMENT"):
            teacher.call("StartFinal", contest="other")
        assert not correct(teacher, remove_entry={"entry": 2, "undo": True}).HasField("act")
        assert teacher.standings("c") == before and not log_of(teacher)


def test_an_extension_reopens_and_a_cut_off_entry_resumes(tmp_path):
    with classroom(tmp_path) as (teacher, ann, _):
        teacher.create("c", solo=SOLO)
        with ann.submit("c", "a") as call:
            next(turns_of(call))
            correct(teacher, settings={"closing_time": int(time.time()) + 2})
            wait_until(lambda: ann.standings("c").contest.is_closed)
        later = {"closing_time": int(time.time()) + 999, "move_timeout_ms": 50_000}
        assert not correct(teacher, settings=later).contest.is_closed
        assert play_solo(ann.submit("c", "a", resume_entry=call.entry.id)).games == SOLO["games"]
        teacher.call("CloseContest", contest="c")
        assert correct(teacher, settings={"closing_time": 0}).contest.is_closed
        assert not correct(teacher, settings={"reopen": True, "name": "d"}).contest.is_closed
        acts = log_of(teacher, "d")
    assert [act.description.split()[0] for act in acts] == [
        *("changed", "reopened", "closed", "changed", "reopened")
    ]
    assert all(act.organizer == "teacher" and abs(act.time - time.time()) < 600 for act in acts)


def test_ratings_follow_a_removal_and_its_undoing(tmp_path):
    with classroom(tmp_path, "--data-dir", tmp_path / "data") as (teacher, ann, bob):
        teacher.create("c", ladder=DUELS)
        play(ann, "a", 5)
        alone = teacher.standings("c").entries
        play(bob, "b", 5)
        together = teacher.standings("c").entries
        correct(teacher, remove_entry={"entry": 3})
        assert teacher.standings("c").entries == alone != together
        assert bob.call("GetContestEntry", contest="c", entry=3).entry.is_removed
        with fails("PERMISSION_DENIED"):
            bob.join("c", "b")
    with classroom(tmp_path, "--data-dir", tmp_path / "data") as (teacher, ann, bob):
        assert teacher.standings("c").entries == alone
        assert teacher.standings("c").users_without_entry == ["bob"]
        assert not ann.standings("c").users_without_entry
        correct(teacher, remove_entry={"entry": 3, "undo": True})
        assert teacher.standings("c").entries == together


def test_a_renamed_entry_goes_on_under_either_name(tmp_path):
    with classroom(tmp_path) as (teacher, ann, _):
        teacher.create("c", ladder=DUELS)
        play(ann, "rude")
        correct(teacher, rename_entry={"entry": 2, "name": "kind"})
        play(ann, "rude"), play(ann, "kind")
        assert names_in(ann) == ["kind"] and ann.row("c", "kind").games == 6
        assert "rude" not in f"{ann.games('c')}{ann.call('GetContestReplay', contest='c', game=1)}"


@pytest.mark.parametrize("kind", ["solo", "ladder"])
def test_a_bar_ends_a_call_and_refuses_the_next(tmp_path, kind):
    with classroom(tmp_path) as (teacher, ann, bob):
        teacher.create("c", **{kind: SOLO if kind == "solo" else DUELS})
        method = "SubmitEntry" if kind == "solo" else "JoinLadder"
        with ann.enter(method, "c", "a") as call:
            next(turns_of(call))
            for user in (" ANN", "bob"):
                correct(teacher, bar_user={"user": user})
            with fails("PERMISSION_DENIED"):
                list(call.responses)
        for user in (ann, bob):
            with fails("PERMISSION_DENIED"):
                user.enter(method, "c", "new")
        assert names_in(teacher) == []
        correct(teacher, bar_user={"user": "ann", "undo": True})
        assert names_in(teacher) == ["a"]


def test_removing_a_solo_entry_lets_the_one_before_count(tmp_path):
    with classroom(tmp_path) as (teacher, ann, _):
        teacher.create("c", solo=SOLO)
        play_solo(ann.submit("c", "good"))
        slip = play_solo(ann.submit("c", "slip"))
        correct(teacher, remove_entry={"entry": slip.id})
        assert names_in(ann) == ["good"]


def test_a_contest_can_take_only_own_bots_and_one_of_each_user(tmp_path):
    with classroom(tmp_path) as (teacher, ann, bob):
        teacher.create("c", ladder=DUELS, one_entry_each=True)
        play(bob, "borrowed", built_in="random")
        correct(teacher, settings={"refuses_built_in": True})
        with fails("PERMISSION_DENIED"):
            bob.join("c", "again", built_in="greedy")
        with ann.join("c", "v1") as first:
            play(ann, "v2")
            with fails("FAILED_PRECONDITION"):
                list(first.responses)
        with fails("FAILED_PRECONDITION"):
            ann.join("c", "v1")
        assert names_in(ann) == ["v2"]
        correct(teacher, settings={"refuses_built_in": False, "one_entry_each": False})
        assert names_in(ann) == ["borrowed", "v1", "v2"]


def test_a_final_hides_its_seeds_and_takes_only_its_entries(tmp_path):
    with classroom(tmp_path) as (teacher, ann, bob):
        teacher.create("c", ladder=DUELS | {"seats": 3})
        play(ann, "a", 1), play(bob, "b", 1)
        teacher.call("StartFinal", contest="c", entries=["a", "b", "greedy"], settings={"games": 2})
        with fails("FAILED_PRECONDITION", 'you play as "a"'):
            ann.join("c", "other")
        with fails("PERMISSION_DENIED"):
            first = {"start": {"entrant": {"contest": "c", "held_for": "bob"}}}
            ann.call("JoinLadder", **first)
        with fails("FAILED_PRECONDITION"):
            correct(teacher, settings={"reopen": True})
        game, _ = itertools.islice(ladder_results(ann.join("c", "a")), 2)
        assert game.final == 1 and game.is_sealed and len(game.seats) == 2
        with fails("FAILED_PRECONDITION", "hidden"):
            bob.call("GetContestReplay", contest="c", game=game.id)
        watched = list(bob.stream("WatchContestGame", contest="c", game=game.id))
        assert sum(len(piece.positions) for piece in watched) == game.turns + 1
        wait_until(lambda: bob.standings("c").finals[0].HasField("waits_until"))

        teacher.call("CloseContest", contest="c")
        assert log_of(teacher)[-1].description == "called off final 1"
        replay = bob.call("GetContestReplay", contest="c", game=game.id).battle
        assert list(bob.stream("TraceBattle", replay=replay))
        assert (replay.origin.contest, sorted(replay.origin.users)) == ("c", ["", "ann"])
        correct(teacher, settings={"reopen": True})
        assert len(play(bob, "b", 1)[0].seats) == 3


def test_a_game_that_an_organizer_leaves_is_played_again(tmp_path):
    with classroom(tmp_path) as (teacher, _, _):
        teacher.create("c", ladder=DUELS)
        teacher.call("StartFinal", contest="c", held_for=["ann", "bob"], settings={"games": 2})

        def run(user):
            first = {"start": {"entrant": {"contest": "c", "held_for": user}}}
            return TwoWay(teacher._channel, "JoinLadder", first, **teacher._options)

        with ThreadPoolExecutor() as threads:
            of_bob = threads.submit(list, ladder_results(run("bob")))
            with run("ann") as left:
                start = next(turns_of(left)).position
            games = list(ladder_results(run("ann")))
            assert games == of_bob.result() and len(games) == 2
        assert not any(seat.HasField("missed_moves") for game in games for seat in game.seats)
        assert (
            next(teacher.stream("WatchContestGame", contest="c", game=games[0].id)).positions[0]
            == start
        )
