"""Making heroes, and changing or removing a sheet."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.content import HeroRole, Item, Origin, School, Talent
from events.chronicle.sheet import Bond, Goal, Hero, Scar
from events.chronicle.words import GOAL_STEPS, Line, Names, Rank, Small, Stat, Who
from events.messages import Command, Event, Record
from events.words import Amount, Difference, Id, Name, Positive

Stats = Annotated[dict[Stat, Rank], Meta(max_length=len(Stat))]
Bonds = Annotated[tuple[Bond, ...], Meta(max_length=50)]
GoalStep = Annotated[int, Meta(ge=0, le=GOAL_STEPS - 1, description="How many steps have been reached.")]
Owner = Annotated[Id | None, Meta(description="The member who plays this hero.")]


class CreateHero(Command, frozen=True, kw_only=True, tag="chronicle.create_hero"):
    """Make a new hero. `role`, `heritage`, `background` and `school` name the game's content."""

    id: Id
    name: Name
    owner: Owner = None
    concept: Line
    role: Name | HeroRole
    stats: Annotated[Stats, Meta(description="2, 1, 1, 1, 0 and 0 in any order, before the Role's bonus.")]
    traits: Annotated[Names, Meta(description="Three to six.")]
    bonds: Annotated[Bonds, Meta(description="One or two.")]
    goal: Line | Goal
    school: Name | None = None
    heritage: Name | Origin | None = None
    background: Name | Origin | None = None


class OldDebt(Record, frozen=True):
    """A Debt that a veteran brings along. `id` tells it from their others."""

    weight: Positive = 1
    text: Line | None = None
    id: Id | None = None


class ImportHero(Command, frozen=True, kw_only=True, tag="chronicle.import_hero"):
    """GM: copy in a hero from a campaign under way. The sheet is taken as given, with no limits of creation."""

    id: Id
    name: Name
    owner: Owner = None
    concept: Line | None = None
    role: Annotated[Name | HeroRole | None, Meta(description="Only its name is used; it grants nothing.")] = None
    heritage: Name | None = None
    background: Name | None = None
    stats: Annotated[Stats, Meta(description="As they now stand.")]
    hp: Amount | None = None
    max_hp: Positive | None = None
    luck: Rank = 0
    standing: Rank = 1
    traits: Names = ()
    bonds: Bonds = ()
    scars: Names = ()
    goal: Line | Goal | None = None
    goal_step: GoalStep = 0
    upgrades: Small = 0
    school: Name | None = None
    talents: Annotated[tuple[Name | Talent, ...], Meta(max_length=50)] = ()
    items: Annotated[tuple[Name | Item, ...], Meta(max_length=100, description="Repeat one to have several.")] = ()
    debts: Annotated[tuple[OldDebt, ...], Meta(max_length=20)] = ()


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
    luck: Rank | None = None
    standing: Rank | None = None
    upgrades: Small | None = None
    goal_step: GoalStep | None = None
    stats: Stats | None = None
    scars: Annotated[Names | None, Meta(description="GM: the whole list.")] = None
    armour: Annotated[Small | None, Meta(description="An enemy's. A hero's comes from what is worn.")] = None
    damage: Annotated[Amount | None, Meta(description="An enemy's ordinary move.")] = None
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


class RemoveCharacter(Command, frozen=True, tag="chronicle.remove_character"):
    """GM: take a hero or an enemy out of the game, with their prompts and Debts."""

    character: Who
    reason: Line | None = None


class HeroCreated(Event, frozen=True, tag="chronicle.hero_created"):
    """A hero joined the game, new or (if `imported`) from a campaign under way."""

    character: str
    sheet: Hero
    imported: bool = False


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
    standing: int | None = None
    upgrades: int | None = None
    goal_step: int | None = None
    stats: dict[Stat, int] | None = None
    scars: tuple[Scar, ...] | None = None
    reason: str | None = None


class Reworded(Event, frozen=True, tag="chronicle.reworded"):
    """Whatever was called `old` on this sheet is now called `new`."""

    character: str
    old: str
    new: str


class CharacterRemoved(Event, frozen=True, tag="chronicle.character_removed"):
    """A sheet left the game."""

    character: str
    name: str
    reason: str | None = None


HeroEvent = HeroCreated | SheetEdited | Reworded | CharacterRemoved
