"""The API's calls over a WebSocket: the same answers, gate, limits and metrics as by gRPC."""

import json
import random
import signal

import pytest
import websocket
from google.protobuf import json_format
from web import Call, call, error_of, get, web_server

import snakepit
from harness import Server, wait_until
from rpc_methods import METHODS
from snakepit.v1 import evaluation_pb2, evaluation_pb2_grpc

TOKEN = "ann-0123456789abcdef"
RULES = {"width": 6, "height": 6}
PLAY = {"start": {"bots": [{"name": "up"}], "rules": RULES, "seeds": {"ranges": [{"first": 1}]}}}
ENDLESS = {"bot": {"name": "greedy"}, "seeds": {"ranges": [{"first": 1, "last": 10**8}]}}
FOR_VISITORS = {
    *("ListBots", "ListBattleBots", "ListContests", "GetStandings", "WatchStandings"),
    *("GetContestEntry", "ListContestGames", "GetContestReplay", "WatchContestGame"),
}


@pytest.fixture(scope="module")
def site():
    with web_server("--metrics-listen=127.0.0.1:0", "--max-message-bytes=1000000") as running:
        yield running


@pytest.fixture
def guarded(tmp_path):
    (tmp_path / "tokens").write_text(f"ann {TOKEN}\nbob bob-0123456789abcdef\n")
    with web_server("--tokens", tmp_path / "tokens", "--log-level=debug") as running:
        yield running


def holds_nothing(server):
    metrics = server.metrics()
    names = ("open_calls", "open_streams", "trainings", "reserved_bytes")
    return all(metrics[f"snakepit_{name}"] == 0 for name in names)


def messages_of(*words, **options):
    with Call(*words, **options) as running:
        return list(running)


def test_each_shape_of_call_answers_as_by_grpc(site, channel):
    request = {"bot": {"name": "greedy"}, "rules": RULES, "includeMoves": True}
    message = json_format.ParseDict(request, evaluation_pb2.EvaluateRequest())
    by_grpc = evaluation_pb2_grpc.EvaluationServiceStub(channel).Evaluate(message)
    runs = [list(map(json_format.MessageToDict, by_grpc)), call(site, "Evaluate", **request)]
    games = [[g for each in run for g in each.get("batch", {}).get("games", [])] for run in runs]
    assert games[0] == games[1] and runs[0][-1] == runs[1][-1]

    halves = [{"games": games[0][:50]}, {"games": games[0][50:]}]
    assert messages_of(site, "Summarize", *halves, "") == [{"response": runs[0][-1]}, {"end": {}}]

    assert call(site, "CountLoops", width=4, height=4) == [{"count": "6"}]

    with Call(site, "Play", PLAY) as running:
        next(each for each in running if "turns" in each["response"])
        running.send({"answers": [{"moves": "U"}]})
        assert running.first()["response"]["turns"][0]["delta"]["score"]["steps"] == "1"
        running.send("")
        assert "OUTCOME_BOT_ERROR" in json.dumps(running.first())
    wait_until(lambda: holds_nothing(site))
    assert any("CountLoops" in name and "OK" in name for name in site.metrics())


def test_every_call_is_served_and_a_visitor_may_only_read(guarded):
    def code_of(method, **options):
        with Call(guarded, method, {}, "", **options) as running:
            return running.first().get("error", {}).get("code")

    let_in = {method for method in METHODS if code_of(method) != "UNAUTHENTICATED"}
    assert let_in == FOR_VISITORS
    assert {code_of(method, token="wrong-0123456789") for method in METHODS} == {"UNAUTHENTICATED"}
    assert not {code_of(method, token=TOKEN) for method in METHODS} & {
        "UNAUTHENTICATED",
        "INTERNAL",
    }
    assert code_of("ListSessions", header=[f"Authorization: Bearer {TOKEN}"]) is None
    assert (
        error_of(guarded, "ListBots", "wrong")["message"] == "this server does not know that token"
    )
    # One that is sent in a request's place is not logged either.
    assert "error" in messages_of(guarded, "ListBots", TOKEN)[0]
    wait_until(
        lambda: any(
            line["code"] == "INVALID_ARGUMENT" and line["method"] == "ListBots"
            for line in guarded.logged("call")
        )
    )
    assert "ann" in {line.get("user") for line in guarded.logged("call")}
    assert TOKEN not in guarded.log_text() and "wrong-0123" not in guarded.log_text()


def test_removing_a_token_ends_its_calls(guarded, tmp_path):
    with Call(guarded, "Play", PLAY, token=TOKEN) as running:
        assert "response" in running.first()
        (tmp_path / "tokens").write_text("bob bob-0123456789abcdef\n")
        guarded.process.send_signal(signal.SIGHUP)
        assert "removed this token" in list(running)[-1]["error"]["message"]


@pytest.mark.parametrize("origin", ["http://example.org", "null", "http://127.0.0.1:1", "{}.x"])
def test_another_sites_page_cannot_make_calls(site, origin):
    with pytest.raises(websocket.WebSocketBadStatusException, match="Another site's page") as error:
        Call(site, "ListBots", origin=origin.format(site.web))
    assert error.value.status_code == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="does not answer to that"):
        Call(site, "ListBots", origin="http://example.org", host="example.org")
    for own in ({"origin": site.web}, {"suppress_origin": True}):
        assert messages_of(site, "ListContests", {}, **own) == [{"response": {}}, {"end": {}}]


def test_a_bot_may_load_nothing_but_its_own_text(site):
    with get(site, "/worker.js") as response:
        policy = response.headers["Content-Security-Policy"]
    assert policy == "default-src 'none'; script-src blob:; worker-src 'none'"


@pytest.mark.parametrize(
    ("message", "code", "cause"),
    [
        ("{", "INVALID_ARGUMENT", "not a valid"),
        ('{"sart": {}}', "INVALID_ARGUMENT", "sart"),
        ("[" * 500_000, "INVALID_ARGUMENT", "not a valid"),
        ('{"answers":' + "[" * 500_000, "INVALID_ARGUMENT", "not a valid"),
        ('{"start":' * 100_000, "INVALID_ARGUMENT", "not a valid"),
        (" " * 1_100_000, "RESOURCE_EXHAUSTED", "--max-message-bytes"),
    ],
    ids=range(6),
)
def test_a_bad_message_ends_only_its_own_call(site, message, code, cause):
    with Call(site, "Play", PLAY) as other:
        for method, *before in (["Play", PLAY], ["ListBots"], ["Evaluate"], ["Summarize"]):
            error = messages_of(site, method, *before, message)[-1]["error"]
            assert error["code"] == code and len(error["message"]) < 500
            assert cause in error["message"]
        other.send("")
        assert list(other)[-1] == {"end": {}}
    wait_until(lambda: holds_nothing(site))


def test_a_message_may_come_in_pieces_and_a_large_one_counts_as_memory(site):
    def send(running, text, opcode=websocket.ABNF.OPCODE_CONT, is_last=False):
        running.socket.send_frame(websocket.ABNF.create_frame(text, opcode, int(is_last)))

    with Call(site, "CountLoops") as running:
        send(running, '{"width": 4,', websocket.ABNF.OPCODE_TEXT)
        send(running, " " * 500_000)
        wait_until(lambda: site.metrics()["snakepit_reserved_bytes"] >= 500_000)
        send(running, '"height": 4}', is_last=True)
        assert running.first() == {"response": {"count": "6"}}
    wait_until(lambda: holds_nothing(site))


def test_leaving_at_any_moment_frees_what_the_call_held(site):
    generator = random.Random(1)
    training = {"settings": {"rules": RULES}, "games": 10**6}
    calls = [("Play", PLAY), ("Evaluate", ENDLESS), ("Train", training), ("Summarize", {})]
    calls += [("ListBots", {}), ("ViewGame", {"solo": {"bot": {"name": "follow"}}})]
    for _ in range(60):
        method, request = generator.choice(calls)
        padded = json.dumps(request) + " " * generator.choice([0, 2000, 50_000])
        with Call(site, method, padded) as running:
            if method != "Summarize" and generator.random() < 0.5:
                running.first()
            if generator.random() < 0.3:
                running.socket.sock.sendall(generator.randbytes(20))
    wait_until(lambda: holds_nothing(site))


def test_open_calls_hold_up_no_stop():
    server = web_server()
    calls = [Call(server, "Play", PLAY), Call(server, "Evaluate", ENDLESS), Call(server, "Play")]
    with calls[0], calls[1], calls[2], server:
        assert all("response" in each.first() for each in calls[:2])


@pytest.mark.parametrize("flags", [[], ["--organizers=anyone"]])
def test_opening_only_the_web_to_strangers_gives_them_none_of_the_operators_rights(flags):
    # This spelling of 127.0.0.1 does not count as loopback, so the test opens no outer port.
    with (
        Server("--http-listen", "[::ffff:127.0.0.1]:0", *flags) as server,
        snakepit.Client(server.address) as operator,
    ):
        server.web = "http://127.0.0.1:" + server.web.rpartition(":")[2]
        operator.create_contest("c", snakepit.Rules(6, 6), built_in=[])
        if flags:
            assert call(server, "DeleteContest", contest="c") == [{}]
            return
        assert error_of(server, "DeleteContest", contest="c")["code"] == "PERMISSION_DENIED"
        assert error_of(server, "GetBackup")["code"] == "PERMISSION_DENIED"
        with pytest.raises(websocket.WebSocketBadStatusException, match="only by gRPC"):
            Call(server, "ListSessions")
