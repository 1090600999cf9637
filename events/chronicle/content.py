"""A Chronicle game's settings, and the entries of its library."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta

from events.chronicle.words import (
    BASE_HP,
    BaseHp,
    DamageFloor,
    DebtGrowth,
    Ending,
    ExtraDice,
    Limit,
    Line,
    Luck,
    Rank,
    Reach,
    Scope,
    Small,
    SpellLink,
    Stat,
    TalentKind,
)
from events.common import Content, Settings
from events.messages import Record
from events.pools import LOWEST_SUCCESS
from events.words import ADDED, Amount, Id, Name, Positive

Ids = Annotated[tuple[Id, ...], Meta(max_length=20)]
OnlyStat = Annotated[Stat | None, Meta(description="If given, only rolls on this Stat.")]


class ChronicleSettings(Settings, frozen=True, kw_only=True):
    """The options of a Chronicle game."""

    damage_floor: Annotated[DamageFloor, Meta(description="The least that armour lets through.")] = DamageFloor.ONE
    defend_miss_luck: Annotated[bool, Meta(description="Whether a Defend with no success gives 1 Luck.")] = False
    debt_growth: Annotated[DebtGrowth, Meta(description="How Debts grow at a Goal step.")] = DebtGrowth.PLUS_ONE
    trust_players: Annotated[
        bool, Meta(description="Whether players may add dice, pick `easy`, Rest or make a second hero without the GM.")
    ] = True
    success_on: Annotated[
        int, Meta(ge=2, le=6, description="The lowest face that succeeds. A roll keeps what it fell under."), ADDED
    ] = LOWEST_SUCCESS
    max_luck: Annotated[Luck, Meta(description="The most Luck that a hero holds. Lowering it trims them."), ADDED] = 3
    starting_luck: Annotated[Luck, Meta(description="A new hero's Luck, up to `max_luck`."), ADDED] = 0
    base_hp: Annotated[BaseHp, Meta(description="A new hero's max HP before Strength and gear."), ADDED] = BASE_HP
    stat_array: Annotated[
        tuple[Rank, ...],
        Meta(min_length=len(Stat), max_length=len(Stat), description="What a new hero shares out among their Stats."),
        ADDED,
    ] = (2, 1, 1, 1, 0, 0)


class Weapon(Record, frozen=True, kw_only=True, tag_field="kind", tag="weapon"):
    """Deals `damage` for each success of a roll on `stat`."""

    name: Name
    damage: Small
    stat: Stat = Stat.STRENGTH
    reach: Reach = Reach.CLOSE
    text: Line | None = None


class Armour(Record, frozen=True, kw_only=True, tag_field="kind", tag="armour"):
    """Takes `blocks` off every hit. One is worn at a time."""

    name: Name
    blocks: Small
    text: Line | None = None


class Gear(Record, frozen=True, kw_only=True, tag_field="kind", tag="item"):
    """Adds dice to some rolls, or HP to the maximum, while it is equipped."""

    name: Name
    dice: ExtraDice = 0
    on: Scope = Scope.DECLARED
    stat: OnlyStat = None
    max_hp: Small = 0
    text: Line | None = None


class Consumable(Record, frozen=True, kw_only=True, tag_field="kind", tag="consumable"):
    """Is used up. It may heal, end conditions, or feed a Rest."""

    name: Name
    heals: Small = 0
    cures: Ids = ()
    rations: Annotated[bool, Meta(description="Whether a Rest can use it as Rations.")] = False
    text: Line | None = None


Item = Weapon | Armour | Gear | Consumable


class Condition(Record, frozen=True, kw_only=True):
    """A short effect on a character."""

    name: Name
    dice: ExtraDice = 0
    on: Scope = Scope.ANY
    stat: OnlyStat = None
    hp_per_round: Small = 0
    extra_damage: Annotated[Small, Meta(description="Added to hits on its bearer.")] = 0
    ends: Annotated[tuple[Ending, ...], Meta(max_length=len(Ending))] = ()
    text: Line | None = None


class Talent(Record, frozen=True, kw_only=True):
    """Something special that a hero can do. The server applies its numbers; `text` says the rest."""

    name: Name
    kind: TalentKind = TalentKind.ROLLED
    limit: Limit = Limit.UNLIMITED
    dice: ExtraDice = 0
    on: Scope = Scope.ANY
    stat: OnlyStat = None
    damage: Annotated[Small, Meta(description="Added to an attack or spell that does damage.")] = 0
    blocks: Annotated[Small, Meta(description="Added to what a Defend blocks.")] = 0
    heals: Annotated[Small, Meta(description="What a quick talent gives its target.")] = 0
    cures: Annotated[Ids, Meta(description="Conditions that a quick talent ends.")] = ()
    needs: Annotated[Id | None, Meta(description="A condition that the hero must have.")] = None
    condition: Annotated[
        Id | None, Meta(description="Put on a quick talent's target, or on a passive's holder as a fight starts.")
    ] = None
    text: Line | None = None

    def __post_init__(self) -> None:
        if self.kind is TalentKind.PASSIVE and self.limit is not Limit.UNLIMITED:
            raise ValueError("A passive talent is always on, so it cannot have a limit")


class HeroRole(Record, frozen=True, kw_only=True):
    """What a hero does: +1 to a Stat, talents, and gear (a count for each item's id)."""

    name: Name
    stat: Stat
    talents: Ids = ()
    gear: Annotated[dict[Id, Positive], Meta(max_length=20)] = {}
    text: Line | None = None


class Origin(Record, frozen=True, kw_only=True):
    """A Heritage or a Background: a Trait, and perhaps a talent."""

    name: Name
    trait: Name
    talent: Id | None = None
    text: Line | None = None


class School(Record, frozen=True, kw_only=True):
    """A school of magic."""

    name: Name
    stat: Stat
    practitioners: Name | None = None
    sign: Line | None = None
    needs: Annotated[int, Meta(ge=1, le=9, description="Fewer successes than this are Silence.")] = 1
    multiplier: Annotated[int, Meta(ge=1, le=9, description="What each success counts for.")] = 1
    text: Line | None = None


class Spell(Record, frozen=True, kw_only=True):
    """A spell with numbers: damage or healing for each success."""

    name: Name
    damage: Small = 0
    heals: Small = 0
    school: Annotated[Id | None, Meta(description="If given, only this school casts it.")] = None
    text: Line | None = None

    def __post_init__(self) -> None:
        if self.damage and self.heals:
            raise ValueError("A spell does damage or heals, not both")


class LinkBonus(Record, frozen=True, kw_only=True):
    """The dice that a link adds to a spell."""

    name: Name
    dice: ExtraDice


class SpecialMove(Record, frozen=True, kw_only=True):
    """An enemy's trick, usable once a fight. Its `condition` lands if any damage does, or at once if it has none."""

    name: Name
    damage: Amount = 0
    condition: Id | None = None
    text: Line | None = None


class Weakness(Record, frozen=True, kw_only=True):
    """What the players can find out about an enemy, and what using it does."""

    text: Line
    ignores_armour: bool = True
    extra_damage: Small = 0


Specials = Annotated[tuple[SpecialMove, ...], Meta(max_length=20)]


class Beast(Record, frozen=True, kw_only=True):
    """An enemy's numbers. `move`, `damage` and `condition` are its ordinary move."""

    name: Name
    hp: Positive
    armour: Small = 0
    damage: Amount
    move: Name = "Attack"
    condition: Id | None = None
    specials: Specials = ()
    weakness: Weakness | None = None
    tier: Name | None = None
    text: Line | None = None


class ChronicleContent(Content, frozen=True, kw_only=True):
    """The library of a Chronicle game. Only the GM sees the bestiary."""

    roles: dict[Id, HeroRole] = {}
    heritages: dict[Id, Origin] = {}
    backgrounds: dict[Id, Origin] = {}
    talents: dict[Id, Talent] = {}
    schools: dict[Id, School] = {}
    spells: dict[Id, Spell] = {}
    links: dict[Id, LinkBonus] = {}
    conditions: dict[Id, Condition] = {}
    items: dict[Id, Item] = {}
    bestiary: dict[Id, Beast] = {}

    def __post_init__(self) -> None:
        if strange := self.links.keys() - set(SpellLink):
            raise ValueError(f"`links.{min(strange)}` is not one of {', '.join(SpellLink)}")
        for entry, kind, ids in self._references():
            known: Mapping[str, object] = getattr(self, kind)
            for id_ in ids:
                if id_ is not None and id_ not in known:
                    raise ValueError(f"`{entry}` refers to `{kind}.{id_}`, which the game would not have")

    def _references(self) -> Iterator[tuple[str, str, tuple[str | None, ...]]]:
        for id_, role in self.roles.items():
            yield f"roles.{id_}", "talents", role.talents
            yield f"roles.{id_}", "items", tuple(role.gear)
        for kind, origins in (("heritages", self.heritages), ("backgrounds", self.backgrounds)):
            for id_, origin in origins.items():
                yield f"{kind}.{id_}", "talents", (origin.talent,)
        for id_, talent in self.talents.items():
            yield f"talents.{id_}", "conditions", (talent.needs, talent.condition, *talent.cures)
        for id_, item in self.items.items():
            yield f"items.{id_}", "conditions", item.cures if isinstance(item, Consumable) else ()
        for id_, spell in self.spells.items():
            yield f"spells.{id_}", "schools", (spell.school,)
        for id_, beast in self.bestiary.items():
            yield f"bestiary.{id_}", "conditions", (beast.condition, *(move.condition for move in beast.specials))
