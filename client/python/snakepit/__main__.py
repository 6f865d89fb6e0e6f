"""Scores, compares and enters your bot from any computer, given a server.

A BOT is a bot.py, exec:COMMAND or a built-in bot. The flags are those of `snakepit`.
"""

from __future__ import annotations

import argparse
import contextlib
import dataclasses
import io
import itertools
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import snakepit
from snakepit._access import seconds_of
from snakepit._notebook import columns

Flags = argparse.Namespace


def size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    return int(width), int(height or width)


def seeds(text: str) -> Sequence[int]:
    ends = [re.split("-", part, maxsplit=1) for part in text.split(",")]
    spans = [range(int(end[0]), int(end[-1]) + 1) for end in ends]
    if not all(spans) or (len(spans) > 1 and sum(map(len, spans)) > 10**7):
        raise ValueError
    return spans[0] if len(spans) == 1 else list(itertools.chain(*spans))


def time(text: str) -> float:
    return seconds_of("it", text)


# Each has a field of Rules or of BattleRules with its name, unless it has a `dest`.
_SOLO_RULES: dict[str, dict[str, Any]] = {
    "--walls": {"type": int, "dest": "random_walls", "metavar": "N"},
    "--apples": {"type": int, "dest": "apple_count", "metavar": "N"},
    "--rival": {"metavar": "BOT"},
    "--starve-steps": {"type": int, "metavar": "N"},
    "--max-steps": {"type": int, "metavar": "N"},
}
_BATTLE_RULES: dict[str, dict[str, Any]] = {
    "--mode": {"help": "such as standard, royale, constrictor or wrapped"},
    "--map": {"metavar": "NAME", "help": "one of Battlesnake's; give its --size too"},
    "--seats": {"type": int, "metavar": "N"},
    "--max-turns": {"type": int, "metavar": "N"},
}
_PLAY: dict[str, dict[str, Any]] = {
    "bots": {"nargs": "+", "metavar": "BOT"},
    "--size": {"type": size, "metavar": "WxH"},
    "--move-timeout": {"type": time, "default": 0.5, "metavar": "TIME", "help": "default 500ms"},
}
_SEEDS: dict[str, dict[str, Any]] = {
    "--seeds": {"type": seeds, "metavar": "RANGES", "help": "as in 1-100,7000"},
    "--hidden-seeds": {"type": int, "metavar": "N"},
}
_RUN: dict[str, dict[str, Any]] = {
    "--threads": {"type": int, "default": 0, "metavar": "N", "help": "games at a time"},
    "--out": {"metavar": "FILE", "help": "save the results, with their moves, as JSON lines"},
}
_CONTEST: dict[str, dict[str, Any]] = {"contest": {"metavar": "NAME"}}
_ENTRY: dict[str, dict[str, Any]] = _CONTEST | {
    "bot": {"metavar": "BOT"},
    "--name": {"help": "its name in the standings"},
}
_SERVER: dict[str, dict[str, Any]] = {
    "--server": {"metavar": "HOST:PORT", "help": "or set SNAKEPIT_SERVER"},
    "--token-file": {"metavar": "FILE", "help": "or set SNAKEPIT_TOKEN"},
    "--tls": {"action": "store_true", "default": None},
    "--ca-file": {"metavar": "FILE"},
    "--resume-timeout": {"type": time, "metavar": "TIME", "help": "for a lost server"},
}


def _play_options(flags: Flags, kind: type) -> dict[str, Any]:
    """Keyword arguments for the library. With no flag for them, the rules are left to it."""
    given = {name: value for name, value in vars(flags).items() if value is not None}
    if flags.size:
        given["width"], given["height"] = flags.size
    rules = {
        field.name: given[field.name] for field in dataclasses.fields(kind) if field.name in given
    }
    names = ("seeds", "hidden_seeds", "move_timeout", "threads")
    options = {name: given[name] for name in names if name in given}
    return options | {"rules": kind(**rules) if rules else None}


def _show(results: Any, flags: Flags) -> None:
    print(results)
    if flags.out:
        results.save(flags.out)


def _eval(client: snakepit.Client, flags: Flags) -> None:
    """Score a bot over many seeded games"""
    options = _play_options(flags, snakepit.Rules)
    _show(client.evaluate(flags.bots[0], moves=bool(flags.out), **options), flags)


def _compare(client: snakepit.Client, flags: Flags) -> None:
    """Say which bot or result file is better"""
    print(client.compare(*flags.bots, **_play_options(flags, snakepit.Rules)))


def _battle(client: snakepit.Client, flags: Flags) -> None:
    """Play bots against each other"""
    options = _play_options(flags, snakepit.BattleRules)
    _show(client.battle(*flags.bots, moves=bool(flags.out), **options), flags)


def _why(client: snakepit.Client, flags: Flags) -> None:
    """Explain a replay file, or the game of one or more bots on --seed"""
    replay: Any
    if flags.seed is None:
        if len(flags.bots) > 1 or Path(flags.bots[0]).suffix.lower() != ".json":
            raise snakepit.InvalidInputError("why takes a replay's .json file, or bots and --seed")
        replay = snakepit.Replay.load(flags.bots[0])
    else:
        is_battle = len(flags.bots) > 1 or bool(flags.mode or flags.map)
        options = _play_options(flags, snakepit.BattleRules if is_battle else snakepit.Rules)
        play: Any = client.battle if is_battle else client.evaluate
        results = play(*flags.bots, seeds=[flags.seed], moves=True, **options)
        replay = results.replay(results.games[0])
    print(client.why(replay))
    if flags.out:
        replay.save(flags.out)


def _list(client: snakepit.Client, _: Flags) -> None:
    """List the server's contests"""
    rows: list[dict[str, object]] = [
        {
            "contest": contest.name,
            "kind": "solo" if contest.games_per_entry else "ladder",
            "state": "closed" if contest.is_closed else "open",
            "closes": f"{contest.closes.astimezone():%Y-%m-%d %H:%M}"
            if contest.closes
            else "never",
        }
        for contest in client.contests()
    ]
    print(columns(rows) or "There are no contests.")


def _submit(client: snakepit.Client, flags: Flags) -> None:
    """Play an entry of a solo contest"""
    contest = client.get_contest(flags.contest)
    entry = contest.submit(flags.bot, flags.name, resume=flags.resume)
    print(f"{contest.standings()}\n\nYours is entry {entry.id}, after {entry.games} games.")


def _join(client: snakepit.Client, flags: Flags) -> None:
    """Stay connected to a ladder, and be paired for battles"""
    contest = client.get_contest(flags.contest)
    # Without --games, Ctrl-C is the usual way to leave.
    with contextlib.suppress(*(() if flags.games else (KeyboardInterrupt,))):
        contest.join(flags.bot, flags.name, games=flags.games, on_game=print)
    print(f"\n{contest.standings()}")


def _standings(client: snakepit.Client, flags: Flags) -> None:
    """Show the ranking"""
    print(client.get_contest(flags.contest).standings())


def _games(client: snakepit.Client, flags: Flags) -> None:
    """List the latest games"""
    games = client.get_contest(flags.contest).games(flags.entry)
    for game in itertools.islice(games, max(flags.last, 0)):
        print(game)


def _replay(client: snakepit.Client, flags: Flags) -> None:
    """Fetch a game's replay, for `why`"""
    client.get_contest(flags.contest).save_replay(flags.game, flags.out)


def _parser() -> argparse.ArgumentParser:
    def add(commands: Any, run: Callable[..., None], flags: dict[str, dict[str, Any]]) -> None:
        command = commands.add_parser(run.__name__[1:], help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        for name, options in (flags | _SERVER).items():
            command.add_argument(name, **options)

    parser = argparse.ArgumentParser("python -m snakepit", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    number: dict[str, Any] = {"type": int, "metavar": "N"}
    add(
        commands,
        _eval,
        _PLAY | {"bots": {"nargs": 1, "metavar": "BOT"}} | _SEEDS | _SOLO_RULES | _RUN,
    )
    add(commands, _compare, _PLAY | _SEEDS | _SOLO_RULES)
    add(commands, _battle, _PLAY | _SEEDS | _BATTLE_RULES | _RUN)
    one_game = {"--seed": number, "--out": {"metavar": "FILE", "help": "save its replay"}}
    add(commands, _why, _PLAY | one_game | _SOLO_RULES | _BATTLE_RULES)
    contest = commands.add_parser("contest", help="Enter a contest, or look at one")
    commands = contest.add_subparsers(required=True, metavar="COMMAND")
    add(commands, _list, {})
    add(commands, _submit, _ENTRY | {"--resume": {"type": int, "metavar": "ENTRY"}})
    add(commands, _join, _ENTRY | {"--games": number})
    add(commands, _standings, _CONTEST)
    add(commands, _games, _CONTEST | {"--entry": number, "--last": number | {"default": 100}})
    add(
        commands,
        _replay,
        _CONTEST | {"game": number, "--out": {"metavar": "FILE", "required": True}},
    )
    return parser


def main() -> int:
    flags = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows code page lacks most letters that a name may have.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    if flags.run is _join:  # It is meant to be left running.
        os.environ.setdefault("SNAKEPIT_RESUME_TIMEOUT", "60m")
    access = {
        name: getattr(flags, name) for name in ("token_file", "tls", "ca_file", "resume_timeout")
    }
    needs_server = flags.run not in (_eval, _compare, _battle, _why) or sys.platform != "linux"
    try:
        if needs_server and not (flags.server or os.environ.get("SNAKEPIT_SERVER")):
            raise snakepit.InvalidInputError("give --server HOST:PORT, or set SNAKEPIT_SERVER")
        with snakepit.Client(flags.server, **access) as client:
            flags.run(client, flags)
    except (snakepit.SnakepitError, OSError, KeyboardInterrupt) as error:
        if partial := getattr(error, "partial", None):
            print(partial)
        print(f"snakepit: {str(error) or 'stopped'}", file=sys.stderr)
        return 2 if isinstance(error, snakepit.InvalidInputError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
