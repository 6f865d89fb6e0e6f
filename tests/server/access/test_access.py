"""Tokens and TLS, through the wire and through every client."""

import os
import signal
import subprocess

import grpc
import pytest

import snakepit as package
from harness import DATA, SERVER, Server, make_certificate, snakepit, wait_until
from rpc_methods import METHODS
from wire import Sessions, bearer, fails, health, open_channel, send, serving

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
        file.write_text(f"one {FIRST_AGAIN}\ntwo short\n")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: server.logged("short_token"))
        with fails("UNAUTHENTICATED"):
            Sessions(channel, FIRST).get(session)
    with serving("--tokens", file, "--data-dir", tmp_path) as (_, channel):
        assert Sessions(channel, FIRST_AGAIN).get(session) == session
        with fails("NOT_FOUND"):
            Sessions(channel, "short").get(session)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# none\n", "holds no token"),
        ("a secret b\n", "line 1 must be"),
        ("\nsecreté\n", "line 2 must be"),
        ("a secret\nb secret\n", "line 2 repeats"),
    ],
)
def test_a_bad_token_file_stops_the_start_without_being_quoted(tmp_path, text, cause):
    (tmp_path / "tokens").write_text(text)
    message = refusal_to_start("--tokens", tmp_path / "tokens")
    assert cause in message
    assert "secret" not in message.replace(str(tmp_path), "")
    assert "No such file" in refusal_to_start("--tokens", tmp_path / "missing")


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
