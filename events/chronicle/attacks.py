"""Attacking, being attacked, and Defending."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicle.rolls import Free, PoolCommand, TargetCommand
from events.chronicle.words import Line, Names, Stat, Who
from events.messages import Command, Event
from events.words import Amount, Name

Provocation = Literal["hit", "move", "strike_back", "opening", "cost"]


class Attack(TargetCommand, frozen=True, kw_only=True, tag="chronicle.attack"):
    """Attack an enemy, or another hero, who Defends. In a fight it claims the hero's turn."""

    enemy: Who
    weapon: Annotated[Name | None, Meta(description="The one in hand by default; or `unarmed`.")] = None
    weakness: Annotated[bool, Meta(description="It uses the enemy's weakness. The GM's, until revealed.")] = False
    free: Free = False


class Hit(Command, frozen=True, tag="chronicle.hit"):
    """GM: say how hard something hits a character. A hero then Defends. It uses up no enemy's move."""

    character: Who
    damage: Amount
    enemy: Who | None = None
    condition: Annotated[Name | None, Meta(description="It lands if any damage does.")] = None
    text: Line | None = None


class EnemyMove(Command, frozen=True, tag="chronicle.enemy_move"):
    """GM: make an enemy's or a friend's one move of the round. Each hero among the targets Defends separately."""

    enemy: Who
    targets: Annotated[Names, Meta(min_length=1)]
    special: Annotated[Name | None, Meta(description="A special move to use in place of the ordinary one.")] = None


class Defend(PoolCommand, frozen=True, kw_only=True, tag="chronicle.defend"):
    """Roll Agility, Strength or Will against a hit. Each success blocks 2."""

    stat: Stat
    prompt: Annotated[Name | None, Meta(description="The Defend to answer; else the oldest.")] = None
    incoming: Annotated[Amount | None, Meta(description="The damage that the GM said, with no prompt open.")] = None


class EnemyMoved(Event, frozen=True, tag="chronicle.enemy_moved"):
    """An enemy made its move of the round."""

    character: str
    move: str
    special: bool
    targets: tuple[str, ...]


class Threatened(Event, frozen=True, kw_only=True, tag="chronicle.threatened"):
    """A hit is on its way, and the hero must Defend. `damage` includes `exposure`."""

    discloses = True

    prompt: str
    character: str
    damage: int
    exposure: int
    cause: Provocation
    enemy: str | None
    condition: str | None
    text: str | None


class Defended(Event, frozen=True, tag="chronicle.defended"):
    """A Defend `blocked` some of the `incoming` damage, `armour` stopped more, and `damage` got through."""

    character: str
    incoming: int
    blocked: int
    armour: int
    damage: int


AttackEvent = EnemyMoved | Threatened | Defended
