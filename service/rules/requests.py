"""A player may ask for any ruling. Nothing is worked out until the GM looks, so asking tells the player nothing."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.common import Answer
from events.messages import Event
from events.refusals import Moot, Refusal
from events.requests import DeclineRequest, RequestDeclined, RequestRuling, RulingRequested
from events.rulings import Insert, Rewind, Ruling, acts_named
from projections.table import Table
from service.rules.asking import Asker
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_OPEN = 5


def require_acts(ruling: Ruling, head: int) -> None:
    if (last := max(acts_named(ruling))) > head:
        raise Refusal("no_such_act", f"There is no act {last}. The latest is {head}.")


def no_inserted_answer() -> Refusal:
    return Refusal("cannot_insert", "An answer cannot be inserted. Insert the command of the option it would pick.")


def open_request(table: Table, number: int) -> RulingRequested:
    if number not in table.requests:
        raise Moot("no_such_prompt", f"Act {number} is not a request that is waiting for an answer.")
    return table.requests[number]


def admit_request_ruling(table: Table, command: RequestRuling, asker: Asker) -> RequestRuling:
    ruling = command.ruling
    assert isinstance(ruling, Ruling)
    require_acts(ruling, table.at)
    if isinstance(ruling, Insert) and isinstance(ruling.command, Answer):
        raise no_inserted_answer()
    if sum(request.member == asker.member for request in table.requests.values()) >= MOST_OPEN and not asker.vouched:
        raise Refusal("too_many_requests", f"You have {MOST_OPEN} requests open. Wait until the GM answers one.")
    # Whether to retract other acts too is for the GM to say.
    asked = (
        replace(ruling, request=None) if isinstance(ruling, Rewind) else replace(ruling, request=None, cascade=False)
    )
    return replace(command, ruling=asked)


def request_ruling(table: Table, command: RequestRuling, context: Context[Table]) -> Iterator[Event]:
    assert context.member is not None
    yield RulingRequested(context.member, command.ruling, command.reason)


def decline_request(table: Table, command: DeclineRequest, context: Context[Table]) -> Iterator[Event]:
    yield RequestDeclined(command.request, open_request(table, command.request).member, command.reason)


RULES: tuple[Rule[Table, Any], ...] = (
    Rule(RequestRuling, admit_request_ruling, request_ruling),
    Rule(DeclineRequest, as_given, decline_request, gm_only=True),
)
