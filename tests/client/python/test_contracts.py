"""The package takes limits and the causes of errors from the server's fields, not from guesses."""

import concurrent.futures
import contextlib
import socket

import grpc
import pytest

import snakepit
import snakepit.gym
from harness import DATA, Server
from snakepit.v1 import bots_pb2, bots_pb2_grpc, errors_pb2

MODEL = DATA / "model-v1.model"


class StandInServer(bots_pb2_grpc.BotServiceServicer):
    """Knows only ListBots, where it states a size limit or fails with the given details."""

    def __init__(self, limit=0, details=None):
        self.limit, self.details = limit, details

    def ListBots(self, request, context):
        if self.details is not None:
            context.set_trailing_metadata([("grpc-status-details-bin", self.details)])
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "rules.height is only a wording")
        model = {"name": "model", "type": "PARAMETER_TYPE_FILE", "max": self.limit}
        return bots_pb2.ListBotsResponse(bots=[{"name": "net", "parameters": [model]}])

    @contextlib.contextmanager
    def client(self):
        server = grpc.server(concurrent.futures.ThreadPoolExecutor(1))
        bots_pb2_grpc.add_BotServiceServicer_to_server(self, server)
        self.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        server.start()
        try:
            with snakepit.Client(self.address) as client:
                yield client
        finally:
            server.stop(0).wait()


def status_with(*details):
    status = errors_pb2.ErrorStatus()
    for detail in details:
        status.details.add().Pack(detail)
    return status.SerializeToString()


@pytest.mark.parametrize(
    ("details", "field"),
    [
        (status_with(errors_pb2.FieldError(field="seeds")), "seeds"),
        (status_with(bots_pb2.BotParameter(name="x"), errors_pb2.FieldError(field="bot")), "bot"),
        (status_with(bots_pb2.BotParameter(name="x")), None),
        (b"\xff\xff", None),
    ],
    ids=["alone", "after an unknown detail", "missing", "unreadable"],
)
def test_the_field_of_an_error_comes_from_its_details(details, field):
    with StandInServer(details=details).client() as client:
        with pytest.raises(snakepit.InvalidInputError, match="only a wording") as raised:
            client.bots()
        assert raised.value.field == field


def test_a_real_server_names_the_field_in_every_kind_of_call(client, server):
    too_wide = snakepit.Rules(999, 6)
    for call in (
        lambda: client.create_session(too_wide),
        lambda: client.evaluate("search", rules=too_wide),
        lambda: client.evaluate(lambda state: "up", rules=too_wide),
        lambda: snakepit.gym.SnakeEnv(too_wide, server=server.address),
    ):
        with pytest.raises(snakepit.InvalidInputError) as raised:
            call()
        assert raised.value.field == "rules.width"
    with pytest.raises(snakepit.NotFoundError) as raised:
        client.get_session("0" * 32)
    assert raised.value.field is None


def test_a_real_server_states_its_own_limit():
    limit = MODEL.stat().st_size
    with Server("--max-model-bytes", limit) as server, snakepit.Client(server.address) as client:
        assert client.evaluate(f"net:model={MODEL}", [1], rules=snakepit.Rules(5, 4)).games
        with pytest.raises(snakepit.InvalidInputError, match=f"over {limit:,} bytes"):
            client.evaluate("net:model=/dev/zero")


def test_every_call_that_sends_a_model_keeps_to_the_limit_that_the_server_states():
    bot, limit = f"net:model={MODEL}", MODEL.stat().st_size - 1
    rules = snakepit.Rules(5, 4, rival=bot)
    replay = snakepit.Replay(rules, 1, "", "", "in_progress", 0, 0, 0)
    server = StandInServer(limit)
    with server.client() as client:
        for call in (
            lambda: client.evaluate(bot),
            lambda: client.evaluate("search", rules=rules),
            lambda: client.evaluate(lambda state: "up", rules=rules),
            lambda: client.create_session(rules),
            lambda: client.create_session(replay),
            lambda: client.why(replay),
            lambda: snakepit.gym.SnakeEnv(rules, server=server.address),
        ):
            with pytest.raises(snakepit.LimitError, match=f"over {limit:,} bytes"):
                call()


@pytest.mark.parametrize("limit", [0, 3_000_000])
def test_a_file_within_the_limit_is_sent_and_an_endless_one_is_not(limit, tmp_path):
    (tmp_path / "large").write_bytes(bytes(3_000_000))
    with StandInServer(limit).client() as client:
        with pytest.raises(snakepit.SnakepitError, match="Method not found"):
            client.evaluate(f"net:model={tmp_path / 'large'}")
        with pytest.raises(snakepit.InvalidInputError, match="larger than any model"):
            client.evaluate("net:model=/dev/zero")


def test_advice_on_connecting_is_only_for_a_server_that_never_answered():
    with Server() as server, snakepit.Client(server.address) as client:
        with snakepit.Client(server.address, tls=True) as mistaken:
            with pytest.raises(snakepit.ServerUnavailableError, match="ca_file"):
                mistaken.bots()
            client.bots()
        server.kill()
        with pytest.raises(snakepit.ServerUnavailableError) as raised:
            client.bots()
    assert "TLS" not in str(raised.value)


@pytest.mark.parametrize("tls", [False, True])
def test_a_refused_connection_gets_no_hint_about_tls(tls):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        client = snakepit.Client(f"127.0.0.1:{unused.getsockname()[1]}", tls=tls)
        with client, pytest.raises(snakepit.ServerUnavailableError) as raised:
            client.bots()
    assert "TLS" not in str(raised.value)


def test_a_url_for_an_address_gets_the_spelling_that_was_meant():
    with pytest.raises(snakepit.InvalidInputError, match=r"mean '127.0.0.1:1', with tls=True"):
        snakepit.Client("https://127.0.0.1:1/").bots()
