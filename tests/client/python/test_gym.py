"""The Gymnasium extra, and model files in the Python package."""

import hashlib
import shutil

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import snakepit
import snakepit.gym
from harness import DATA, Server

RULES = snakepit.Rules(8, 6)
GOLDEN = DATA / "model-v1.model"


def roomiest_toward_the_apple(senses):
    return np.argmax(10 * senses[..., 11:14] + senses[..., [7, 8, 10]], axis=-1)


@pytest.fixture
def make(server):
    made = []

    def make(num_envs=None, **settings):
        settings = {"rules": RULES, "server": server.address} | settings
        if num_envs is None:
            made.append(gymnasium.make("Snakepit-v1", **settings))
        else:
            made.append(gymnasium.make_vec("Snakepit-v1", num_envs, **settings))
        return made[-1]

    yield make
    for env in made:
        env.close()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"vision": "board", "actions": "directions", "render_mode": "rgb_array"},
        {"vision": "tail-senses", "shaping": True, "render_mode": "ansi"},
        {"rules": snakepit.Rules(9, 9, random_walls=4, apple_count=3, rival="random")},
    ],
)
def test_check_env_passes_without_a_warning(make, settings):
    check_env(make(**settings).unwrapped)


def test_unseeded_resets_draw_from_np_random(make):
    def boards(env):
        return [env.reset()[0].tobytes() for _ in range(5)]

    for num_envs in (None, 3):
        env = make(num_envs, vision="board").unwrapped
        env.np_random = np.random.default_rng(5)
        first = boards(env)
        env.np_random = np.random.default_rng(5)
        assert boards(env) == first
        assert len(set(first)) > 1


@pytest.mark.parametrize("rules", [RULES, snakepit.Rules(8, 8, random_walls=3, rival="greedy")])
def test_an_agent_plays_the_same_games_in_the_env_and_in_evaluate(make, server, client, rules):
    bot = snakepit.gym.as_bot(roomiest_toward_the_apple, server=server.address)
    games = client.evaluate(bot, range(1, 4), rules=rules).games
    assert sum(game.apples for game in games) > 5
    env = make(rules=rules)
    for game in games:
        (seen, info), total = env.reset(seed=game.seed), 0
        while "outcome" not in info:
            assert list(info["action_mask"]) == list(1 - seen[:3])
            assert list(env.unwrapped.action_masks()) == list(seen[:3] == 0)
            seen, reward, terminated, _, info = env.step(roomiest_toward_the_apple(seen))
            total += reward
        assert (info["outcome"], info["apples"], info["steps"]) == (
            game.outcome,
            game.apples,
            game.steps,
        )
        assert terminated == (game.outcome != "starved")
        assert total == 10 * game.apples - 10 * game.outcome.startswith("hit_")


ALMOST_FULL = snakepit.Start(
    [[(x if y % 2 == 0 else 3 - x, y) for y in range(4) for x in range(4)][1:]], [(0, 0)]
)


@pytest.mark.parametrize(
    ("rules", "action", "ending"),
    [
        (snakepit.Rules(4, 4, start=ALMOST_FULL), 3, ("filled", True, False)),
        (snakepit.Rules(), 3, ("hit_self", True, False)),
        (snakepit.Rules(max_steps=1), 1, ("step_limit", False, True)),
        (snakepit.Rules(starve_steps=1), 1, ("starved", False, True)),
    ],
)
def test_deaths_and_wins_terminate_and_limits_truncate(make, rules, action, ending):
    env = make(rules=rules, actions="directions")
    env.reset(seed=1)
    _, _, terminated, truncated, info = env.step(action)
    assert (info["outcome"], terminated, truncated) == ending
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(action)


def test_the_vector_env_agrees_with_gymnasiums_own_until_a_game_ends(make):
    ours = make(6, vision="board", shaping=True, autoreset_mode="same_step")
    theirs = make(
        6,
        vision="board",
        shaping=True,
        vectorization_mode="sync",
        vector_kwargs={"autoreset_mode": ours.metadata["autoreset_mode"]},
    )
    assert isinstance(ours, snakepit.gym.SnakeVectorEnv)
    assert ours.observation_space == theirs.observation_space
    assert np.array_equal(ours.reset(seed=7)[0], theirs.reset(seed=7)[0])
    ours.action_space.seed(1)
    playing = np.ones(6, bool)
    while playing.any():
        actions = ours.action_space.sample()
        (seen, *rest, info), (their_seen, *their_rest, their_info) = (
            envs.step(actions) for envs in (ours, theirs)
        )
        assert seen in ours.observation_space
        assert np.array_equal(np.array(rest)[:, playing], np.array(their_rest)[:, playing])
        ended = rest[1] | rest[2]
        for slot in np.flatnonzero(playing & ended):
            assert info["_final_obs"][slot] and info["final_info"]["_steps"][slot]
            assert np.array_equal(info["final_obs"][slot], their_info["final_obs"][slot])
            assert info["final_info"]["steps"][slot] == their_info["final_info"]["steps"][slot]
        playing &= ~ended
        assert np.array_equal(seen[playing], their_seen[playing])


def test_gymnasiums_wrappers_are_right_with_the_default_settings(make):
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(make(8)))
    envs.reset(seed=1)
    envs.action_space.seed(1)
    games = 0
    while games < 50:
        *_, terminated, truncated, info = envs.step(envs.action_space.sample())
        for slot in np.flatnonzero(terminated | truncated):
            games += 1
            assert info["episode"]["l"][slot] == info["steps"][slot]
            assert info["episode"]["r"][slot] == 10 * (info["apples"][slot] - terminated[slot])


@pytest.mark.parametrize("num_envs", [None, 3])
@pytest.mark.parametrize(("max_steps", "last_step"), [(None, 2), (5, 2), (1, 1)])
def test_max_episode_steps_truncates(make, num_envs, max_steps, last_step):
    env = make(num_envs, max_episode_steps=2, rules=snakepit.Rules(max_steps=max_steps))
    env.reset(seed=1)
    for step in range(1, last_step + 1):
        _, _, terminated, truncated, _ = env.step(np.zeros(num_envs or (), int))
        assert not np.any(terminated)
        assert np.all(truncated == (step == last_step))


def test_what_belongs_to_another_kind_of_game_is_named(make, client):
    for call, text in [
        (lambda: make(rules=snakepit.BattleRules()), "a solo game needs Rules"),
        (lambda: make(2, rules=snakepit.Rules(rival=len)), "not the name of a built-in bot"),
        (
            lambda: client.evaluate("greedy", rules=snakepit.BattleRules()),
            "a solo game needs Rules",
        ),
        (lambda: client.evaluate("greedy", rules=snakepit.Rules(rival=len)), "snakepit.battle"),
        (lambda: client.evaluate("bot.py"), "cannot run bot.py: there is no such file"),
    ]:
        with pytest.raises(snakepit.InvalidInputError, match=text):
            call()


def test_pictures_show_the_game_and_then_its_end(make, client):
    text, pixels = make(render_mode="ansi"), make(render_mode="rgb_array")
    with client.create_session(RULES, seed=4) as session:
        text.reset(seed=4)
        while not session.is_over:
            session.move("right")
            text.step(0)
            assert text.render() == f"{session.state}\n"
    pixels.reset(seed=4)
    assert pixels.render().shape == (6 * 48, 8 * 48, 3)
    # Lines, free cells, the apple, the body and the head.
    assert len(np.unique(pixels.render()[::24, ::24].reshape(-1, 3), axis=0)) == 5


def test_bad_input_is_named_and_the_env_stays_usable(make):
    for settings, text in [
        ({"vision": "x"}, "vision is 'x'"),
        ({"num_envs": 5000}, "slots is 5000"),
    ]:
        with pytest.raises(snakepit.InvalidInputError, match=text):
            make(**{"num_envs": 2} | settings)
    envs = make(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(snakepit.InvalidInputError, match="seeds is 1, but slots is 2"):
        envs.reset(seed=[1])
    envs.reset(seed=[1, 2])
    for actions in ([0], [0, 3], [0, -1], [0, 256], [0.5, 1]):
        with pytest.raises(snakepit.InvalidInputError, match="2 whole numbers from 0 to 2"):
            envs.step(actions)
    assert envs.step([0, 0])[0].shape == (2, 14)


def test_a_lost_server_is_an_error_not_a_hang(make):
    with Server() as doomed:
        env = make(server=doomed.address)
        env.reset()
        doomed.kill()
        with pytest.raises(snakepit.ServerUnavailableError):
            env.step(0)


def test_a_model_file_plays_as_bot_and_rival_and_its_replay_outlives_it(client, tmp_path):
    model = shutil.copy(GOLDEN, tmp_path / "a,b.model")
    bot = f'net:veto=true, Model="{model}"'
    rules = snakepit.Rules(5, 4, rival=bot)
    results = client.evaluate(bot, [1], rules=rules, moves=True)
    assert hashlib.sha256(GOLDEN.read_bytes()).hexdigest() in results.bot
    with client.create_session(rules, seed=1) as session:
        session.run_bot(bot)
        assert session.steps == results.games[0].steps

    model.unlink()
    replay = results.replay(results.games[0])
    assert client.create_session(replay).outcome == results.games[0].outcome
    assert client.why(replay)
    with pytest.raises(snakepit.InvalidInputError, match="cannot read the model"):
        client.evaluate(bot)
