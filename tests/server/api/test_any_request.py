"""No request may crash the server: seeded random messages go to every call."""

import random

import grpc
import pytest
from google.protobuf import message_factory
from google.protobuf.descriptor import FieldDescriptor as Field

from harness import Server
from rpc_methods import METHODS
from wire import Sessions

TEXTS = ["", "URDL", "RRRR", "maze", "\x00\x1b", "é" * 3000, "shortest:loop=bfs-maze", "search"]
EXTREMES = {
    Field.CPPTYPE_INT32: [-1, -(2**31), 2**31 - 1],
    Field.CPPTYPE_UINT32: [128, 2**31, 2**32 - 1],
    Field.CPPTYPE_UINT64: [2**32, 2**63, 2**64 - 1],
    Field.CPPTYPE_DOUBLE: [float("nan"), float("inf"), -1.0],
}


def scalar(field, rng, session_id):
    if field.name == "session_id":
        return session_id
    if field.name == "name" and rng.random() < 0.8:
        return rng.choice(["follow", "shortest", "reckless", "search", "net", "greedy", "random"])
    if field.cpp_type == Field.CPPTYPE_STRING:
        text = rng.choice(TEXTS)
        return text.encode() if field.type == Field.TYPE_BYTES else text
    if field.cpp_type == Field.CPPTYPE_BOOL:
        return rng.random() < 0.5
    if field.cpp_type in EXTREMES and rng.random() < 0.15:
        return rng.choice(EXTREMES[field.cpp_type])
    return rng.randrange(9)


def fill(message, rng, session_id):
    for field in message.DESCRIPTOR.fields:
        if rng.random() < (0.1 if field.name in ("bot", "name", "session_id") else 0.65):
            continue
        if not field.is_repeated and field.message_type:
            fill(getattr(message, field.name), rng, session_id)
        elif not field.is_repeated:
            setattr(message, field.name, scalar(field, rng, session_id))
        for _ in range(rng.randrange(4) if field.is_repeated else 0):
            if field.message_type:
                fill(getattr(message, field.name).add(), rng, session_id)
            else:
                getattr(message, field.name).append(scalar(field, rng, session_id))
    return message


@pytest.mark.parametrize("method", METHODS.values(), ids=lambda method: method.name)
def test_random_requests_get_an_answer_or_a_plain_error(method):
    rng = random.Random(method.name)
    request_type = message_factory.GetMessageClass(method.input_type)
    with Server() as server, grpc.insecure_channel(server.address) as channel:
        call = channel.stream_stream(f"/{method.containing_service.full_name}/{method.name}")
        for _ in range(60):
            session = Sessions(channel).create(rules={"width": 6, "height": 6}, seed=1)
            requests = [
                fill(request_type(), rng, session.id).SerializeToString()
                for _ in range(rng.randrange(1, 4) if method.client_streaming else 1)
            ]
            try:
                list(call(iter(requests), timeout=0.05))
            except grpc.RpcError as error:
                assert error.code().name not in ("UNKNOWN", "INTERNAL", "UNAVAILABLE"), requests
        assert Sessions(channel).create().id
