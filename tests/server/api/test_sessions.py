import re
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from harness import Server
from snakepit.v1 import game_pb2, sessions_pb2
from wire import CIRCLING, ENDLESS_RULES, Sessions, evaluate, fails, games_of

SMALL = {"width": 6, "height": 6}


@pytest.fixture
def sessions(channel):
    return Sessions(channel)


def test_a_new_session_has_the_default_rules_and_an_unguessable_id(sessions):
    session = sessions.create(seed=0)
    assert re.fullmatch("[0-9a-f]{32}", session.id)
    assert (session.rules.width, session.rules.starve_steps) == (18, 3240)
    assert session.HasField("seed")
    assert [(apple.x, apple.y) for apple in session.state.position.apples] == [(16, 15)]


def test_dying_is_an_ok_reply_and_a_later_move_is_refused(sessions):
    session = sessions.create(seed=1)
    reply = sessions.move(session, "RLUUU")
    assert reply.steps_played == 2
    assert reply.session.state.score.outcome == game_pb2.OUTCOME_HIT_SELF
    with fails("FAILED_PRECONDITION", "ended at step 2"):
        sessions.move(session, "U")
    with fails("FAILED_PRECONDITION"):
        sessions.run_bot(session, "follow")


def test_a_move_sent_many_times_with_one_expected_step_is_played_once(sessions):
    session = sessions.create(seed=1)

    def send(step):
        try:
            return sessions.move(session, "R", expected_step=step).steps_played
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.ABORTED
            return 0

    with ThreadPoolExecutor(8) as pool:
        for step in range(5):
            assert sum(pool.map(send, [step] * 8)) == 1
    with fails("ABORTED", "expected_step is 0, but the game is at step 5"):
        sessions.run_bot(session, "follow", expected_step=0)


def test_a_bad_letter_plays_none_of_the_moves(sessions):
    session = sessions.create(seed=1)
    for moves, text in [("RRX", 'moves: character 3 is "X"'), ("", "length of moves is 0")]:
        with fails("INVALID_ARGUMENT", text):
            sessions.move(session, moves)
    assert sessions.get(session).state.score.steps == 0


def test_a_retried_create_returns_the_same_session(sessions):
    first = sessions.create(request_id="retry")
    assert sessions.create(request_id="retry").id == first.id
    with fails("ALREADY_EXISTS"):
        sessions.create(request_id="retry", seed=2)


def test_a_seed_that_the_server_chose_is_hidden_until_the_end(sessions):
    session = sessions.create(rules=SMALL)
    watched = next(sessions.call("WatchSession", session_id=session.id)).snapshot
    for seen in (session, watched, sessions.move(session, "U").session):
        assert not seen.HasField("seed")
    with fails("FAILED_PRECONDITION", "hidden"):
        list(sessions.call("GetReplay", session_id=session.id))
    end = sessions.run_bot(session, "follow").session
    assert sessions.create(rules=SMALL, seed=end.seed).state == session.state


def test_the_leaving_tail_is_a_safe_move(sessions):
    state = sessions.move(sessions.create(rules=SMALL, seed=1), "RULD").session.state
    assert len(state.position.snakes[0].body) == 4
    assert game_pb2.DIRECTION_RIGHT in state.safe_moves


def test_a_bot_plays_the_same_game_in_many_calls_as_in_one(sessions):
    whole = sessions.run_bot(sessions.create(rules=SMALL, seed=4), "shortest:loop=maze")
    session = sessions.create(rules=SMALL, seed=4)
    while session.state.score.outcome == game_pb2.OUTCOME_IN_PROGRESS:
        reply = sessions.run_bot(session, "shortest:loop=maze", steps=7)
        session = reply.session
    assert (session.state, reply.counters) == (whole.session.state, whole.counters)


def test_a_bot_reports_its_reason_and_its_route(sessions):
    session = sessions.create(seed=1)
    reply = sessions.run_bot(session, "search", steps=1)
    assert reply.reason == game_pb2.REASON_ROUTE
    assert sessions.move(session, reply.route).session.state.score.apples == 1


def test_a_cancelled_bot_leaves_its_moves_and_frees_the_session(sessions):
    session = sessions.create(rules=ENDLESS_RULES, seed=1)
    watch = sessions.call("WatchSession", session_id=session.id)
    next(watch)
    request = sessions_pb2.RunBotRequest(session_id=session.id, bot={"name": "search"})
    running = sessions.stub.RunBot.future(request)
    next(watch)
    with fails("ABORTED", "another call"):
        sessions.move(session, "U")
    running.cancel()
    while True:
        try:
            assert sessions.run_bot(session, "search", steps=1).session.state.score.steps > 1
            break
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.ABORTED
    sessions.call("DeleteSession", session_id=session.id)
    with fails("NOT_FOUND"):
        list(watch)


def test_the_beginning_of_a_replay_makes_a_live_session(sessions):
    header = {"rules_version": 1, "seed": 1, "rules": {"rival": {}}}
    messages = [{"header": header}, {"chunk": {"moves": "DD", "rival_moves": "UU"}}]
    requests = (sessions_pb2.CreateSessionFromReplayRequest(**fields) for fields in messages)
    session = sessions.stub.CreateSessionFromReplay(requests).session
    assert session.state.position.snakes[1].body[0] == game_pb2.Point(x=11, y=6)
    assert sessions.move(session, "D", expected_step=2).steps_played == 1


HEADER = {"rules_version": 1, "seed": 1}


@pytest.mark.parametrize(
    ("messages", "text"),
    [
        ([], "no header"),
        ([{"chunk": {"moves": "U"}}], "header must be in the first message"),
        ([{"header": HEADER}, {"header": HEADER}], "only there"),
        ([{"header": {"seed": 1, "rules_version": 2}}], "rules_version is 2"),
        ([{"header": {"rules_version": 1}}], "seed is required"),
        ([{"header": HEADER, "chunk": {"moves": "LL"}}], "although the game ended"),
        ([{"header": HEADER, "chunk": {"moves": "L"}}, {"chunk": {"moves": "L"}}], "game ended"),
        ([{"header": HEADER, "chunk": {"moves": "U", "rival_moves": "U"}}], "left over"),
        ([{"header": {**HEADER, "rules": {"rival": {}}}, "chunk": {"moves": "U"}}], "no move"),
        (
            [{"header": {**HEADER, "score": {"steps": 2}}, "chunk": {"moves": "U"}}],
            "its moves give",
        ),
    ],
)
def test_a_replay_that_does_not_fit_is_refused(sessions, messages, text):
    requests = (sessions_pb2.CreateSessionFromReplayRequest(**fields) for fields in messages)
    with fails("INVALID_ARGUMENT", text):
        sessions.stub.CreateSessionFromReplay(requests)


def test_sessions_are_capped_and_listed_in_pages():
    with Server("--max-sessions", 5) as server, grpc.insecure_channel(server.address) as channel:
        sessions = Sessions(channel)
        created = sorted(sessions.create().id for _ in range(5))
        with fails("RESOURCE_EXHAUSTED", "at most 5 sessions (--max-sessions)"):
            sessions.create()
        pages = [sessions.call("ListSessions", page_size=2)]
        while token := pages[-1].next_page_token:
            pages.append(sessions.call("ListSessions", page_size=2, page_token=token))
        assert len(pages) == 3
        assert [listed.id for page in pages for listed in page.sessions] == created


def test_an_idle_session_expires_and_its_watcher_is_told():
    with (
        Server("--session-idle-seconds", 1) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        sessions = Sessions(channel)
        session = sessions.create()
        with fails("NOT_FOUND", "expired"):
            list(sessions.call("WatchSession", session_id=session.id))
        with fails("NOT_FOUND"):
            sessions.get(session)


def test_each_of_many_watchers_learns_every_move_and_the_end(channel):
    sessions = Sessions(channel)
    session = sessions.create(rules=CIRCLING, seed=1)
    watchers = [sessions.call("WatchSession", session_id=session.watch_id) for _ in range(40)]
    for watcher in watchers:
        assert next(watcher).HasField("snapshot")
    for _ in range(50):
        sessions.move(session, "DLUR")
    for watcher in watchers:
        moves = ""
        while len(moves) < 200:
            moves += next(watcher).delta.snakes[0].moves
        assert moves == "DLUR" * 50
    sessions.call("DeleteSession", session_id=session.id)
    for watcher in watchers:
        with fails("NOT_FOUND"):
            next(watcher)


def test_a_champion_that_starves_had_no_guarantee(channel):
    sessions, seen = Sessions(channel), set()
    for wasted_moves in (0, 340, 352, 356, 358, 359):
        session = sessions.create(rules={"width": 6, "height": 6}, seed=1)
        if wasted_moves:
            sessions.move(session, ("DLUR" * 90)[:wasted_moves])
        reply = sessions.run_bot(session, "champion")
        seen.add((reply.session.state.score.outcome, reply.counters[0].value))
    rules = {"width": 6, "height": 6, "starve_steps": 5}
    for game in games_of(evaluate(channel, "champion", rules=rules)):
        seen.add((game.score.outcome, game.counters[0].value))
    assert seen == {(game_pb2.OUTCOME_FILLED, 1), (game_pb2.OUTCOME_STARVED, 0)}
