import subprocess

import grpc

from harness import ROOT, SERVER, wait_until
from wire import Sessions, evaluate, fails, serving


def test_metrics_count_what_happened_and_are_all_documented():
    with serving("--metrics-listen=127.0.0.1:0", "--threads=3") as (server, channel):
        sessions = Sessions(channel)
        watching = sessions.call("WatchSession", session_id=sessions.create().id)
        next(watching)
        with fails("NOT_FOUND"):
            sessions.call("GetSession", session_id="none")
        summary = list(evaluate(channel, "follow", 7))[-1].summary
        wait_until(lambda: server.metrics()["snakepit_open_streams"] == 1)
        metrics = server.metrics()
    expected = {
        'snakepit_calls_total{code="OK",method="CreateSession"}': 1,
        'snakepit_calls_total{code="NOT_FOUND",method="GetSession"}': 1,
        'snakepit_call_seconds_count{method="Evaluate"}': 1,
        "snakepit_games_total": 7,
        "snakepit_steps_total": summary.total_steps,
        "snakepit_sessions": 1,
        "snakepit_sessions_limit": 20_000,
        "snakepit_workers": 3,
    }
    assert {name: metrics[name] for name in expected} == expected
    manual = (ROOT / "docs" / "operations.md").read_text()
    for name in {name.split("{")[0] for name in metrics if name.startswith("snakepit_")}:
        for suffix in ("_limit", "_bucket", "_count", "_sum"):
            name = name.removesuffix(suffix)
        assert f"`{name}`" in manual


def test_a_metrics_port_that_is_taken_stops_the_start(server):
    command = [SERVER, "--listen=127.0.0.1:0", "--metrics-listen", server.address]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "cannot serve metrics" in done.stderr


def test_a_log_that_nobody_reads_does_not_stop_the_server():
    command = [SERVER, "--listen=127.0.0.1:0", "--log-level=debug"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            address = process.stdout.readline().split()[-1].decode()
            with grpc.insecure_channel(address) as channel:
                # Several times what a pipe holds.
                for _ in range(1500):
                    Sessions(channel).call("ListSessions")
        finally:
            process.terminate()
        assert process.wait() == 0
