"""Shorthands for tests that speak the protocol of battles directly."""

import queue

from snakepit.v1 import game_pb2
from wire import send

STEPS = {
    game_pb2.DIRECTION_UP: (0, -1),
    game_pb2.DIRECTION_RIGHT: (1, 0),
    game_pb2.DIRECTION_DOWN: (0, 1),
    game_pb2.DIRECTION_LEFT: (-1, 0),
}


def battle_bots(*names):
    """A name that starts with "my" is a custom bot."""
    return [{"spec": {"name": name}, "is_custom": name.startswith("my")} for name in names]


def seed_range(last, first=1):
    return {"ranges": [{"first": first, "last": last}]}


def split_results(messages):
    """The run, the games and the summary."""
    games = [game for message in messages for game in message.batch.games]
    return messages[0].run, games, messages[-1].summary


def run_battles(channel, *names, **fields):
    return split_results(list(send(channel, "RunBattles", {"bots": battle_bots(*names), **fields})))


def open_move(turn):
    """The first move that meets no wall or body, if there is one."""
    position = turn.position
    taken = {(p.x, p.y) for snake in position.snakes if not snake.cause for p in snake.body[:-1]}
    head = position.snakes[turn.seat].body[0]
    for move, (dx, dy) in STEPS.items():
        x, y = head.x + dx, head.y + dy
        if 0 <= x < position.width and 0 <= y < position.height and (x, y) not in taken:
            return move
    return game_pb2.DIRECTION_UP


def answer_to(turn, **fields):
    return {"game": turn.game, "seat": turn.seat, "turn": turn.position.turn, **fields}


class TwoWay:
    """A two-way call, to which a test sends dictionaries as it goes."""

    def __init__(self, channel, name, first, **options):
        self._requests = queue.SimpleQueue()
        self._requests.put(first)
        self.responses = send(channel, name, more=iter(self._requests.get, None), **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.responses.cancel()
        self.close()

    def send(self, **fields):
        self._requests.put(fields)

    def close(self):
        self._requests.put(None)
