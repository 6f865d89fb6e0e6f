"""Programs learn which field is at fault from an error's details, not its wording."""

import grpc
import pytest
from google.protobuf import descriptor_pb2

from snakepit.v1 import errors_pb2
from wire import send

TRAILER = "grpc-status-details-bin"


def refusal(channel, method, request):
    with pytest.raises(grpc.RpcError) as raised:
        list(send(channel, method, request))
    return raised.value


@pytest.mark.parametrize(
    ("method", "sent", "field"),
    [
        ("CountLoops", {"width": 4, "height": 99}, "height"),
        ("CreateSession", {"rules": {"width": 999}}, "rules.width"),
        ("CreateSession", {"rules": {"rival": {"name": "n\u00f6ne"}}}, "rules.rival"),
        ("SuggestMove", {"bot": {"name": "search"}, "position": {"width": 999}}, "position.width"),
        ("Evaluate", {"bot": {"name": "nobody"}}, "bot"),
        (
            "Evaluate",
            {"bot": {"name": "search"}, "seeds": {"hidden_count": 0}},
            "seeds.hidden_count",
        ),
        ("Train", {"resume_from": b"not a model"}, "resume_from"),
        ("Diagnose", {"header": {"rules_version": 99}}, "header.rules_version"),
        ("VectorEnvironment", {"setup": {"rules": {"width": 999}}}, "rules.width"),
    ],
)
def test_every_kind_of_call_names_the_field_at_fault(channel, method, sent, field):
    error = refusal(channel, method, sent)
    status = errors_pb2.ErrorStatus.FromString(dict(error.trailing_metadata())[TRAILER])
    assert (status.code, status.message) == (error.code().value[0], error.details())
    (packed,) = status.details
    detail = errors_pb2.FieldError()
    assert packed.Unpack(detail)
    assert detail.field == field
    assert detail.description
    assert error.details().endswith(" " + detail.description)


@pytest.mark.parametrize(
    ("method", "sent"), [("GetSession", {"session_id": "0" * 32}), ("Play", {"start": {}})]
)
def test_an_error_that_blames_no_field_has_no_details(channel, method, sent):
    assert TRAILER not in dict(refusal(channel, method, sent).trailing_metadata())


def test_reflection_describes_the_details(channel):
    symbol = errors_pb2.FieldError.DESCRIPTOR.full_name.encode()
    # Field 4 of ServerReflectionRequest is file_containing_symbol.
    request = bytes([4 << 3 | 2, len(symbol)]) + symbol
    call = channel.stream_stream("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    (reply,) = call(iter([request]))
    for name in ("snakepit/v1/errors.proto", "google/protobuf/any.proto"):
        assert descriptor_pb2.FileDescriptorProto(name=name).SerializeToString() in reply
