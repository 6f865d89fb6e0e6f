"""A full disk can always be emptied again, and long sessions are stored and deleted in pieces."""

import contextlib
import functools
import shlex
import sqlite3
import subprocess
import threading
from pathlib import Path

import grpc
import pytest

from contest_wire import Contests, play_solo
from harness import SERVER, wait_until
from wire import CIRCLING, Sessions, fails, send, serving

DISK_BYTES = 3 << 20


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o700)
    return path


@pytest.fixture(
    params=[
        "a small file system",
        pytest.param("a limit on the size of files", marks=pytest.mark.release_only),
    ]
)
def disk(request, tmp_path):
    """Gives a function like `serving` for a small disk, and one that uses up what room is left."""
    folder, server = tmp_path / "disk", shlex.quote(SERVER)
    folder.mkdir()
    if request.param == "a limit on the size of files":
        program = script(tmp_path / "server", f'ulimit -f {DISK_BYTES // 512}; exec {server} "$@"')
        yield functools.partial(serving, "--data-dir", folder, program=program), lambda: None
        return
    # The mount is seen only in a namespace, which ends with this process.
    mount = f'mount -t tmpfs -o size={DISK_BYTES} none "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a file system")
        enter = f"nsenter --target {holder.pid} --user --mount --preserve-credentials"
        program = script(tmp_path / "server", f'exec {enter} {server} "$@"')

        def use_up():
            filler = Path(f"/proc/{holder.pid}/root{folder}/filler")
            with pytest.raises(OSError, match="No space"), filler.open("ab") as file:
                file.write(bytes(DISK_BYTES))

        yield functools.partial(serving, "--data-dir", folder, program=program), use_up


def fill_disk(sessions):
    """Gives the session that filled it, and the steps that the server said it had played."""
    session, steps = sessions.create(rules=CIRCLING), 0
    with fails("RESOURCE_EXHAUSTED", "the disk is full"):
        for _ in range(DISK_BYTES // 1000):
            steps += sessions.move(session, "DLUR" * 2500).steps_played
    assert steps > 0
    return session, steps


def ids(sessions):
    return [listed.id for listed in sessions.call("ListSessions").sessions]


def replay_of(moves):
    yield {"header": {"rules_version": 1, "seed": 1, "rules": CIRCLING}, "request_id": "long"}
    for _ in range(moves // 100_000):
        yield {"chunk": {"moves": "DLUR" * 25_000}}


@pytest.mark.parametrize("restart", ["no", "after a kill", "after a clean stop"])
def test_deleting_restores_service(disk, restart):
    serve, use_up = disk

    def delete_and_go_on(sessions):
        sessions.call("DeleteSession", session_id=large.id)
        laps = min(25_000, steps // 8)
        assert sessions.move(small, "DLUR" * laps).steps_played == 4 * laps

    with serve() as (server, channel):
        small = Sessions(channel).create(rules=CIRCLING)
        large, steps = fill_disk(Sessions(channel))
        use_up()
        if restart == "no":
            delete_and_go_on(Sessions(channel))
        elif restart == "after a kill":
            server.kill()
    use_up()
    with serve() as (_, channel):
        if restart != "no":
            assert Sessions(channel).get(large).state.score.steps >= steps
            delete_and_go_on(Sessions(channel))
        assert ids(Sessions(channel)) == [small.id]


def test_the_log_leaves_most_of_a_tiny_disk_to_the_sessions(disk):
    serve, _ = disk
    with serve() as (_, channel):
        sessions = Sessions(channel)
        session = sessions.create(rules=CIRCLING)
        # Each adds a page to the log, and next to nothing to the file.
        for _ in range(DISK_BYTES // 4096):
            sessions.move(session, "DLUR")
        assert fill_disk(sessions)[1] > DISK_BYTES // 2


def test_a_session_that_expires_on_a_full_disk_stays_away(disk):
    serve, use_up = disk
    with serve("--session-idle-seconds=2") as (_, channel):
        fill_disk(Sessions(channel))
        use_up()
        wait_until(lambda: not ids(Sessions(channel)))
    with serve() as (_, channel):
        assert ids(Sessions(channel)) == []


def test_a_contest_that_fills_the_disk_loses_nothing_and_can_be_deleted(disk):
    serve, use_up = disk
    solo = {"rules": {"width": 30, "height": 30}, "games": 200}
    with serve() as (_, channel):
        anyone = Contests(channel)
        anyone.create("large", solo=solo)
        with fails("RESOURCE_EXHAUSTED", "the disk is full"):
            play_solo(anyone.submit("large", "long", "follow"))
        use_up()
        row = anyone.row("large", "long")
        assert 0 < row.games == row.solo.filled == len(anyone.games("large"))
        anyone.call("DeleteContest", contest="large")

        def has_room():
            with contextlib.suppress(grpc.RpcError):
                if not anyone.call("ListContests").contests:
                    anyone.create("small", solo=solo | {"games": 2}, entries_per_day=10_000)
                return play_solo(anyone.submit("small", "long", "follow")).games == 2

        wait_until(has_room)


def test_an_upload_that_does_not_fit_gives_its_room_back(disk):
    serve, _ = disk
    with serve() as (_, channel):
        with fails("RESOURCE_EXHAUSTED", "the disk is full"):
            next(send(channel, "CreateSessionFromReplay", *replay_of(DISK_BYTES)))
        assert ids(Sessions(channel)) == []

        def a_smaller_one_fits():
            with contextlib.suppress(grpc.RpcError):
                return next(send(channel, "CreateSessionFromReplay", *replay_of(300_000)))

        wait_until(a_smaller_one_fits)


def count_rows(folder):
    with contextlib.closing(sqlite3.connect(folder / "sessions.db")) as database:
        return database.execute("SELECT count(*) FROM moves").fetchone()[0]


def test_a_long_upload_is_stored_once_and_deleted_whole(tmp_path):
    with serving("--data-dir", tmp_path) as (server, channel):
        first, retry = (
            next(send(channel, "CreateSessionFromReplay", *replay_of(500_000))) for _ in range(2)
        )
        assert first == retry
        wait_until(lambda: count_rows(tmp_path) == -(-500_000 // 256))
        server.kill()
    with serving("--data-dir", tmp_path) as (_, channel):
        replay = Sessions(channel).call("GetReplay", session_id=first.session.id)
        assert "".join(message.chunk.moves for message in replay) == "DLUR" * 125_000
        Sessions(channel).call("DeleteSession", session_id=first.session.id)
        assert count_rows(tmp_path) == 0


def test_moves_that_a_kill_left_without_their_session_are_deleted(tmp_path):
    with serving("--data-dir", tmp_path) as (_, channel):
        next(send(channel, "CreateSessionFromReplay", *replay_of(100_000)))
    with contextlib.closing(sqlite3.connect(tmp_path / "sessions.db")) as database, database:
        database.execute("DELETE FROM sessions")
    assert count_rows(tmp_path) > 0
    with serving("--data-dir", tmp_path):
        wait_until(lambda: count_rows(tmp_path) == 0)


def test_the_log_starts_anew_while_moves_keep_coming(tmp_path):
    with serving("--data-dir", tmp_path) as (_, channel):
        sessions, stop = Sessions(channel), threading.Event()

        def keep_moving():
            session = sessions.create(rules=CIRCLING)
            while not stop.is_set():
                sessions.move(session, "DLUR" * 1000)

        def restarts_of_log():
            with (tmp_path / "sessions.db-wal").open("rb") as log:
                return int.from_bytes(log.read(20)[16:], "big")  # SQLite adds 1 at each.

        sessions.create()
        before = restarts_of_log()
        mover = threading.Thread(target=keep_moving)
        mover.start()
        try:
            wait_until(lambda: restarts_of_log() - before >= 2)
        finally:
            stop.set()
            mover.join()
