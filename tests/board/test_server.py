"""The board's own server, on this machine."""

import asyncio
import http.client
import json
import socket
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from assistant.devices.browser.feed import Feed
from assistant.devices.browser.routes import board_app
from assistant.devices.browser.server import WebServer
from simulation.browser import with_a_board
from simulation.command import DEALT

JSON = {"Content-Type": "application/json"}
AN_ASK = json.dumps({"words": "Ben, any tens?"})


def status(game, path="/", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", urlsplit(game.address).port, timeout=30)) as connection:
        connection.request("GET" if body is None else "POST", path, body, JSON | headers)
        return connection.getresponse().status


def view(game, query="", **options):
    """None if it is refused."""
    try:
        with connect(f"ws://127.0.0.1:{urlsplit(game.address).port}/views{query}", proxy=None, **options) as views:
            return json.loads(views.recv())
    except InvalidStatus:
        return None


def listening_on(game):
    return {each.laddr.ip for each in psutil.Process(game.process.pid).net_connections() if each.status == "LISTEN"}


@pytest.fixture
def game(gofish):
    return with_a_board(gofish, *DEALT)


def test_it_is_on_loopback_and_only_for_its_own_page(game):
    assert listening_on(game) == {"127.0.0.1"}
    assert status(game) == 200
    assert status(game, Host="rebound.example") == 403
    assert status(game, "/press", AN_ASK, Origin="http://elsewhere.example") == 403
    assert (view(game, origin="http://elsewhere.example"), view(game)["headline"]) == (None, "Maya's turn")
    assert status(game, "/press", AN_ASK, Origin="null") == 403
    assert status(game, "/press", AN_ASK, **{"Content-Type": "text/plain"}) == 415
    assert game.tell("Whose turn is it?")["state"]["ask"] is None
    assert status(game, "/press", AN_ASK, Origin=game.address.rstrip("/")) == 204
    assert game.next_object()["expects"] == "reply"


def test_on_the_network_there_is_a_code_to_scan_and_nothing_works_without_its_token(gofish):
    game, other = (with_a_board(gofish, *DEALT, "--board-lan") for _ in range(2))
    token = urlsplit(game.address).query
    assert listening_on(game) == {"0.0.0.0"}
    assert "▀" in game.notes
    for wrong in ("", "?token=", "?token=%C3%A9", f"?{urlsplit(other.address).query}"):
        assert [status(game, f"/{path}{wrong}") for path in ("", "camera.jpg")] == [403] * 2
        assert view(game, wrong) is None
        assert status(game, f"/press{wrong}", AN_ASK) == 403
    assert (status(game, f"/?{token}"), status(game, f"/press?{token}", AN_ASK)) == (200, 204)


def test_resume_keeps_the_token_and_a_new_game_does_not(gofish):
    tokens = []
    for command in (DEALT, ("resume",), DEALT):
        game = with_a_board(gofish, *command, "--board-lan")
        tokens.append(urlsplit(game.address).query)
        game.kill()
    assert tokens[0] == tokens[1] != tokens[2]


def test_a_port_in_use_is_stepped_past(gofish):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        game = with_a_board(gofish, *DEALT, port=taken.getsockname()[1])
    assert "is in use" in game.notes
    assert status(game) == 200


def test_wrong_and_oversized_requests_are_refused_and_words_cannot_name_a_file(game, tmp_path):
    assert status(game, "/press", "x" * 5000) == 413
    assert status(game, "/press", "", **{"Content-Length": str(10**12)}) == 413
    for body in ("{", "[]", '{"button": []}', '{"words": 3}', '{"words": "\\ud800"}', "[" * 4000):
        assert status(game, "/press", body) == 400
    assert status(game, "/press", '{"button": "stale"}') == 409
    assert status(game, "/press", json.dumps({"words": f"@{tmp_path}/missing.wav"})) == 204
    assert "error" not in game.next_object()


def test_stalled_browsers_hold_up_neither_the_game_nor_its_end(game):
    port = urlsplit(game.address).port
    with socket.socket() as never_reads, socket.create_connection(("127.0.0.1", port)) as never_finishes:
        never_reads.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        never_reads.connect(("127.0.0.1", port))
        upgrade = (
            f"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}=="
        )
        never_reads.sendall(f"GET /views HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{upgrade}\r\n\r\n".encode())
        assert b" 101 " in never_reads.recv(16)
        never_finishes.sendall(b"POST /press HTTP/1.1\r\nHost:")
        for _ in range(100):
            game.tell("Ben, any tens?")
            assert game.tell("Undo")["expects"] == "ask"
        assert status(game) == 200
        game.process.stdin.close()
        assert game.process.wait(30) == 0
        assert game.process.stderr.read() == b""


def test_it_does_not_use_the_loop_that_windows_would_choose(monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: pytest.fail("On Windows, this is the Proactor."))
    with closing(WebServer(board_app(Feed(), bool, bytes), 0, on_the_network=False)) as server:
        server.address = f"http://127.0.0.1:{server.port}"
        assert status(server) == 200
