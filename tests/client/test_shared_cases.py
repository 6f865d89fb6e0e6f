"""The C++ and Python clients give the same verdict on each case in tests/data/cases."""

import json
import os

import pytest

import snakepit as package
from harness import DATA, Server, snakepit
from snakepit._access import Access


def cases(name):
    listed = json.loads((DATA / "cases" / f"{name}.json").read_text())["cases"]
    names = [case.get("name", case.get("text")) for case in listed]
    return pytest.mark.parametrize("case", listed, ids=names)


def write_changed(golden, case, path):
    text = golden.read_text() * case.get("repeat", 1)
    for old, new in case.get("replace", []):
        assert old in text
        text = text.replace(old, new)
    content = text.encode(case.get("encoding", "utf-8"))
    if "cut_after_bytes" in case:
        mark, more = case["cut_after_bytes"]
        content = content[: content.index(mark.encode()) + len(mark) + more]
    path.write_bytes(content[: len(content) - case.get("cut_bytes", 0)])
    return path


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


@cases("result-files")
def test_a_result_file(case, tmp_path, server, client):
    golden = DATA / "results-v1.jsonl"
    path = write_changed(golden, case, tmp_path / "results.jsonl")
    words = ["eval", path, "--format=jsonl", "--moves", "--apple-steps", "--server", server.address]
    if "error" in case:
        assert case["error"] in snakepit(*words, status=2).stderr
        with pytest.raises(package.InvalidInputError) as raised:
            client.load_results(path)
        assert case["error"] in str(raised.value)
        return
    client.load_results(path).save(tmp_path / "saved")
    read = lines_of(snakepit(*words).stdout)
    assert read == lines_of((tmp_path / "saved").read_text())
    assert read[:-1] == lines_of(golden.read_text())[:-1]


@cases("battle-result-files")
def test_a_result_file_of_battles(case, tmp_path, server, client):
    golden = DATA / "battle-results-v1.jsonl"
    path = write_changed(golden, case, tmp_path / "results.jsonl")
    words = ["--seed=1", "--game=2", "--server", server.address]
    if "error" in case:
        assert case["error"] in snakepit("why", path, *words, status=2).stderr
        with pytest.raises(package.InvalidInputError) as raised:
            client.load_battles(path)
        assert case["error"] in str(raised.value)
        return
    assert snakepit("why", path, *words).stdout == snakepit("why", golden, *words).stdout
    assert client.load_battles(path) == client.load_battles(golden)


@cases("replays")
def test_a_replay(case, tmp_path, server, client):
    check_replay(DATA / "replay-v1.json", case, tmp_path, server, client)


@cases("battle-replays")
def test_a_replay_of_a_battle(case, tmp_path, server, client):
    check_replay(DATA / "battle-replay-v1.json", case, tmp_path, server, client)


def check_replay(golden, case, tmp_path, server, client):
    path = write_changed(golden, case, tmp_path / "replay.json")
    words = ["replay", path, "--server", server.address]
    if "error" in case:
        assert case["error"] in snakepit(*words, status=2).stderr
        with pytest.raises(package.InvalidInputError) as raised:
            client.why(package.Replay.load(path))
        assert case["error"] in str(raised.value)
        return
    assert snakepit(*words).stdout == snakepit("replay", golden, *words[2:]).stdout
    package.Replay.load(path).save(tmp_path / "saved")
    assert (tmp_path / "saved").read_text() == golden.read_text()


@cases("times")
def test_a_time(case, server, monkeypatch):
    monkeypatch.setenv("SNAKEPIT_RESUME_TIMEOUT", case["text"])
    snakepit("health", "--server", server.address, status=2 if case["seconds"] is None else 0)
    if case["seconds"] is None:
        with pytest.raises(package.InvalidInputError, match="must be a time"):
            Access().resume_seconds()
    else:
        assert Access().resume_seconds() == case["seconds"]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    tokens = tmp_path_factory.mktemp("server") / "tokens"
    tokens.write_text("secret-0123456789\n")
    with Server("--tokens", tokens) as running:
        yield running


@cases("token-files")
def test_a_token_file(case, tmp_path, guarded):
    (tmp_path / "token").write_bytes(case["text"].encode())
    environment = os.environ | {"SNAKEPIT_TOKEN_FILE": str(tmp_path / "token")}
    status = 0 if case["is_good"] else 2
    snakepit("bots", "--server", guarded.address, env=environment, status=status)
    with package.Client(guarded.address, token_file=tmp_path / "token") as client:
        if case["is_good"]:
            assert "greedy" in client.bots()
        else:
            with pytest.raises(package.InvalidInputError):
                client.bots()
