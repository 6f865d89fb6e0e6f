"""Whatever a client makes the server hold is counted: messages, parsed or waiting to be read."""

import threading

import grpc
import pytest

from harness import wait_until
from rpc_methods import METHODS
from snakepit.v1 import analysis_pb2
from wire import CIRCLING, Sessions, fails, send, serving

METRICS = "--metrics-listen=127.0.0.1:0"
HEADER = {"rules_version": 1, "seed": 1, "rules": CIRCLING}


def reserved(server):
    return server.metrics()["snakepit_reserved_bytes"]


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def many_empty_items(message_type, count):
    """The bytes of a message with that many in its first list of messages, at any depth."""
    for field in message_type.fields:
        tag = varint(field.number << 3 | 2)
        if field.message_type and field.is_repeated:
            return (tag + b"\0") * count
        if field.message_type and (inner := many_empty_items(field.message_type, count)):
            return tag + varint(len(inner)) + inner
    return b""


@pytest.fixture(scope="module")
def small_server():
    with serving("--max-memory-mib=8", METRICS) as pair:
        yield pair


@pytest.mark.parametrize("name", METHODS)
def test_a_message_that_swells_when_it_is_parsed_is_refused(small_server, name):
    server, channel = small_server
    unknown_fields = (varint(1000 << 3 | 2) + b"\0") * 300_000
    for message in filter(
        None, [many_empty_items(METHODS[name].input_type, 400_000), unknown_fields]
    ):
        with fails("RESOURCE_EXHAUSTED", "--max-memory-mib"):
            list(send(channel, name, message))
    wait_until(lambda: reserved(server) == 0)


@pytest.mark.parametrize("name", METHODS)
def test_bytes_that_are_no_message_are_refused(small_server, name):
    for message in (b"\xff", b"\x0a\x05a", b"\x0b", b"\0", b"\x78\x01" * 20_000 + b"\x0a\x7f"):
        with fails("INVALID_ARGUMENT", "is not a valid snakepit.v1."):
            list(send(small_server[1], name, message))


def test_a_large_message_reads_the_same_as_its_pieces(channel):
    games = [{"score": {"outcome": 2, "steps": n, "apples": n % 7}} for n in range(6000)]
    # Too large to be parsed at once, and so is the game around it.
    games[3000] |= {"walls": [{"x": 1, "y": 2}] * 9000, "counters": [{"name": "n", "value": 5}]}
    pieces = [{"games": games[first : first + 100]} for first in range(0, 6000, 100)]
    (whole,) = send(channel, "Summarize", {"games": games})
    assert [whole] == list(send(channel, "Summarize", *pieces))
    assert (whole.summary.total_steps, whole.summary.counters[0].values.max) == (17_997_000, 5)


@pytest.mark.release_only
def test_idle_streams_keep_nothing_of_what_they_sent():
    message = analysis_pb2.SummarizeRequest(games=[{"score": {"outcome": 2}}]).SerializeToString()
    message *= 4_000_000 // len(message)
    done = threading.Event()
    with serving("--max-memory-mib=256", METRICS) as (server, channel):
        calls = []
        for _ in range(4):
            calls.append(send(channel, "Summarize", message, keep_open=done))
            wait_until(lambda: reserved(server) > 2**20)
            wait_until(lambda: reserved(server) < 2**20)
        done.set()
        assert [next(call).summary.games for call in calls] == [666_666] * 4
        assert server.peak_megabytes() < 256


def test_responses_that_nobody_reads_are_counted_and_bounded():
    with serving("--max-memory-mib=2", METRICS) as (server, channel):
        chunks = [{"chunk": {"moves": "DLUR" * 25_000}}] * 20
        session = next(
            send(channel, "CreateSessionFromReplay", {"header": HEADER}, *chunks)
        ).session
        before = reserved(server)
        # So that the client's side takes in no more than it is asked for.
        options = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
        with grpc.insecure_channel(server.address, options) as slow:
            calls = [Sessions(slow).call("GetReplay", session_id=session.id) for _ in range(20)]
            wait_until(
                lambda: any("--max-memory-mib" in c["message"] for c in server.logged("call"))
            )
            assert before + 2**17 <= reserved(server) <= 2 * 2**20
            # Small messages still pass, so that room can be made.
            Sessions(channel).call("DeleteSession", session_id=session.id)
            for call in calls:
                call.cancel()
        wait_until(lambda: reserved(server) == 0)


def test_what_a_call_copies_from_its_first_message_is_counted():
    walls = [{"x": x, "y": y} for x in range(128) for y in range(60)]
    start = {
        "bots": [{"name": "bot"}] * 128,
        "rules": {"width": 128, "height": 128, "walls": walls},
    }
    with serving("--max-request-memory-mib=30") as (_, channel):
        with fails("RESOURCE_EXHAUSTED", "--max-request-memory-mib"):
            list(send(channel, "Play", {"start": start}))
        start["bots"] = start["bots"][:1]
        next(send(channel, "Play", {"start": start}))


@pytest.mark.parametrize("name", ["Trace", "Diagnose"])
def test_looking_at_a_replay_reserves_nothing_for_its_rivals_bot(name):
    rules = {"width": 128, "height": 128, "rival": {"name": "champion"}}
    with serving("--max-memory-mib=1") as (_, channel):
        assert list(send(channel, name, {"header": HEADER | {"rules": rules}}))


@pytest.mark.release_only
def test_a_trace_counts_its_moves_once():
    chunks = [{"chunk": {"moves": "DLUR" * 25_000}}] * 14
    with serving("--max-memory-mib=1") as (_, channel):
        assert next(send(channel, "Trace", {"header": HEADER}, *chunks)).steps_moved == 1_400_000
