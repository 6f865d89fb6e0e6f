"""Runs the built programs, for the tests and the benchmarks."""

from __future__ import annotations

import contextlib
import http.client
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SNAKEPIT_BUILD", "build")
SNAKEPIT = str(BUILD / "bin" / "snakepit")
SERVER = str(BUILD / "bin" / "snakepit-server")
DATA = ROOT / "tests" / "data"

Line = dict[str, Any]


def snakepit(*words: object, status: int = 0, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs the command, and raises unless it exits with `status`."""
    command = [SNAKEPIT, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if done.returncode != status or "Sanitizer" in done.stderr:
        raise AssertionError(f"{command} exited with {done.returncode}: {done.stderr}")
    return done


def unlabelled(printed: str) -> str:
    """What bots printed, without the name before each line."""
    return re.sub(r"^\[.*?\] ", "", printed, flags=re.MULTILINE)


def parse_results(text: str) -> tuple[Line, list[Line], Line]:
    """Splits a result file into its run, its games and its summary."""
    run, *games, summary = map(json.loads, text.splitlines())
    return run, games, summary


def evaluate(*words: object) -> tuple[Line, list[Line], Line]:
    return parse_results(snakepit("eval", *words, "--format", "jsonl").stdout)


def battle(*words: object) -> tuple[Line, list[Line], Line]:
    return parse_results(snakepit("battle", *words, "--format", "jsonl").stdout)


def wait_until(is_true: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not is_true():
        if time.monotonic() > deadline:
            raise AssertionError(f"still not true after {seconds} s")
        time.sleep(0.02)


def make_certificate(folder: Path, name: str) -> tuple[Path, Path]:
    files = folder / f"{name}.crt", folder / f"{name}.key"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    where: list[str | Path] = [
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-out",
        files[0],
        "-keyout",
        files[1],
    ]
    subprocess.run([*command.split(), *where], check=True, capture_output=True)
    return files


class Server:
    """A server on a free loopback port. Leaving `with` checks that it stops cleanly."""

    def __init__(
        self, *flags: object, listen: str = "127.0.0.1:0", program: str | Path = SERVER
    ) -> None:
        descriptor, name = tempfile.mkstemp(prefix="snakepit-log-")
        self._log_file = Path(name)
        self.process = subprocess.Popen(
            [program, "--listen", listen, *map(str, flags)],
            stdout=subprocess.PIPE,
            stderr=descriptor,
            text=True,
            env={"SNAKEPIT_DRAIN_SECONDS": "0"} | os.environ,
        )
        os.close(descriptor)
        self._killed = False
        assert self.process.stdout is not None
        with self.process.stdout as output:
            line = output.readline()
            if "--http-listen" in flags:
                self.web = output.readline().removeprefix("web on ").strip()
        if not line.startswith("listening on "):
            self.process.wait()
            self.__exit__()
        self.address = line.split()[-1]

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            # Short of the ten seconds for which gRPC can stall an exit.
            status = self.process.wait(timeout=9)
        finally:
            self.process.kill()
            ending = self.log_text()[-5000:]
            self._log_file.unlink()
        if status != 0 and not self._killed:
            raise AssertionError(f"the server exited with {status}: {ending}")

    def log_text(self) -> str:
        return self._log_file.read_text(errors="replace")

    def logged(self, event: str) -> list[Line]:
        lines = map(json.loads, self.log_text().split("\n")[:-1])
        return [line for line in lines if line["event"] == event]

    def metrics(self) -> dict[str, float]:
        """By name and labels. Needs --metrics-listen."""
        connection = http.client.HTTPConnection(self.logged("started")[0]["metrics_listen"])
        with contextlib.closing(connection):
            connection.request("GET", "/metrics")
            lines = connection.getresponse().read().decode().splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    def kill(self) -> None:
        self._killed = True
        self.process.kill()
        self.process.wait()

    def proc_status(self, key: str) -> int:
        """A number from /proc, such as Threads or VmRSS."""
        text = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(text.split(f"\n{key}:")[1].split()[0])

    def peak_megabytes(self) -> float:
        return self.proc_status("VmHWM") * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> None:
        before = -1.0
        while before != (before := self.cpu_seconds()):
            time.sleep(0.3)
