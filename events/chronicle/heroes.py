"""Making heroes, and removing a sheet."""

from typing import Annotated

from msgspec import Meta

from events.characters import NewCharacter
from events.chronicle.content import HeroRole, Item, Origin, Talent
from events.chronicle.sheets import Bond, Goal, Hero
from events.chronicle.words import GOAL_STEPS, Line, Luck, Names, Rank, Small, Stat, Who
from events.messages import Command, Event, Record
from events.words import Amount, Id, Name, Positive

Stats = Annotated[dict[Stat, Rank], Meta(max_length=len(Stat))]
Bonds = Annotated[tuple[Bond, ...], Meta(max_length=50)]
GoalStep = Annotated[int, Meta(ge=0, le=GOAL_STEPS - 1, description="How many steps have been reached.")]
Owner = Annotated[Id | None, Meta(description="The member who plays this hero.")]


class CreateHero(NewCharacter, frozen=True, kw_only=True, tag="chronicle.create_hero"):
    """Make a new hero. `role`, `heritage`, `background` and `school` name the game's content."""

    name: Name
    owner: Owner = None
    concept: Line
    role: Name | HeroRole
    stats: Annotated[Stats, Meta(description="The game's `stat_array` in any order, before the Role's bonus.")]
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


class ImportHero(NewCharacter, frozen=True, kw_only=True, tag="chronicle.import_hero"):
    """GM: copy in a hero from a campaign under way. The sheet is taken as given, with no limits of creation."""

    name: Name
    owner: Owner = None
    concept: Line | None = None
    role: Annotated[Name | HeroRole | None, Meta(description="Only its name is used; it grants nothing.")] = None
    heritage: Name | None = None
    background: Name | None = None
    stats: Annotated[Stats, Meta(description="As they now stand.")]
    hp: Amount | None = None
    max_hp: Positive | None = None
    luck: Luck = 0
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


class RemoveCharacter(Command, frozen=True, tag="chronicle.remove_character"):
    """GM: take a hero or an enemy out of the game, with their prompts and Debts."""

    character: Who
    reason: Line | None = None


class HeroCreated(Event, frozen=True, tag="chronicle.hero_created"):
    """A hero joined the game, new or (if `imported`) from a campaign under way."""

    character: str
    sheet: Hero
    imported: bool = False


class CharacterRemoved(Event, frozen=True, tag="chronicle.character_removed"):
    """A sheet left the game."""

    character: str
    name: str
    reason: str | None = None


HeroEvent = HeroCreated | CharacterRemoved
