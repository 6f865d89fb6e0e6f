import os

import grpc
import pytest
from browser import start_browser

import snakepit
from harness import ROOT, SERVER, Server

# For the programs that tests start.
os.environ["PYTHONPATH"] = str(ROOT / "client" / "python")
os.environ["SNAKEPIT_SERVER_BINARY"] = SERVER
for variable in ("SERVER", "TOKEN", "TOKEN_FILE", "TLS", "CA_FILE"):
    os.environ.pop("SNAKEPIT_" + variable, None)
# Most tests that end a server do so for good.
os.environ["SNAKEPIT_RESUME_TIMEOUT"] = "0"


@pytest.fixture(scope="session")
def client(server):
    with snakepit.Client(server.address) as connected:
        yield connected


@pytest.fixture(scope="session")
def server():
    with Server("--threads", 2) as running:
        yield running


@pytest.fixture(scope="session")
def channel(server):
    with grpc.insecure_channel(server.address) as opened:
        yield opened


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def running_browser(request, tmp_path_factory):
    with start_browser(request.param, tmp_path_factory.mktemp("downloads")) as started:
        yield started


@pytest.fixture
def browser(running_browser):
    """Whatever the test does in it must log no error."""
    yield running_browser
    running_browser.leave()
