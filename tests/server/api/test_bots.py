import pytest

from snakepit.v1 import bots_pb2, bots_pb2_grpc, game_pb2
from wire import fails, send, serving

SNAKE = {"body": [{"x": 1, "y": 1}, {"x": 0, "y": 1}]}
POSITION = {"width": 6, "height": 6, "snakes": [SNAKE], "apples": [{"x": 1, "y": 4}]}


@pytest.fixture
def bots(channel):
    return bots_pb2_grpc.BotServiceStub(channel)


def test_pages_of_bots_add_up_to_the_catalog(bots):
    pages = [bots.ListBots(bots_pb2.ListBotsRequest(page_size=3))]
    while token := pages[-1].next_page_token:
        pages.append(bots.ListBots(bots_pb2.ListBotsRequest(page_size=3, page_token=token)))
    assert len(pages) > 1
    everything = bots.ListBots(bots_pb2.ListBotsRequest()).bots
    assert [bot for page in pages for bot in page.bots] == list(everything)


def test_a_file_parameter_gives_this_servers_size_limit():
    with serving("--max-model-bytes", 123456) as (_, channel):
        (page,) = send(channel, "ListBots", {})
    parameters = [parameter for bot in page.bots for parameter in bot.parameters]
    assert {each.max for each in parameters if each.type == bots_pb2.PARAMETER_TYPE_FILE} == {
        123456
    }


def test_a_bot_suggests_a_move_for_any_position(bots):
    reply = bots.SuggestMove(bots_pb2.SuggestMoveRequest(bot={"name": "search"}, position=POSITION))
    assert (reply.direction, reply.route) == (game_pb2.DIRECTION_DOWN, "DDD")


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"apples": []}, "position.apples is empty"),
        ({"apples": [{"x": 6}]}, "position.apples has (6, 0)"),
        ({"snakes": [SNAKE] * 3}, "position.snakes is 3"),
        ({"width": 999}, "position.width is 999"),
    ],
)
def test_a_bad_position_is_named(bots, change, text):
    request = bots_pb2.SuggestMoveRequest(bot={"name": "search"}, position=POSITION | change)
    with fails("INVALID_ARGUMENT", text):
        bots.SuggestMove(request)
