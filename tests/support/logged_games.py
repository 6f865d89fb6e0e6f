"""Holds Snakepit's maps to a log of Battlesnake's own command line."""

from __future__ import annotations

import collections
import dataclasses
import json
import types
from pathlib import Path
from typing import Any

import harness
from snakepit import BattleReplay, BattleRules, BattleSimulator, BattleStart, Replay, Snake, State

WAYS = {"U": "up", "R": "right", "D": "down", "L": "left"}
# Enough to meet any one of 625 equally likely things.
SEEDS = range(10_000)


@dataclasses.dataclass
class LoggedGame:
    path: Path
    rules: BattleRules
    moves: list[str]
    states: list[Any]
    """The log's own positions, with the names and the cells of a State."""

    def play_on(self, turn: int, seed: int) -> State:
        """Our position after that turn's moves."""
        state = self.states[turn]
        living = [seat for seat, snake in enumerate(state.snakes) if snake.is_alive]
        start = BattleStart([state.snakes[i] for i in living], state.apples, state.hazards, turn)
        battle = BattleSimulator(dataclasses.replace(self.rules, seats=None, start=start), seed)
        battle.step([WAYS[self.moves[seat][turn]] for seat in living])
        return battle.state()


def open_log(path: Path, folder: Path, *flags: str) -> LoggedGame:
    """Raises unless no turn differs."""
    harness.snakepit("replay", path, "--out", folder / "opened.json", *flags)
    replay = Replay.load(folder / "opened.json")
    assert isinstance(replay, BattleReplay)
    height = replay.rules.height
    boards = [json.loads(line)["board"] for line in path.read_text().splitlines()[1:-1]]

    def cells(points: list[dict[str, int]]) -> list[tuple[int, int]]:
        return [(point["x"], height - 1 - point["y"]) for point in points if point["y"] < height]

    def state_of(turn: int, board: dict[str, Any]) -> Any:
        living = {s["id"]: Snake(cells(s["body"]), s["health"]) for s in board["snakes"]}
        snakes = [living.get(first["id"], Snake([], 0, False)) for first in boards[0]["snakes"]]
        food, hazards = cells(board["food"]), cells(board["hazards"])
        return types.SimpleNamespace(step=turn, snakes=snakes, apples=food, hazards=hazards)

    return LoggedGame(
        path, replay.rules, replay.moves, [state_of(*each) for each in enumerate(boards)]
    )


def change_of(before: State, after: State) -> dict[tuple[int, int], int]:
    """How many hazards each cell has gained."""
    change = collections.Counter(after.hazards)
    change.subtract(before.hazards)
    return {cell: gain for cell, gain in change.items() if gain}


def check_is_possible(game: LoggedGame) -> None:
    """Some seed of ours must give each part of its start, and each change of its hazards.

    So where all seeds give the same, the two agree exactly. Mazes are too many for that.
    """

    def parts(state: Any) -> set[Any]:
        bodies = {("snake", *snake.body) for snake in state.snakes}
        if game.rules.map == "solo_maze":
            return bodies
        hazards = ("hazards", *sorted(state.hazards))
        return {hazards, len(state.apples), *bodies, *(("food", cell) for cell in state.apples)}

    fresh, unseen = dataclasses.replace(game.rules, start=None), parts(game.states[0])
    for seed in SEEDS:
        if not (unseen := unseen - parts(BattleSimulator(fresh, seed).state())):
            break
    assert not unseen, (game.path, unseen)
    # Where royale wipes out a map's hazards, a position does not tell how they go on.
    if game.rules.mode == "royale" and game.rules.map:
        return
    # Only Battlesnake lets the map act on the turn that ends a game.
    for turn, after in enumerate(game.states[1:-1]):
        if game.rules.map == "solo_maze" and after.snakes[0].health == 100:
            assert game.play_on(turn, 0).snakes == after.snakes, (game.path, turn)
            continue
        # Each scattered hazard takes hundreds of seeds to meet.
        if "scatter" in str(game.rules.map) and turn % 9 > 0:
            continue
        wanted = sorted(after.hazards)
        is_met = any(sorted(game.play_on(turn, seed).hazards) == wanted for seed in SEEDS)
        assert is_met, (game.path, turn)


def with_edited_health(log: str, turn: int) -> str:
    """The log, with one snake a point of health off on that turn."""
    lines = log.splitlines()
    request = json.loads(lines[turn + 1])
    first = request["board"]["snakes"][0]
    first["health"] += 1 if first["health"] == 1 else -1
    if request["you"]["id"] == first["id"]:
        request["you"] = first
    lines[turn + 1] = json.dumps(request)
    return "\n".join(lines)
