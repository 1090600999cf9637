"""The ASGI application."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Request, Response
from litestar.types import ASGIApp

from api.http.access_log import AccessLog, configure_logging
from api.http.cors import Cors
from api.http.problems import problem_for
from api.http.serving import Shortcut, route_for
from api.openapi.packages import vet_packages
from api.routes import all_operations
from api.server.signals import stop_streams_on_signal
from service.node import running_node
from service.runtime.pacing import start_working_aside
from service.runtime.settings import settings_from


def create_app() -> ASGIApp:
    """Configured by the environment, so that every worker process makes the same app."""
    configure_logging()
    operations = all_operations()
    vet_packages(operations)
    app = Litestar(
        route_handlers=[route_for(operation) for operation in operations],
        lifespan=[_with_node],
        exception_handlers={Exception: _as_problem},
        openapi_config=None,
        logging_config=None,
        request_max_body_size=None,
    )
    return AccessLog(Cors(Shortcut(app, operations)))


@asynccontextmanager
async def _with_node(app: Litestar) -> AsyncIterator[None]:
    async with running_node(settings_from()) as node:
        app.state.node = node
        stop_streams_on_signal(node)
        # Little that we make is in a cycle, so the collector can keep to short passes over what is young.
        gc.freeze()
        gc.set_threshold(10_000, 3, 100)
        start_working_aside()
        yield


def _as_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = problem_for(error)
    return Response(problem.body, status_code=problem.status, media_type=problem.media_type, headers=problem.headers)
