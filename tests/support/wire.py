"""Shorthands for tests that speak the protocol directly."""

import contextlib
import itertools

import grpc
import pytest
from google.protobuf import message_factory

from harness import Server
from rpc_methods import METHODS
from snakepit.v1 import evaluation_pb2, evaluation_pb2_grpc, sessions_pb2, sessions_pb2_grpc

# `search` circles here for ever, since the only apple is walled in.
ENDLESS_RULES = {
    "width": 6,
    "height": 6,
    "starve_steps": 2**64 - 1,
    "walls": [{"x": 1}, {"y": 1}],
    "start": {"snakes": [{"body": [{"x": 3, "y": 3}, {"x": 2, "y": 3}]}], "apples": [{}]},
}
# With the apple out of the way, the snake can circle for ever by DLUR.
CIRCLING = {
    "starve_steps": 2**62,
    "start": {"snakes": [{"body": [{"x": 3, "y": 3}, {"x": 2, "y": 3}]}], "apples": [{}]},
}


@contextlib.contextmanager
def fails(code, text=""):
    with pytest.raises(grpc.RpcError) as raised:
        yield
    assert raised.value.code().name == code, raised.value.details()
    assert text in raised.value.details()


def bearer(token):
    return [("authorization", f"Bearer {token}")]


@contextlib.contextmanager
def serving(*flags, **options):
    with Server(*flags, **options) as server, open_channel(server) as channel:
        yield server, channel


def open_channel(server):
    # Else it would share an earlier channel's wait for a server on the same port.
    return grpc.insecure_channel(server.address, [("grpc.use_local_subchannel_pool", 1)])


class Sessions:
    def __init__(self, channel, token=None):
        self.stub = sessions_pb2_grpc.SessionServiceStub(channel)
        self.metadata = bearer(token) if token else None

    def call(self, name, **fields):
        request = getattr(sessions_pb2, name + "Request")(**fields)
        return getattr(self.stub, name)(request, metadata=self.metadata)

    def create(self, **fields):
        return self.call("CreateSession", **fields).session

    def get(self, session):
        return self.call("GetSession", session_id=session.id).session

    def move(self, session, moves, **fields):
        return self.call("SubmitMoves", session_id=session.id, moves=moves, **fields)

    def run_bot(self, session, bot, **fields):
        return self.call("RunBot", session_id=session.id, bot={"name": bot}, **fields)


def evaluate(channel, bot, games=10, **fields):
    fields.setdefault("seeds", {"ranges": [{"first": 1, "last": games}]})
    spec = {"name": bot} if isinstance(bot, str) else bot
    request = evaluation_pb2.EvaluateRequest(bot=spec, **fields)
    return evaluation_pb2_grpc.EvaluationServiceStub(channel).Evaluate(request)


def games_of(messages):
    return [game for message in messages for game in message.batch.games]


def health(address, service=b""):
    """SERVING or NOT_SERVING, by the standard protocol."""
    request = bytes([10, len(service)]) + service
    with grpc.insecure_channel(address) as channel:
        reply = channel.unary_unary("/grpc.health.v1.Health/Check")(request)
    return {b"\x08\x01": "SERVING", b"\x08\x02": "NOT_SERVING"}[reply]


def send(channel, name, *requests, more=(), keep_open=None, **options):
    """Calls any RPC with dictionaries or bytes. Returns the stream of its replies.

    `more` yields further requests. The client's side stays open until the event `keep_open` is set.
    """
    method = METHODS[name]
    request_type = message_factory.GetMessageClass(method.input_type)

    def messages():
        for request in itertools.chain(requests, more):
            is_bytes = isinstance(request, bytes)
            yield request if is_bytes else request_type(**request).SerializeToString()
        if keep_open and method.client_streaming:
            keep_open.wait()

    call = channel.stream_stream(
        f"/{method.containing_service.full_name}/{name}",
        response_deserializer=message_factory.GetMessageClass(method.output_type).FromString,
    )
    return call(messages(), **options)
