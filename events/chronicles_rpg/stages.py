"""Narrative Stages, turns and Squads."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Sentence, Stage
from events.messages import Command, Event
from events.words import Id, Name


class EndStage(Command, frozen=True, tag="chronicles_rpg.end_stage"):
    """GM: end a stage and every smaller one. While turns are taken, ending the Moment ends the round."""

    stage: Stage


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


class EndRound(Command, frozen=True, tag="chronicles_rpg.end_round"):
    """GM: skip the turns that are left, and begin the next round."""


class EndFight(Command, frozen=True, tag="chronicles_rpg.end_fight"):
    """GM: stop taking turns. Everyone begins a new Moment."""


class JoinSquad(Command, frozen=True, tag="chronicles_rpg.join_squad"):
    """Share a Moment with everyone else in a Squad. Only a character's own player can agree to it."""

    character: Name
    squad: Annotated[Id, Meta(description="Any id. The Squad exists for as long as it has members.")]


class LeaveSquad(Command, frozen=True, tag="chronicles_rpg.leave_squad"):
    """Leave a Squad as the next Moment starts."""

    character: Name


class StageEnded(Event, frozen=True, tag="chronicles_rpg.stage_ended"):
    """A Scene, a Story, a Chapter or the Chronicle ended. If `last`, no other follows it."""

    stage: Stage
    last: bool


class MomentStarted(Event, frozen=True, tag="chronicles_rpg.moment_started"):
    """These characters began a Moment, free of Lag and locks. With `turn`, it is now their turn."""

    characters: tuple[str, ...]
    turn: bool
    pools: Annotated[
        tuple[str | None, ...], Meta(description="The Legends (null for Surge) whose Moment Refresh this brings.")
    ]


class FatesRolled(Event, frozen=True, tag="chronicles_rpg.fates_rolled"):
    """A Player Character has new Fates and Glimpses."""

    character: str
    fates: tuple[int, ...]
    glimpses: int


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


class RoundStarted(Event, frozen=True, tag="chronicles_rpg.round_started"):
    """The order began again."""

    round: int


class FightEnded(Event, frozen=True, tag="chronicles_rpg.fight_ended"):
    """Turns stopped."""

    fight: int
    rounds: int


class SquadJoined(Event, frozen=True, tag="chronicles_rpg.squad_joined"):
    """Someone joined a Squad."""

    character: str
    squad: str


class SquadLeft(Event, frozen=True, tag="chronicles_rpg.squad_left"):
    """Someone left a Squad or, while `pending`, will as their next Moment starts."""

    character: str
    squad: str
    pending: bool


StageEvent = (
    StageEnded
    | MomentStarted
    | FatesRolled
    | FightStarted
    | FightJoined
    | FightLeft
    | TurnEnded
    | RoundStarted
    | FightEnded
    | SquadJoined
    | SquadLeft
)
