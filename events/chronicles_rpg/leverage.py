"""Trading a die into someone else's Roll."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.actions import Choosing
from events.chronicles_rpg.words import Stood
from events.messages import Command, Event
from events.words import ActNumber, Face, Name, Word


class Through(Word):
    """What lets someone Leverage."""

    SQUAD = "squad"
    FEATURE = "feature"
    SAVED = "saved"
    PLOT = "plot"
    NARRATOR = "narrator"


class Leverage(Choosing, frozen=True, tag="chronicles_rpg.leverage"):
    """Roll your dice, in order to swap one into someone else's pending Roll."""

    roll: ActNumber
    character: Name
    side: Annotated[Name | None, Meta(description="Whose dice; by default the first side that rolled.")] = None
    through: Annotated[Through | None, Meta(description="What allows it; by default the cheapest that you have.")] = (
        None
    )
    stood: Stood = None


class SwapDie(Command, frozen=True, tag="chronicles_rpg.swap_die"):
    """Finish a Leverage: one of your faces takes the place of one of theirs."""

    roll: ActNumber
    give: Face
    take: Face


class Leveraged(Event, frozen=True, tag="chronicles_rpg.leveraged"):
    """Someone rolled to Leverage a side."""

    roll: int
    character: str
    side: str
    group: str
    faces: tuple[int, ...]


LeverageEvent = Leveraged
