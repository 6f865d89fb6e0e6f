import os
import signal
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


@pytest.mark.parametrize("listen", ["127.0.0.1:0", "unix:{}/socket"])
@pytest.mark.parametrize("is_suspended", [False, True])
def test_the_server_stops_although_a_client_has_stopped_reading(listen, is_suspended, tmp_path):
    command = [SNAKEPIT, "eval", "follow", "--seeds=1-100000", "--format=csv", "--moves"]
    with Server(listen=listen.format(tmp_path)) as server:
        client = subprocess.Popen([*command, "--server", server.address], stdout=subprocess.PIPE)
        client.stdout.read(1 << 22)
        if is_suspended:
            client.send_signal(signal.SIGSTOP)
        server.wait_until_idle()
    client.send_signal(signal.SIGCONT)
    client.communicate()
    assert client.returncode == 1


@pytest.mark.parametrize(
    "setting",
    [
        "THREADS=0",
        "MAX_GAMES=many",
        "TOKEN_SHARE_PERCENT=101",
        "LOG_LEVEL=loud",
        "DRAIN_SECONDS=-1",
    ],
)
def test_a_bad_variable_is_refused_unless_its_flag_is_given(setting):
    name, value = setting.split("=")
    flag = "--" + name.lower().replace("_", "-")
    environment = os.environ | {"SNAKEPIT_" + name: value}
    done = start("--listen=127.0.0.1:0", env=environment)
    assert done.returncode == 2
    assert flag in done.stderr
    good = "info" if name == "LOG_LEVEL" else "1"
    assert '"nowhere"' in start("--listen=nowhere", flag, good, env=environment).stderr
