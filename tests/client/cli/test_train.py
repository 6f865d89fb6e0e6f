"""`snakepit train`, and its models in other commands."""

import csv
import hashlib
import shutil
import signal
import subprocess

import pytest

from harness import DATA, SNAKEPIT, evaluate, snakepit

SMALL = ("train", "--size=6", "--hidden-sizes=8", "--batch-size=4")
GOLDEN = DATA / "model-v1.model"


def games_in(model):
    return int.from_bytes(model.read_bytes()[24:32], "little")


def test_one_seed_gives_one_model_however_often_it_is_saved(server, tmp_path):
    a, b, c = (tmp_path / name for name in "abc")
    snakepit(*SMALL, "--games=130", "--out", a)
    snakepit(*SMALL, "--games=130", "--out", b, "--save-every=7", "--server", server.address)
    snakepit(*SMALL, "--games=130", "--out", c, "--seed=2")
    assert a.read_bytes() == b.read_bytes() != c.read_bytes()
    assert sorted(tmp_path.iterdir()) == [a, b, c]


def test_training_stops_when_its_curve_cannot_be_written(tmp_path):
    with open("/dev/full", "w") as full:
        command = [SNAKEPIT, *SMALL, "--games=10000000", "--out", tmp_path / "model"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "cannot write to standard output" in done.stderr


def test_other_rules_get_a_file_of_their_own(tmp_path):
    for rules in ([], ["--walls=3"], ["--rival=greedy", "--apples=2"]):
        snakepit("train", "--size=8", "--games=2", *rules, cwd=tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "net-senses-8x8.model",
        "net-senses-8x8-walls3.model",
        "net-senses-8x8-apples2-vs-greedy.model",
    }


def test_ctrl_c_leaves_a_whole_model_from_which_training_resumes(tmp_path):
    model = tmp_path / "my.model"
    command = [SNAKEPIT, *SMALL, "--games=10000000", "--save-every=5", "--out", model]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        for _ in range(3):  # The header and two points, so a save lies between them.
            run.stdout.readline()
        run.send_signal(signal.SIGINT)
        _, errors = run.communicate()
    games = games_in(model)
    assert run.returncode == 1
    assert f"after {games:,} games, from which training resumes" in errors
    assert list(tmp_path.iterdir()) == [model]

    resumed = snakepit(*SMALL, "--games", games + 3, "--out", model, "--format=csv")
    assert [int(row["games"]) for row in csv.DictReader(resumed.stdout.splitlines())][
        -1
    ] == games + 3
    assert "resuming" in resumed.stderr
    assert games_in(model) == games + 3


def test_a_file_is_replaced_only_on_request(tmp_path):
    model = tmp_path / "my.model"
    snakepit(*SMALL, "--games=5", "--out", model)
    before = model.read_bytes()
    assert "already" in snakepit(*SMALL, "--games=3", "--out", model).stderr
    refusal = snakepit(*SMALL, "--walls=2", "--out", model, status=2).stderr
    assert "random_walls=0" in refusal and "--fresh" in refusal
    assert model.read_bytes() == before

    model.write_text("my notes")
    assert "not a Snakepit model" in snakepit(*SMALL, "--out", model, status=2).stderr
    assert model.read_text() == "my notes"
    snakepit(*SMALL, "--games=5", "--out", model, "--fresh")
    assert model.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--vision=sonar"], "--vision"),
        (["--games=0"], "--games"),
        (["--learning-rate=fast"], "--learning-rate"),
        (["--hidden-sizes=8,,8"], "--hidden-sizes"),
        (["--vision=board", "--size=128"], "a model holds at most"),
        (["--out=missing/my.model"], "no such folder"),
        (["--out=."], "not a plain file"),
    ],
)
def test_bad_flags_are_named(flags, text, tmp_path):
    assert text in snakepit("train", *flags, status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_results_name_a_model_by_its_hash(server, tmp_path):
    model = shutil.copy(GOLDEN, tmp_path / "a, b=ü.model")
    bot = f' Net : veto=true, MODEL = "{model}"'
    run, _, _ = evaluate(bot, "--size=5x4", "--seeds=1", "--rival", bot, "--server", server.address)
    name = f"net:model=sha256:{hashlib.sha256(GOLDEN.read_bytes()).hexdigest()},"
    assert run["bot"]["name"].startswith(name)
    assert run["rules"]["rival"]["name"].startswith(name)


def test_a_model_that_cannot_play_gets_a_clear_error(tmp_path):
    def refusal(path):
        return snakepit("eval", f"net:model={path}", status=2).stderr

    (tmp_path / "cut").write_bytes(GOLDEN.read_bytes()[:-1])
    (tmp_path / "huge").write_bytes(bytes(5 << 20))
    assert "checksum" in refusal(tmp_path / "cut")
    assert "larger than any model" in refusal(tmp_path / "huge")
    assert "larger than any model" in refusal("/dev/zero")
    assert "No such file" in refusal(tmp_path / "missing")
    assert "Is a directory" in refusal(tmp_path)
    assert "board of 5x4, but this one is 18x18" in refusal(GOLDEN)


def test_a_replay_verifies_after_its_rivals_model_is_gone(tmp_path):
    model, replay = shutil.copy(GOLDEN, tmp_path / "rival.model"), tmp_path / "game.json"
    rules = ("--size=5x4", f"--rival=net:model={model}")
    snakepit("why", "greedy", "--seed=1", *rules, "--out", replay)
    before = snakepit("replay", replay).stdout
    model.unlink()
    assert snakepit("replay", replay).stdout == before != ""
    assert "was not sent" in snakepit("replay", replay, "--bot=search", status=2).stderr
