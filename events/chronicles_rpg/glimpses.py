"""Taking back an Action."""

from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import Purse
from events.chronicles_rpg.words import Stood
from events.messages import Command, Event
from events.words import ActNumber, Name


class Glimpse(Command, frozen=True, tag="chronicles_rpg.glimpse"):
    """Take back the Action that you have just resolved."""

    character: Name
    roll: ActNumber | None = None
    stood: Stood = None


class GlimpseOpened(Event, frozen=True, tag="chronicles_rpg.glimpse_opened"):
    """The Action that has just resolved could be taken back."""

    roll: int
    character: str


class Glimpsed(Event, frozen=True, tag="chronicles_rpg.glimpsed"):
    """An Action was taken back, leaving these sheets and purses, and these Plot Dice, which only the GM sees."""

    roll: int
    character: str
    sheets: dict[str, Sheet]
    purses: dict[str, Purse]
    surge: Purse
    plot: dict[str, tuple[int | None, ...]]


GlimpseEvent = GlimpseOpened | Glimpsed
