"""A hero's turn in a fight."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.words import Line, TurnPart, Who
from events.messages import Command, Event
from events.words import Name


class MoveHero(Command, frozen=True, tag="chronicle.move"):
    """Use the turn's move. It also gets a Prone hero up."""

    character: Who
    text: Line | None = None


class QuickAct(Command, frozen=True, tag="chronicle.quick_act"):
    """Use the turn's quick act for something that the game does not track."""

    character: Who
    text: Line


class EndTurn(Command, frozen=True, tag="chronicle.end_turn"):
    """End a hero's turn, or pass it. The next hero to act does this too."""

    character: Annotated[Name | None, Meta(description="Whoever's turn is open, by default.")] = None


class TurnUsed(Event, frozen=True, tag="chronicle.turn_used"):
    """A hero has the turn, and used this part of it. Whoever had the turn before is done for the round."""

    character: str
    part: TurnPart


class Acted(Event, frozen=True, tag="chronicle.acted"):
    """A hero moved or did something quick, in their own words."""

    character: str
    part: TurnPart
    text: str | None


class TurnEnded(Event, frozen=True, tag="chronicle.turn_ended"):
    """A hero ended or passed their turn."""

    character: str


TurnEvent = TurnUsed | Acted | TurnEnded
