"""Requests as bytes on a socket: offers of an upgrade, bodies that stop short, and very long headers."""

import json
import socket
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest

from tests.support.servers import HOST
from tests.support.service import problem

H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"
WEBSOCKET = "Connection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"
INVITE = '{"role": "spectator"}'


@contextmanager
def connected(service):
    with socket.create_connection((HOST, service.port), timeout=60) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield connection


def head(game, headers, path="/invites"):
    start = f"POST /v1/games/{game.id}{path} HTTP/1.1\r\nHost: {HOST}\r\n"
    return f"{start}Authorization: Bearer {game.tokens['gm']}\r\n{headers}\r\n".encode()


def answer_on(connection):
    answer = HTTPResponse(connection)
    answer.begin()
    return answer.status, json.loads(answer.read())


def invited_roles(game):
    return [invite["role"] for invite in game.get("/invites")["invites"]]


@pytest.mark.parametrize("offer", [H2C, WEBSOCKET], ids=["h2c", "websocket"])
def test_an_offer_of_an_upgrade_is_ignored_and_the_body_is_read(service, game, offer):
    sized = head(game, f"{offer}Content-Length: {len(INVITE)}\r\n") + INVITE.encode()
    chunked = (
        head(game, f"{offer}Transfer-Encoding: chunked\r\n") + f"{len(INVITE):x}\r\n{INVITE}\r\n0\r\n\r\n".encode()
    )
    with connected(service) as connection:
        for request in (sized, chunked):
            connection.sendall(request)
            assert answer_on(connection)[0] == 201

        connection.sendall(head(game, f"{offer}Expect: 100-continue\r\nContent-Length: {len(INVITE)}\r\n"))
        assert connection.recv(100).startswith(b"HTTP/1.1 100 ")
        connection.sendall(INVITE.encode())
        assert answer_on(connection)[0] == 201

    assert invited_roles(game) == ["spectator"] * 3


@pytest.mark.parametrize("offer", ["", H2C], ids=["plain", "h2c"])
@pytest.mark.parametrize("sent", [b"", b"{}"])
def test_a_body_that_stops_short_does_nothing(service, game, offer, sent):
    with connected(service) as connection:
        connection.sendall(head(game, f"{offer}Content-Length: 30\r\n") + sent)
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100) == b""

    game.play("note", text="Later")
    assert invited_roles(game) == []


@pytest.mark.parametrize(
    "headers",
    [{"X-Long": "x" * 66_000}, {"X-Long": "x" * 8_000_000}, {f"X-{index}": "x" * 100 for index in range(700)}],
    ids=["just over", "8 MB", "many"],
)
def test_headers_over_the_limit_get_431(service, headers):
    assert problem(service.http.get("/health/live", headers=headers), 431) == "headers_too_large"


def test_the_limit_is_for_each_request_and_leaves_bodies_alone(service, game):
    body = '{"type": "note", "text": "Padded"}' + " " * 500_000
    for _ in range(3):
        assert game.request("POST", "/acts", headers={"X-Long": "x" * 60_000}, content=body).status_code == 201
