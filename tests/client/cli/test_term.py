"""A whole term, as a teacher runs it from the command line."""

import collections
import contextlib
import csv
import io
import itertools
import json
import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import snakepit as package
from harness import SNAKEPIT, Server, snakepit, wait_until

pytestmark = pytest.mark.release_only

STUDENTS = [f"student {number:02}" for number in range(60)]
BOT = """
import time
def move(state, choice=0, pause=0):
    time.sleep(pause)
    return state.safe_moves[choice % len(state.safe_moves)] if state.safe_moves else "up"
"""
# A ladder is a program for each student, and a shell starts faster than Python.
SHELL_BOT = """
while read -r state; do
  case $state in *'"safe_moves":['*"\"$1\""*) echo $1 ;; *) echo $2 ;; esac
done
"""
HESITATION = """import os
    while state.step == 1 and not os.path.exists("go"):
        open("thinking", "w").close()
        time.sleep(0.02)"""
WAYS = list(itertools.permutations(["up", "right", "down", "left"], 2))


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


class Term:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.address = f"unix:{folder}/s"

    def start_server(self, data):
        flags = ["--tokens", self.folder / "tokens", "--organizers=teacher"]
        server = Server(*flags, "--data-dir", self.folder / data, listen=self.address)
        self.server = self.stack.enter_context(server)

    def access(self, user):
        return ["--server", self.address, "--token-file", str(self.folder / f"out/{user}.token")]

    def run(self, *words, user="teacher", **options):
        return snakepit(*words, *self.access(user), cwd=self.folder, **options)

    def launch(self, user, *words, program=(SNAKEPIT,)):
        command = [*program, "contest", *words, *self.access(user), "--resume-timeout=5m"]
        with (self.folder / f"{user}.log").open("w") as log:
            process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def marks(self):
        return [
            rows_of(self.run("contest", "standings", *words, "--format=csv"))
            for words in (["homework"], ["duels"], ["duels", "--final=1"])
        ]


def stored_games(database, contest):
    """Each game's seats, straight from the file."""
    games = collections.defaultdict(list)
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        query = """SELECT seats.*, user, is_removed FROM seats
                   JOIN entries ON entries.contest = seats.contest AND entries.id = entry
                   JOIN contests ON contests.id = seats.contest
                   WHERE contests.name = ? ORDER BY game, seat"""
        for seat in connection.execute(query, [contest]):
            games[seat["game"]].append(seat)
    return list(games.values())


def records_in(games):
    records = collections.defaultdict(collections.Counter)
    for seats in games:
        for own, other in (seats, seats[::-1]):
            result = "losses" if own["place"] > 1 else "draws" if other["place"] == 1 else "wins"
            records[own["user"]][result] += 1
    return records


def meetings_in(games):
    """How often each user has met each other."""
    met = collections.defaultdict(collections.Counter)
    for first, second in games:
        met[first["user"]][second["user"]] += 1
        met[second["user"]][first["user"]] += 1
    return met


def check_marks(marks, database):
    homework, ladder, final = ({row["user"]: row for row in rows} for rows in marks)
    for rows in marks:
        assert sorted(row["user"] for row in rows if row["user"]) == STUDENTS

    entries = collections.defaultdict(lambda: collections.defaultdict(list))
    for (seat,) in stored_games(database, "homework"):
        entries[seat["user"]][seat["entry"]].append(seat)
    merits = {}
    for user, own in entries.items():
        seats = own[max(own)]
        filled = [seat["turns"] for seat in seats if seat["ending"] == "filled"]
        apples = sum(seat["apples"] for seat in seats) / 3
        merits[user] = (len(filled), apples, -sum(filled))
        assert float(homework[user]["apples"]) == pytest.approx(apples)
    for user in STUDENTS:
        better = sum(other > merits[user] for other in merits.values()) if user in merits else None
        assert homework[user]["rank"] == ("" if better is None else str(better + 1))

    games = [g for g in stored_games(database, "duels") if not any(s["is_removed"] for s in g)]
    in_final = [seats for seats in games if seats[0]["final"]]
    in_ladder = [seats for seats in games if not seats[0]["final"]]
    for rows, played in ((ladder, in_ladder), (final, in_final)):
        records = records_in(played)
        for user, result in itertools.product(STUDENTS, ("wins", "draws", "losses")):
            assert int(rows[user][result]) == records[user][result]
    # Ratings are right if they expect each entry's points, but for the one imagined draw.
    records, met = records_in(in_ladder), meetings_in(in_ladder)
    for user in filter(None, met):
        lead = {
            other: float(ladder[user]["elo"]) - float(ladder[other]["elo"]) for other in met[user]
        }
        expected = sum(
            count / (1 + 10 ** (-lead[other] / 400)) for other, count in met[user].items()
        )
        assert expected == pytest.approx(
            records[user]["wins"] + records[user]["draws"] / 2, abs=0.51
        )

    points = {user: own["wins"] + own["draws"] / 2 for user, own in records_in(in_final).items()}
    for user, own in points.items():
        assert float(final[user]["points"]) == own
        assert int(final[user]["rank"]) == 1 + sum(other > own for other in points.values())
    # Every pair has played the same seed, once from each seat.
    seatings = sorted((first["user"], second["user"]) for first, second in in_final)
    assert seatings == sorted(itertools.permutations(points, 2))
    assert len({seats[0]["seed"] for seats in in_final}) == 1
    return points


def test_a_term_of_sixty_students(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "bot.sh").write_text(SHELL_BOT)
    bots = {user: "exec:sh bot.sh {} {}".format(*WAYS[n % 12]) for n, user in enumerate(STUDENTS)}
    with contextlib.ExitStack() as stack:
        term = Term(tmp_path, stack)
        # The last five enrol late.
        for known in (55, 60):
            lines = "".join(f"{user.title()};{n}\r\n" for n, user in enumerate(STUDENTS[:known]))
            (tmp_path / "class.csv").write_text(f"Name;Number\r\n{lines}", encoding="utf-8-sig")
            snakepit("tokens", "class.csv", "--add=teacher", "--hand-out=out", cwd=tmp_path)
            if known == 55:
                term.start_server("data")
        term.server.process.send_signal(signal.SIGHUP)
        for user in STUDENTS:
            (tmp_path / f"out/{user.title()}.token").rename(tmp_path / f"out/{user}.token")
        teacher = stack.enter_context(
            package.Client(term.address, token_file=term.access("teacher")[-1])
        )

        # Homework. Two never enter, one enters twice, and one needs the extension.
        rules = ["--size=6x6", "--starve-steps=30", "--move-timeout=30s", "--built-in=none"]
        term.run("contest", "create", "homework", "--games=3", "--own-bots-only", *rules)
        homework = teacher.get_contest("homework")
        wait_until(lambda: len(homework.standings().users_without_entry) == 60)

        def submit(user, bot=None, **options):
            return term.run(
                "contest", "submit", "homework", bot or bots[user], user=user, **options
            )

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(submit, STUDENTS[3:]))
        submit(STUDENTS[3], "bot.py:choice=1")
        submit(STUDENTS[4], "champion", status=1)
        term.run("contest", "set", "homework", "--closes=1s")
        wait_until(lambda: homework.standings() and homework.is_closed)
        submit(STUDENTS[2], status=2)
        term.run("contest", "set", "homework", "--closes=2d", user=STUDENTS[2], status=1)
        term.run("contest", "set", "homework", "--closes=2d")
        submit(STUDENTS[2])
        term.run("contest", "close", "homework")

        # The ladder. One is slow, and uses the pure package. One laptop sleeps.
        rules = ["--size=7x7", "--max-turns=4", "--move-timeout=1s", "--built-in=greedy"]
        term.run("contest", "create", "duels", "--one-entry-each", *rules)
        duels = teacher.get_contest("duels")
        sleeper, cheat, slow, gone = STUDENTS[2:6]

        def rows():
            return {row.user: row for row in duels.standings()}

        def join(user):
            return term.run("contest", "join", "duels", bots[user], "--games=3", user=user)

        python = (sys.executable, "-m", "snakepit")
        players = {
            slow: term.launch(slow, "join", "duels", "bot.py:pause=0.002", program=python),
            sleeper: term.launch(sleeper, "join", "duels", "bot.py:pause=0.005"),
        }
        wait_until(lambda: all(user in rows() and rows()[user].games for user in players))
        players[sleeper].send_signal(signal.SIGSTOP)
        awake = rows()[sleeper]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(join, [user for user in STUDENTS[2:] if user not in players]))
        wait_until(lambda: rows()[sleeper].ladder.missed_moves > awake.ladder.missed_moves)
        # It may just have made the last move of one game, and then sleeps through one more.
        asleep = rows()[sleeper].games
        assert asleep <= awake.games + 2
        players[sleeper].send_signal(signal.SIGCONT)
        wait_until(lambda: rows()[sleeper].games > asleep)
        term.run("contest", "remove-entry", "duels", rows()[cheat].name)

        # The final, for which one does not come. The server dies in the middle of it.
        finalists = [sleeper, slow, gone, *STUDENTS[6:19]]
        named = [f"--entry={row.id}" for user, row in rows().items() if user in finalists]
        term.run("contest", "final", "duels", "--games=2", "--wait=10s", "--detach", *named)
        for user in finalists[3:-1]:
            players[user] = term.launch(user, "join", "duels", bots[user])
        wait_until(lambda: all(rows()[user].is_active for user in players))
        players[finalists[-1]] = term.launch(finalists[-1], "join", "duels", bots[finalists[-1]])
        wait_until(
            lambda: all(
                row.games for row in duels.standings().finals[0].entries if row.user != gone
            )
        )
        assert duels.standings().finals[0].state == "running"
        term.server.kill()
        term.start_server("data")
        for user, process in players.items():
            assert process.wait(timeout=120) == 0, (tmp_path / f"{user}.log").read_text()
        marks = term.marks()
        log = term.run("contest", "log", "duels").stdout

        term.run("backup", "term.backup")
        term.server.kill()
        snakepit("restore", "term.backup", "--data-dir=restored", cwd=tmp_path)
        term.start_server("restored")
        assert term.marks() == marks and term.run("contest", "log", "duels").stdout == log
        assert "teacher removed entry" in log and "teacher began final 1" in log

        # An appeal.
        games = rows_of(term.run("contest", "games", "duels", "--format=csv", user=sleeper))
        game = next(g for g in games if g["user"] == sleeper and g["missed_moves"] != "0")
        term.run("contest", "replay", "duels", game["game"], "--out=appeal.json", user=sleeper)
        origin = json.loads((tmp_path / "appeal.json").read_text())["origin"]
        assert (origin["contest"], origin["time"]) == ("duels", game["time"])
        assert origin["game"] == int(game["game"]) and sleeper in origin["users"]
        assert package.Replay.load(tmp_path / "appeal.json").origin == origin
        term.run("why", "appeal.json")
        term.server.kill()

    points = check_marks(marks, tmp_path / "restored" / "contests.db")
    assert sorted(points) == sorted(finalists) and points[gone] == 0
    assert {row["user"] for row in marks[2] if row["forfeits"] != "0"} == {gone}
    assert [row["user"] for row in marks[1] if not row["id"]] == [*STUDENTS[:2], cheat]


def test_a_final_from_a_folder_outlasts_a_broken_bot_a_stop_and_a_restart(tmp_path):
    folder = tmp_path / "bots"
    (folder / "Cy").mkdir(parents=True)
    (folder / "Cy" / "bot.py").write_text(BOT)
    (folder / "ann.py").write_text(BOT.replace("time.sleep(pause)", HESITATION))
    (folder / "broken.py").write_text("def move(state:\n")
    (folder / "exits.py").write_text("import os\ndef move(state): os._exit(3)\n")
    (folder / "notes.txt").write_text("")
    flags = {"listen": f"unix:{tmp_path}/s"}
    access = ["--server", flags["listen"]]
    command = [SNAKEPIT, "contest", "final", "c", "--from", folder, "--games=2", *access]
    environment = os.environ | {"SNAKEPIT_RESUME_TIMEOUT": "2m"}
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Server("--data-dir", tmp_path / "data", **flags))
        snakepit("contest", "create", "c", "--max-turns=15", "--move-timeout=30s", *access)
        contest = stack.enter_context(package.Client(server.address)).get_contest("c")
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

        def run_until_ann_thinks():
            (tmp_path / "thinking").unlink(missing_ok=True)
            process = subprocess.Popen(command, cwd=tmp_path, env=environment, **options)
            stack.enter_context(process)
            stack.callback(process.kill)
            wait_until((tmp_path / "thinking").exists)
            return process

        stopped = run_until_ann_thinks()
        stopped.send_signal(signal.SIGINT)
        assert "run this again" in stopped.communicate(timeout=60)[1]
        running = run_until_ann_thinks()
        server.kill()
        (tmp_path / "go").touch()
        stack.enter_context(Server("--data-dir", tmp_path / "data", **flags))
        table, errors = running.communicate(timeout=120)
        assert running.returncode == 2 and "finished" in table, errors
        assert (
            '"broken" failed' in errors and "SyntaxError" in errors and '"exits" failed' in errors
        )
        rows = rows_of(snakepit("contest", "standings", "c", "--final=1", "--format=csv", *access))
        assert {row["user"]: row["missed_moves"] != "0" for row in rows if row["games"] == "6"} == {
            "ann": False,
            "cy": False,
            "broken": True,
            "exits": True,
        }

        for name in ("broken.py", "exits.py"):
            (folder / name).rename(folder / f"mended {name}")
            (folder / f"mended {name}").write_text(BOT)
        table = snakepit(*command[1:], "--bracket", cwd=tmp_path).stdout
        assert "Final 2, a bracket" in table and "winner" in table
        standings = contest.standings()
        assert [row.rank for row in standings.finals[1].entries] == [1, 2, 3, 3]
        assert not any(row.user for row in standings)
