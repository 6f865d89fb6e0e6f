"""Battlesnake's maps and files, held to games that its own command line played."""

import json
import tarfile

import pytest
from logged_games import check_is_possible, open_log, with_edited_health

from harness import DATA, parse_results, snakepit
from snakepit import Replay

LOG = DATA / "battlesnake" / "log.jsonl"
FRAMES = DATA / "battlesnake" / "frames.jsonl"
LINES = LOG.read_text().splitlines()


@pytest.fixture
def run(server, tmp_path):
    return lambda *words, status=0: snakepit(
        *words, "--server", server.address, status=status, cwd=tmp_path
    )


def boards_of(path):
    boards = [json.loads(line)["board"] for line in path.read_text().splitlines()[1:-1]]
    return [
        (
            [(snake["name"], snake["health"], snake["body"]) for snake in board["snakes"]],
            *(sorted(map(str, board[key])) for key in ("food", "hazards")),
        )
        for board in boards
    ]


@pytest.mark.release_only
def test_every_map_opens_and_does_what_battlesnake_did(run, server, tmp_path):
    with tarfile.open(DATA / "battlesnake" / "every-map.tar.xz") as archive:
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    logs = sorted(tmp_path.glob("*.jsonl"))
    maps = [line.split()[0] for line in run("maps").stdout.splitlines()[1:]]
    assert len(logs) == 25 and {log.stem for log in logs} <= set(maps)
    for log in logs:
        check_is_possible(open_log(log, tmp_path, "--server", server.address))


def test_a_log_is_written_back_as_it_was_read(run, tmp_path):
    told = run("replay", LOG, "--log=ours.jsonl", "--out=replay.json").stdout
    assert boards_of(tmp_path / "ours.jsonl") == boards_of(LOG)
    result = json.loads((tmp_path / "ours.jsonl").read_text().splitlines()[-1])
    assert result["winnerName"] == json.loads(LINES[-1])["winnerName"]
    assert run("replay", "ours.jsonl").stdout == run("replay", "replay.json").stdout == told
    assert "would replace" in run("replay", "replay.json", "--log", LOG, status=2).stderr


def test_python_keeps_and_explains_an_opened_log(run, client, tmp_path):
    told = run("why", LOG, "--out=replay.json").stdout
    replay = Replay.load(tmp_path / "replay.json")
    assert all(end.explanation in told for end in client.why(replay).endings if end.cause)
    replay.save(tmp_path / "again.json")
    assert run("why", "again.json").stdout == told


@pytest.mark.parametrize(
    "flags",
    [
        ["--map=snail_mode", "--mode=wrapped", "--size=7"],
        ["--map=healing_pools", "--hazard-damage=-20", "--max-turns=12"],
        ["--map=hz_islands_bridges_lg", "--mode=solo", "--max-turns=5"],
    ],
)
def test_our_own_logs_open_with_the_same_moves(flags, run, tmp_path):
    bots = ["random"] * (16 if "--mode=solo" in flags else 2)
    run("replay", *bots, "--seed=4", *flags, "--out=first.json", "--log=log.jsonl")
    run("replay", "log.jsonl", "--out=second.json")
    first, second = (Replay.load(tmp_path / name) for name in ("first.json", "second.json"))
    inferred = {note.seat for note in second.notes if note.is_inferred}
    for seat, (ours, opened) in enumerate(zip(first.moves, second.moves, strict=True)):
        assert ours[:-1] == opened[:-1] and (ours == opened or seat in inferred)
    assert (first.places, first.rules.map) == (second.places, second.rules.map)


def test_any_turn_is_saved_or_played_on(run, tmp_path):
    run("replay", LOG, "--from=6", "--move-request=turn.json")
    saved, logged = json.loads((tmp_path / "turn.json").read_text()), json.loads(LINES[7])
    assert saved["game"]["map"] == logged["game"]["map"] == "snail_mode"
    assert sorted(map(str, saved["board"]["hazards"])) == sorted(
        map(str, logged["board"]["hazards"])
    )
    words = ["battle", *["greedy"] * 3, "--position=turn.json", "--seeds=1", "--format=jsonl"]
    start = parse_results(run(*words).stdout)[0]["rules"]["start"]
    run("replay", LOG, "--from=6", "--seat=1", "--bot=greedy", "--against=random", "--out=on.json")
    played = json.loads((tmp_path / "on.json").read_text())
    assert played["rules"]["start"] == start
    assert [bot["name"] for bot in played["bots"]] == ["random", "greedy", "random"]


def without_last_moves(lines):
    for line in map(json.loads, lines):
        yield json.dumps(line | {"you": line["board"]["snakes"][0]} if "you" in line else line)


def test_a_fatal_move_that_is_not_logged_is_marked_as_inferred(run, tmp_path):
    (tmp_path / "log").write_text("\r\n\r\n".join(without_last_moves(LINES)), "utf-8-sig")
    assert run("why", "log").stdout.count("The log does not hold that move") == 2
    assert "does not hold" not in run("why", FRAMES).stdout


@pytest.mark.parametrize("shape", ["object", "pages", "list"])
def test_the_arenas_frames_open_in_each_shape_and_tell_the_same_game(shape, run, tmp_path):
    game, *events = map(json.loads, FRAMES.read_text().splitlines())
    frames = [event["Data"] for event in events if event["Type"] == "frame"]
    pages = [{"Count": 5, "Frames": frames[i : i + 6]} for i in range(0, len(frames), 5)]
    text = {
        "object": json.dumps({"game": game["Game"], "frames": frames}, indent=2),
        "pages": "\n".join(map(json.dumps, [game, *pages])),
        "list": json.dumps(events),
    }[shape]
    (tmp_path / "game.json").write_text(text)
    run("replay", "game.json", "--log=ours.jsonl")
    assert boards_of(tmp_path / "ours.jsonl") == boards_of(LOG)


def edited(number, old, new):
    assert old in LINES[number]
    return "\n".join([*LINES[:number], LINES[number].replace(old, new), *LINES[number + 1 :]])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (with_edited_health(LOG.read_text(), 0), "turn 0 differs"),
        (with_edited_health(LOG.read_text(), 5), "turn 5 differs: seat 0"),
        (edited(4, '"body":[', '"body":[{"x":0,"y":0},'), "turn 3 differs"),
        (edited(4, '"food":[', '"food":[{"x":70,"y":0},'), "the food on (70, 0)"),
        (edited(4, '"turn":3', '"turn":"3"'), 'on line 5: "turn" is not'),
        (edited(0, '"snail_mode"', '"lava"'), '"lava", which is no map'),
        (edited(len(LINES) - 1, '"winnerId":"', '"winnerId":"x'), "another winner"),
        ("\n".join(LINES[:4] + LINES[5:]), "turn 3 differs: turn 4 stands in its place"),
        ("\n".join(LINES[:5]), "cut off after turn 3"),
        ("\n".join(LINES[:5] + LINES[-1:]), "cut off after turn 3"),
        ("\n".join(LINES[:5])[:-9], "on line 5: it is cut off"),
        ("\n".join(LINES * 2), "goes on after its result"),
        (LINES[3], "battle --position"),
        ("\n".join(FRAMES.read_text().splitlines()[:5]), "cut off after turn 3"),
        ("\n".join(FRAMES.read_text().splitlines()[1:-1]), 'has no "Game"'),
        (FRAMES.read_text().replace('"Health":98', '"Health":97', 1), '"Ada", has health 97, but'),
    ],
    ids=lambda value: value[:30] if len(value) < 60 else "file",
)
def test_a_faulty_file_is_named_with_the_place(text, fault, run, tmp_path):
    (tmp_path / "bad.jsonl").write_text(text)
    error = run("why", "bad.jsonl", status=2).stderr
    assert fault in error
    assert 'Battlesnake log "bad.jsonl"' in error or 'arena\'s game "bad.jsonl"' in error


def test_a_ladder_and_one_bot_take_a_map_by_its_name(run):
    assert "on solo_maze" in run("why", "greedy", "--map=solo_maze", "--seed=1").stdout
    run("contest", "create", "maze", "--map=arcade_maze", "--built-in=random")
    assert "arcade_maze, 19x21" in run("contest", "standings", "maze").stdout
    run("contest", "delete", "maze")
    error = run(
        "why",
        "greedy",
        "random",
        "--map=solo_maze",
        "--seed=1",
        "--mode=solo",
        "--size=9",
        status=2,
    )
    assert "7x7, 11x11, 19x19, 19x21 or 25x25" in error.stderr
