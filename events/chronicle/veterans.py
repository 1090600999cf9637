"""Moving a hero from one game to another."""

from typing import Annotated

from msgspec import Meta

from events.characters import NewCharacter
from events.chronicle.content import Condition
from events.chronicle.heroes import Bonds, GoalStep, Owner
from events.chronicle.sheets import HeldItem, HeldTalent, Hero, Scar
from events.chronicle.words import BASE_HP, BaseHp, Line, Luck, Rank, Small, Stat
from events.messages import Record
from events.words import Id, Name, Positive

# Far beyond what a campaign reaches, yet small enough for every sum that is made of them.
LARGEST = 1_000_000
MOST_ENTRIES = 1000

Tally = Annotated[int, Meta(ge=0, le=LARGEST)]
Several = Meta(max_length=MOST_ENTRIES)


class CarriedSheet(Hero, frozen=True, kw_only=True, tag="hero"):
    """A hero's sheet as another game's state gave it."""

    id: Id
    name: Name
    owner: Name | None
    concept: Line | None
    role: Name | None
    heritage: Name | None = None
    background: Name | None = None
    stats: Annotated[dict[Stat, Rank], Meta(min_length=len(Stat))]
    hp: Tally
    max_hp: Annotated[int, Meta(ge=1, le=LARGEST)]
    base_hp: BaseHp = BASE_HP
    extra_hp: Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] = 0
    armour: Small = 0
    luck: Luck = 0
    luck_owed: Tally = 0
    traits: Annotated[tuple[Name, ...], Several] = ()
    bonds: Bonds = ()
    scars: Annotated[tuple[Scar, ...], Several] = ()
    goal_step: GoalStep = 0
    upgrades: Tally = 0
    upgrades_owed: Tally = 0
    school: Id | None = None
    standing: Rank = 1
    talents: Annotated[dict[Name, HeldTalent], Several] = {}
    items: Annotated[dict[Name, HeldItem], Several] = {}
    conditions: Annotated[dict[Name, Condition], Several] = {}


class CarriedDebt(Record, frozen=True, kw_only=True):
    """A Debt as another game's state gave it."""

    id: Name | None = None
    character: Annotated[Name | None, Meta(description="If it is not the sheet's `id`, the Debt stays behind.")] = None
    weight: Positive = 1
    text: Line | None = None


class ImportSheet(NewCharacter, frozen=True, kw_only=True, tag="chronicle.import_sheet"):
    """GM: bring in a hero as another game shows them. With no `id` they keep the sheet's, if it is free."""

    sheet: CarriedSheet
    owner: Owner = None
    debts: Annotated[
        tuple[CarriedDebt, ...], Several, Meta(description="The other game's `debts`, or the hero's share of them.")
    ] = ()
