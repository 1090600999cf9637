"""Running the HTTP server on a socket that is already listening."""

import socket
from contextlib import suppress

import uvicorn

from api.server.workers import run_workers

BACKLOG = 4096
SHUTDOWN_SECONDS = 10
KEEP_ALIVE_SECONDS = 130
# It includes a worker's start, which is slow on a busy machine.
HUNG_WORKER_SECONDS = 60


def run_server(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "api.server.workers:create_worker",
        factory=True,
        workers=workers,
        backlog=BACKLOG,
        lifespan="on",
        http="api.server.connections:HttpConnection",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_worker_healthcheck=HUNG_WORKER_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        # Longer than the idle time of common proxies, so that it is they who close an idle connection.
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            run_workers(config, listener)
        else:
            uvicorn.Server(config).run([listener])
