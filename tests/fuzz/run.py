#!/usr/bin/env python3
"""Runs the libFuzzer targets, which tests/sanitize.sh builds.

What they find stays in the build folder, so that a later run goes on from it.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests" / "support"), str(ROOT / "client" / "python")]

from google.protobuf import message_factory  # noqa: E402

from harness import DATA  # noqa: E402
from rpc_methods import METHODS  # noqa: E402

FOLDER = ROOT / "build-asan"
SEPARATOR = b"\xff\xfe\xfd"

BOARD = {"width": 6, "height": 6}
POSITION = BOARD | {"snakes": [{"body": [{"x": 2, "y": 1}, {"x": 1, "y": 1}]}], "apples": [{}]}
RULES = BOARD | {"random_walls": 1, "apple_count": 2, "rival": {}, "walls": [{"x": 5}]}
BOT = {"name": "shortcut:loop=maze"}
SEEDS = {"ranges": [{"first": 1, "last": 2}]}
LIVE = {"session_id": "live"}
REPLAY: list[dict[str, Any]] = [
    {"header": {"rules_version": 1, "seed": 1, "rules": {"start": POSITION}}},
    {"chunk": {"moves": "RUUU"}},
]
GAMES = [
    {"seed": seed, "score": {"outcome": 2, "steps": 9, "apples": 1}, "apple_steps": [seed]}
    for seed in (1, 2)
]
SETTINGS = {"rules": BOARD, "hidden_sizes": [4], "replay_size": 1000}
SOLO, LADDER = {"contest": "solo"}, {"contest": "ladder"}
DUELISTS = [{"spec": {"name": "greedy"}}, {"spec": {"name": "random"}}]
BATTLE_START = BOARD | {"snakes": [{"body": [{"x": x}], "health": 9} for x in (0, 4)]}
BATTLE = {"rules_version": 1, "rules": {"start": BATTLE_START}}
SEATS = [{"bot": bot, "place": 1, "cause": 3, "length": 1, "moves": "U"} for bot in (0, 1)]
BATTLE_GAMES = [{"seed": 1, "turns": 1, "seats": SEATS}]
MOVE_TEST = json.loads((DATA / "move-request-v1.json").read_text()) | {
    "snakepit": {"version": 1, "good": ["up"]}
}
TUNING = {"bot": "bot.py", "parameters": [{"name": "care", "high": 2}], "games": 200, "solo": BOARD}
REQUESTS: dict[str, list[Any]] = {
    "CloseContest": [SOLO],
    "CorrectContest": [LADDER | {"rename_entry": {"entry": 1, "name": "other"}}],
    "CreateContest": [{"settings": {"name": "new", "solo": {"rules": RULES, "games": 1}}}],
    "DeleteContest": [LADDER],
    "GetBackup": [{}],
    "GetContestEntry": [SOLO | {"entry": 1}],
    "GetContestReplay": [SOLO | {"game": 1}],
    "GetStandings": [LADDER],
    "JoinLadder": [{"start": {"entrant": LADDER | {"name": "bot"}}}, {"answers": [{"move": 1}]}],
    "ListContestActs": [LADDER],
    "ListContestGames": [SOLO | {"page_token": "9"}],
    "ListContests": [{}],
    "StartFinal": [LADDER | {"settings": {"is_bracket": True, "games": 2}, "top": 2}],
    "SubmitEntry": [{"start": {"entrant": SOLO | {"name": "bot"}}}, {"answers": [{"moves": "U"}]}],
    "WatchContestGame": [SOLO | {"game": 1}],
    "WatchStandings": [SOLO],
    "CompareBattles": [{"run": BATTLE | {"bots": DUELISTS}, "games": BATTLE_GAMES}] * 2,
    "ImportBattle": [{"rules": BATTLE["rules"]}, {"positions": [BATTLE_START]}],
    "ListBattleBots": [{}],
    "PlayBattles": [
        {"start": {"run": {"bots": [DUELISTS[0] | {"is_custom": True}, DUELISTS[1]]}}},
        {"answers": [{"move": 1, "shout": "hello"}]},
    ],
    "RunBattles": [{"bots": DUELISTS, "rules": BATTLE["rules"], "sprt": {"elo1": 50}}],
    "SummarizeBattles": [{"run": BATTLE | {"bots": DUELISTS}}, {"games": BATTLE_GAMES}],
    "TestBot": [{"text": json.dumps(MOVE_TEST), "bot": {"name": "greedy"}}],
    "Tune": [{"tuning": {"format_version": 1, "settings": TUNING}}],
    "TraceBattle": [{"replay": BATTLE | {"seed": 1, "seats": [{"moves": "DR"}, {"moves": "DL"}]}}],
    "Compare": [{"run": {"rules": RULES}, "games": GAMES}] * 2,
    "CountLoops": [{"width": 4, "height": 4}],
    "CreateSession": [{"rules": RULES, "seed": 1, "request_id": "id"}],
    "CreateSessionFromReplay": REPLAY,
    "DeleteSession": [LIVE],
    "Diagnose": REPLAY,
    "Evaluate": [{"bot": BOT, "rules": BOARD, "seeds": SEEDS, "include_moves": True}],
    "GetLoop": [BOARD | {"kind": "maze"}],
    "GetReplay": [LIVE],
    "GetSession": [LIVE],
    "ListBots": [{"page_size": 1, "page_token": "follow"}],
    "ListSessions": [{"page_size": 1}],
    "Observe": [{"positions": [POSITION]}],
    "PlanTraining": [{"settings": SETTINGS}],
    "Play": [
        {"start": {"bots": [{"name": "bot"}], "rules": RULES, "seeds": SEEDS}},
        {"answers": [{"moves": "RU", "counters": [{"name": "count", "value": 1}]}]},
    ],
    "Profile": [{"rules": BOARD, "games": GAMES}],
    "RunBot": [LIVE | {"bot": BOT, "steps": 3}],
    "SubmitMoves": [LIVE | {"moves": "RD", "expected_step": 0}],
    "SuggestMove": [{"bot": {"name": "champion"}, "position": POSITION}],
    "Summarize": [{"games": GAMES}],
    "Trace": [REPLAY[0] | {"bot": {"name": "search"}}, REPLAY[1]],
    "Train": [{"settings": SETTINGS, "games": 1}],
    "VectorEnvironment": [
        {"setup": {"rules": RULES, "slots": 1}},
        {"reset": {"seeds": [1]}},
        {"step": {"actions": b"\x01"}},
    ],
    "WatchSession": [LIVE],
}


def request_examples() -> list[bytes]:
    examples = []
    for name, method in METHODS.items():
        request_type = message_factory.GetMessageClass(method.input_type)
        messages = [request_type(**fields).SerializeToString() for fields in REQUESTS[name]]
        examples.append(SEPARATOR.join([name.encode(), *messages]))
    return examples


EXAMPLES = {
    "requests": request_examples(),
    "bot-names": [b"champion:effort=low", b'Shortcut: loop = "maze"', b"net:model=builtin"],
    "learning-curves": [b"games,steps,mean_apples,max_apples\n10,90,0.5,2\n"],
    "maps": [b"....\n.##.\r\n....\n....\n\n"],
    # The target adds the checksum.
    "models": [(DATA / "model-v1.model").read_bytes()[:-32]],
    "replays": [
        (DATA / f"{name}-v1.json").read_bytes()
        for name in ("replay", "battle-replay", "move-request")
    ],
    "result-files": [
        (DATA / f"{name}-v1.jsonl").read_bytes() for name in ("results", "battle-results")
    ],
    "seed-ranges": [b"1-100, 7,18446744073709551615", b"18x12", b"1.5s"],
    "token-files": [b"# Users\nname 0123456789abcdef\r\n'A B',fedcba9876543210\n"],
}


def fuzz(target: str, seconds: int, seed: int) -> bool:
    corpus = FOLDER / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(EXAMPLES[target]):
        (corpus / f"example-{number}").write_bytes(example)
    flags = [f"-max_total_time={seconds}", f"-seed={seed}", "-timeout=60", "-close_fd_mask=2"]
    done = subprocess.run(
        [FOLDER / "bin" / "fuzz", corpus, *flags, f"-artifact_prefix={FOLDER}/{target}-"],
        env=os.environ | {"SNAKEPIT_FUZZ_TARGET": target},
        capture_output=True,
        text=True,
        errors="replace",
    )
    ending = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr)
    if done.returncode != 0 or not ending:
        report = re.sub(r"(?m)^(#\d|\tNEW_FUNC).*\n", "", done.stderr)
        print(f"{target} failed:\n{report[-8000:]}", flush=True)
        return False
    print(f"{target}: {int(ending[1]):,} inputs, {int(ending[2]):,} edges", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(EXAMPLES), default=list(EXAMPLES))
    parser.add_argument("--seconds", type=int, default=4, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(
            pool.map(lambda name: fuzz(name, options.seconds, options.seed), options.only)
        )
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
