#!/usr/bin/env python3
"""Holds every map to games of Battlesnake's own command line, which is not part of Snakepit.

Each of its logs must open, and must be refused once a health is edited. Each start and each change
of the hazards must be one that we make too. Where there is chance, the two must not differ in how
often each thing happens.
"""

from __future__ import annotations

import argparse
import collections
import contextlib
import dataclasses
import itertools
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "client" / "python"))

from battle_speed import trivial_battlesnake
from logged_games import LoggedGame, change_of, check_is_possible, open_log, with_edited_health

from harness import Server, snakepit
from mock_battlesnake import answer, battlesnake
from snakepit import BattleSimulator, State

MODES = ["standard", "royale", "constrictor", "wrapped", "wrapped_constrictor", "solo"]
STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
# How often each thing happened in one game, by the kind of thing.
Counts = dict[str, collections.Counter[Any]]


def seek_food(request: dict[str, Any]) -> tuple[int, str]:
    """Finds its way through a maze, and blunders now and then, so that its game ends."""
    board = request["board"]
    body, hazards, food = (
        [(cell["x"], cell["y"]) for cell in cells]
        for cells in (request["you"]["body"], board["hazards"], board["food"])
    )
    closed, queue = {*body, *hazards}, [(body[0], "")]
    for (x, y), first in queue:
        if (x, y) in food:
            queue = [((x, y), first)]
            break
        for way, (dx, dy) in STEPS.items():
            cell = (x + dx, y + dy)
            if (
                cell not in closed
                and 0 <= cell[0] < board["width"]
                and 0 <= cell[1] < board["height"]
            ):
                closed.add(cell)
                queue.append((cell, first or way))
    blunders = random.random() < (
        0.2 if "constrictor" in request["game"]["ruleset"]["name"] else 0.01
    )
    reply: tuple[int, str] = answer("down" if blunders else queue[-1][1] or "up")
    return reply


def official_log(program: str, url: str, row: list[str], number: int, path: Path) -> None:
    name, most_seats, sizes = row[:3]
    while True:
        size = random.choice(
            ["7x7", "9x9", "11x11", "11x11", "13x13"]
            if "to" in sizes
            else re.findall(r"\d+x\d+", sizes)
        )
        if "to" in sizes and number % 25 == 24:
            size = random.choice(["19x19", "25x25"])
        seats = (
            random.randint(1, int(most_seats)) if number % 5 == 0 else random.choice([1, 2, 2, 3])
        )
        width, height = size.split("x")
        mode = MODES[number % len(MODES)]
        # In a maze, a flooded bottom row would read as a level in the millions.
        interval = 1000 if (name, mode) == ("solo_maze", "royale") else random.choice([1, 3, 8, 25])
        command = [
            program,
            "play",
            "-m",
            name,
            "-g",
            mode,
            "-W",
            width,
            "-H",
            height,
            "-t",
            "10000",
        ]
        command += [f"--output={path}", f"--shrinkEveryNTurns={interval}"]
        command += [f"--hazardDamagePerTurn={random.choice([14, 14, 1, 0, -10, 100])}"]
        command += [
            f"--foodSpawnChance={random.choice([15, 15, 50])}",
            f"--minimumFood={random.choice([1, 1, 0, 3])}",
        ]
        command += ["--url", url] * min(seats, int(most_seats))
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            return
        # It crashes once a scatter has filled the board.
        assert "scatter" in name and "index out of range" in done.stderr, done.stderr[-2000:]


def count_start(state: State, counts: Counts) -> None:
    heads = [snake.body[0] for snake in state.snakes]
    counts["starts"].update(heads)
    counts["starts"].update(
        (a[0] - b[0], a[1] - b[1], "apart") for a, b in itertools.pairwise(heads)
    )
    counts["first food"].update([*state.apples, len(state.apples)])
    counts["hazards"].update([*state.hazards, len(state.hazards)])


def count_turn(old_food: list[tuple[int, int]], after: State, counts: Counts) -> None:
    food = set(after.apples) - set(old_food)
    heads = [snake.body[0] for snake in after.snakes if snake.is_alive]
    counts["new food"][len(food)] += 1
    for x, y in food:
        nearest = min(abs(x - a) + abs(y - b) for a, b in heads)
        counts["food cells"].update([(x, y), nearest, ("on a hazard", (x, y) in after.hazards)])


def count_hazards(states: list[State], counts: Counts) -> None:
    for before, after in itertools.pairwise(states):
        change = change_of(before, after)
        counts["hazards"].update(change.items())
        counts["timing"][after.step, len(change)] += 1


def own_states(game: LoggedGame, seed: int) -> list[State]:
    """Those of a game of our own under the same rules, but for one that ends it."""
    rules = dataclasses.replace(game.rules, start=None, max_turns=len(game.states))
    battle, states = BattleSimulator(rules, seed), []
    while not battle.is_over:
        states.append(battle.state())
        living = battle.living
        battle.step(
            [
                battle.suggest_move("greedy", seat) if seat in living else None
                for seat in range(rules.seats or 0)
            ]
        )
    return states


def paired_counts(game: LoggedGame) -> tuple[Counts, Counts]:
    """For their game, and for what we do in its place."""
    theirs: Counts = collections.defaultdict(collections.Counter)
    ours: Counts = collections.defaultdict(collections.Counter)
    own = own_states(game, random.getrandbits(60))
    count_start(game.states[0], theirs)
    count_start(own[0], ours)
    follows_snakes = game.rules.map in ("snail_mode", "solo_maze")
    turns = min(len(own), len(game.states) - 1)
    if not follows_snakes:
        count_hazards(game.states[:turns], theirs)
        count_hazards(own[:turns], ours)
    # A maze's food tends to come back to its cell. A position played on with a new seed cannot
    # show that, but whole games in which the food is placed on every turn do.
    is_maze = game.rules.map == "solo_maze"
    if is_maze and "constrictor" in game.rules.mode:
        for states, counts in ((game.states[:turns], theirs), (own[:turns], ours)):
            steps = itertools.pairwise(states)
            counts["new food"].update(("again", a.apples == b.apples) for a, b in steps)
    for turn, (before, after) in enumerate(itertools.pairwise(game.states[:-1])):
        # A given position has no removed snakes, which keep food away on some maps.
        if all(snake.is_alive for snake in before.snakes):
            for state, counts in (
                (after, theirs),
                (game.play_on(turn, random.getrandbits(60)), ours),
            ):
                count_turn([] if is_maze else before.apples, state, counts)
                count_hazards([before, state] if follows_snakes else [], counts)
    return theirs, ours


def p_value(pairs: list[tuple[Counts, Counts]], kind: str) -> float:
    """A permutation test that swaps whole games, so that a game's turns need not be independent."""
    things = list({thing for pair in pairs for side in pair for thing in side[kind]})
    gaps = np.array([[a[kind][thing] - b[kind][thing] for thing in things] for a, b in pairs])
    gaps = gaps / np.sqrt(np.maximum((gaps**2).sum(axis=0), 1))
    signs = np.random.default_rng().choice([-1, 1], (20_000, len(pairs)))
    signs[0] = 1
    figures = ((signs @ (gaps @ gaps.T)) * signs).sum(axis=1)
    return float(np.mean(figures >= figures[0] - 1e-9))


@contextlib.contextmanager
def bot_for(name: str) -> Iterator[Callable[[], str]]:
    if name == "solo_maze":
        with battlesnake(seek_food) as (url, _):
            yield lambda: url
    else:
        with trivial_battlesnake("hungry") as hungry, trivial_battlesnake("idle") as idle:
            yield lambda: random.choice([hungry, hungry, idle])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("official_cli", help="the `battlesnake` program")
    parser.add_argument("--games", type=int, default=54, help="for each map")
    parser.add_argument("--only", nargs="+", help="maps")
    parser.add_argument(
        "--logs", type=Path, help="keeps the logs here, and reuses any that are there"
    )
    options = parser.parse_args()
    listed = subprocess.check_output([options.official_cli, "map", "list"], text=True).split()
    rows = [re.split(r"\s{2,}", line) for line in snakepit("maps").stdout.splitlines()[1:]]
    assert set(listed) <= {row[0] for row in rows}, listed
    kinds = ["starts", "first food", "hazards", "timing", "new food", "food cells"]
    print(f"| Map | Games | Turns | {' | '.join(f'p: {kind}' for kind in kinds)} |")
    print("|---|" + "--:|" * (len(kinds) + 2))
    figures = []
    with Server() as server, tempfile.TemporaryDirectory() as temporary:
        for row in (row for row in rows if row[0] in (options.only or listed)):
            games = []
            with bot_for(row[0]) as url:
                for number in range(options.games):
                    path = (options.logs or Path(temporary)) / f"{row[0]}-{number}.jsonl"
                    if not path.exists():
                        official_log(options.official_cli, url(), row, number, path)
                    games.append(open_log(path, Path(temporary), "--server", server.address))
                    check_is_possible(games[-1])
            longest = max(games, key=lambda game: len(game.states))
            turn = random.randrange(len(longest.states) - 1)
            edited = Path(temporary) / "edited.jsonl"
            edited.write_text(with_edited_health(longest.path.read_text(), turn))
            error = snakepit("why", edited, "--server", server.address, status=2).stderr
            assert f"turn {turn} differs" in error, error
            pairs = list(map(paired_counts, games))
            figures += [p_value(pairs, kind) for kind in kinds]
            turns = sum(len(game.states) - 1 for game in games)
            cells = (f"{figure:.4f} |" for figure in figures[-len(kinds) :])
            print(f"| {row[0]} | {len(games)} | {turns:,} |", *cells, flush=True)
    # Bonferroni's correction, for a chance of 5% that a sound run fails.
    print(f"\nThe least p is {min(figures):.4f}, and must be above {0.05 / len(figures):.4f}.")
    sys.exit(min(figures) <= 0.05 / len(figures))


if __name__ == "__main__":
    main()
