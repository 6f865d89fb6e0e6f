"""The web listener as a transport: what it refuses, and that no client can hold it up."""

import contextlib
import email.utils
import http.client
import random
import re
import ssl
import subprocess
import time

import pytest
from web import Call, call, connect, error_of, get, request_for, status_of, web_server

import snakepit
from harness import SERVER, Server, make_certificate, wait_until

# Megabytes of trace, which no socket's buffer holds.
LONG_GAME = {"solo": {"bot": {"name": "search"}, "rules": {"width": 30, "height": 30}}}
NO_GAMES = "/api/contests/none/games"


@pytest.fixture(scope="module")
def site():
    with web_server("--threads=1", "--metrics-listen=127.0.0.1:0") as running:
        yield running


def answer_to(server, request):
    """Sends the bytes, and reads until the server closes."""
    with connect(server) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


def open_streams(server):
    return server.metrics()["snakepit_open_streams"]


@pytest.mark.parametrize(
    ("path", "status", "kind"),
    [
        ("/", 200, "text/html"),
        ("/watch/0123/", 200, "text/html"),
        ("/site.js", 200, "text/javascript"),
        ("/site.css", 200, "text/css"),
        ("/write", 200, "text/html"),
        ("/api/ListContests", 400, "text/plain"),
        ("/api/contests/%ff/games", 404, "application/x-ndjson"),
        ("/api/Nothing", 404, "text/plain"),
        ("/contests/50%/games", 404, "text/html"),
        ("/../../etc/passwd", 404, "text/html"),
    ],
)
def test_every_response_has_a_strict_policy(site, path, status, kind):
    for method in ("GET", "HEAD"):
        with get(site, path, method) as response:
            assert (response.status, response.headers.get_content_type()) == (status, kind)
            policy = response.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'") and not re.search(r"unsafe|\*|:", policy)
            assert response.headers["Referrer-Policy"] == "no-referrer"
            assert response.headers["X-Content-Type-Options"] == "nosniff"
            sent = email.utils.parsedate_to_datetime(response.headers["Date"])
            assert abs(sent.timestamp() - time.time()) < 600
            assert bool(response.read()) == (method == "GET")


def test_a_browser_keeps_the_script_until_it_changes(site):
    with get(site, "/site.js") as response:
        tag = response.headers["ETag"]
    assert status_of(site, "/site.js", If_None_Match=tag) == 304
    assert status_of(site, "/site.css", If_None_Match=tag) == 200


def test_only_this_machines_names_and_own_pages_are_answered_on_loopback(site):
    for host in ("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]", "[::1]:8080", "10.1.2.3"):
        assert status_of(site, "/", Host=host) == 200
    for host in ("example.org", "localhost.example.org", "127.0.0.1.example.org:80", "unix:80"):
        assert {status_of(site, path, Host=host) for path in ("/", NO_GAMES, "/site.js")} == {421}
    assert status_of(site, NO_GAMES, Sec_Fetch_Site="cross-site") == 403
    assert status_of(site, "/", Sec_Fetch_Site="cross-site") == 200


@pytest.mark.parametrize(
    ("has_tokens", "flags", "answered"),
    [
        (False, [], set()),
        (False, ["--http-hosts=a.example,Pit.example"], {"pit.example"}),
        (False, ["--public-address=pit.example:1"], {"pit.example"}),
        (True, [], {"pit.example", "other.example"}),
        (True, ["--http-hosts=pit.example"], {"pit.example"}),
    ],
)
def test_beyond_loopback_a_name_must_be_the_operators(tmp_path, has_tokens, flags, answered):
    (tmp_path / "tokens").write_text("owner-0123456789abcdef\n")
    tokens = ["--tokens", tmp_path / "tokens"] * has_tokens
    # This spelling of 127.0.0.1 does not count as loopback, so the test opens no outer port.
    with Server("--http-listen", "[::ffff:127.0.0.1]:0", *tokens, *flags) as server:
        server.web = "http://127.0.0.1:" + server.web.rpartition(":")[2]
        hosts = ("pit.example", "other.example", "localhost", "10.1.2.3")
        statuses = {host: status_of(server, "/", Host=f"{host}:8080") for host in hosts}
    allowed = answered | {"localhost", "10.1.2.3"}
    assert statuses == {host: 200 if host in allowed else 421 for host in hosts}


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}", 405),
        (b"DELETE /api/watch/0 HTTP/1.1\r\nHost: localhost\r\n\r\n", 405),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n", 413),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n", 413),
        (b"GET /" + b"a" * 100_000, 431),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 20_000, 431),
        (b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03", 400),
        (b"GET /site.css HTTP/1.0\r\n\r\n", 200),
        (b"GET / HTTP/1.1\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nHost: localhost\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\nHost: local host\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\nHost: example.org@localhost\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\nHost: localhost/play\r\n\r\n", 400),
        (b"GET * HTTP/1.0\r\n\r\n", 400),
        # The host of an absolute target overrules the header.
        (b"GET http://localhost/ HTTP/1.1\r\nHost: example.org\r\nConnection: close\r\n\r\n", 200),
        (b"GET http://localhost:80?a HTTP/1.0\r\n\r\n", 200),
        (b"GET http://example.org/ HTTP/1.0\r\nHost: localhost\r\n\r\n", 421),
    ],
    ids=range(17),
)
def test_an_odd_request_is_answered_without_waiting_for_its_end(site, request_, status):
    assert answer_to(site, request_).startswith(b"HTTP/1.1 %d " % status)


def test_headers_that_come_line_by_line_count_against_the_limit_too(site):
    with connect(site) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n")
        for _ in range(20):
            connection.sendall(b"A: " + b"b" * 1000 + b"\r\n")
            assert status_of(site, "/icon.svg") == 200
        assert connection.recv(100).startswith(b"HTTP/1.1 431 ")


def test_a_request_that_trickles_in_is_cut_off_while_others_are_served(site):
    with connect(site) as slow, connect(site) as silent:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        slow.settimeout(0.2)
        for _ in range(600):
            assert status_of(site, "/icon.svg") == 200
            with contextlib.suppress(TimeoutError):
                assert slow.recv(100).startswith(b"HTTP/1.1 408 ")
                break
            slow.sendall(b"a")
        else:
            pytest.fail("it was never cut off")
        assert silent.recv(100) == b""


def test_requests_in_a_row_are_answered_in_order_and_damaged_ones_do_no_harm(site):
    paths = ["/icon.svg", "/", "/nowhere", NO_GAMES, "/site.css"]
    row = b"".join(map(request_for, paths)) + b"GET / HTTP/1.0\r\n\r\n"
    statuses = re.findall(rb"HTTP/1.1 (\d+)", answer_to(site, row))
    assert list(map(int, statuses)) == [200, 200, 404, 404, 200, 200]
    generator = random.Random(1)
    for _ in range(300):
        damaged = bytearray(row[: generator.randrange(1, len(row))])
        for _ in range(generator.randrange(4)):
            damaged[generator.randrange(len(damaged))] = generator.randrange(256)
        with connect(site) as connection:
            connection.sendall(damaged)
    assert call(site, "ListContests") == [{}]
    wait_until(lambda: open_streams(site) == 0)


def test_a_viewer_who_never_reads_holds_no_worker_and_lets_go_on_leaving(site):
    with Call(site, "ViewGame", LONG_GAME) as stuck:
        assert "header" in stuck.first()["response"]
        site.wait_until_idle()
        assert open_streams(site) == 1
        assert call(site, "ViewGame", solo={"bot": {"name": "greedy"}})
    wait_until(lambda: open_streams(site) == 0)
    assert site.metrics()["snakepit_reserved_bytes"] == 0


def test_visitors_share_one_tokens_limits_and_hold_up_no_shutdown(tmp_path):
    (tmp_path / "tokens").write_text("owner-0123456789abcdef\n")
    flags = ["--max-streams=8", "--max-http-connections=4", "--drain-seconds=600"]
    with (
        web_server("--tokens", tmp_path / "tokens", *flags) as server,
        snakepit.Client(server.address, token_file=tmp_path / "tokens") as client,
        contextlib.ExitStack() as held,
    ):
        session = client.create_session()
        game = {"watchId": session.watch_id}
        viewers = [held.enter_context(Call(server, "ViewGame", game)) for _ in range(2)]
        assert all("response" in viewer.first() for viewer in viewers)
        # These make room for each later connection, and push out no viewer.
        for _ in range(20):
            held.enter_context(connect(server))
        refusal = error_of(server, "ViewGame", watchId=session.watch_id)
        assert "--token-share-percent" in refusal["message"]
        session.move("R")
        for viewer in viewers:
            assert any("delta" in line["response"]["session"] for line in viewer)
        server.process.terminate()
        server.process.wait(timeout=120)


def test_the_pages_use_the_servers_certificate(tmp_path):
    certificate, key = make_certificate(tmp_path, "server")
    with web_server("--tls-cert", certificate, "--tls-key", key) as server:
        assert b"HTTP" not in answer_to(server, request_for("/"))
        trust = ssl.create_default_context(cafile=certificate)
        connection = http.client.HTTPSConnection(server.web.removeprefix("https://"), context=trust)
        with contextlib.closing(connection):
            for path, ending in [("/", b"</html>\n"), (NO_GAMES, b"}}\n")]:
                connection.request("GET", path)
                assert connection.getresponse().read().endswith(ending)
        secure = trust.wrap_socket(connect(server), server_hostname="127.0.0.1")
        with Call(server, "Evaluate", {"bot": {"name": "random"}}, socket=secure) as running:
            assert list(running)[-1] == {"end": {}}


def test_an_address_that_cannot_be_had_is_named(site):
    for address, status in [
        (site.web.removeprefix("http://"), 1),
        ("8080", 2),
        ("unix:/tmp/web", 2),
    ]:
        command = [SERVER, "--listen=127.0.0.1:0", f"--http-listen={address}"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert done.returncode == status
        assert address in done.stderr or "--http-listen" in done.stderr
