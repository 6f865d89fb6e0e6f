"""Turns a failed gRPC call into one of the package's exceptions."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

import grpc
from google.protobuf.message import DecodeError

from snakepit._errors import (
    AccessError,
    ConflictError,
    InvalidInputError,
    LimitError,
    NotFoundError,
    RefusedError,
    ServerUnavailableError,
    SnakepitError,
)
from snakepit.v1 import errors_pb2

_DETAILS_TRAILER = "grpc-status-details-bin"
_EXCEPTION_OF_CODE: dict[grpc.StatusCode, type[SnakepitError]] = {
    grpc.StatusCode.INVALID_ARGUMENT: InvalidInputError,
    grpc.StatusCode.FAILED_PRECONDITION: RefusedError,
    grpc.StatusCode.ABORTED: ConflictError,
    grpc.StatusCode.ALREADY_EXISTS: ConflictError,
    grpc.StatusCode.NOT_FOUND: NotFoundError,
    grpc.StatusCode.RESOURCE_EXHAUSTED: LimitError,
    grpc.StatusCode.UNAUTHENTICATED: AccessError,
    grpc.StatusCode.PERMISSION_DENIED: AccessError,
}


def exception_for(
    error: grpc.RpcError, address: str, advice: Callable[[grpc.RpcError], str]
) -> SnakepitError:
    """Returns the exception to raise. `advice` ends its message if the server is unavailable."""
    if error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED) or _was_reset(
        error
    ):
        return ServerUnavailableError(
            f"the server at {address} is unavailable ({error.details()}){advice(error)}"
        )
    exception = _EXCEPTION_OF_CODE.get(error.code(), SnakepitError)(error.details())
    exception.field = _blamed_field(error)
    return exception


def _was_reset(error: grpc.RpcError) -> bool:
    """A proxy that gives up on a stream resets it.

    gRPC reports that under codes that the server may send too, so only its wording tells.
    """
    return error.code() in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN) and any(
        words in (error.details() or "") for words in ("RST_STREAM", "Stream removed")
    )


def _blamed_field(error: grpc.RpcError) -> str | None:
    trailer = dict(error.trailing_metadata() or ()).get(_DETAILS_TRAILER, b"")
    # Details that cannot be read must not hide the error itself.
    with contextlib.suppress(DecodeError):
        for detail in errors_pb2.ErrorStatus.FromString(trailer).details:
            blame = errors_pb2.FieldError()
            if detail.Unpack(blame):
                return blame.field or None
    return None
