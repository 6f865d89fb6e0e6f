"""Shorthands for tests that speak the protocol of contests directly."""

import contextlib

from battle_wire import TwoWay, answer_to, open_move
from wire import bearer, send, serving

TOKENS = {user: f"{user}-0123456789abcdef" for user in ("teacher", "ann", "bob")}
SOLO = {"rules": {"width": 4, "height": 4}, "games": 6}


class Contests:
    """The calls of one user, or of anyone."""

    def __init__(self, channel, user=None):
        self._channel = channel
        self._options = {"metadata": bearer(TOKENS[user])} if user else {}

    def stream(self, method, **fields):
        return send(self._channel, method, fields, **self._options)

    def call(self, method, **fields):
        (reply,) = self.stream(method, **fields)
        return reply

    def create(self, name, built_in=None, **settings):
        """By default a solo contest has no built-in bot, and a ladder only `greedy`."""
        names = built_in or (["greedy"] if "ladder" in settings else [])
        settings = {"name": name, "move_timeout_ms": 60_000} | settings
        settings["built_in"] = {"bots": [{"name": bot} for bot in names]}
        return self.call("CreateContest", settings=settings).contest

    def standings(self, contest):
        return self.call("GetStandings", contest=contest).standings

    def row(self, contest, name):
        (row,) = (entry for entry in self.standings(contest).entries if entry.name == name)
        return row

    def games(self, contest, **fields):
        games, token = [], ""
        while True:
            page = self.call("ListContestGames", contest=contest, page_token=token, **fields)
            games += page.games
            if not (token := page.next_page_token):
                return games

    def enter(self, method, contest, name, built_in=None, **start):
        """Opens a SubmitEntry or a JoinLadder call, and reads its greeting."""
        entrant = {"contest": contest, "name": name, "built_in": built_in and {"name": built_in}}
        first = {"start": {"entrant": entrant, **start}}
        call = TwoWay(self._channel, method, first, **self._options)
        try:
            call.entry = next(call.responses).entry
        except BaseException:
            call.close()
            raise
        return call

    def submit(self, *arguments, **start):
        return self.enter("SubmitEntry", *arguments, **start)

    def join(self, *arguments, **start):
        return self.enter("JoinLadder", *arguments, **start)


@contextlib.contextmanager
def classroom(folder, *flags):
    """Yields the calls of a teacher, who is an organizer, and of two students."""
    tokens = folder / "tokens"
    tokens.write_text("".join(f"{user} {token}\n" for user, token in TOKENS.items()))
    with serving("--tokens", tokens, "--organizers", "Teacher", *flags) as (_, channel):
        yield [Contests(channel, user) for user in TOKENS]


def turns_of(call):
    return (turn for response in call.responses for turn in response.turns)


def play_solo(call, moves="U" * 4):
    """Gives every turn the same answer, and returns the entry as the call ends."""
    entry = call.entry
    with call:
        for response in call.responses:
            entry = response.entry if response.HasField("entry") else entry
            for turn in response.turns:
                if not is_last(turn):
                    call.send(answers=[{"game": turn.game, "moves": moves}])
    return entry


def is_last(turn):
    return (turn.start if turn.HasField("start") else turn.delta).score.outcome != 1


def ladder_results(call):
    """Plays open moves, and yields each game's result."""
    with call:
        for response in call.responses:
            for turn in response.turns:
                if not turn.is_over:
                    call.send(answers=[answer_to(turn, move=open_move(turn))])
            if response.HasField("result"):
                yield response.result
