"""The problems that the API answers with: a schema for each status, and what each code means."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from api.http.operations import Operation
from api.http.problems import MEDIA_TYPE
from api.openapi.names import prose
from api.openapi.schemas import Schema, Schemas
from events.rulings import Objection
from service.rules.ruleset import AnyRuleset

Nearest = Annotated[str, Meta(description="The known name that is most like the one given.")] | UnsetType
Matches = Annotated[tuple[str, ...], Meta(description="The ids of the things that share the name.")] | UnsetType
RetryAfter = Annotated[int, Meta(description="Seconds to wait, as in the `Retry-After` header.")] | UnsetType


class Details(Struct, kw_only=True):
    type: str
    title: str
    code: str
    detail: Annotated[str, Meta(description="What is wrong, in words that can be shown to a player.")]


class UnreadableProblem(Details, kw_only=True):
    """The body could not be read."""

    status: Literal[400]


class UnauthenticatedProblem(Details, kw_only=True):
    """No working credential came with the request."""

    status: Literal[401]


class ForbiddenProblem(Details, kw_only=True):
    """This is not the caller's to do."""

    status: Literal[403]


class NotFoundProblem(Details, kw_only=True):
    """There is no such thing, or it belongs to someone else."""

    status: Literal[404]
    nearest: Nearest = UNSET
    matches: Matches = UNSET


class MethodProblem(Details, kw_only=True):
    """The address does not take that method."""

    status: Literal[405]


class RefusedProblem(Details, kw_only=True):
    """The rules, or the state of the game, do not allow it."""

    status: Literal[409]
    nearest: Nearest = UNSET
    matches: Matches = UNSET
    needed: Annotated[int, Meta(description="How much it takes, such as the dice of the pool.")] | UnsetType = UNSET
    field: Annotated[str, Meta(description="The field that has the wrong number of dice.")] | UnsetType = UNSET
    left: Annotated[int, Meta(description="How much is left of what the command would spend.")] | UnsetType = UNSET
    open: Annotated[tuple[str, ...], Meta(description="The ids of the open prompts.")] | UnsetType = UNSET
    earliest: Annotated[int, Meta(description="The first act that a ruling can reach.")] | UnsetType = UNSET
    broken: Annotated[tuple[Objection, ...], Meta(description="The acts that would break.")] | UnsetType = UNSET


class StaleProblem(Details, kw_only=True):
    """The game, or the entry of data, has moved on from what `If-Match` names."""

    status: Literal[412]
    head: Annotated[int, Meta(description="The number of the latest act.")]


class TooLargeProblem(Details, kw_only=True):
    """The body is too large."""

    status: Literal[413]


class UnsupportedProblem(Details, kw_only=True):
    """The body is compressed in a way that the service does not read."""

    status: Literal[415]


class MalformedProblem(Details, kw_only=True):
    """The body, the query or a header has the wrong shape."""

    status: Literal[422]
    field: Annotated[str, Meta(description="Where it is, as a path such as `bonds[0].text`.")] | UnsetType = UNSET
    nearest: Nearest = UNSET
    line: Annotated[int, Meta(description="The line of an export that is at fault.")] | UnsetType = UNSET
    act: Annotated[int, Meta(description="The act on that line.")] | UnsetType = UNSET
    position: Annotated[int, Meta(description="Where in a dice expression the fault is, from 0.")] | UnsetType = UNSET


class TooManyProblem(Details, kw_only=True):
    """A limit has been reached. Wait for `Retry-After` seconds."""

    status: Literal[429]
    retry_after: RetryAfter = UNSET


class HeadersProblem(Details, kw_only=True):
    """The headers are too large."""

    status: Literal[431]


class FaultProblem(Details, kw_only=True):
    """The service has a fault."""

    status: Literal[500]


class UnavailableProblem(Details, kw_only=True):
    """The service cannot answer just now. Wait for `Retry-After` seconds."""

    status: Literal[503]
    retry_after: RetryAfter = UNSET


PROBLEMS: dict[int, type[Details]] = {
    400: UnreadableProblem,
    401: UnauthenticatedProblem,
    403: ForbiddenProblem,
    404: NotFoundProblem,
    405: MethodProblem,
    409: RefusedProblem,
    412: StaleProblem,
    413: TooLargeProblem,
    415: UnsupportedProblem,
    422: MalformedProblem,
    429: TooManyProblem,
    431: HeadersProblem,
    500: FaultProblem,
    503: UnavailableProblem,
}
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}}


@cache
def meanings() -> dict[int, dict[str, str]]:
    listed = tomllib.loads((files("api.openapi") / "problems.toml").read_text(encoding="utf-8"))
    return {int(status): codes for status, codes in listed.items()}


def own_codes(ruleset: AnyRuleset, status: int) -> dict[str, str]:
    """What a ruleset declares, less any codes that every game has."""
    declared = sorted(ruleset.refusals.get(status, {}).items())
    return {code: meaning for code, meaning in declared if code not in meanings()[status]}


def statuses_of(operation: Operation) -> list[int]:
    statuses = {422, 503} if operation.path.startswith("/health") else {422, 429, 503}
    if not operation.public:
        statuses |= {401, 403}
    if "{" in operation.path or not operation.public:
        statuses |= {404}
    if operation.method != "GET":
        statuses |= {400, 403, 404, 409, 413}
    if "If-Match" in operation.headers:
        statuses |= {412}
    if "Content-Encoding" in operation.headers:
        statuses |= {415}
    return sorted(statuses)


def response_name(status: int) -> str:
    return PROBLEMS[status].__name__.removesuffix("Problem")


def problem_responses(schemas: Schemas, rulesets: Sequence[AnyRuleset]) -> dict[str, Schema]:
    members = {status: schemas.of(kind) for status, kind in PROBLEMS.items()}
    about = "RFC 9457 problem details, told apart by `status`. A refusal writes nothing."
    schemas.define("Problem", lambda: {"description": about, "oneOf": list(members.values())})
    for status, member in members.items():
        schemas.resolve(member)["properties"]["code"] |= _codes(status, rulesets)
    return {
        response_name(status): {
            "description": prose(PROBLEMS[status].__doc__),
            **({"headers": RETRY_AFTER} if status in (429, 503) else {}),
            "content": {MEDIA_TYPE: {"schema": member}},
        }
        for status, member in members.items()
    }


def _codes(status: int, rulesets: Sequence[AnyRuleset]) -> Schema:
    """Not an enum: a generated client would fail on a code from a later release, just when it has an error to show."""
    own = {ruleset.id: codes for ruleset in rulesets if (codes := own_codes(ruleset, status))}
    paragraphs = [
        "Stable, for programs to act on. A later release may add codes.",
        _explained(meanings()[status]),
        *(f"In games of {ruleset}, also:\n\n{_explained(codes)}" for ruleset, codes in own.items()),
    ]
    known = dict.fromkeys([*meanings()[status], *(code for codes in own.values() for code in codes)])
    return {"description": "\n\n".join(paragraphs), "examples": list(known)}


def _explained(codes: dict[str, str]) -> str:
    return "\n".join(f"- `{code}`: {meaning}" for code, meaning in codes.items())
