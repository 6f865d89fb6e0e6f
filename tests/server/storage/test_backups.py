"""`snakepit backup` and `snakepit restore`."""

import subprocess
import threading

import pytest

from contest_wire import TOKENS, Contests, play_solo
from harness import SNAKEPIT, snakepit
from wire import CIRCLING, Sessions, serving


def steps_of(channel, session):
    return Sessions(channel).get(session).state.score.steps


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_busy_server_comes_back_whole_twice_in_a_row_beside_a_stale_log(tmp_path):
    data, backup, stop = tmp_path / "a #%20 folder", tmp_path / "backup", threading.Event()
    with serving("--data-dir", data) as (server, channel):
        sessions, contests = Sessions(channel), Contests(channel)
        session = sessions.create(rules=CIRCLING)
        contests.create("c", solo={"rules": {"width": 6, "height": 6}, "games": 3})
        play_solo(contests.submit("c", "mine", "follow"))
        row = contests.row("c", "mine")

        def keep_moving():
            while not stop.is_set():
                sessions.move(session, "DLUR")

        sessions.move(session, "DLUR" * 150_000)
        mover = threading.Thread(target=keep_moving)
        mover.start()
        try:
            for _ in range(2):
                before = steps_of(channel, session)
                snakepit("backup", backup, "--server", server.address, umask=0o022)
                after = steps_of(channel, session) + 4
        finally:
            stop.set()
            mover.join()
        assert backup.stat().st_mode & 0o077 == 0
        refusal = snakepit("restore", backup, "--data-dir", data, status=1)
        assert "another server is using it" in refusal.stderr
        contests.call("DeleteContest", contest="c")
        sessions.move(session, "DLUR" * 1000)
        server.kill()
    for _ in range(2):
        assert (data / "sessions.db-wal").stat().st_size > 0
        snakepit("restore", backup, "--data-dir", data)
        with serving("--data-dir", data) as (server, channel):
            assert before <= steps_of(channel, session) <= after
            assert Contests(channel).row("c", "mine").solo == row.solo
            Sessions(channel).move(session, "DLUR" * 1000)
            server.kill()
    # What a restore replaced is still whole.
    replaced = list(data.glob("replaced-*"))
    assert len(replaced) == 2
    with serving("--data-dir", replaced[0]) as (_, channel):
        assert steps_of(channel, session) >= before + 4000


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    with serving("--data-dir", tmp_path_factory.mktemp("data")) as (server, channel):
        Sessions(channel).create()
        return subprocess.check_output([SNAKEPIT, "backup", "-", "--server", server.address])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "no file of"),
        (lambda data: data.replace(b"backup 1", b"backup 2"), "newer release"),
        (lambda data: data[:5000], "cut short"),
        (lambda data: data[: data.rindex(b"end ")], "cut short"),
        (lambda data: data.replace(b"SQLite", b"SQLITE"), "damaged"),
        (lambda data: data.replace(b"sessions.db", b"contests.db"), "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, tmp_path, damage, cause):
    command = [SNAKEPIT, "restore", "-", "--data-dir", tmp_path]
    subprocess.run(command, input=backup, check=True, capture_output=True)
    before = files_in(tmp_path)
    assert list(before) == [tmp_path / "sessions.db"]
    done = subprocess.run(command, input=damage(backup), capture_output=True)
    assert (done.returncode, cause in done.stderr.decode()) == (2, True), done.stderr
    assert files_in(tmp_path) == before


def test_a_refused_backup_leaves_the_last_one(tmp_path, server):
    tokens, file = tmp_path / "tokens", tmp_path / "out" / "backup"
    tokens.write_text("".join(f"{user} {token}\n" for user, token in TOKENS.items()))
    file.parent.mkdir()
    flags = ["--tokens", tokens, "--organizers=teacher", "--data-dir", tmp_path]
    with serving(*flags) as (guarded, _):
        words = ["backup", file, "--server", guarded.address, "--token-file", tmp_path / "mine"]
        (tmp_path / "mine").write_text(TOKENS["teacher"])
        snakepit(*words)
        before = files_in(file.parent)
        (tmp_path / "mine").write_text(TOKENS["ann"])
        assert "--organizers" in snakepit(*words, status=1).stderr
    assert "--data-dir" in snakepit("backup", file, "--server", server.address, status=2).stderr
    assert "--server" in snakepit("backup", file, status=2).stderr
    assert files_in(file.parent) == before
