"""Fights and tense scenes, their rounds and their turns."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.words import Line, TurnPart, Who
from events.messages import Command, Event
from events.words import Name


class StartFight(Command, frozen=True, tag="chronicle.start_fight"):
    """GM: start a fight. It ends a tense scene."""

    characters: Annotated[
        Annotated[tuple[Name, ...], Meta(max_length=500)] | None,
        Meta(description="Heroes and enemies. By default every hero present, and every enemy who is not out."),
    ] = None
    title: Name | None = None


class JoinFight(Command, frozen=True, tag="chronicle.join_fight"):
    """Bring a character into the fight."""

    character: Who


class LeaveFight(Command, frozen=True, tag="chronicle.leave_fight"):
    """GM: a hero gets away, or an enemy flees or yields."""

    character: Who
    reason: Line | None = None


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


class StartEnemyPhase(Command, frozen=True, tag="chronicle.start_enemy_phase"):
    """GM: let the enemies act without waiting for the remaining heroes."""


class EndRound(Command, frozen=True, tag="chronicle.end_round"):
    """GM: end the round and start the next."""


class EndFight(Command, frozen=True, tag="chronicle.end_fight"):
    """GM: end the fight. Unanswered Defends close, and heroes who are down get up."""


class StartScene(Command, frozen=True, tag="chronicle.start_scene"):
    """GM: start a tense scene, which counts as a fight but has no turns."""

    title: Name | None = None


class EndScene(Command, frozen=True, tag="chronicle.end_scene"):
    """GM: end the tense scene."""


class FightStarted(Event, frozen=True, tag="chronicle.fight_started"):
    """A fight began, in its first round."""

    fight: int
    heroes: tuple[str, ...]
    enemies: tuple[str, ...]
    title: str | None


class FightJoined(Event, frozen=True, tag="chronicle.fight_joined"):
    """A character came into the fight."""

    character: str


class FightLeft(Event, frozen=True, tag="chronicle.fight_left"):
    """A character left the fight. A hero has earned a Breather; an enemy has fled."""

    character: str
    reason: str | None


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


class EnemyPhaseStarted(Event, frozen=True, tag="chronicle.enemy_phase_started"):
    """The heroes' turns are over for the round."""


class RoundStarted(Event, frozen=True, tag="chronicle.round_started"):
    """A round after the first began."""

    round: int


class FightEnded(Event, frozen=True, tag="chronicle.fight_ended"):
    """The fight ended, and these heroes have earned a Breather."""

    fight: int
    rounds: int
    heroes: tuple[str, ...]


class SceneStarted(Event, frozen=True, tag="chronicle.scene_started"):
    """A tense scene began."""

    scene: int
    title: str | None


class SceneEnded(Event, frozen=True, tag="chronicle.scene_ended"):
    """The tense scene ended, and these heroes have earned a Breather."""

    scene: int
    heroes: tuple[str, ...]


FightEvent = (
    FightStarted
    | FightJoined
    | FightLeft
    | TurnUsed
    | Acted
    | TurnEnded
    | EnemyPhaseStarted
    | RoundStarted
    | FightEnded
    | SceneStarted
    | SceneEnded
)
