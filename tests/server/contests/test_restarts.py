"""What contests keep when the server stops, is killed, or is replaced by a later release."""

import contextlib
import json
import random
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.protobuf.json_format import MessageToDict

from contest_wire import SOLO, Contests, is_last, ladder_results, play_solo, turns_of
from harness import DATA, SERVER, wait_until
from wire import Sessions, fails, serving


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_a_restart_costs_a_player_nothing(tmp_path, ending):
    with serving("--data-dir", tmp_path) as (server, channel):
        anyone = Contests(channel)
        anyone.create("solo", solo=SOLO)
        anyone.create("ladder", ladder={})
        with anyone.submit("solo", "mine") as solo, anyone.join("ladder", "mine") as ladder:
            start = next(turns_of(solo))
            next(turns_of(ladder))
            server.kill() if ending == "kill" else server.process.terminate()
            for call in (solo, ladder):
                with fails("UNAVAILABLE"):
                    list(call.responses)
    with serving("--data-dir", tmp_path) as (_, channel):
        anyone = Contests(channel)
        assert anyone.row("ladder", "mine").games == 0
        with anyone.submit("solo", "mine", resume_entry=solo.entry.id) as call:
            assert call.entry.games == 0
            assert next(turns_of(call)) == start


def until_lost(play, *arguments):
    with contextlib.suppress(grpc.RpcError):
        play(*arguments)


def test_twenty_kills_lose_no_finished_game(tmp_path):
    rng = random.Random(1)
    battles, solo_scores = {}, []

    def play_ladder(call):
        for game in ladder_results(call):
            battles[game.id] = game

    def play_entry(call):
        with call:
            for turn in turns_of(call):
                if is_last(turn):
                    solo_scores.append(turn.delta.score.SerializeToString())
                else:
                    call.send(answers=[{"game": turn.game, "moves": "UUUU"}])

    entry = 0
    for kills in range(21):
        with serving("--data-dir", tmp_path) as (server, channel), ThreadPoolExecutor() as threads:
            anyone = Contests(channel)
            if kills == 0:
                anyone.create("solo", solo=SOLO | {"games": 10_000})
                anyone.create("ladder", ladder={"width": 7, "max_turns": 5})
            assert anyone.standings("solo").contest.games >= len(solo_scores)
            stored = {game.id: game for game in anyone.games("ladder")}
            assert {key: stored.get(key) for key in battles} == battles
            if kills == 20:
                assert anyone.row("solo", "mine").solo.forfeits == 0
                break
            call = anyone.submit("solo", "mine", resume_entry=entry, games_at_once=2)
            entry = call.entry.id
            threads.submit(until_lost, play_entry, call)
            for name in ("ann", "bob"):
                threads.submit(until_lost, play_ladder, anyone.join("ladder", name))
            time.sleep(rng.uniform(0.05, 0.2))
            server.kill()
    assert battles and solo_scores


def everything_in(contests):
    found = {}
    for contest in contests.call("ListContests").contests:
        name = contest.settings.name
        replays = (
            contests.call("GetContestReplay", contest=name, game=game.id)
            for game in contests.games(name)
        )
        found[name] = list(map(MessageToDict, [contests.standings(name), *replays]))
    return json.loads(json.dumps(found), parse_float=lambda text: round(float(text), 3))


def what_is_stored(found):
    """Leaves out what is worked out at each start: ratings, ranks by them, and games' labels."""
    for standings, *replays in found.values():
        standings["entries"].sort(key=lambda entry: entry["id"])
        for entry in standings["entries"]:
            if "ladder" in entry:
                for key in ("rank", "bestRank", "worstRank", "elo", "eloInterval"):
                    entry.pop(key, None)
                    entry["ladder"].pop(key, None)
        for replay in replays:
            replay["game"].pop("contest", None)
            replay.get("header", replay.get("battle")).pop("origin", None)
        for seat in (seat for replay in replays for seat in replay["game"]["seats"]):
            seat.pop("builtIn", None)
            seat["name"] = seat["name"].removesuffix(f" #{seat['entry']}")
    return found


def test_the_first_version_of_the_database_still_opens(tmp_path):
    shutil.copy(DATA / "contests-v1.db", tmp_path / "contests.db")
    expected = what_is_stored(json.loads((DATA / "contests-v1.json").read_text()))
    # The first start upgrades it.
    for _ in range(2):
        with serving("--data-dir", tmp_path) as (_, channel):
            assert what_is_stored(everything_in(Contests(channel))) == expected
    with serving("--data-dir", tmp_path) as (_, channel):
        anyone = Contests(channel)
        assert play_solo(anyone.submit("open solo", "half", resume_entry=1)).games == 3
        # What the first version had no place for.
        ladder = next(
            name for name, (rows, *_) in expected.items() if "ladder" in rows["entries"][0]
        )
        anyone.call("CorrectContest", contest=ladder, rename_entry={"entry": 1, "name": "new"})
        anyone.call("StartFinal", contest=ladder, held_for=["a", "b"])
    with serving("--data-dir", tmp_path) as (_, channel):
        anyone = Contests(channel)
        assert anyone.row(ladder, "new").id == 1 and anyone.standings(ladder).finals


def test_a_deleted_contest_leaves_no_row_even_after_a_kill(tmp_path):
    def contests_with_rows():
        tables = " UNION ".join(
            f"SELECT contest FROM {t}" for t in ("entries", "seats", "moves", "acts", "bars")
        )
        with contextlib.closing(sqlite3.connect(tmp_path / "contests.db")) as database:
            return database.execute(tables).fetchall()

    with serving("--data-dir", tmp_path) as (server, channel):
        anyone = Contests(channel)
        for name in ("kept", "gone"):
            anyone.create(name, solo=SOLO | {"games": 100})
            play_solo(anyone.submit(name, "mine", "follow"))
            anyone.call("CorrectContest", contest=name, bar_user={"user": "mine"})
        anyone.call("DeleteContest", contest="gone")
        server.kill()
    with serving("--data-dir", tmp_path) as (_, channel):
        wait_until(lambda: contests_with_rows() == [(1,)])
        assert [game.has_replay for game in Contests(channel).games("kept")] == [True] * 100


def test_a_folder_from_before_contests_opens_whole_and_takes_one(tmp_path):
    shutil.copy(DATA / "sessions-v1.db", tmp_path / "sessions.db")
    with contextlib.closing(sqlite3.connect(tmp_path / "sessions.db")) as database:
        ids = [row[0] for row in database.execute("SELECT id FROM sessions WHERE owner = ''")]
    assert ids
    seen = []
    for is_first in (True, False):
        with serving("--data-dir", tmp_path) as (_, channel):
            if is_first:
                assert not (tmp_path / "contests.db").exists()
                Contests(channel).create("new", ladder={})
            assert Contests(channel).standings("new").entries
            replays = (Sessions(channel).call("GetSession", session_id=id) for id in ids)
            seen.append([reply.session.state for reply in replays])
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seats SET entry = entry + 99",
        "UPDATE seats SET ending = 'what'",
        "DELETE FROM seats WHERE seat = 1",
        "UPDATE contests SET settings = x'ff'",
        "PRAGMA user_version = 99",
        "UPDATE contests SET rules_version = 99",
        "UPDATE seats SET final = 1",
        "INSERT INTO finals SELECT id, 1, 0, 2, 1, 0, '1 99', '', 0 FROM contests",
    ],
)
def test_a_damaged_or_newer_database_is_refused(tmp_path, damage):
    shutil.copy(DATA / "contests-v1.db", tmp_path / "contests.db")
    if "final" in damage or "rules_version" in damage:
        with serving("--data-dir", tmp_path):
            pass  # It upgrades the file.
    with contextlib.closing(sqlite3.connect(tmp_path / "contests.db")) as database:
        database.executescript(damage)
    command = [SERVER, "--listen=127.0.0.1:0", "--data-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and str(tmp_path) in done.stderr
