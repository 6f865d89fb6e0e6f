"""--data-dir: what was acknowledged is kept, and trouble with the disk destroys nothing."""

import contextlib
import functools
import itertools
import json
import random
import resource
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import snakepit
from harness import DATA, SERVER, wait_until
from wire import CIRCLING, Sessions, fails, send, serving


def circle(first_step, count):
    return "".join("DLUR"[step % 4] for step in range(first_step, first_step + count))


def steps_of(session):
    return session.state.score.steps


def refusal_to_start(folder):
    command = [SERVER, "--listen=127.0.0.1:0", "--data-dir", folder]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1, done.stderr
    return done.stderr


def run_sql(folder, statement, *values):
    with contextlib.closing(sqlite3.connect(folder / "sessions.db")) as database, database:
        return database.execute(statement, values).fetchall()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("sessions.db")}


def test_twenty_kills_under_concurrent_moves_lose_no_acknowledged_move(tmp_path):
    rng = random.Random(1)
    acknowledged = {}

    def keep_moving(sessions, session_id, size):
        with contextlib.suppress(grpc.RpcError):
            while True:
                step = acknowledged[session_id]
                reply = sessions.call(
                    "SubmitMoves",
                    session_id=session_id,
                    moves=circle(step, size),
                    expected_step=step,
                )
                acknowledged[session_id] = steps_of(reply.session)

    def all_have_moved(before):
        return all(acknowledged[key] > steps for key, steps in before.items())

    sizes = [1, 1, 7, 300]
    for round_number in range(21):
        with serving("--data-dir", tmp_path) as (server, channel), ThreadPoolExecutor(4) as pool:
            sessions = Sessions(channel)
            if not acknowledged:
                acknowledged |= {sessions.create(rules=CIRCLING, seed=1).id: 0 for _ in sizes}
            for (session_id, steps), size in zip(acknowledged.items(), sizes, strict=True):
                replay = sessions.call("GetReplay", session_id=session_id)
                moves = "".join(message.chunk.moves for message in replay)
                # The last call may have been stored without its answer arriving.
                assert steps <= len(moves) <= steps + size
                assert moves == circle(0, len(moves))
                acknowledged[session_id] = len(moves)
            if round_number == 20:
                break
            before = dict(acknowledged)
            for session_id, size in zip(before, sizes, strict=True):
                pool.submit(keep_moving, sessions, session_id, size)
            wait_until(functools.partial(all_have_moved, before))
            time.sleep(rng.random() * 0.05)
            server.kill()


def test_every_kind_of_session_comes_back_and_plays_on(tmp_path):
    model = {"name": "model", "data": (DATA / "model-v1.model").read_bytes()}
    variants = [
        {},
        {"random_walls": 5, "apple_count": 3},
        {"rival": {"name": "search"}},
        {"width": 5, "height": 4, "rival": {"name": "net", "attachments": [model]}},
        {"width": 6, "height": 6, "max_steps": 5},
        CIRCLING,
    ]
    with serving("--data-dir", tmp_path / "new" / "folder") as (server, channel):
        sessions = Sessions(channel)
        before = []
        for rules, seed in itertools.product(variants, [None, 2**64 - 1]):
            session = sessions.create(rules=rules, seed=seed)
            before.append(sessions.run_bot(session, "search", steps=8).session)
        retry = {"seed": 1, "request_id": "'; DROP TABLE moves; --\x00"}
        before.append(sessions.create(**retry))
        lost = {"rules_version": 1, "seed": 1, "score": {"outcome": "OUTCOME_TIMEOUT", "steps": 1}}
        upload = {"header": lost, "chunk": {"moves": "R"}}
        before.append(next(send(channel, "CreateSessionFromReplay", upload)).session)
        deleted = sessions.create()
        sessions.call("DeleteSession", session_id=deleted.id)
        server.kill()

    folder = tmp_path / "new" / "folder"
    assert (folder / "sessions.db").stat().st_mode & 0o077 == 0
    # Limits that have since been lowered drop nothing.
    with serving("--data-dir", folder, "--max-sessions=1") as (_, channel):
        sessions = Sessions(channel)
        assert [sessions.get(session) for session in before] == before
        assert sessions.create(**retry) == before[-2]
        assert sessions.call("GetSession", session_id=before[0].watch_id).session.state
        with fails("NOT_FOUND"):
            sessions.get(deleted)
        for session in before:
            if session.state.safe_moves:
                assert sessions.run_bot(session, "search", steps=1).steps_played == 1


def test_expiry_removes_a_session_from_the_database(tmp_path):
    with serving("--data-dir", tmp_path, "--session-idle-seconds=3") as (_, channel):
        sessions = Sessions(channel)
        sessions.move(sessions.create(), "R")
        assert run_sql(tmp_path, "SELECT player FROM moves") == [("R",)]
        wait_until(lambda: not run_sql(tmp_path, "SELECT * FROM sessions, moves"))
        assert not run_sql(tmp_path, "SELECT * FROM moves")


@pytest.mark.parametrize("rules", [CIRCLING, {"rival": {}}])
def test_a_full_disk_refuses_changes_and_keeps_all_else(tmp_path, rules):
    with serving("--data-dir", tmp_path) as (server, channel):
        sessions = Sessions(channel)
        session = sessions.run_bot(sessions.create(rules=rules), "search", steps=3).session
        _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        # No file may now be written beyond its first page.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, most))
        for change in [
            lambda: sessions.move(session, "URDL"[session.state.safe_moves[0] - 1]),
            lambda: sessions.run_bot(session, "search"),
            lambda: sessions.call("DeleteSession", session_id=session.id),
            sessions.create,
        ]:
            with fails("RESOURCE_EXHAUSTED", "the disk is full"):
                change()
            assert sessions.get(session) == session
        assert len(server.logged("database_failed")) == 1
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        session = sessions.run_bot(session, "search", steps=2, expected_step=3).session
        server.kill()
    with serving("--data-dir", tmp_path) as (_, channel):
        assert Sessions(channel).get(session) == session
        assert len(Sessions(channel).call("ListSessions").sessions) == 1


@pytest.fixture
def golden(tmp_path):
    shutil.copy(DATA / "sessions-v1.db", tmp_path / "sessions.db")
    return json.loads((DATA / "sessions-v1.json").read_text())


def test_a_database_of_schema_1_opens_whole(tmp_path, golden):
    with serving("--data-dir", tmp_path) as (server, _), snakepit.Client(server.address) as client:
        for session_id, expected in golden.items():
            session = client.get_session(session_id)
            assert [session.outcome, session.steps, session.apples, session.seed] == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(4096) + data[8192:],
        lambda data: data[:-4096] + b"\xff" * 4096,
    ],
)
def test_a_damaged_database_is_refused_and_left_as_it_is(tmp_path, golden, damage):
    file = tmp_path / "sessions.db"
    file.write_bytes(damage(file.read_bytes()))
    before = files_in(tmp_path)
    assert "sessions.db: it is damaged" in refusal_to_start(tmp_path)
    assert files_in(tmp_path) == before


def test_a_log_without_its_database_is_not_thrown_away(tmp_path):
    (tmp_path / "sessions.db-wal").write_text("moves")
    assert "damaged" in refusal_to_start(tmp_path)
    assert (tmp_path / "sessions.db-wal").read_text() == "moves"


@pytest.mark.parametrize(
    ("statement", "text"),
    [("PRAGMA user_version = 2", "version 2"), ("PRAGMA application_id = 7", "another program")],
)
def test_a_database_that_is_not_for_this_server_is_left_alone(tmp_path, golden, statement, text):
    run_sql(tmp_path, statement)
    before = files_in(tmp_path)
    assert text in refusal_to_start(tmp_path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE moves SET player = lower(player) WHERE session_id = ?",
        "DELETE FROM moves WHERE session_id = ? AND first_step = 0",
        "UPDATE sessions SET seed = seed + 1 WHERE id = ?",
    ],
)
def test_one_damaged_session_spares_the_others_and_stays_stored(tmp_path, golden, statement):
    damaged = max(golden, key=lambda session_id: golden[session_id][1])
    run_sql(tmp_path, statement, damaged)
    with serving("--data-dir", tmp_path) as (server, channel):
        assert [line["session"] for line in server.logged("session_unreadable")] == [damaged]
        with fails("DATA_LOSS", "damaged"):
            Sessions(channel).call("GetSession", session_id=damaged)
        assert len(Sessions(channel).call("ListSessions").sessions) == len(golden) - 1
    assert len(run_sql(tmp_path, "SELECT id FROM sessions")) == len(golden)


def test_a_folder_that_cannot_be_used_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    assert "Not a directory" in refusal_to_start(tmp_path / "file" / "folder")
    with serving("--data-dir", tmp_path):
        assert "another server is using it" in refusal_to_start(tmp_path)


def test_a_database_cut_to_nothing_beside_its_log_is_refused(tmp_path):
    with serving("--data-dir", tmp_path) as (server, channel):
        Sessions(channel).create()
        server.kill()
    (tmp_path / "sessions.db").write_bytes(b"")
    assert "damaged" in refusal_to_start(tmp_path)


def test_syncing_goes_on_while_another_program_reads(tmp_path):
    with serving("--data-dir", tmp_path, "--metrics-listen=127.0.0.1:0") as (server, channel):
        sessions = Sessions(channel)
        session = sessions.create(rules=CIRCLING)

        def syncs():
            return server.metrics()["snakepit_database_syncs_total"]

        wait_until(syncs)
        with contextlib.closing(sqlite3.connect(tmp_path / "sessions.db")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM sessions").fetchall()
            for _ in range(2):
                before = syncs()
                sessions.move(session, "DLUR")
                wait_until(lambda before=before: syncs() > before)
