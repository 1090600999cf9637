"""The ways of saying no. Each has a stable code and a detail in the game's words."""

from typing import ClassVar


class Refusal(Exception):
    """The rules do not allow it now. Raised by `admit` during a ruling, it makes the act waived."""

    status: ClassVar[int] = 409
    # It came from live play after a draw or a disclosure, which is a fault in the ruleset.
    too_late = False

    def __init__(self, code: str, detail: str, **extra: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.extra = extra


class Moot(Refusal):
    """There is nothing left for the command to do. Raised by `decide` during a ruling, the act drops out quietly."""


class Broken(Refusal):
    """The command names something that is not there. Raised by `decide` during a ruling, it calls for `cascade`."""


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Stale(Refusal):
    status = 412


class TooLarge(Refusal):
    status = 413


class Unsupported(Refusal):
    status = 415


class Unreadable(Refusal):
    status = 400


class Malformed(Refusal):
    status = 422


class TooMany(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
