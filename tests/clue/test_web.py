"""One real server, with the probe's views."""

import re
import socket
from contextlib import suppress

import pytest
import requests
from websockets import ConnectionClosed, InvalidStatus

from tests.clue.probe import PROBE
from tests.clue.sockets import open_socket
from tests.support.process import free_port, wait_until
from tests.support.server import Server, run_clue

FORWARDED = {"X-Forwarded-For": "192.0.2.1, 198.51.100.7", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def server():
    with Server(**PROBE, CLUE_LOG_DETAILS="") as server:
        yield server


def test_healthz_covers_database_channel_layer_and_worker(server):
    report = requests.get(f"{server.url}/healthz").json()
    assert report == {"database": "ok", "channel_layer": "ok", "worker": "ok"}


def test_the_greeting_gives_the_address_and_how_to_make_an_administrator(server):
    assert server.url in server.log
    assert "createsuperuser" in server.log
    assert "On phones" not in server.log


def test_the_data_folder_and_its_secrets_are_private(server):
    assert server.data_dir.stat().st_mode & 0o777 == 0o700
    for name in "secret.key", "clue.sqlite3", "clue.sqlite3-wal":
        assert (server.data_dir / name).stat().st_mode & 0o777 == 0o600


def test_pages_are_compressed_under_a_strict_policy_that_names_their_sockets(server):
    headers = requests.get(f"{server.url}/").headers
    policy = headers["Content-Security-Policy"]
    assert headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in policy
    assert f"ws://127.0.0.1:{server.port}" in policy
    assert "unsafe" not in policy
    assert "Cross-Origin-Opener-Policy" not in headers  # A console error without HTTPS.


def test_static_files_are_hashed_compressed_and_cached_for_ever(server):
    page = requests.get(f"{server.url}/").text
    address = re.search(r"/static/[0-9a-f]{12}/css/base.css", page)[0]
    headers = requests.get(server.url + address).headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_a_stream_arrives_whole(server):
    assert requests.get(f"{server.url}/probe/stream").text == "0\n1\n2\n"


def test_a_proxys_headers_are_ignored_unless_it_is_listed(server):
    reply = requests.get(f"{server.url}/probe/echo", headers=FORWARDED).json()
    assert (reply["client"], reply["secure"]) == ("127.0.0.1", False)


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["sized", "chunked"])
def test_a_body_may_reach_the_limit_but_not_pass_it(server, wrap):
    url, limit = f"{server.url}/probe/echo", 64 * 1024
    assert requests.post(url, data=wrap(b"x" * limit)).json()["size"] == limit
    refusal = requests.post(url, data=wrap(b"x" * (limit + 1)))
    assert (refusal.status_code, "64 KB" in refusal.text) == (413, True)


def test_a_long_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_what_the_server_sends_is_not_limited(server):
    with open_socket(server) as client:
        requests.get(f"{server.url}/probe/say/{'x' * 6000}")
        assert len(client.recv(10)) == 6000
        with suppress(ConnectionClosed):  # It may be cut off before the closing frame.
            client.send(["x" * 3000, "x" * 3000])
        with pytest.raises(ConnectionClosed):
            client.recv(10)


def test_a_frame_may_reach_the_limit_but_not_pass_it(server):
    with open_socket(server) as client:
        client.send("x" * 4096)
        assert len(client.recv(10)) == 4096
        client.send("x" * 4097)
        with pytest.raises(ConnectionClosed):
            client.recv(10)


@pytest.mark.parametrize("origin", [None, "null", "http://example.com", "http://127.0.0.1:1"])
def test_a_socket_from_another_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, origin=origin)


def test_a_socket_to_nowhere_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, "/nowhere")


def test_a_request_reaches_every_socket_in_a_group(server):
    with open_socket(server) as first, open_socket(server) as second:
        requests.get(f"{server.url}/probe/say/hello")
        assert first.recv(10) == second.recv(10) == "hello"


def test_the_log_says_where_an_error_was_but_not_with_what(server):
    response = requests.get(f"{server.url}/probe/fail/candlestick?token=sesame")
    assert response.status_code == 500
    assert "candlestick" not in response.text
    wait_until(lambda: server.log.count("raise KeyError(secret)") == 2)
    assert "500 at /probe/fail/<secret>" in server.log
    assert "tests.clue.probe.tasks.fail" in server.log
    assert "candlestick" not in server.log
    assert "sesame" not in server.log


def test_hung_slow_tasks_do_not_hold_up_the_others(server):
    requests.get(f"{server.url}/probe/hang/600")
    requests.get(f"{server.url}/probe/touch/moved")
    wait_until((server.data_dir / "moved").exists)


def test_a_taken_port_gets_one_line(server, tmp_path):
    result = run_clue("serve", "--host", "127.0.0.1", PORT=server.port, CLUE_DATA_DIR=tmp_path)
    assert result.returncode == 1
    assert result.stderr == f"CommandError: Port {server.port} is taken: set PORT to another.\n"


def test_a_second_server_on_the_same_data_gets_one_line(server):
    result = run_clue("serve", HOST="127.0.0.1", PORT=free_port(), CLUE_DATA_DIR=server.data_dir)
    [line] = result.stderr.splitlines()
    assert "already running" in line


def test_ctrl_c_stops_it_cleanly_despite_open_sockets_and_hung_tasks():
    with Server(**PROBE) as server, open_socket(server):
        requests.get(f"{server.url}/probe/hang/600")
        assert server.stop() == 0
        assert server.log.endswith("\nStopped. Every game is saved.\n")
        assert "Traceback" not in server.log
