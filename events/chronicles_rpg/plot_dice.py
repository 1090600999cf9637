"""A Narrator Character's Plot Dice."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Stood
from events.messages import Command, Event
from events.words import ActNumber, Face, Name, Word


class PlotEffect(Word):
    """What a Plot Die is spent on."""

    REPLACE = "replace"
    ACTION = "action"
    NEGATE = "negate"
    ADD_DIE = "add_die"
    FEATURE = "feature"


class UsePlotDie(Command, frozen=True, tag="chronicles_rpg.use_plot_die"):
    """GM: spend one of a Narrator Character's Plot Dice."""

    character: Name
    number: Face
    effect: PlotEffect
    roll: Annotated[
        ActNumber | None, Meta(description="The pending Action to change; by default the latest that involves them.")
    ] = None
    side: Annotated[Name | None, Meta(description="For `replace`: whose die; by default their own.")] = None
    replace: Annotated[
        Face | None, Meta(description="For `replace`: by default their worst face, or an opponent's best.")
    ] = None
    feature: Name | None = None
    stood: Stood = None


class PlotDiceRolled(Event, frozen=True, tag="chronicles_rpg.plot_dice_rolled"):
    """A Narrator Character has new Plot Dice numbers, which only the GM sees."""

    discloses = True
    character: str
    numbers: tuple[int | None, ...]


class PlotDieUsed(Event, frozen=True, tag="chronicles_rpg.plot_die_used"):
    """A Plot Die was spent, and its number shown."""

    character: str
    number: int
    effect: PlotEffect
    roll: int | None


PlotDieEvent = PlotDiceRolled | PlotDieUsed
