"""An act: one accepted command with its events."""

from typing import Literal

from events.dice import Draw
from events.messages import AnyCommand, AnyEvent, Record
from events.words import Visibility

Via = Literal["token", "key", "invite", "server"]


class Act(Record, frozen=True, kw_only=True):
    """To someone who may not see it, an act has no member, via, command, events or draws."""

    format: Literal[1] = 1
    number: int
    time: str
    member: str | None
    via: Via | None
    session: int | None
    visibility: Visibility
    command: AnyCommand | None
    events: tuple[AnyEvent, ...]
    draws: tuple[Draw, ...]
