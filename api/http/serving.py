"""From an ASGI request to an operation and back: as a Litestar route, or directly for the thin ones."""

import re
from collections.abc import Mapping
from typing import Any

from litestar import Request
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Send

from api.http.call import Call
from api.http.operations import Operation
from api.http.problems import problem_for
from api.http.responses import Response, StreamedResponse
from api.http.strangers import run_within_limits
from events.codec import encode
from service.node import Node

BY_NAME = "{character}"


async def answer(
    operation: Operation, node: Node, scope: Any, receive: Receive, path: Mapping[str, str]
) -> Response | StreamedResponse:
    scope["operation"] = operation
    call = Call(node, scope, receive)
    try:
        result = await run_within_limits(operation, call, path)
        if call.holds_already():
            return Response(b"", status=304, headers=call.answer_headers)
        if isinstance(result, (Response, StreamedResponse)):
            return result
        return Response(
            b"" if operation.status == 204 else encode(result), status=operation.status, headers=call.answer_headers
        )
    except Exception as error:
        return problem_for(error)


def route_for(operation: Operation) -> HTTPRouteHandler:
    # The body is read and decoded by the operation: Litestar's own decoding is lax ("3" would be a number).
    async def handle(request: Request[Any, Any, Any]) -> ASGIApp:
        return await answer(operation, request.app.state.node, request.scope, request.receive, request.path_params)

    path = operation.path.replace("}", ":str}")
    method: Any = _methods(operation)
    return HTTPRouteHandler(path, http_method=method, status_code=200, name=operation.handler.__name__)(handle)


def _methods(operation: Operation) -> list[str]:
    return ["GET", "HEAD"] if operation.method == "GET" else [operation.method]


def _pattern(path: str, ending: str = "") -> re.Pattern[str]:
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path) + ending)


class Shortcut:
    """Serves the thin operations and names with a slash, and hands every other request to the app."""

    def __init__(self, app: Any, operations: list[Operation]) -> None:
        self._app = app
        self._direct = [
            (operation.method, _pattern(operation.path), operation) for operation in operations if operation.thin
        ]
        # The path arrives decoded, so Litestar would split "AC%2FDC" in two.
        self._direct += [
            (method, _pattern(operation.path.removesuffix(BY_NAME), "(?P<character>.*/.+)"), operation)
            for operation in operations
            if operation.path.endswith(BY_NAME)
            for method in _methods(operation)
        ]

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            for method, pattern, operation in self._direct:
                if scope["method"] == method and (found := pattern.fullmatch(scope["path"])):
                    reply = await answer(operation, self._app.state["node"], scope, receive, found.groupdict())
                    return await reply(scope, receive, send)
        return await self._app(scope, receive, send)  # type: ignore[no-any-return]
