"""What a sheet is made of. Nothing on one is secret."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.content import Ability, Benefit, Described, Feature, Tag
from events.chronicles_rpg.words import (
    USUAL_POTENCY,
    Approval,
    Boon,
    GroupKind,
    Kind,
    Purpose,
    Reach,
    Talent,
    Tier,
    TimeType,
)
from events.messages import Record


class Group(Record, frozen=True, kw_only=True):
    """A Dice Group. For a Talent, `dice` is its Ordinary group and `extraordinary` the other, both before Harm."""

    name: str
    kind: GroupKind
    dice: int
    extraordinary: int = 0
    harm: int = 0
    tags: tuple[str, ...]
    potency: int = USUAL_POTENCY
    tier: Tier = Tier.ORDINARY
    weapon: Reach | None = None
    wielded: bool = False
    stands_for: Annotated[Talent | None, Meta(description="The Talent that a Technique was made with.")] = None


class SavedAction(Record, frozen=True):
    """An Action held for later.

    It keeps the Lag and Harm from when it was saved. Once `due`, it expires as the present Moment ends.
    """

    lag: int
    harm: dict[str, int]
    due: bool = False


class HeldParry(Record, frozen=True):
    """The dice that will Leverage the next defence against melee."""

    dice: int
    tier: Tier


class Work(Record, frozen=True, kw_only=True):
    """A Sustained Action under way."""

    name: str
    purpose: Purpose
    time: TimeType
    length: int = 0
    served: Annotated[
        int, Meta(description="Progress: in Actions or Moments, or for any other Time Type in minutes.")
    ] = 0
    impact: str | None = None
    makes: Annotated[
        Group | None, Meta(description="The Impact to be, with the most dice that its creator allows.")
    ] = None
    mends: tuple[Talent, ...] = ()
    heals: tuple[Talent, ...] = ()
    rushed: Annotated[bool, Meta(description="A Seal has finished it, and only its time is still owed.")] = False


class Detail(Record, frozen=True):
    """A line that describes something a character has made."""

    creation: str
    text: str
    status: Approval = Approval.PROPOSED


class Deed(Record, frozen=True):
    """A Legendary Deed, as part of a reputation."""

    option: str
    text: str
    witnesses: tuple[str, ...]


class Sheet(Record, frozen=True, kw_only=True):
    """A character, an object or a place. Only a Player Character has an owner."""

    id: str
    kind: Kind
    name: str
    owner: str | None = None
    away: bool = False
    groups: dict[str, Group] = {}
    potency: int = USUAL_POTENCY
    tags: tuple[Tag, ...] = ()
    suppressed: tuple[str, ...] = ()
    lag: int = 0
    locked: Annotated[bool, Meta(description="A failed Roll bars Actions until the next Moment.")] = False
    friction: int = 0
    last_item: str | None = None
    criticals: int = 0
    critical_faces: tuple[int, ...] = (6,)
    fates: tuple[int, ...] = ()
    glimpses: int = 0
    saved: SavedAction | None = None
    parry: HeldParry | None = None
    boons: tuple[Boon, ...] = ()
    concealed: bool = False
    crisis: bool = False
    defeated: bool = False
    squad: str | None = None
    leaving_squad: bool = False
    abilities: dict[str, Ability] = {}
    deed_options: dict[str, Described] = {}
    reputation: tuple[Deed, ...] = ()
    benefits: Annotated[dict[str, Benefit], Meta(description="By `<frame>.<benefit>`.")] = {}
    works: dict[str, Work] = {}
    boostable: Annotated[
        str | None, Meta(description="The Impact that has just gained a die, and has room for another.")
    ] = None
    details: dict[str, Detail] = {}
    plot_dice: int = 0
    plot_features: dict[str, Feature] = {}

    @property
    def is_pc(self) -> bool:
        return self.kind is Kind.PC

    @property
    def lost(self) -> bool:
        """Whether this was a Player Character, and is no longer."""
        return not self.is_pc and any(group.kind is GroupKind.TALENT for group in self.groups.values())
