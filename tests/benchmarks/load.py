"""A small HTTP client. It shares the cores with what it measures, so it does as little as it can."""

import asyncio
import re
import secrets
from itertools import count, cycle
from time import perf_counter

LENGTH = re.compile(rb"content-length: (\d+)")
RUN = secrets.token_hex(8).encode()
KEYS = count()


class Connection(asyncio.Protocol):
    """Kept alive, with one request at a time."""

    def connection_made(self, transport):
        self.transport, self._buffer, self._answer = transport, b"", None

    def data_received(self, data):
        self._buffer += data
        head, whole, body = self._buffer.partition(b"\r\n\r\n")
        if whole and len(body) >= int(LENGTH.search(head)[1]):
            self._buffer = b""
            if head[9:10] == b"2":
                self._answer.set_result(body)
            else:
                self._answer.set_exception(RuntimeError((head + body).decode()))

    def send(self, request):
        self._answer = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._answer


async def connect(port, protocol=Connection):
    return (await asyncio.get_running_loop().create_connection(protocol, "127.0.0.1", port))[1]


def get(path, token):
    return f"GET {path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n\r\n".encode()


def post(path, token, body):
    """A request with `%b` where its idempotency key goes."""
    return (
        f"POST {path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\nidempotency-key: %b\r\n"
        f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n{body}"
    ).encode()


def keyed(request):
    return request % (b"%b%016x" % (RUN, next(KEYS)))


def rolls(path, tokens):
    """Each player in turn rolls for the hero who has their name."""
    body = '{"type":"chronicle.roll","character":"%s","stat":"%s"}'
    return cycle(
        [post(path, token, body % (hero, stat)) for stat in ("wits", "agility") for hero, token in tokens.items()]
    )


async def rate(port, games, seconds):
    """Acts a second, with one client for each game, each sending as soon as it is answered."""

    async def play(connection, requests):
        played = 0
        while perf_counter() < deadline:
            await connection.send(keyed(next(requests)))
            played += 1
        connection.transport.close()
        return played

    connections = [await connect(port) for _ in games]
    started = perf_counter()
    deadline = started + seconds
    return sum(await asyncio.gather(*map(play, connections, games))) / (perf_counter() - started)


async def timed(connection, request):
    started = perf_counter()
    body = await connection.send(request)
    return perf_counter() - started, body
