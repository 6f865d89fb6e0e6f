"""Runs the manual's ```sh blocks, a page at a time. Blocks marked ```bash are only shown.

A comment "# prints: TEXT" promises that the command it stands on prints TEXT. In a here-document,
which must then be Python, the promise is about the statement that it stands on.
"""

import ast
import os
import re
import shutil
import subprocess

import pytest

from harness import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

PROMISE = re.compile(r"# prints: (.*)")
SHELL_COMMAND = re.compile(
    r"""
    (?P<command> (?: .* (?: \\ | \| | && ) \n )*      # Lines that go on in the next,
      (?: .* (?<!<) <<\ ?['"]? (?P<end>\w+) .* \n )? )  # and one that opens a here-document.
    (?(end) (?P<document> (?: .*\n )*? ) (?P=end)\n | .*\n )
    """,
    re.VERBOSE,
)


def script_of(page):
    return "\n".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE))


def with_markers(script):
    """Returns the script and its promises. It now prints <promise N> around the Nth's output."""
    promises = []

    def mark(code, comments, printer):
        for promise in PROMISE.findall(comments):
            marker = printer.format(f"<promise {len(promises)}>")
            promises.append(promise.strip())
            code = marker + code + marker
        return code

    def mark_python(program):
        lines = program.splitlines(keepends=True)
        # Inner statements come first, and so take the promises on their lines.
        statements = [node for node in ast.walk(ast.parse(program)) if isinstance(node, ast.stmt)]
        for node in reversed(statements):
            span = slice(node.lineno - 1, node.end_lineno)
            code = "".join(lines[span])
            marked = mark(PROMISE.sub("", code), code, " " * node.col_offset + "print('{}')\n")
            lines[span] = [marked] + [""] * (node.end_lineno - node.lineno)
        return "".join(lines)

    def mark_shell(match):
        code, document = match[0], match["document"]
        if document and PROMISE.search(document):
            code = f"{match['command']}{mark_python(document)}{match['end']}\n"
        return mark(code, match["command"] if document else code, "echo '{}'\n")

    marked = SHELL_COMMAND.sub(mark_shell, script)
    assert len(promises) == len(PROMISE.findall(script)), "a promise stands on no command"
    return marked, promises


def broken_promises(script, **options):
    """Runs the script, which must succeed. Gives what was printed instead of each broken one."""
    script, promises = with_markers(script)
    command = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    outputs = ("".join(done.stdout.split(f"<promise {n}>\n")[1::2]) for n in range(len(promises)))
    return {
        text: output for text, output in zip(promises, outputs, strict=True) if text not in output
    }


@pytest.mark.release_only
@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=lambda page: page.name)
def test_the_commands_of_a_page_succeed(page, server, tmp_path):
    script = script_of(page).replace("127.0.0.1:50051", server.address)
    if "grpcurl" in script and not shutil.which("grpcurl"):
        pytest.skip("grpcurl is not on PATH")
    (tmp_path / "build").symlink_to(BUILD)
    (tmp_path / "client").symlink_to(ROOT / "client")
    environment = os.environ | {"PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
    assert broken_promises(script, cwd=tmp_path, env=environment) == {}


def test_the_output_of_another_command_keeps_no_promise():
    script = """
echo one    # prints: two
echo two |
  cat       # prints: two
echo three  # prints: one
cat <<'END' # prints: four
four
END
python3 - <<'END'
for word in ["five"]:
    print(word)  # prints: six
    print(
        "six"
    )  # prints: six
print("seven")  # prints: five
END
"""
    expected = {"two": "one\n", "one": "three\n", "six": "five\n", "five": "seven\n"}
    assert broken_promises(script) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
