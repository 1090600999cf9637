"""The other side's physical dice, which a command brings as `opposing_dice`.

They are in no draw, since a verifier of export version 1 looks for entered faces only in the command's `dice`. An event
whose type ends in `.dice_entered` shows them, in place of the `.rolled` event that would need a draw.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from events.messages import Command, Event, type_of
from events.words import Face

SHOWN_BY = ".dice_entered"

OpposingDice = Annotated[
    Annotated[tuple[Face, ...], Meta(max_length=200)] | None,
    Meta(
        description="The other side's physical dice, from the GM or that side's player, "
        "where `settings.entered_dice` allows them."
    ),
]


def opposing_faces(command: Command | None, events: Iterable[Event]) -> tuple[int, ...]:
    """The entered faces that were used. A ruling may have left some over."""
    given: tuple[int, ...] | None = getattr(command, "opposing_dice", None)
    if not given:
        return ()
    shown = (getattr(event, "faces", ()) for event in events if type_of(event).endswith(SHOWN_BY))
    return given[: len(next(shown, ()))]
