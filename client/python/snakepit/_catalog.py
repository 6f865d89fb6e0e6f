"""Asks a server about its built-in bots."""

from __future__ import annotations

from snakepit._connection import Connection
from snakepit._models import SizeLimits
from snakepit.v1 import bots_pb2
from snakepit.v1.bots_pb2_grpc import BotServiceStub


def list_bots(connection: Connection) -> list[bots_pb2.BotDescription]:
    """Returns every built-in bot, in the server's order."""
    bots: list[bots_pb2.BotDescription] = []
    request = bots_pb2.ListBotsRequest()
    with connection.calling(BotServiceStub) as stub:
        while True:
            page = stub.ListBots(request)
            bots += page.bots
            if not page.next_page_token:
                return bots
            request.page_token = page.next_page_token


def size_limits_of(connection: Connection) -> SizeLimits:
    """The server's limits on files. It is asked only when there is a file to send."""

    def most_bytes(bot_name: str, parameter_name: str) -> int:
        for bot in connection.retry_while_lost(lambda: list_bots(connection)):
            for parameter in bot.parameters:
                if (bot.name, parameter.name) == (bot_name, parameter_name):
                    return int(parameter.max)
        return 0

    return most_bytes
