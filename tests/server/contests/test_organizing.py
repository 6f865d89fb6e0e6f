"""Creating, listing, closing and deleting contests."""

import time

import pytest

from contest_wire import SOLO, Contests, classroom, play_solo, turns_of
from harness import wait_until
from wire import fails, serving


def test_only_organizers_change_contests_or_learn_their_links(tmp_path):
    with classroom(tmp_path) as (teacher, ann, _):
        link = teacher.create(" Class 7b ", solo=SOLO).link
        assert len(link) == 32
        with fails("PERMISSION_DENIED", "--organizers"):
            ann.create("mine", solo=SOLO)
        for method in ("CloseContest", "DeleteContest"):
            with fails("PERMISSION_DENIED", "--organizers"):
                ann.call(method, contest="class 7B")
        (listed,) = ann.call("ListContests").contests
        assert (listed.settings.name, listed.link) == ("Class 7b", "")
        assert ann.standings(link) == ann.standings("CLASS 7b")
        with fails("ALREADY_EXISTS"):
            teacher.create("class 7b", ladder={})
        with fails("NOT_FOUND", 'Did you mean "Class 7b"'):
            ann.standings("Class 7c")


def test_defaults_are_filled_in(channel):
    def create(**settings):
        contest = Contests(channel).call("CreateContest", settings={"name": "a", **settings})
        Contests(channel).call("DeleteContest", contest="a")
        settings = contest.contest.settings
        return settings, [bot.name.split(":")[0] for bot in settings.built_in.bots]

    settings, bots = create(ladder={})
    assert (settings.ladder.seats, settings.move_timeout_ms, settings.entries_per_day) == (
        2,
        500,
        20,
    )
    assert bots == ["greedy", "random", "duelist"]
    settings, bots = create(solo={})
    assert (settings.solo.games, settings.solo.rules.width) == (100, 18)
    assert bots == ["champion", "search", "greedy"]


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, "solo or ladder"),
        ({"name": " ", "solo": {}}, "name has 0 bytes"),
        ({"name": "é" * 33, "solo": {}}, "name has 66 bytes"),
        ({"name": "a\x1b[2J", "solo": {}}, "control character"),
        ({"name": "a\x9b2J", "solo": {}}, "control character"),
        ({"solo": {"games": 0}}, "games is 0"),
        ({"solo": {"rules": {"width": 2}}}, "rules.width"),
        ({"solo": {"rules": {"width": 5, "height": 5}}, "built_in": ["follow"]}, "built_in"),
        ({"ladder": {"seats": 1}}, "rules.seats is 1"),
        ({"ladder": {"start": {}}}, "rules.start"),
        ({"ladder": {}, "built_in": ["champion"]}, "no battle bot"),
        ({"ladder": {}, "move_timeout_ms": 0}, "move_timeout_ms"),
        ({"ladder": {}, "entries_per_day": 0}, "entries_per_day"),
        ({"ladder": {}, "closing_time": 1}, "already passed"),
        ({"ladder": {}, "closing_time": 2**60}, "in seconds"),
    ],
)
def test_a_bad_setting_is_named(channel, settings, text):
    with fails("INVALID_ARGUMENT", text):
        Contests(channel).create(**{"name": "bad"} | settings)


def test_each_kind_of_entry_needs_its_kind_of_contest():
    with serving() as (_, channel):
        anyone = Contests(channel)
        anyone.create("solo", solo=SOLO)
        anyone.create("ladder", ladder={})
        with fails("INVALID_ARGUMENT", "is a ladder"):
            anyone.submit("ladder", "mine")
        with fails("INVALID_ARGUMENT", "is a solo contest"):
            anyone.join("solo", "mine")


def test_the_limits_name_their_flags():
    with serving("--max-contests", 1, "--max-standings-rows", 1) as (_, channel):
        anyone = Contests(channel)
        anyone.create("first", solo=SOLO, entries_per_day=2)
        with fails("RESOURCE_EXHAUSTED", "--max-contests"):
            anyone.create("second", solo=SOLO)
        play_solo(anyone.submit("first", "ann"))
        with fails("RESOURCE_EXHAUSTED", "--max-standings-rows"):
            anyone.submit("first", "bob")
        play_solo(anyone.submit("first", "Ann"))
        with fails("RESOURCE_EXHAUSTED", "2 entries a day"):
            anyone.submit("first", "ANN")


def test_a_contest_closes_at_its_time():
    with serving() as (_, channel):
        anyone = Contests(channel)
        anyone.create("soon", solo=SOLO, closing_time=int(time.time()) + 3)
        wait_until(lambda: anyone.standings("soon").contest.is_closed)
        with fails("FAILED_PRECONDITION", "is closed"):
            anyone.submit("soon", "late")


def test_deleting_ends_every_call_and_frees_the_name_and_the_memory():
    with serving("--metrics-listen", "127.0.0.1:0") as (server, channel):
        anyone = Contests(channel)
        for kind, enter in [({"solo": SOLO}, anyone.submit), ({"ladder": {}}, anyone.join)]:
            anyone.create("gone", **kind)
            with enter("gone", "mine") as call:
                next(turns_of(call))
                streams = [
                    anyone.stream("WatchStandings", contest="gone"),
                    anyone.stream("WatchContestGame", contest="gone", game=1),
                ]
                for stream in streams:
                    next(stream)
                anyone.call("DeleteContest", contest="gone")
                for stream in [call.responses, *streams]:
                    with fails("NOT_FOUND", "deleted"):
                        list(stream)
        wait_until(lambda: server.metrics()["snakepit_reserved_bytes"] == 0)
