"""A player's request for a ruling. Approving one is playing the ruling, with its `request`."""

from typing import Annotated

from msgspec import Meta

from events.messages import AnyCommand, Command, Event
from events.words import ActNumber, Text

Requested = Annotated[
    AnyCommand | None, Meta(description="An `undo`, `amend`, `rewind`, `redo` or `insert`. Null to other players.")
]


class RequestRuling(Command, frozen=True, tag="request_ruling"):
    """Ask the GM for a ruling. Only you and the GM see what you ask."""

    ruling: Requested
    reason: Text | None = None


class DeclineRequest(Command, frozen=True, tag="decline_request"):
    """GM: turn down a request for a ruling."""

    request: ActNumber
    reason: Text | None = None


class RulingRequested(Event, frozen=True, tag="ruling_requested"):
    """A member asked for a ruling."""

    member: str
    ruling: Requested
    reason: str | None


class RequestDeclined(Event, frozen=True, tag="request_declined"):
    """The GM turned down a member's request. Only the two of them see the reason."""

    request: int
    member: str
    reason: str | None


RequestCommand = RequestRuling | DeclineRequest
RequestEvent = RulingRequested | RequestDeclined
