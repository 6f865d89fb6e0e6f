import os
import shutil
import subprocess
import sys

import pytest
from web import web_server

from harness import ROOT, SERVER

pytestmark = pytest.mark.release_only
PACKAGE = ROOT / "client" / "python"
# The dependencies are here already, so no registry is needed.
PIP = [sys.executable, "-m", "pip"]
OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
SCRIPT = "import snakepit; print(snakepit.__file__, snakepit.evaluate(lambda state: 'up'))"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_package_installs_outside_the_checkout_and_evaluates_a_bot(tmp_path, source):
    repo, site = tmp_path / "repo", tmp_path / "site"
    shutil.copytree(
        PACKAGE, repo / "client" / "python", ignore=shutil.ignore_patterns("__pycache__")
    )
    if source == "wheel":
        run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, repo / "client" / "python")
        (requirement,) = tmp_path.glob("snakepit-*.whl")
    else:
        for words in (["init"], ["add", "."], ["commit", "--message=test"]):
            run(
                "git", "-c", "user.name=test", "-c", "user.email=test@example.com", *words, cwd=repo
            )
        requirement = f"git+file://{repo}#subdirectory=client/python"
    run(*PIP, "install", *OFFLINE, "--target", site, requirement)
    assert (site / "snakepit" / "py.typed").exists()

    environment = {"PYTHONPATH": str(site), "PATH": os.path.dirname(SERVER)}
    output = run(sys.executable, "-c", SCRIPT, cwd=tmp_path, env=environment)
    assert output.startswith(str(site))
    assert "100 games: 100 hit_wall" in output

    environment["PATH"] = str(tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True
    )
    assert "ServerNotFoundError: snakepit-server is not on PATH. Build it with" in done.stderr


def test_the_committed_stubs_match_the_proto_files(tmp_path):
    if run("protoc", "--version").split()[1] != "3.21.12":
        pytest.skip("the stubs are made by protoc 3.21.12")
    run(PACKAGE / "generate_stubs.sh", tmp_path)
    run(
        "diff",
        "--recursive",
        "--exclude=__pycache__",
        tmp_path / "snakepit/v1",
        PACKAGE / "snakepit/v1",
    )


def test_the_python_example():
    output = run(sys.executable, ROOT / "client/examples/python/improve.py")
    assert "B is better than A" in output
    assert "The tail was last reachable" in output


def test_the_javascript_example(tmp_path):
    folder = shutil.copytree(ROOT / "client/examples/javascript", tmp_path / "example")
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", cwd=folder)
    with web_server() as server:
        address = server.web.replace("http", "ws")
        games, _, apples, *_ = run("node", "client.js", address, cwd=folder).split()
    assert games == "100"
    assert float(apples) > 15
