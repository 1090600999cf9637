"""Fights and turns."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event, Record
from events.valoria.rolls import Attempt
from events.words import Amount, Name, Positive, Text

Effort = Literal["action", "minor_action", "attack_begun"]


class StartFight(Command, frozen=True, tag="valoria.start_fight"):
    """GM: start a fight, and roll everyone's initiative."""

    characters: Annotated[
        Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)] | None,
        Meta(description="By default everyone present, less the dead and fallen foes."),
    ] = None
    title: Name | None = None


class JoinFight(Attempt, frozen=True, kw_only=True, tag="valoria.join_fight"):
    """Come late to the fight: roll initiative, and take a place in the order."""


class LeaveFight(Command, frozen=True, tag="valoria.leave_fight"):
    """GM: a character gets away, or yields."""

    character: Name
    reason: Text | None = None


class EndTurn(Command, frozen=True, tag="valoria.end_turn"):
    """End the present turn. The GM skips a turn by ending it."""

    character: Annotated[Name | None, Meta(description="By default, whoever has the turn.")] = None


class EndRound(Command, frozen=True, tag="valoria.end_round"):
    """GM: skip the turns that are left, and start the next round."""


class EndFight(Command, frozen=True, tag="valoria.end_fight"):
    """GM: end the fight."""


class EditFight(Command, frozen=True, kw_only=True, tag="valoria.edit_fight"):
    """GM: set the round, anyone's initiative, or what the present turn has used."""

    round: Positive | None = None
    initiative: Annotated[dict[Name, Amount], Meta(max_length=500, description="Successes, by character.")] = {}
    moved: Amount | None = None
    action_used: bool | None = None
    minor_action_used: bool | None = None
    reason: Text | None = None

    @property
    def overwrites(self) -> tuple[str, ...]:
        return () if self.round is None else ("/combat/round",)


class MoveSpaces(Command, frozen=True, tag="valoria.move"):
    """Use some of the turn's movement."""

    character: Name
    spaces: Positive


class Combatant(Record, frozen=True, kw_only=True):
    """A place in the order: by `initiative`, then `pool`, then players first, then by who joined first."""

    character: str
    initiative: int
    pool: int
    player: bool
    joined: Annotated[tuple[int, int], Meta(description="The act, and the place among those who came with it.")]


class Turn(Record, frozen=True):
    """Whose turn it is, and what they have used of it. After `imbue_weapon` the action must be an attack."""

    character: str
    moved: int = 0
    action_used: bool = False
    minor_action_used: bool = False
    attack_begun: bool = False


class FightStarted(Event, frozen=True, tag="valoria.fight_started"):
    """A fight began."""

    fight: int
    title: str | None


class FightJoined(Event, frozen=True, tag="valoria.fight_joined"):
    """These characters joined the fight, which now goes in this `order`."""

    characters: tuple[str, ...]
    order: tuple[Combatant, ...]


class FightLeft(Event, frozen=True, tag="valoria.fight_left"):
    """A character left the fight."""

    character: str
    name: str
    reason: str | None


class RoundStarted(Event, frozen=True, tag="valoria.round_started"):
    """A round began."""

    round: int


class TurnStarted(Event, frozen=True, tag="valoria.turn_started"):
    """A character's turn began."""

    character: str


class TurnEnded(Event, frozen=True, tag="valoria.turn_ended"):
    """A character has had this round's turn, or was passed over."""

    character: str
    skipped: bool = False


class Moved(Event, frozen=True, tag="valoria.moved"):
    """A character moved, and has `left` spaces to go this turn."""

    character: str
    spaces: int
    left: int


class EffortSpent(Event, frozen=True, tag="valoria.effort_spent"):
    """Part of the turn was used."""

    character: str
    effort: Effort


class FightEdited(Event, frozen=True, tag="valoria.fight_edited"):
    """The GM set the fight's numbers to these."""

    round: int
    order: tuple[Combatant, ...]
    turn: Turn | None
    reason: str | None


class FightEnded(Event, frozen=True, tag="valoria.fight_ended"):
    """A fight ended, in its `rounds`th round."""

    fight: int
    rounds: int


CombatEvent = (
    FightJoined | FightLeft | RoundStarted | TurnStarted | TurnEnded | Moved | EffortSpent | FightEdited | FightEnded
)
FightEvent = FightStarted | CombatEvent
