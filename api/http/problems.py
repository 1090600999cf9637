"""Every error, as RFC 9457 problem details."""

from http import HTTPStatus

import structlog
from litestar.exceptions import HTTPException

from api.http.responses import Response
from events.codec import encode
from events.refusals import Refusal
from service.live.cache import no_such_game
from service.store.errors import game_was_erased

MEDIA_TYPE = "application/problem+json"
MOST_HEADER_BYTES = 64 * 1024
INITIALS = ("gm", "hp", "id", "json")
ROUTING = {
    404: ("not_found", "There is nothing at this address. The routes are described at /docs."),
    405: ("method_not_allowed", "This address does not take that method."),
    431: ("headers_too_large", f"A request's address and headers may hold at most {MOST_HEADER_BYTES:,} bytes."),
}

log = structlog.get_logger()


def _title_of(code: str) -> str:
    words = " ".join(word.upper() if word in INITIALS else word for word in code.split("_"))
    return words[:1].upper() + words[1:]


def problem_for(error: Exception) -> Response:
    extra: dict[str, object] = {}
    headers: dict[str, str] = {}
    if game_was_erased(error):
        error = no_such_game()
    if isinstance(error, Refusal):
        status, code, detail, extra = error.status, error.code, error.detail, error.extra
    elif isinstance(error, HTTPException) and error.status_code in ROUTING:
        status, (code, detail) = error.status_code, ROUTING[error.status_code]
        headers |= error.headers or {}
    else:
        log.error("fault", exc_info=error)
        status, code, detail = 500, "internal_error", "Something went wrong on the server. It has been logged."
    if status == HTTPStatus.UNAUTHORIZED:
        headers["www-authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["retry-after"] = str(extra.get("retry_after", 1))
    problem = {
        "type": f"urn:chronicler:problem:{code}",
        "title": _title_of(code),
        "status": status,
        "code": code,
        "detail": detail,
    }
    return Response(
        encode(problem | {name: value for name, value in extra.items() if value is not None}),
        MEDIA_TYPE,
        status,
        headers,
    )
