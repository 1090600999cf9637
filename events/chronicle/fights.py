"""Fights, their rounds, and tense scenes."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.words import Line, Who
from events.messages import Command, Event
from events.words import ADDED, Name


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
    while_up: Annotated[bool, Meta(description="Filled in by the server: they were not down."), ADDED] = False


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
    friends: Annotated[tuple[str, ...], ADDED] = ()


class FightJoined(Event, frozen=True, tag="chronicle.fight_joined"):
    """A character came into the fight."""

    character: str


class FightLeft(Event, frozen=True, tag="chronicle.fight_left"):
    """A character left the fight. A hero has earned a Breather; an enemy has fled."""

    character: str
    reason: str | None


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
    FightStarted | FightJoined | FightLeft | EnemyPhaseStarted | RoundStarted | FightEnded | SceneStarted | SceneEnded
)
