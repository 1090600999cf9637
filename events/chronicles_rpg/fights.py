"""Taking turns."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Sentence
from events.messages import Command, Event
from events.words import ADDED, Name


class StartFight(Command, frozen=True, tag="chronicles_rpg.start_fight"):
    """GM: start taking turns."""

    characters: Annotated[
        Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)] | None,
        Meta(description="In turn order. By default everyone present, PCs first."),
    ] = None
    title: Name | None = None


class JoinFight(Command, frozen=True, tag="chronicles_rpg.join_fight"):
    """GM: put someone in the turn order, or move them in it."""

    character: Name
    before: Annotated[Name | None, Meta(description="By default they go last.")] = None


class LeaveFight(Command, frozen=True, tag="chronicles_rpg.leave_fight"):
    """GM: take someone out of the turn order."""

    character: Name
    reason: Sentence | None = None


class EndTurn(Command, frozen=True, tag="chronicles_rpg.end_turn"):
    """End a turn. A Squad's turn passes once each member's has ended."""

    character: Annotated[Name | None, Meta(description="By default all of yours whose turn it is.")] = None
    characters: Annotated[
        Annotated[tuple[Name, ...], Meta(max_length=500)], Meta(description="Filled in by the server.")
    ] = ()
    round: Annotated[int | None, ADDED, Meta(description="Filled in by the server, from version 2.")] = None


class EndRound(Command, frozen=True, tag="chronicles_rpg.end_round"):
    """GM: skip the turns that are left, and begin the next round."""


class EndFight(Command, frozen=True, tag="chronicles_rpg.end_fight"):
    """GM: stop taking turns. Everyone begins a new Moment."""


class FightStarted(Event, frozen=True, tag="chronicles_rpg.fight_started"):
    """Turns began."""

    fight: int
    order: tuple[str, ...]
    title: str | None


class FightJoined(Event, frozen=True, tag="chronicles_rpg.fight_joined"):
    """Someone took a place in the turn order."""

    character: str
    order: tuple[str, ...]


class FightLeft(Event, frozen=True, tag="chronicles_rpg.fight_left"):
    """Someone left the turn order."""

    character: str
    reason: str | None


class TurnEnded(Event, frozen=True, tag="chronicles_rpg.turn_ended"):
    """These characters' turn ended."""

    characters: tuple[str, ...]


class TurnAnticipated(Event, frozen=True, tag="chronicles_rpg.turn_anticipated"):
    """A ruling left these characters acting ahead of their turn, so that turn's Moment has begun."""

    only_in_rulings = True
    characters: tuple[str, ...]


class TurnResumed(Event, frozen=True, tag="chronicles_rpg.turn_resumed"):
    """It is the turn of characters who began it early. They keep their Lag and locks."""

    only_in_rulings = True
    characters: tuple[str, ...]


class RoundStarted(Event, frozen=True, tag="chronicles_rpg.round_started"):
    """The order began again."""

    round: int


class FightEnded(Event, frozen=True, tag="chronicles_rpg.fight_ended"):
    """Turns stopped."""

    fight: int
    rounds: int


FightEvent = (
    FightStarted | FightJoined | FightLeft | TurnEnded | TurnAnticipated | TurnResumed | RoundStarted | FightEnded
)
