"""A hero's sheet, as events carry it and as everyone sees it."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.content import Condition, Item, School, Talent
from events.chronicle.words import BASE_HP, GOAL_STEPS, Line, Stat
from events.messages import Record
from events.words import ADDED, Name

Owed = Annotated[int, Meta(description="Spent, then taken away by a ruling. The next earned pays for it."), ADDED]


class Bond(Record, frozen=True):
    """Someone who matters to a hero. With `character`, their being hurt gives Luck without the GM's help."""

    text: Line
    character: Annotated[Name | None, Meta(description="An id or name; they need not have a sheet yet.")] = None


class Goal(Record, frozen=True):
    """What a hero wants most, and the steps on the way if they are written."""

    text: Line
    steps: Annotated[tuple[Line, ...], Meta(max_length=GOAL_STEPS)] = ()


class Scar(Record, frozen=True):
    """A Trait left by going down. It has no text until its player writes one."""

    id: str
    text: str | None = None


class HeldItem(Record, frozen=True):
    """An item on a sheet. An equipped weapon is the default for attacks; other things work only while equipped."""

    item: Item
    count: int
    equipped: bool

    @property
    def name(self) -> str:
        return self.item.name


class HeldTalent(Record, frozen=True):
    """A talent on a sheet."""

    talent: Talent
    spent: bool = False

    @property
    def name(self) -> str:
        return self.talent.name


class Hero(Record, frozen=True, kw_only=True, tag_field="kind", tag="hero"):
    """A hero's sheet. Nothing on it is secret."""

    id: str
    name: str
    owner: str | None
    concept: str | None
    role: str | None
    heritage: str | None = None
    background: str | None = None
    stats: dict[Stat, int]
    hp: int
    max_hp: int
    base_hp: Annotated[int, Meta(description="The part of `max_hp` that the hero was made with."), ADDED] = BASE_HP
    extra_hp: Annotated[int, Meta(description="The part of `max_hp` that comes from upgrades and the GM.")] = 0
    armour: int = 0
    luck: int = 0
    luck_owed: Owed = 0
    down: bool = False
    dead: bool = False
    away: bool = False
    breather: Annotated[bool, Meta(description="Whether a Breather has been earned and not yet taken.")] = False
    traits: tuple[str, ...] = ()
    bonds: tuple[Bond, ...] = ()
    scars: tuple[Scar, ...] = ()
    goal: Goal | None = None
    goal_step: Annotated[int, Meta(description="How many steps of the Goal have been reached.")] = 0
    upgrades: int = 0
    upgrades_owed: Owed = 0
    school: str | None = None
    magic: Annotated[School | None, Meta(description="The rules of `school`.")] = None
    standing: int = 1
    talents: dict[str, HeldTalent] = {}
    items: dict[str, HeldItem] = {}
    conditions: dict[str, Condition] = {}
