"""Gathers one bot's results, from one call or from several if its run had to resume."""

from __future__ import annotations

from typing import Any

from snakepit._errors import ConflictError
from snakepit._formats.values import value_of
from snakepit._results import Game, Results, game_from_proto, results_from_proto
from snakepit.v1 import game_pb2, results_pb2


def check_same_run(first: Any, later: Any) -> None:
    """Raises ConflictError unless two runs, solo or of battles, play the same."""
    ours, theirs = value_of(first), value_of(later)
    for key in ours.keys() - {"server_version", "name"}:
        if ours[key] != theirs[key]:
            raise ConflictError(
                f"cannot resume the run: it had another {key}. It needs the same bots, rules and "
                "seeds, and the same revision of each"
            )


class Collector:
    """Turns one bot's EvaluateResponse messages into Results."""

    def __init__(self, with_apple_steps: bool) -> None:
        self.run: results_pb2.Run | None = None
        self.games: list[Game] = []
        self.has_resumed = False
        self.summary = results_pb2.Summary(partial=True)
        """Covers only the first call's games, so whoever resumes the run must replace it."""
        self._with_apple_steps = with_apple_steps
        self._chunks: list[game_pb2.MoveChunk] = []

    def add(self, message: Any) -> list[Game]:
        """Takes in the next message, and returns the games that are new in it."""
        games = []
        match message.WhichOneof("event"):
            case "run":
                self._chunks = []
                self.has_resumed = self.run is not None
                self.run = self.run or message.run
                check_same_run(self.run, message.run)
            case "chunk":
                self._chunks.append(message.chunk)
            case "batch":
                # A call resumes at the first game that any of its bots lacks, so some may repeat.
                games = [self._game(game) for game in message.batch.games]
                games = [game for game in games if game.index >= len(self.games)]
                self.games += games
                if not self.has_resumed:
                    self.summary = message.batch.summary
            case "summary" if not self.has_resumed:
                self.summary = message.summary
        return games

    def results(self) -> Results | None:
        """The results so far, or None if the run has not begun."""
        if self.run is None:
            return None
        # Ctrl-C may have come between a batch's games and its summary.
        games = self.games if self.has_resumed else self.games[: self.summary.games]
        return results_from_proto(self.run, games, self.summary)

    def _game(self, message: results_pb2.GameResult) -> Game:
        assert self.run is not None
        if self._chunks:
            chunks, self._chunks = [*self._chunks, message.moves], []
            message.moves.moves = "".join(chunk.moves for chunk in chunks)
            message.moves.rival_moves = "".join(chunk.rival_moves for chunk in chunks)
        return game_from_proto(self.run, message, self._with_apple_steps)
