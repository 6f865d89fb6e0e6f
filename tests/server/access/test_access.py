"""Tokens and TLS, through the wire and through every client."""

import os
import shlex
import signal
import subprocess
import sys
import threading

import grpc
import pytest

import snakepit as package
from harness import DATA, SERVER, SNAKEPIT, Server, make_certificate, snakepit, wait_until
from rpc_methods import METHODS
from wire import ENDLESS_RULES, Sessions, bearer, fails, health, open_channel, send, serving

FIRST = "first-0123456789abcdef"
FIRST_AGAIN = "again-0123456789abcdef"
SECOND = "second-0123456789abcdef"


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    file = tmp_path_factory.mktemp("access") / "tokens"
    lines = ["\ufeff# Users", f"one {FIRST}  ", "", f"ONE\t{FIRST_AGAIN} # rotated", SECOND, ""]
    file.write_bytes("\r\n".join(lines).encode())
    return file


@pytest.fixture(scope="module")
def guarded(tokens):
    with serving("--tokens", tokens, "--log-level=debug") as pair:
        yield pair


@pytest.fixture(scope="module")
def secured(tokens):
    certificate, key = make_certificate(tokens.parent, "server")
    flags = ["--tls-cert", certificate, "--tls-key", key, "--health-listen=127.0.0.1:0"]
    with Server("--tokens", tokens, *flags) as server:
        yield server, certificate


def refusal_to_start(*flags):
    command = [SERVER, "--listen=127.0.0.1:0", *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    return done.stderr


@pytest.mark.parametrize("method", METHODS.values(), ids=lambda method: method.name)
def test_every_call_needs_a_known_token(guarded, method):
    for metadata, text in [
        (None, "needs a token"),
        ([("authorization", FIRST)], "needs a token"),
        (bearer(""), "token"),
        (bearer(FIRST[:-1]), "does not know"),
        (bearer("one"), "does not know"),
    ]:
        with fails("UNAUTHENTICATED", text):
            list(send(guarded[1], method.name, {}, metadata=metadata))


def test_health_needs_no_token(guarded):
    assert health(guarded[0].address) == "SERVING"


def test_a_token_sees_only_its_own_sessions(guarded):
    mine, other = Sessions(guarded[1], FIRST), Sessions(guarded[1], SECOND)
    session = mine.create(seed=1, request_id="same")
    assert other.create(seed=1, request_id="same").id != session.id
    assert session.id not in str(other.call("ListSessions"))
    for method in METHODS.values():
        if "session_id" in method.input_type.fields_by_name:
            fields = {"SubmitMoves": {"moves": "R"}, "RunBot": {"bot": {"name": "search"}}}
            request = {"session_id": session.id, **fields.get(method.name, {})}
            with fails("NOT_FOUND"):
                list(send(guarded[1], method.name, request, metadata=bearer(SECOND)))
    assert Sessions(guarded[1], FIRST_AGAIN).get(session) == session


def test_a_watch_id_reads_but_neither_moves_nor_reveals_the_session(guarded):
    mine, other = Sessions(guarded[1], FIRST), Sessions(guarded[1], SECOND)
    session = mine.create(rules={"width": 6, "height": 6})
    shared = other.call("GetSession", session_id=session.watch_id).session
    assert (shared.id, shared.HasField("seed")) == (session.watch_id, False)
    watching = other.call("WatchSession", session_id=shared.id)
    seen = [next(watching)]
    for change in [
        lambda: other.move(shared, "R"),
        lambda: other.run_bot(shared, "search"),
        lambda: other.call("DeleteSession", session_id=shared.id),
    ]:
        with fails("PERMISSION_DENIED", "watch id"):
            change()
    with fails("FAILED_PRECONDITION", "hidden"):
        list(other.call("GetReplay", session_id=shared.id))
    final = mine.run_bot(session, "follow").session
    seen += [*watching, *other.call("GetReplay", session_id=shared.id)]
    assert seen[-2].header.score == final.state.score
    assert session.id not in str(seen)


def test_no_token_is_logged_or_stored_even_when_grpc_traces(tokens, tmp_path, monkeypatch):
    monkeypatch.setenv("GRPC_VERBOSITY", "debug")
    monkeypatch.setenv("GRPC_TRACE", "all")
    with Server("--tokens", tokens, "--log-level=debug", "--data-dir", tmp_path) as server:
        monkeypatch.undo()
        with open_channel(server) as channel:
            Sessions(channel, FIRST).create()
            Sessions(channel, SECOND).create()
            with fails("NOT_FOUND"):
                Sessions(channel, FIRST).call("GetSession", session_id=SECOND)
            with fails("UNAUTHENTICATED"):
                Sessions(channel, FIRST + "x").create()
        assert [line["user"] for line in server.logged("call")] == ["one", "line 5", "one", ""]
        assert "0123456789abcdef" not in server.log_text()
    assert b"0123456789abcdef" not in (tmp_path / "sessions.db").read_bytes()


def test_a_hangup_reloads_the_tokens_and_a_name_keeps_its_sessions(tmp_path):
    file = tmp_path / "tokens"
    file.write_text(f"one {FIRST}\n")
    with serving("--tokens", file, "--data-dir", tmp_path) as (server, channel):
        session = Sessions(channel, FIRST).create()
        file.write_text("too many words\n")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: server.logged("tokens_kept"))
        assert Sessions(channel, FIRST).get(session) == session
        file.write_text(f"one {FIRST_AGAIN}\ntwo {SECOND}\n")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: len(server.logged("tokens_loaded")) == 2)
        with fails("UNAUTHENTICATED"):
            Sessions(channel, FIRST).get(session)
    with serving("--tokens", file, "--data-dir", tmp_path) as (_, channel):
        assert Sessions(channel, FIRST_AGAIN).get(session) == session
        with fails("NOT_FOUND"):
            Sessions(channel, SECOND).get(session)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# none\n", "holds no token"),
        ("\nsecret-0123456789é\n", "line 2 must be"),
        ("a secret-0123456789\nb secret-0123456789\n", "line 2 repeats"),
        ("a secret-0123456789 secret-9876543210\n", "line 1 has two tokens"),
        ("a\x1b secret-0123456789\n", "line 1 must have a name"),
        *(
            (f"a secret-0123456789\n{line}\n", "line 2 ends in a token that could be guessed")
            for line in [
                "carl\t",
                "carl,",
                'carl,""',
                "name\ttoken",
                "student_name;authentication_token",
                "Christopher.Robinson",
                "carl.student2031@example.org",
                "carl secret1",
                "carl 1111111111111111",
            ]
        ),
    ],
)
def test_a_bad_token_file_stops_the_start_without_being_quoted(tmp_path, text, cause):
    (tmp_path / "tokens").write_text(text)
    message = refusal_to_start("--tokens", tmp_path / "tokens")
    assert cause in message
    assert "secret" not in message.replace(str(tmp_path), "")
    assert "No such file" in refusal_to_start("--tokens", tmp_path / "missing")


def test_a_token_file_is_read_as_a_spreadsheet_saves_it(tmp_path):
    lines = {
        "ann,{}": "ann",
        'bob "{}"': "bob",
        "Ann Lee {}": "ann lee",
        "JOSÉ\t{}\t": "josé",
        "Jose\u0301;{};": "josé",
        '"Lee, Dan","{}"': "lee, dan",
        "O'Hara, '{}' # new": "o'hara",
    }
    tokens = [f"{FIRST}{number}" for number in range(len(lines))]
    text = "\r\n".join(map(str.format, lines, tokens))
    (tmp_path / "tokens").write_bytes(text.encode())
    flags = ["--tokens", tmp_path / "tokens", "--organizers=Ann Lee, José", "--log-level=debug"]
    with serving(*flags) as (server, channel):
        for token in tokens:
            Sessions(channel, token).create()
        assert [line["user"] for line in server.logged("call")] == list(lines.values())


def test_removing_a_token_ends_its_calls_of_every_kind_and_no_others(tmp_path):
    file, done = tmp_path / "tokens", threading.Event()
    file.write_text(f"one {FIRST}\ntwo {SECOND}\n")
    flags = ["--tokens", file, "--organizers=one", "--metrics-listen=127.0.0.1:0"]

    def open_calls():
        metrics = server.metrics()
        return metrics["snakepit_open_calls"] + metrics["snakepit_open_streams"]

    def begin(token):
        session = {"session_id": Sessions(channel, token).create(rules=ENDLESS_RULES).id}
        requests = {name: [] for name, method in METHODS.items() if method.client_streaming}
        requests["WatchSession"] = [session]
        endless = {"session_id": Sessions(channel, token).create(rules=ENDLESS_RULES).id}
        requests["RunBot"] = [endless | {"bot": {"name": "search"}}]
        options = {"metadata": bearer(token), "keep_open": done}
        return [send(channel, name, *first, **options) for name, first in requests.items()]

    with serving(*flags) as (server, channel):
        try:
            removed, kept = begin(FIRST), begin(SECOND)
            wait_until(lambda: open_calls() == len(removed) + len(kept))
            file.write_text(f"two {SECOND}\n")
            server.process.send_signal(signal.SIGHUP)
            for call in removed:
                with fails("UNAUTHENTICATED", "removed this token"):
                    list(call)
            wait_until(lambda: open_calls() == len(kept) and server.logged("no_organizer"))
            assert not any(call.done() for call in kept)
        finally:
            done.set()


def test_an_organizer_without_a_token_stops_the_start(tokens):
    assert '"tow", who has no token' in refusal_to_start("--tokens", tokens, "--organizers=one,tow")
    assert "who has no token" in refusal_to_start("--tokens", tokens, "--organizers=anyone")
    assert "--organizers anyone" in refusal_to_start("--organizers=one")


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--listen=127.0.0.1:5", 0),
        ("--listen=0.0.0.0:5", 1),
        ("--listen=0.0.0.0:5 --organizers=anyone", 0),
    ],
)
def test_beyond_loopback_nobody_organizes_unless_the_operator_says_so(flags, status, tmp_path):
    """In a network namespace of its own, so that nothing can reach it."""
    script = f"""{shlex.quote(sys.executable)} -c "$0" || exit 77
        "$1" {flags} --data-dir=data > out 2> log & trap "kill $!; wait" EXIT
        until [ -s out ]; do sleep 0.05; done
        export SNAKEPIT_SERVER=127.0.0.1:5
        "$2" contest create c --built-in none; echo "status $?"; "$2" backup copy; echo "status $?"
    """
    # SIOCSIFFLAGS, with IFF_UP.
    bring_up = (
        "import fcntl, socket, struct\n"
        "fcntl.ioctl(s := socket.socket(), 0x8914, struct.pack('16sh22x', b'lo', 1))"
    )
    command = ["unshare", "-rn", "sh", "-c", script, bring_up, SERVER, SNAKEPIT]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=60)
    if not (tmp_path / "out").exists():
        pytest.skip("this user cannot make a network namespace")
    assert done.stdout.count(f"status {status}") == 2, done.stderr
    assert done.stderr.count("--organizers anyone") == 2 * status


def test_bad_tls_files_stop_the_start(tmp_path):
    certificate, key = make_certificate(tmp_path, "one")
    _, other_key = make_certificate(tmp_path, "other")
    for files, cause in [
        ((certificate, ""), "give both"),
        ((key, key), "no PEM certificate"),
        ((certificate, certificate), "no PEM private key"),
        ((certificate, other_key), "not the key"),
        ((certificate, tmp_path), "Is a directory"),
    ]:
        assert cause in refusal_to_start("--tls-cert", files[0], "--tls-key", files[1])


def test_listening_beyond_loopback_warns(tokens):
    """In a network namespace of its own, so that nothing can reach it."""
    if subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode != 0:
        pytest.skip("this user cannot make a network namespace")
    for flags, expected in [
        (["--listen=0.0.0.0:0"], {"no_tokens"}),
        (["--listen=0.0.0.0:0", "--tokens", tokens], {"no_tls"}),
    ]:
        command = ["unshare", "-rn", SERVER, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.readline()
            process.terminate()
            log = process.communicate()[1].decode()
        assert {event for event in ("no_tokens", "no_tls") if f'"{event}"' in log} == expected


def test_loopback_gets_no_warning(server):
    assert not server.logged("no_tokens")


def test_the_command_line_takes_tls_and_a_token(secured, tmp_path):
    server, certificate = secured
    (tmp_path / "token").write_text(f"\ufeff# Mine\r\none {FIRST} \r\n\r\n")
    flags = ["--server", server.address, "--ca-file", certificate]
    small = ["--size=6x6", "--seeds=1-3", "--move-timeout=60s"]
    for bot in ["follow", DATA / "bots" / "lawnmower.py"]:
        done = snakepit("eval", bot, *small, *flags, "--token-file", tmp_path / "token")
        assert "100" in done.stdout
    variables = {"SERVER": server.address, "CA_FILE": str(certificate), "TOKEN": SECOND}
    environment = os.environ | {"SNAKEPIT_" + key: value for key, value in variables.items()}
    assert "champion" in snakepit("bots", env=environment).stdout
    assert snakepit("health", *flags).stdout == "SERVING\n"

    assert "--token-file" in snakepit("bots", *flags, status=1).stderr
    assert "give --tls" in snakepit("bots", *flags[:2], status=1).stderr
    assert "(--ca-file)" in snakepit("bots", *flags[:2], "--tls", status=1).stderr
    assert "no PEM" in snakepit("bots", *flags[:3], tmp_path / "token", status=2).stderr
    environment["SNAKEPIT_TOKEN"] = "two\nlines"
    assert "one word" in snakepit("bots", env=environment, status=2).stderr


def test_python_takes_tls_and_a_token(secured, tokens, monkeypatch):
    server, certificate = secured
    with package.Client(server.address, ca_file=certificate, token=FIRST) as client:
        for bot in ["follow", lambda state: "up"]:
            assert len(client.evaluate(bot, [1], rules=package.Rules(6, 6)).games) == 1
        session = client.create_session()
    for options, error, text in [
        ({"ca_file": certificate}, package.AccessError, "needs a token"),
        ({"token": FIRST}, package.ServerUnavailableError, "tls=True"),
        ({"tls": True}, package.ServerUnavailableError, "ca_file"),
        ({"token_file": tokens}, package.InvalidInputError, "holds 3 tokens"),
    ]:
        with package.Client(server.address, **options) as client, pytest.raises(error, match=text):
            client.bots()
    monkeypatch.setenv("SNAKEPIT_CA_FILE", str(certificate))
    monkeypatch.setenv("SNAKEPIT_TOKEN", SECOND)
    with package.Client(server.address) as client:
        shared = client.get_session(session.watch_id)
        assert next(shared.watch()).head == session.state.head
        with pytest.raises(package.AccessError):
            shared.move("up")


def test_probes_need_no_tls_and_their_port_serves_nothing_else(secured):
    address = secured[0].logged("started")[0]["health_listen"]
    assert snakepit("health", "--server", address).stdout == "SERVING\n"
    with grpc.insecure_channel(address) as channel, fails("UNIMPLEMENTED"):
        Sessions(channel, FIRST).create()


def test_a_private_server_ignores_the_settings_of_a_shared_one(tokens, tmp_path):
    settings = {"TOKENS": tokens, "DATA_DIR": tmp_path / "data", "TLS": 1, "TLS_CERT": "missing"}
    environment = os.environ | {"SNAKEPIT_" + key: str(value) for key, value in settings.items()}
    assert snakepit("bots", env=environment).stderr == ""
    assert not (tmp_path / "data").exists()
