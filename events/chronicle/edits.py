"""Changing a sheet outright: its words, or its numbers."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.content import School
from events.chronicle.heroes import Bonds, GoalStep, Owner, Stats
from events.chronicle.sheets import Bond, Goal, Scar
from events.chronicle.words import Line, Luck, Names, Rank, Small, Stat, Who
from events.messages import Command, Event, Record
from events.words import ADDED, Amount, Difference, Name, Positive


class Adjustment(Record, frozen=True, kw_only=True):
    """Differences to add to a sheet's numbers. Each stops at its bounds."""

    hp: Difference = 0
    max_hp: Difference = 0
    luck: Difference = 0
    standing: Difference = 0
    upgrades: Difference = 0
    armour: Difference = 0
    damage: Difference = 0


class EditSheet(Command, frozen=True, kw_only=True, tag="chronicle.edit_sheet"):
    """Change a sheet. Words are its player's to change; numbers and `owner` are the GM's."""

    character: Who
    name: Name | None = None
    concept: Line | None = None
    traits: Annotated[Names | None, Meta(description="The whole list. Only the GM may lengthen it.")] = None
    bonds: Annotated[Bonds | None, Meta(description="The whole list. Only the GM may lengthen it past two.")] = None
    goal: Annotated[Line | Goal | None, Meta(description="New words for the same Goal; see `set_goal`.")] = None
    school: Name | None = None
    away: Annotated[bool | None, Meta(description="Whether fights go on without this hero.")] = None
    owner: Owner = None
    hp: Amount | None = None
    max_hp: Positive | None = None
    luck: Luck | None = None
    standing: Rank | None = None
    upgrades: Small | None = None
    goal_step: GoalStep | None = None
    stats: Stats | None = None
    scars: Annotated[Names | None, Meta(description="GM: the whole list.")] = None
    armour: Annotated[Small | None, Meta(description="An enemy's. A hero's comes from what is worn.")] = None
    damage: Annotated[Amount | None, Meta(description="An enemy's ordinary move.")] = None
    friendly: Annotated[bool | None, Meta(description="Whether an enemy is on the heroes' side."), ADDED] = None
    adjust: Adjustment | None = None
    reason: Line | None = None
    concealed: Annotated[bool, Meta(description="Filled in by the server: the numbers are the GM's secret.")] = False

    @property
    def overwrites(self) -> tuple[str, ...]:
        numbers = ("hp", "max_hp", "luck", "standing", "upgrades", "goal_step", "armour", "damage")
        fields = [name for name in (*numbers, "traits", "bonds", "scars") if getattr(self, name) is not None]
        fields += [f"stats/{stat}" for stat in self.stats or ()]
        return tuple(f"/sheets/{self.character}/{field}" for field in fields)


class Reword(Command, frozen=True, tag="chronicle.reword"):
    """Put a Trait, Scar, talent or item in the player's own words. What it does stays the same."""

    character: Who
    old: Name
    new: Name


class SheetEdited(Event, frozen=True, kw_only=True, tag="chronicle.sheet_edited"):
    """A hero's sheet took these values. Null leaves a field as it was."""

    character: str
    name: str | None = None
    concept: str | None = None
    traits: tuple[str, ...] | None = None
    bonds: tuple[Bond, ...] | None = None
    goal: Goal | None = None
    school: str | None = None
    magic: School | None = None
    away: bool | None = None
    owner: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    extra_hp: int | None = None
    luck: int | None = None
    luck_owed: Annotated[int | None, ADDED] = None
    standing: int | None = None
    upgrades: int | None = None
    upgrades_owed: Annotated[int | None, ADDED] = None
    goal_step: int | None = None
    stats: dict[Stat, int] | None = None
    scars: tuple[Scar, ...] | None = None
    reason: str | None = None


class Reworded(Event, frozen=True, tag="chronicle.reworded"):
    """Whatever was called `old` on this sheet is now called `new`."""

    character: str
    old: str
    new: str


class EnemyEdited(Event, frozen=True, kw_only=True, tag="chronicle.enemy_edited"):
    """An enemy's sheet took these values. Null leaves a field as it was, or is hidden from you."""

    character: str
    name: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    armour: int | None = None
    damage: int | None = None
    reason: str | None = None
    concealed: bool
    friendly: Annotated[bool | None, ADDED] = None


EditEvent = SheetEdited | Reworded | EnemyEdited
