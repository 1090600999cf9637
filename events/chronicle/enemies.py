"""Enemies' sheets. Their numbers, moves and weakness are null for players until the GM reveals them."""

from typing import Annotated

from msgspec import Meta

from events.characters import NewEnemies
from events.chronicle.content import Beast, Specials, Weakness
from events.chronicle.health import Relief
from events.chronicle.words import Harm, Line, Small, Who
from events.messages import Command, Event
from events.words import ADDED, Amount, Name, Positive


class AddEnemy(NewEnemies, frozen=True, kw_only=True, tag="chronicle.add_enemy"):
    """GM: add enemies from the `bestiary`, or from `name`, `hp` and `damage`. They join a fight under way."""

    bestiary: Annotated[Name | None, Meta(description="An entry to copy. Other fields override it.")] = None
    name: Name | None = None
    hp: Positive | None = None
    armour: Small | None = None
    damage: Annotated[Amount | None, Meta(description="That of its ordinary move.")] = None
    move: Annotated[Name | None, Meta(description="The name of its ordinary move.")] = None
    specials: Specials | None = None
    weakness: Line | Weakness | None = None
    revealed: Annotated[bool, Meta(description="Players see its numbers and moves from the start.")] = False
    friendly: Annotated[bool, Meta(description="It fights on the heroes' side."), ADDED] = False
    replace: Annotated[bool, Meta(description="It takes the place of the sheet that has this id.")] = False


class RevealEnemy(Command, frozen=True, tag="chronicle.reveal_enemy"):
    """GM: show the players an enemy's numbers and moves, its weakness, or (by default) both."""

    enemy: Who
    stats: bool = True
    weakness: bool = True


class EnemyAdded(Event, frozen=True, tag="chronicle.enemy_added"):
    """An enemy entered the game."""

    character: str
    name: str
    profile: Beast | None
    revealed: bool
    friendly: Annotated[bool, ADDED] = False


class EnemyRevealed(Event, frozen=True, tag="chronicle.enemy_revealed"):
    """The players learnt about an enemy."""

    discloses = True

    character: str
    stats: bool
    weakness: bool


class EnemyHurt(Event, frozen=True, kw_only=True, tag="chronicle.enemy_hurt"):
    """An enemy was `dealt` damage, and lost `amount` HP once its armour and weakness had counted."""

    discloses = True

    character: str
    dealt: int
    amount: int | None
    cause: Harm
    by: str | None
    concealed: bool


class EnemyHealed(Event, frozen=True, kw_only=True, tag="chronicle.enemy_healed"):
    """An enemy or a friend was healed. `given` is the healing offered, and `amount` the HP that it regained."""

    character: str
    given: int
    amount: int | None
    cause: Relief
    reason: str | None
    concealed: bool


class EnemyFell(Event, frozen=True, tag="chronicle.enemy_fell"):
    """An enemy reached 0 HP."""

    discloses = True

    character: str
    by: str | None


EnemyEvent = EnemyAdded | EnemyRevealed | EnemyHurt | EnemyHealed | EnemyFell
