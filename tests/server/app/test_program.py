import os
import subprocess

import pytest

from harness import SERVER, SNAKEPIT, Server, snakepit


def start(*flags, **options):
    return subprocess.run([SERVER, *flags], capture_output=True, text=True, timeout=60, **options)


def test_a_second_server_does_not_share_a_port(server):
    done = start("--listen", server.address)
    assert done.returncode == 1
    assert "in use" in done.stderr
    assert snakepit("health", "--server", server.address).stdout == "SERVING\n"


@pytest.mark.parametrize(
    "flags",
    [["--listen=50051"], ["--listen=127.0.0.1:70000"], ["--threads=0"], ["--max-games=-1"], ["-x"]],
)
def test_bad_flags_exit_with_2(flags):
    done = start(*flags)
    assert done.returncode == 2
    assert flags[0].split("=")[0] in done.stderr


def test_the_default_address_is_loopback():
    assert "127.0.0.1:50051" in start("--help").stdout


def test_flags_can_come_from_the_environment():
    assert '"nowhere"' in start(env=os.environ | {"SNAKEPIT_LISTEN": "nowhere"}).stderr


def test_the_server_stops_although_a_client_has_stopped_reading():
    command = [SNAKEPIT, "eval", "follow", "--seeds=1-100000", "--format=csv", "--moves"]
    with Server() as server:
        client = subprocess.Popen([*command, "--server", server.address], stdout=subprocess.PIPE)
        client.stdout.read(1)
        server.wait_until_idle()
    client.communicate()
    assert client.returncode == 1
