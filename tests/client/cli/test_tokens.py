"""`snakepit tokens`, on class lists as spreadsheets save them."""

import pytest

import snakepit as package
from harness import Server, snakepit

NAMES = ["Ann O'Lee", "José Núñez"]


def tokens(folder, roster, *flags, status=0):
    (folder / "class.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    return snakepit("tokens", "class.csv", *flags, cwd=folder, status=status)


def names_in(folder):
    return [line.split('"')[1] for line in (folder / "tokens").read_text().splitlines()]


@pytest.mark.parametrize(
    "roster",
    [
        "Ann O'Lee\nJosé Núñez",
        "\ufeffID,NAME\r\n1, Ann O'Lee \r\n,\r\n\r\n2,José\u00a0Núñez\r\n",
        "sep=;\nClass 7b;;\nSurname;First name;E-mail\nO'Lee;Ann;a@x.org\nNúñez;José;j@x.org\n",
        'name,note\nAnn O\'Lee,"two\nlines; a|b"\nJosé Núñez,\n',
        "Name;Mark\nAnn O'Lee;1,5\nJosé Núñez;2,0\n".encode("cp1252"),
        "Full_Name\tID\r\nAnn O'Lee\t1\r\nJosé Núñez\t2\r\n".encode("utf-16"),
    ],
)
def test_an_ordinary_list_reads_like_a_clean_one(tmp_path, roster):
    tokens(tmp_path, roster)
    assert names_in(tmp_path) == NAMES


def test_a_list_that_grows_keeps_the_old_tokens_and_the_server_takes_them_all(tmp_path):
    (tmp_path / "tokens").write_text("# Mine\nThe Teacher teacher-0123456789abcdef")
    tokens(tmp_path, "Student;ID\nLee, Ann;1\nJOSÉ;2\nGone;3\n")
    old = (tmp_path / "tokens").read_text()
    longer = 'Student\nLee, Ann\njose\u0301\n"../Bo ""#1"""\n'
    done = tokens(tmp_path, longer, "--add", "the teacher", "--hand-out", "out")
    assert "Added 1 token" in done.stdout and "kept: Gone" in done.stdout
    assert (tmp_path / "tokens").read_text().startswith(old)
    files = sorted((tmp_path / "out").iterdir())
    assert len(files) == 4 and all(file.stat().st_mode & 0o77 == 0 for file in files)
    with Server("--tokens", tmp_path / "tokens", "--organizers", "the teacher") as server:
        for file in files:
            snakepit("contest", "list", "--server", server.address, "--token-file", file)
        with package.Client(server.address, token_file=files[-1]) as teacher:
            roster = teacher.create_contest("c", built_in=[]).standings().users_without_entry
    assert roster == ["../bo '#1'", "gone", "josé", "lee, ann"]


def test_columns_are_chosen_by_heading_or_number(tmp_path):
    tokens(tmp_path, "Nachname;Vorname\nO'Lee;Ann\n", "--column=vorname", "--column=Nachname")
    tokens(tmp_path, "7,José Núñez\n", "--column=2")
    assert names_in(tmp_path) == NAMES and (tmp_path / "tokens").stat().st_mode & 0o77 == 0


@pytest.mark.parametrize(
    ("roster", "flags", "cause"),
    [
        ("", [], "lists nobody"),
        ("Name\nAnn\nANN\n", [], "twice"),
        ("Name,ID\nAnn,1\n,2\n", [], "has no name"),
        ("Nr;Wer\n1;Ann\n", [], "--column"),
        ("Name\nAnn\n", ["--column=mail"], "--column"),
        ("Name\nA\x1bnn\n", [], "printable"),
        (b"PK\3\4\0\0", [], "as CSV"),
        ("Name\nAnn\n", ["--out=class.csv"], "roster itself"),
    ],
)
def test_a_bad_list_makes_no_token(tmp_path, roster, flags, cause):
    assert cause in tokens(tmp_path, roster, *flags, status=2).stderr
    assert not (tmp_path / "tokens").exists()
