"""What a command would do, as far as can be told without drawing a die."""

from typing import Annotated

from msgspec import Meta

from events.messages import AnyCommand, AnyEvent, Record
from events.pools import Part
from projections.showing.patch import Patch


class Pool(Record, frozen=True):
    """The dice that would be rolled. `clamped` says that a floor or ceiling changed the sum of the parts."""

    dice: int
    parts: tuple[Part, ...]
    clamped: bool = False


class Preview(Record, frozen=True, kw_only=True):
    """What a command would do. A rule's forecast gives the pool and odds; the rest is filled in for it."""

    pool: Pool | None = None
    odds: Annotated[
        dict[str, float] | None, Meta(description="The exact chance of each outcome or total, from 0 to 1.")
    ] = None
    least: Annotated[int | None, Meta(description="For a dice expression, no total is lower.")] = None
    greatest: Annotated[int | None, Meta(description="For a dice expression, no total is higher.")] = None
    command: Annotated[AnyCommand | None, Meta(description="The command, resolved.")] = None
    events: tuple[AnyEvent, ...] = ()
    patch: Patch = ()
    text: str = ""
    complete: Annotated[bool, Meta(description="False if it stops short, at a die or a secret.")] = True
