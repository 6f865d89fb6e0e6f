"""Each limit refuses before the work begins, names its flag, and leaves the server usable."""

import contextlib
import operator
import re
import subprocess
import threading

import grpc
import pytest

from harness import DATA, ROOT, SERVER, wait_until
from wire import ENDLESS_RULES, Sessions, bearer, fails, send, serving

MODEL = (DATA / "model-v1.model").read_bytes()
NET = {"name": "net", "attachments": [{"name": "model", "data": MODEL}]}
SEARCH = {"name": "search"}
HUGE = {"width": 128, "height": 128}
ENDLESS = {"bot": SEARCH, "rules": ENDLESS_RULES}
LONG_TRAINING = {"games": 100_000}


def games(count):
    return [{"seed": seed, "score": {"outcome": 2, "steps": seed}} for seed in range(count)]


def play(at_once, **start):
    return {"start": {"bots": [{"name": "bot", "games_at_once": at_once}], **start}}


def replay(moves="", **rules):
    return {"header": {"rules_version": 1, "seed": 1, "rules": rules}, "chunk": {"moves": moves}}


# For each flag: a setting, and requests over it. Those that would pass would hardly ever end.
TOO_LARGE = {
    "--max-games": (
        5,
        [
            ("Evaluate", ENDLESS),
            ("Play", play(1)),
            ("Summarize", {"games": games(6)}),
        ],
    ),
    "--max-games-at-once": (2, [("Play", play(3)), ("VectorEnvironment", {"setup": {"slots": 3}})]),
    "--max-compared-games": (
        5,
        [
            ("Compare", {"run": {}, "games": games(6)}),
            ("Profile", {"rules": {}, "games": games(6)}),
        ],
    ),
    "--max-training-games": (99_999, [("Train", LONG_TRAINING)]),
    "--max-moves": (
        2,
        [
            ("CreateSessionFromReplay", replay("RRR")),
            ("Diagnose", replay("RRR")),
            ("Trace", replay("RRR")),
            ("Evaluate", ENDLESS | {"include_moves": True}),
        ],
    ),
    "--max-message-bytes": (
        1000,
        [
            ("CreateSession", {"request_id": "x" * 1001}),
            ("Evaluate", {"bot": {"name": "x" * 1001}}),
            ("Diagnose", replay("R" * 1001)),
            ("Play", {"answers": [{"moves": "R" * 1001}]}),
        ],
    ),
    "--max-model-bytes": (
        len(MODEL) - 1,
        [
            ("Evaluate", {"bot": NET}),
            ("SuggestMove", {"bot": NET}),
            ("CreateSession", {"rules": {"rival": NET}}),
            ("Diagnose", replay(rival=NET)),
            ("Play", play(1, rules={"rival": NET})),
            ("VectorEnvironment", {"setup": {"rules": {"rival": NET}}}),
            ("PlanTraining", {"settings": {"rules": {"rival": NET}}}),
            ("Train", {"resume_from": MODEL}),
            ("Train", LONG_TRAINING | {"settings": {"hidden_sizes": [256, 256]}}),
        ],
    ),
}
TOO_LARGE["--max-request-memory-mib"] = TOO_LARGE["--max-memory-mib"] = (
    1,
    [
        ("Evaluate", {"bot": {"name": "follow"}, "rules": HUGE, "include_moves": True}),
        ("Evaluate", {"bot": {"name": "champion"}, "rules": HUGE}),
        ("CreateSession", {"rules": HUGE | {"rival": {"name": "champion"}}}),
        ("Play", play(100, rules=HUGE)),
        ("VectorEnvironment", {"setup": {"slots": 30, "rules": HUGE}}),
        ("Train", LONG_TRAINING),
        ("Compare", {"run": {}, "games": games(40_000)}),
        ("Summarize", {"games": games(40_000)}),
        ("Profile", {"rules": {}, "games": games(70_000)}),
    ],
)


def hold_session(channel, metadata):
    return next(send(channel, "CreateSession", {"rules": ENDLESS_RULES}, metadata=metadata)).session


def hold_call(channel, metadata):
    request = {"session_id": hold_session(channel, metadata).id, "bot": SEARCH}
    call = send(channel, "RunBot", request, metadata=metadata)
    watching = send(
        channel, "WatchSession", {"session_id": request["session_id"]}, metadata=metadata
    )
    while not ((news := next(watching)).delta.score.steps or news.snapshot.state.score.steps):
        pass
    watching.cancel()
    return call


def hold_stream(name, request):
    def hold(channel, metadata):
        call = send(channel, name, request, metadata=metadata)
        next(call)
        return call

    return hold


# For each flag: how to take one of what it counts.
COUNTED = {
    "--max-sessions": hold_session,
    "--max-calls": hold_call,
    "--max-streams": hold_stream("Evaluate", ENDLESS),
    "--max-trainings": hold_stream("Train", LONG_TRAINING),
}

# Limits with tests of their own, and the folders of those.
TESTED_APART = {
    "--session-idle-seconds": "api",
    "--max-http-connections": "http",
    "--max-contests": "contests",
    "--max-standings-rows": "contests",
    "--max-replay-mib": "contests",
}


def test_every_limit_is_tested_and_documented():
    usage = subprocess.run([SERVER, "--help"], capture_output=True, text=True).stdout
    flags = set(re.findall(r"^  (--[a-z-]+)", usage.split("Limits:")[1], re.MULTILINE))
    assert flags == {*TOO_LARGE, *COUNTED, *TESTED_APART, "--token-share-percent"}
    for flag, folder in TESTED_APART.items():
        tests = (ROOT / "tests" / "server" / folder).glob("test_*.py")
        assert any(flag in test.read_text() for test in tests), flag
    manual = (ROOT / "docs" / "operations.md").read_text()
    for flag in set(re.findall(r"^  (--[a-z-]+)", usage, re.MULTILINE)) - {"--version"}:
        assert f"`{flag}`" in manual
        variable = "SNAKEPIT_" + flag[2:].upper().replace("-", "_")
        assert flag in ("--private", "--restore") or variable in usage


@pytest.mark.parametrize("flag", TOO_LARGE)
def test_what_is_too_large_is_refused(flag):
    setting, requests = TOO_LARGE[flag]
    never = threading.Event()
    with serving(flag, setting) as (_, channel):
        for name, request in requests:
            with fails("RESOURCE_EXHAUSTED", f"({flag})"):
                list(send(channel, name, request, keep_open=never))
        assert Sessions(channel).create().id
    never.set()


def test_a_message_far_too_large_is_not_even_read():
    with serving("--max-message-bytes=1000") as (_, channel), fails("RESOURCE_EXHAUSTED", "larger"):
        Sessions(channel).create(request_id="x" * 100_000)


@pytest.mark.parametrize("flag", COUNTED)
def test_one_more_than_the_count_is_refused(flag):
    with serving(flag, 1) as (_, channel):
        held = COUNTED[flag](channel, None)
        with fails("RESOURCE_EXHAUSTED", f"({flag})"):
            COUNTED[flag](channel, None)
        del held


@pytest.mark.parametrize("flag", COUNTED)
def test_one_token_cannot_take_it_all(tmp_path, flag):
    (tmp_path / "tokens").write_text("first-0123456789\nsecond-0123456789\n")
    with serving(flag, 4, "--tokens", tmp_path / "tokens") as (_, channel):
        held = [COUNTED[flag](channel, bearer("first-0123456789"))]
        with fails("RESOURCE_EXHAUSTED", "--token-share-percent"):
            COUNTED[flag](channel, bearer("first-0123456789"))
        held.append(COUNTED[flag](channel, bearer("second-0123456789")))


def test_a_session_stops_growing_at_its_memory_and_gives_it_back():
    with serving("--max-memory-mib=1", "--metrics-listen=127.0.0.1:0") as (server, channel):
        sessions = Sessions(channel)
        session = sessions.create(rules=HUGE | {"width": 64})
        for bot in ["champion", "follow"]:
            with fails("RESOURCE_EXHAUSTED", "--max-memory-mib"):
                sessions.run_bot(session, bot)
        assert sessions.get(session).state.score.steps > 100_000
        sessions.call("DeleteSession", session_id=session.id)
        wait_until(lambda: server.metrics()["snakepit_reserved_bytes"] == 0)


def test_a_run_uses_fewer_threads_rather_than_be_refused():
    request = {"bot": {"name": "champion"}, "rules": {"width": 4, "height": 4}}
    with serving("--threads=8", "--max-request-memory-mib=2") as (_, channel):
        assert list(send(channel, "Evaluate", request))[-1].summary.games == 100


def test_a_token_with_many_calls_gets_no_more_of_the_pool(tmp_path):
    greedy, modest = "greedy-0123456789", "modest-0123456789"
    (tmp_path / "tokens").write_text(f"{greedy}\n{modest}\n")
    with serving("--threads=1", "--tokens", tmp_path / "tokens") as (_, channel):
        users = {greedy: 12, modest: 1}
        held = {
            user: [hold_session(channel, bearer(user)) for _ in range(n)]
            for user, n in users.items()
        }
        calls = [
            send(
                channel, "RunBot", {"session_id": session.id, "bot": SEARCH}, metadata=bearer(user)
            )
            for user, sessions in held.items()
            for session in sessions
        ]

        def steps(user):
            listed = Sessions(channel, user).call("ListSessions").sessions
            return [each.score.steps for each in listed]

        def wait_until_each_call_has_a_turn():
            earlier = steps(greedy) + steps(modest)
            wait_until(lambda: all(map(operator.gt, steps(greedy) + steps(modest), earlier)))

        wait_until_each_call_has_a_turn()
        # Greedy's readings enclose modest's, so a delay between them cannot flatter the pool.
        gain = {user: -sum(steps(user)) for user in (greedy, modest)}
        # Turns are counted, as the steps in a turn vary widely with the build and machine.
        for _ in range(100):
            wait_until_each_call_has_a_turn()
        for user in (modest, greedy):
            gain[user] += sum(steps(user))
        # By calls it would get a twelfth.
        assert gain[modest] > gain[greedy] / 3
        for call in calls:
            with contextlib.suppress(grpc.RpcError):
                call.cancel()
