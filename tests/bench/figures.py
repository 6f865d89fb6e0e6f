#!/usr/bin/env python3
"""Prints the built-in bots' figures beside the published ones. Exits with 1 if one is off."""

from __future__ import annotations

import argparse
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from harness import Line, evaluate

TOLERANCE = 0.015

# Mean steps to fill 18x18, from the sources that docs/bots.md credits.
PUBLISHED_STEPS = {
    "follow": 25_968,
    "follow:loop=maze": 26_017,
    "shortcut": 13_837,
    "shortcut:margin=3": 13_853,
    "shortcut:cutoff=1": 24_787,
    "shortcut:cutoff=1,gap_cap=0.2": 21_472,
    "shortcut:loop=maze": 13_981,
    "shortest": 13_699,
    "shortest:loop=maze": 13_601,
}
PUBLISHED_TURNS = {"follow": 2_885, "follow:loop=maze": 11_374}


class Table:
    def __init__(self) -> None:
        self.holds = True
        print("| Bot | Figure | Published | Snakepit |\n|---|---|--:|--:|")

    def row(self, bot: str, figure: str, published: str, ours: str, holds: bool = True) -> None:
        self.holds &= holds
        print(f"| `{bot}` | {figure} | {published} | {ours}{'' if holds else ' OFF'} |", flush=True)

    def near(self, bot: str, figure: str, published: int, ours: float) -> None:
        error = ours / published - 1
        self.row(
            bot, figure, f"{published:,}", f"{ours:,.0f} ({error:+.1%})", abs(error) <= TOLERANCE
        )


def steps_to_300(games: list[Line]) -> float:
    return statistics.fmean(game["apple_steps"][299] for game in games if game["apples"] >= 300)


def add_loop_bots(table: Table, seeds: str) -> None:
    means = {}
    for bot, published in PUBLISHED_STEPS.items():
        _, games, summary = evaluate(bot, seeds, "--apple-steps")
        means[bot] = summary["filled_steps"]["mean"]
        table.holds &= summary["fill_rate"] == 1
        table.near(bot, "steps to fill", published, means[bot])
        if bot in PUBLISHED_TURNS:
            turns = summary["direction_changes"]["mean"]
            table.near(bot, "direction changes", PUBLISHED_TURNS[bot], turns)
        if bot == "shortcut":
            table.near(bot, "steps to 300 apples", 13_713, steps_to_300(games))
    for cutoff in (0.25, 0.4, 0.6, 0.75):
        bot = f"shortcut:cutoff={cutoff}"
        mean = evaluate(bot, seeds)[2]["filled_steps"]["mean"]
        table.row(bot, "steps to fill", "worse than 0.5", f"{mean:,.0f}", mean > means["shortcut"])


def add_reckless(table: Table, seeds: str) -> None:
    _, games, summary = evaluate("reckless", seeds)
    rate, apples = summary["fill_rate"], summary["apples"]["median"]
    length = summary["counters"]["left_loop_order_at_length"]["median"]
    later = statistics.median(g["steps"] - g["counters"]["left_loop_order_at_step"] for g in games)
    table.row("reckless", "games filled", "0%", f"{rate:.0%}", rate == 0)
    table.row("reckless", "median apples", "50", f"{apples:.0f}", 45 <= apples <= 55)
    table.row("reckless", "median length on leaving loop order", "29", f"{length:.0f}")
    table.row("reckless", "median steps from then to death", "671", f"{later:,.0f}")


def add_search(table: Table, seeds: str) -> None:
    _, games, summary = evaluate("search", seeds, "--apple-steps")
    table.near("search", "steps to 300 apples", 13_438, steps_to_300(games))
    table.row("search", "games filled", "14%", f"{summary['fill_rate']:.0%}")
    apples = evaluate("search", seeds, "--size=10x10")[2]["apples"]["mean"]
    table.row("search", "apples on 10x10", "93", f"{apples:.1f}", apples >= 93)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    seeds = f"--seeds=1-{parser.parse_args().games}"
    table = Table()
    add_loop_bots(table, seeds)
    add_reckless(table, seeds)
    add_search(table, seeds)
    return 0 if table.holds else 1


if __name__ == "__main__":
    sys.exit(main())
