"""No request may crash the server: seeded random messages go to every call.

Wholly random messages seldom get past the first check. So each call also has a good request, which
it must accept, and gets copies of that with one random field.
"""

import collections
import random

import grpc
import pytest
from google.protobuf import message_factory
from google.protobuf.descriptor import FieldDescriptor as Field

from battle_wire import battle_bots
from contest_wire import Contests, play_solo
from harness import Server
from rpc_methods import METHODS
from wire import Sessions, send

TEXTS = ["", "URDL", "RRRR", "maze", "\x00\x1b", "é" * 3000, "shortest:loop=bfs-maze", "search"]
EXTREMES = {
    Field.CPPTYPE_INT32: [-1, -(2**31), 2**31 - 1],
    Field.CPPTYPE_UINT32: [128, 2**31, 2**32 - 1],
    Field.CPPTYPE_UINT64: [2**32, 2**63, 2**64 - 1],
    Field.CPPTYPE_DOUBLE: [float("nan"), float("inf"), -1.0],
}


RULES = {"width": 6, "height": 6}
SEEDS = {"ranges": [{"first": 1, "last": 1}]}
POSITION = RULES | {"snakes": [{"body": [{"x": 1}, {"x": 0}]}], "apples": [{"x": 1, "y": 4}]}
BATTLE_RULES = {"start": RULES | {"snakes": [{"body": [{"x": x}], "health": 9} for x in (0, 4)]}}
TEST = """{"snakepit": {"version": 1, "good": ["up"]},
"board": {"width": 3, "height": 3, "snakes": [{"body": [{"x": 0, "y": 0}], "health": 9}]}}"""
CHANGE_CONTESTS = ("CreateContest", "CloseContest", "DeleteContest", "SubmitEntry", "JoinLadder")
CHANGE_CONTESTS += ("CorrectContest", "StartFinal")
# Wherever the snake starts, going up ends the game.
FATAL_MOVES = "U" * RULES["height"]


def good_requests(bot, session_id, replay):
    """For each call, the messages of a request that it accepts. A new call must be added."""
    session, spec = {"session_id": session_id}, {"name": bot}
    score = replay[0]["header"].score
    games = [{"seed": seed, "score": score} for seed in (1, 2)]
    run = {"rules_version": 1, "rules": RULES, "bot": spec}
    training = {"rules": RULES, "hidden_sizes": [4], "replay_size": 1000}
    duel = {"bots": battle_bots("random", "greedy"), "rules": BATTLE_RULES, "seeds": SEEDS}
    # Both snakes of BATTLE_RULES leave the board at once.
    seats = [{"bot": bot, "place": 1, "cause": 3, "length": 1, "moves": "U"} for bot in (0, 1)]
    battle = {"rules_version": 1, "rules": BATTLE_RULES}
    solo, ladder = {"contest": "solo"}, {"contest": "ladder"}
    return {
        "CreateContest": [{"settings": {"name": "new", "ladder": {"width": 7}}}],
        "ListContests": [{}],
        "CloseContest": [solo],
        "CorrectContest": [solo | {"remove_entry": {"entry": 1}}],
        "StartFinal": [ladder | {"held_for": ["ann", "bob"]}],
        "ListContestActs": [solo],
        "DeleteContest": [ladder],
        "SubmitEntry": [
            {"start": {"entrant": solo | {"name": bot}}},
            {"answers": [{"moves": FATAL_MOVES}]},
        ],
        "JoinLadder": [{"start": {"entrant": ladder | {"name": bot}}}, {"answers": [{"move": 1}]}],
        "GetStandings": [solo],
        "WatchStandings": [ladder],
        "GetContestEntry": [solo | {"entry": 1}],
        "ListContestGames": [solo],
        "GetContestReplay": [solo | {"game": 1}],
        "WatchContestGame": [solo | {"game": 1}],
        "GetBackup": [{}],
        "ListBattleBots": [{}],
        "RunBattles": [duel],
        "PlayBattles": [
            {"start": {"run": duel | {"bots": battle_bots("my bot", "greedy")}}},
            {"answers": [{"move": 3}]},
        ],
        "SummarizeBattles": [
            {"run": battle | {"bots": duel["bots"]}},
            {"games": [{"seed": 1, "turns": 1, "seats": seats}]},
        ],
        "ImportBattle": [
            {"rules": BATTLE_RULES, "names": [bot]},
            {"positions": [{"turn": 1, "snakes": [{}, {}], "food": [{}], "hazards": [{}]}]},
        ],
        "TraceBattle": [
            {"replay": battle | {"seed": 1, "seats": [{"moves": "U"}] * 2}, "review": True}
        ],
        "CompareBattles": [
            {"run": battle | {"bots": duel["bots"]}},
            {"games": [{"seed": 1, "turns": 1, "seats": seats}]},
        ]
        * 2,
        "TestBot": [{"text": TEST, "bot": {"name": "greedy"}}],
        "Tune": [
            {
                "tuning": {
                    "settings": {"bot": bot, "parameters": [{"name": "x", "high": 2}]},
                    "rounds": [{"games": 4, "seeds": 2, "lead": 1}],
                },
                "battle": {"games": 4, "bots": [{}, {}], "pairs": [{"second": 1, "tied": 4}]},
            }
        ],
        "Summarize": [{"games": games}],
        "Compare": [{"run": run}, {"games": games}] * 2,
        "Diagnose": replay,
        "Trace": [replay[0] | {"bot": spec}, *replay[1:]],
        "Profile": [{"rules": RULES, "games": games}],
        "ListBots": [{}],
        "SuggestMove": [{"bot": spec, "position": POSITION}],
        "GetLoop": [RULES],
        "CountLoops": [RULES],
        "Evaluate": [{"bot": spec, "rules": RULES, "seeds": SEEDS}],
        "Play": [
            {"start": {"bots": [{"name": "mine"}], "rules": RULES, "seeds": SEEDS}},
            {"answers": [{"moves": FATAL_MOVES}]},
        ],
        "CreateSession": [{"rules": RULES | {"rival": {"name": "greedy"}}}],
        "CreateSessionFromReplay": replay,
        "GetSession": [session],
        "ListSessions": [{}],
        "DeleteSession": [session],
        "SubmitMoves": [session | {"moves": "UL"}],
        "RunBot": [session | {"bot": spec}],
        "WatchSession": [session],
        "GetReplay": [session],
        "PlanTraining": [{"settings": training}],
        "Train": [{"settings": training, "games": 1}],
        "VectorEnvironment": [
            {"setup": {"rules": RULES, "slots": 1}},
            {"reset": {"seeds": [1]}},
            {"step": {"actions": b"\0"}},
        ],
        "Observe": [{"positions": [POSITION]}],
    }


class Scrambler:
    """Gives random values to the fields of messages."""

    def __init__(self, rng, bots, session_id):
        self.rng, self.bots, self.session_id = rng, bots, session_id

    def scalar(self, field):
        rng = self.rng
        if field.name == "session_id":
            return self.session_id
        if field.name == "contest" and rng.random() < 0.8:
            return rng.choice(["solo", "ladder"])
        if field.name == "name" and rng.random() < 0.8:
            return rng.choice(self.bots)
        if field.cpp_type == Field.CPPTYPE_STRING:
            text = rng.choice(TEXTS)
            return text.encode() if field.type == Field.TYPE_BYTES else text
        if field.cpp_type == Field.CPPTYPE_BOOL:
            return rng.random() < 0.5
        if field.cpp_type in EXTREMES and rng.random() < 0.15:
            return rng.choice(EXTREMES[field.cpp_type])
        return rng.randrange(9)

    def fill_field(self, message, field):
        if not field.is_repeated and field.message_type:
            self.fill(getattr(message, field.name))
        elif not field.is_repeated:
            setattr(message, field.name, self.scalar(field))
        for _ in range(self.rng.randrange(4) if field.is_repeated else 0):
            if field.message_type:
                self.fill(getattr(message, field.name).add())
            else:
                getattr(message, field.name).append(self.scalar(field))

    def fill(self, message):
        """Sets many fields, at every depth."""
        for field in message.DESCRIPTOR.fields:
            if self.rng.random() < (
                0.9 if field.name in ("bot", "name", "session_id", "contest") else 0.35
            ):
                self.fill_field(message, field)
        return message

    def change_one_field(self, message):
        if not message.DESCRIPTOR.fields:
            return
        field = self.rng.choice(list(message.DESCRIPTOR.fields))
        if field.message_type and not field.is_repeated and message.HasField(field.name):
            self.change_one_field(getattr(message, field.name))
        else:
            self.fill_field(message, field)


def status_of(channel, method, messages, timeout):
    """A watch has no end of its own, so its first reply counts as OK."""
    requests = [message.SerializeToString() for message in messages]
    replies = send(channel, method.name, *requests, timeout=timeout)
    try:
        for _ in replies:
            if method.name in ("WatchSession", "WatchStandings"):
                replies.cancel()
                break
    except grpc.RpcError as error:
        assert error.code().name not in ("UNKNOWN", "INTERNAL", "UNAVAILABLE"), messages
        return error.code().name, error.details()
    return "OK", ""


def renew_contests(channel):
    """Leaves only a ladder, and a solo contest with one game in it."""
    anyone = Contests(channel)
    for contest in anyone.call("ListContests").contests:
        anyone.call("DeleteContest", contest=contest.link)
    anyone.create("ladder", ladder={})
    anyone.create("solo", solo={"rules": RULES, "games": 1})
    play_solo(anyone.submit("solo", "first"), FATAL_MOVES)


def lost_game(channel):
    """The messages of a short replay."""
    sessions = Sessions(channel)
    session = sessions.create(rules=RULES, seed=1)
    sessions.move(session, FATAL_MOVES)
    replies = sessions.call("GetReplay", session_id=session.id)
    return [{field.name: value for field, value in reply.ListFields()} for reply in replies]


@pytest.mark.parametrize("method", METHODS.values(), ids=lambda method: method.name)
def test_random_requests_get_an_answer_or_a_plain_error(method, tmp_path):
    rng = random.Random(method.name)
    request_type = message_factory.GetMessageClass(method.input_type)
    flags = ["--data-dir", tmp_path] if method.name == "GetBackup" else []
    with Server(*flags) as server, grpc.insecure_channel(server.address) as channel:
        bots = [bot.name for page in send(channel, "ListBots", {}) for bot in page.bots]
        assert "champion" in bots
        replay = lost_game(channel)
        renew_contests(channel)

        def begin(bot):
            if method.name in CHANGE_CONTESTS:
                renew_contests(channel)
            session = Sessions(channel).create(rules=RULES, seed=1)
            good = good_requests(bot, session.id, replay)[method.name]
            return Scrambler(rng, bots, session.id), [request_type(**fields) for fields in good]

        for _ in range(60):
            scrambler, _ = begin(rng.choice(bots))
            count = rng.randrange(1, 4) if method.client_streaming else 1
            status_of(channel, method, [scrambler.fill(request_type()) for _ in range(count)], 0.05)

        changed = collections.Counter()
        for _ in range(40):
            scrambler, messages = begin(rng.choice(bots))
            scrambler.change_one_field(rng.choice(messages))
            changed[status_of(channel, method, messages, 0.05)[0]] += 1
        # One that ran out of time was not refused, and a busy machine may make any do so.
        assert changed["OK"] + changed["DEADLINE_EXCEEDED"] > 0, changed

        for bot in bots:
            assert status_of(channel, method, begin(bot)[1], timeout=60) == ("OK", ""), bot
