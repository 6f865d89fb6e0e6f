"""Both clients reach a server at any path and through a proxy, and refuse a bad port."""

import contextlib
import os
import re
import runpy
import shutil
import socket
import subprocess
import time

import grpc
import pytest

import snakepit as package
from harness import DATA, ROOT, Server, parse_results, snakepit, wait_until
from wire import CIRCLING, send

ODD_NAMES = ["a#b", "a%20b", "a b?c", "é", "a\nb"]


@pytest.fixture
def short_folder(tmp_path_factory):
    """A socket's path must fit in 107 bytes."""
    return tmp_path_factory.mktemp("s")


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_private_server_starts_in_any_folder(name, short_folder, monkeypatch):
    (short_folder / name).mkdir()
    monkeypatch.setenv("TMPDIR", str(short_folder / name))
    assert "greedy" in snakepit("bots").stdout
    with package.Client() as client:
        assert "greedy" in client.bots()
    assert not os.listdir(short_folder / name)


@pytest.mark.parametrize("name", ODD_NAMES[:-1])
def test_a_socket_may_have_any_path(name, short_folder):
    address = f"unix:{short_folder / name}"
    with Server(listen=address), package.Client(address) as client:
        assert os.listdir(short_folder) == [name]
        assert "greedy" in client.bots()
        assert snakepit("health", "--server", address).stdout == "SERVING\n"


@pytest.mark.parametrize("address", ["127.0.0.1:", "[::1]:", "127.0.0.1:0", "127.0.0.1:65536"])
def test_a_bad_port_is_refused(address):
    assert "needs a port" in snakepit("bots", "--server", address, status=2).stderr
    with package.Client(address) as client, pytest.raises(package.InvalidInputError, match="port"):
        client.bots()


@contextlib.contextmanager
def nginx(folder, server, settings):
    """Gives the address of a proxy whose location block has those settings."""
    if not shutil.which("nginx"):
        pytest.skip("nginx is not on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = settings.replace("127.0.0.1:50051", server.address)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    (folder / "nginx.conf").write_text(f"""
        {"user root root;" if os.getuid() == 0 else ""}
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port} http2; {settings} }}
        }}""")

    def is_listening():
        assert process.poll() is None, (folder / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["nginx", "-p", folder, "-c", folder / "nginx.conf", "-e", folder / "log"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(is_listening)
            yield f"127.0.0.1:{port}"
        finally:
            process.terminate()


def test_the_manuals_proxy_setting_lets_a_long_and_silent_stream_through(server, short_folder):
    (location,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.S)
    # These stand in for nginx's own 60 seconds, which the setting must override.
    brief = "".join(f"{key}_timeout 1s;" for key in ("grpc_read", "grpc_send", "client_body"))

    def replay():
        yield {"header": {"rules_version": 1, "seed": 1, "rules": CIRCLING}}
        time.sleep(1.5)
        yield from [{"chunk": {"moves": "DLUR" * 50_000}}] * 6

    with (
        nginx(short_folder, server, brief + location) as address,
        grpc.insecure_channel(address) as channel,
    ):
        (reply,) = send(channel, "CreateSessionFromReplay", more=replay())
    assert reply.session.state.score.steps == 1_200_000


def test_both_clients_resume_a_run_whose_stream_a_proxy_resets(server, short_folder, caplog):
    # The default of 1 MiB would only take longer to reach.
    setting = "location / { grpc_pass 127.0.0.1:50051; client_max_body_size 8k; }"
    bot = DATA / "bots" / "lawnmower.py"
    words = ["eval", bot, "--size=6x6", "--seeds=1-24", "--move-timeout=60s", "--format=jsonl"]
    with nginx(short_folder, server, setting) as address:
        done = snakepit(*words, "--server", address, "--resume-timeout=60s")
        assert "waiting to resume" in done.stderr
        assert done.stdout == snakepit(*words, "--server", server.address).stdout
        with package.Client(address, resume_timeout=60) as client:
            move = runpy.run_path(str(bot))["move"]
            results = client.evaluate(
                move, range(1, 25), rules=package.Rules(6, 6), games_at_once=2
            )
        assert "to resume" in caplog.text
    steps = [game["steps"] for game in parse_results(done.stdout)[1]]
    assert [game.steps for game in results.games] == steps
