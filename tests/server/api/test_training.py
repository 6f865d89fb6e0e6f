"""TrainingService, and models wherever a bot is named, at the level of messages."""

import hashlib
import struct

import grpc
import pytest

from harness import DATA, Server
from snakepit.v1 import sessions_pb2
from snakepit.v1 import training_pb2 as pb
from snakepit.v1.training_pb2_grpc import TrainingServiceStub
from wire import Sessions, evaluate, fails, games_of

SMALL = {"rules": {"width": 6, "height": 6}, "hidden_sizes": [8], "batch_size": 4}
GOLDEN = (DATA / "model-v1.model").read_bytes()


def train(channel, settings=SMALL, **fields):
    return TrainingServiceStub(channel).Train(pb.TrainRequest(settings=settings, **fields))


def model_of(channel, games=1, **settings):
    return list(train(channel, SMALL | settings, games=games))[-1].checkpoint.model


def net(model):
    return {"name": "net:model=a.model", "attachments": [{"name": "model", "data": model}]}


def converse(channel, *orders):
    requests = [pb.VectorEnvironmentRequest(**order) for order in orders]
    return list(TrainingServiceStub(channel).VectorEnvironment(iter(requests)))


def test_a_training_streams_its_start_its_curve_and_checkpoints(channel):
    start, *news = train(channel, games=25, progress_games=10, checkpoint_games=20)
    assert (start.start.planned_games, start.start.settings.discount) == (25, 0.99)
    kinds = [(kind := n.WhichOneof("event"), getattr(n, kind).games) for n in news]
    assert kinds == [
        ("progress", 10),
        ("progress", 20),
        ("checkpoint", 20),
        ("progress", 25),
        ("checkpoint", 25),
    ]
    points = [n.progress for n in news if n.HasField("progress")]
    assert sum(p.mean_steps * p.recent_games for p in points) == pytest.approx(points[-1].steps)
    assert news[-1].checkpoint.sha256 == hashlib.sha256(news[-1].checkpoint.model).hexdigest()


def test_the_settings_that_the_server_fills_in_mean_the_same(channel):
    def plan(settings):
        return TrainingServiceStub(channel).PlanTraining(pb.PlanTrainingRequest(settings=settings))

    for vision, name in [(pb.VISION_UNSPECIFIED, "senses"), (pb.VISION_BOARD, "board")]:
        first = plan({"vision": vision})
        assert first.file_name == f"net-{name}-18x18.model"
        assert plan(first.settings) == first


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"vision": 7}, "vision is 7"),
        ({"hidden_sizes": [8] * 5}, "hidden_sizes is 5"),
        ({"hidden_sizes": [0]}, "hidden_sizes is 0"),
        ({"hidden_sizes": [512, 512]}, "at most 262144"),
        ({"learning_rate": float("nan")}, "learning_rate is nan"),
        ({"discount": 1.5}, "discount is 1.5"),
        ({"return_steps": 0}, "return_steps is 0"),
        ({"batch_size": 257}, "batch_size is 257"),
        ({"replay_size": 2**32 - 1}, "replay_size is"),
        ({"steps_per_update": 0}, "steps_per_update is 0"),
        ({"updates_per_target": 0}, "updates_per_target is 0"),
        ({"final_exploration": -1}, "final_exploration is -1"),
    ],
)
def test_bad_settings_are_named(channel, settings, text):
    with fails("INVALID_ARGUMENT", text):
        list(train(channel, settings))


def test_trainings_are_limited_and_a_cancelled_one_frees_its_place_and_worker():
    with (
        Server("--threads", 1, "--max-trainings", 1) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        endless = train(channel, games=10**7, progress_games=10**7, checkpoint_games=10**7)
        next(endless)
        with fails("RESOURCE_EXHAUSTED", "--max-trainings"):
            list(train(channel, games=1))
        assert len(games_of(evaluate(channel, "greedy", 3))) == 3
        endless.cancel()
        server.wait_until_idle()
        assert model_of(channel)


def test_a_session_tells_two_models_of_one_name_apart(channel):
    sessions = Sessions(channel)
    session = sessions.create(rules={"width": 5, "height": 4}, seed=3)
    sessions.call("RunBot", session_id=session.id, bot=net(GOLDEN), steps=1)
    # It can be refused only if it is really seated in place of the first.
    other = net(model_of(channel, vision=pb.VISION_BOARD))
    with fails("INVALID_ARGUMENT", "board of 6x6, but this one is 5x4"):
        sessions.call("RunBot", session_id=session.id, bot=other, steps=1)


def test_a_replay_verifies_without_its_rivals_model_but_needs_it_to_go_on(channel):
    sessions = Sessions(channel)
    rival = net(model_of(channel))
    played = sessions.create(rules={"width": 12, "height": 12, "rival": rival}, seed=1)
    state = sessions.move(played, "DD").session.state
    header, *chunks = sessions.call("GetReplay", session_id=played.id)

    def upload():
        make = sessions_pb2.CreateSessionFromReplayRequest
        requests = [make(header=header.header), *(make(chunk=each.chunk) for each in chunks)]
        return sessions.stub.CreateSessionFromReplay(iter(requests)).session

    copy = upload()
    assert copy.state == state
    with fails("FAILED_PRECONDITION", "was not sent"):
        sessions.move(copy, "R")
    with fails("FAILED_PRECONDITION", "was not sent"):
        sessions.run_bot(copy, "greedy")
    with fails("FAILED_PRECONDITION", "was not sent"):
        list(evaluate(channel, "greedy", rules=header.header.rules))
    with fails("FAILED_PRECONDITION", "was not sent"):
        setup = {"rules": header.header.rules, "slots": 1}
        step = {"step": {"actions": b"\0"}}
        converse(channel, {"setup": setup}, {"reset": {"seeds": [1]}}, step)
    header.header.rules.rival.attachments.add(**rival["attachments"][0])
    assert sessions.move(upload(), "R").session.state == sessions.move(played, "R").session.state


def test_a_finished_game_gives_its_final_observation_and_the_next_games_first(channel):
    rules = {"width": 4, "height": 4, "max_steps": 2}
    setup = {"rules": rules, "slots": 2, "include_states": True}
    spaces, start, first, second = converse(
        channel,
        {"setup": setup},
        {"reset": {"seeds": [1, 2]}},
        {"step": {"actions": bytes([0, 2])}},
        {"step": {"actions": bytes([0, 0])}},
    )
    assert (spaces.spaces.observation_size, spaces.spaces.action_count) == (14, 3)
    assert start.frame.states[1] == Sessions(channel).create(rules=rules, seed=2).state
    assert (first.frame.action_masks[:3], first.frame.finished_scores) == (b"\0\1\1", b"")
    frame = second.frame
    assert (frame.terminated, frame.truncated) == (b"\1\0", b"\0\1")
    assert struct.unpack("<2f", frame.rewards)[0] == -10
    scores = struct.iter_unpack("<5Q", frame.finished_scores)
    assert [(slot, seed, steps) for slot, seed, _, steps, _ in scores] == [(0, 1, 2), (1, 2, 2)]
    assert frame.finished_observations[:56] == first.frame.observations[:56]
    # Danger and heading are those of the start again.
    assert (
        frame.observations[:28] == start.frame.observations[:28] != frame.finished_observations[:28]
    )


SETUP = {"setup": {"slots": 2}}
RESET = {"reset": {"seeds": [1, 2]}}


@pytest.mark.parametrize(
    ("orders", "text"),
    [
        ([RESET], "setup must be in the first message"),
        ([SETUP, SETUP], "and only there"),
        ([SETUP, {}], "no reset and no step"),
        ([{"setup": {}}], "slots is 0"),
        ([{"setup": {"slots": 4096}}], "on 18x18, slots is 4096"),
        ([{"setup": {"slots": 500, "include_states": True}}], "with include_states"),
        ([{"setup": {"slots": 1, "discount": 2}}], "discount is 2"),
        ([{"setup": {"slots": 1, "actions": 9}}], "actions is 9"),
        ([SETUP, {"reset": {"seeds": [1]}}], "seeds is 1, but slots is 2"),
        ([SETUP, RESET, {"step": {"actions": b"\0"}}], "actions is 1, but slots is 2"),
        ([SETUP, RESET, {"step": {"actions": b"\0\xff"}}], "actions is 255"),
    ],
)
def test_bad_orders_are_named(channel, orders, text):
    with fails("INVALID_ARGUMENT", text):
        converse(channel, *orders)


def test_a_step_needs_a_reset(channel):
    with fails("FAILED_PRECONDITION", "a reset must come before"):
        converse(channel, SETUP, {"step": {"actions": b"\0\0"}})


@pytest.mark.parametrize(("slots", "states"), [(32, False), (8, True)])
def test_the_largest_frames_fit_a_message(channel, slots, states):
    rules = {"width": 128, "height": 128, "max_steps": 1, "apple_count": 16_000 if states else 1}
    setup = {"rules": rules, "slots": slots, "vision": pb.VISION_BOARD, "include_states": states}
    orders = (
        {"setup": setup},
        {"reset": {"seeds": range(slots)}},
        {"step": {"actions": bytes(slots)}},
    )
    assert len(converse(channel, *orders)[-1].frame.finished_scores) == 40 * slots


def test_observe_needs_positions_of_one_size(channel):
    def observe(*widths):
        snakes = [{"body": [{"x": 1}, {"x": 0}]}]
        positions = [
            {"width": w, "height": 4, "snakes": snakes, "apples": [{"y": 1}]} for w in widths
        ]
        return TrainingServiceStub(channel).Observe(pb.ObserveRequest(positions=positions))

    assert observe(4, 4).action_masks == b"\1\1\0" * 2
    with fails("INVALID_ARGUMENT", "one size"):
        observe(4, 5)
    with fails("INVALID_ARGUMENT", "positions is empty"):
        observe()
