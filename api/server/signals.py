"""Hearing of a shutdown as soon as the server does."""

import asyncio
import signal
import threading
from types import FrameType

from service.node import Node


def stop_streams_on_signal(node: Node) -> None:
    """The server waits for open requests before it tells the app to stop, so we listen in on its signals."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    servers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(node.stop_streams)
        if callable(handler := servers[signal.Signals(number)]):
            handler(number, frame)

    for number in servers:
        signal.signal(number, stop)
