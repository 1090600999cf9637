"""A relay on loopback between the nodes and Postgres, which can lose an answer or fall silent."""

import asyncio
import re
import threading
from concurrent.futures import Future
from contextlib import suppress

from tests.support.servers import HOST, free_port

KEY = re.compile(rb"key-\d{7}")
# Postgres's ReadyForQuery, outside any transaction; and its word for a write that is now committed.
IDLE = b"Z\0\0\0\x05I"
COMMITTED = re.compile(rb"INSERT 0 [1-9]\d*\0|COMMIT\0")


class Relay:
    def __init__(self, postgres):
        self.port = free_port()
        self.postgres = postgres
        self._cut = None
        self._speaking = asyncio.Event()
        self._speaking.set()
        self._closing = asyncio.Event()

    def __enter__(self):
        started = Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)], daemon=True)
        self._thread.start()
        self._loop = started.result(60)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def to(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def cut_after_next_commit(self):
        """Gives the idempotency keys of the write whose answer was lost."""
        cut = self._cut = Future()
        return cut.result(120)

    def hang(self):
        self._loop.call_soon_threadsafe(self._speaking.clear)

    def resume(self):
        self._loop.call_soon_threadsafe(self._speaking.set)

    async def _serve(self, started):
        server = await asyncio.start_server(self._join, HOST, self.port)
        started.set_result(asyncio.get_running_loop())
        await self._closing.wait()
        server.close()

    async def _join(self, from_node, to_node):
        keys = set()

        def ask(data):
            keys.update(key.decode() for key in KEY.findall(data))
            return True

        def answer(data):
            if data.endswith(IDLE):
                if self._cut and keys and COMMITTED.search(data):
                    cut, self._cut = self._cut, None
                    cut.set_result(set(keys))
                    return False
                keys.clear()
            return True

        with suppress(OSError, asyncio.CancelledError):
            from_postgres, to_postgres = await asyncio.open_connection(HOST, self.postgres.port)
            await asyncio.gather(self._pass(from_node, to_postgres, ask), self._pass(from_postgres, to_node, answer))
        to_node.close()

    async def _pass(self, source, sink, allowed):
        try:
            with suppress(OSError):
                while data := await source.read(1 << 16):
                    await self._speaking.wait()
                    if not allowed(data):
                        return
                    sink.write(data)
                    await sink.drain()
        finally:
            sink.close()
