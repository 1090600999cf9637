"""What a webhook on every game costs play."""

import asyncio
import subprocess
import sys
from time import perf_counter

import uvloop

from tests.benchmarks import load
from tests.benchmarks.against_peers import GAMES, per_second, rate
from tests.benchmarks.rig import at_least, paired, ratios, rolls_in
from tests.faults.receiver import LOOPBACK
from tests.support.applications import new_key
from tests.support.servers import HOST, wait_until
from tests.support.service import ok


class Receiver(asyncio.Protocol):
    """It shares the cores with what is measured, so it only answers."""

    def connection_made(self, transport):
        self._transport, self._buffer = transport, b""

    def data_received(self, data):
        self._buffer += data
        head, whole, body = self._buffer.partition(b"\r\n\r\n")
        if whole and len(body) >= int(load.LENGTH.search(head.lower())[1]):
            self._buffer = b""
            self._transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")


async def receive():
    server = await asyncio.get_running_loop().create_server(Receiver, HOST, 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


def webhooks(rig):
    """Two applications on one node, of which one has a webhook for all of its games."""
    with (
        rig.node(database_url=rig.postgres.create_database(), webhook_allow=LOOPBACK) as service,
        subprocess.Popen([sys.executable, "-m", __name__], stdout=subprocess.PIPE, text=True) as receiver,
    ):
        try:
            yield measure(rig, service, f"http://{HOST}:{int(receiver.stdout.readline())}/")
        finally:
            receiver.terminate()


def measure(rig, service, url):
    key, lags = new_key(service), []
    hooked, plain = ([rolls_in(rig.table(service, owner)) for _ in range(GAMES)] for owner in (key, service.key))
    path = f"/v1/webhooks/{ok(service.request('POST', '/v1/webhooks', key, json={'url': url}))['id']}"

    def while_delivering():
        # Deliveries that are left over must not be charged to the other side.
        acts_a_second, ended = rate(service.port, hooked)(), perf_counter()
        wait_until(lambda: ok(service.request("GET", path, key))["behind"] == 0, "every act to be delivered")
        lags.append(perf_counter() - ended)
        return acts_a_second

    ours, without = paired(while_delivering, rate(service.port, plain))
    detail = f"{per_second(ours, without)}; all were reported delivered within {max(lags):.1f} s of the last act"
    return at_least("Acts a second, 64 games, with a webhook on each, against none", 0.6, ratios(ours, without), detail)


if __name__ == "__main__":
    uvloop.run(receive())
