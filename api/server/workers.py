"""The processes that serve: one, or several under a parent that replaces any that dies."""

import multiprocessing
import os
import shutil
import signal
import socket
import threading
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory

import uvicorn
from litestar.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from api.app import create_app
from service.runtime.metrics import SHARED_FOLDER
from service.runtime.start_up import loading


class Parent(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # While we hold its end of the pipe too, a worker that dies during a ping is waited for as if it hung.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def run_workers(config: uvicorn.Config, listener: socket.socket) -> None:
    with TemporaryDirectory(prefix="chronicler-metrics-") as folder:
        os.environ[SHARED_FOLDER] = folder
        Parent(config, sockets=[listener]).run()


def create_worker() -> ASGIApp:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    with loading():
        return create_app()


def _stop_after(parent: BaseProcess) -> None:
    """Workers that outlived a `kill -9` of their parent would keep its port from the next start."""
    parent.join()
    shutil.rmtree(os.environ[SHARED_FOLDER], ignore_errors=True)
    os.kill(os.getpid(), signal.SIGTERM)
