#!/usr/bin/env python3
"""Measures the server's peak memory over many 6x6 games. Exits with 1 at 100 MB or more."""

from __future__ import annotations

import argparse
import signal
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import SNAKEPIT, Server


def peak_megabytes(games: int, flags: list[str], stall: bool) -> float:
    with Server() as server:
        command = [SNAKEPIT, "eval", "shortcut", "--size=6x6", f"--seeds=1-{games}", "--format=csv"]
        command += ["--server", server.address, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as client:
            assert client.stdout is not None
            client.stdout.readline()
            if stall:
                client.send_signal(signal.SIGSTOP)
                server.wait_until_idle()
                client.send_signal(signal.SIGCONT)
            received = sum(1 for _ in client.stdout)
        assert received == games, f"{received} of {games} games arrived"
        return server.peak_megabytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    games = parser.parse_args().games
    print("| Client | Server's peak, MB |\n|---|--:|")
    worst = 0.0
    for label, flags, stall in [
        ("reads everything", [], False),
        ("stops reading until the server is idle", [], True),
        ("the same, with `--moves`", ["--moves"], True),
    ]:
        peak = peak_megabytes(games, flags, stall)
        worst = max(worst, peak)
        print(f"| {label} | {peak:.0f} |", flush=True)
    return 0 if worst < 100 else 1


if __name__ == "__main__":
    sys.exit(main())
