"""Attacks, and the ways to meet one."""

from typing import Annotated, ClassVar

from msgspec import Meta

from events.chronicles_rpg.actions import Acting, Choosing, Side
from events.chronicles_rpg.sheets import HeldParry
from events.chronicles_rpg.words import Reach, Tier
from events.messages import Command, Event
from events.opposing_dice import OpposingDice
from events.words import ADDED, ActNumber, Name


class Attack(Acting, frozen=True, tag="chronicles_rpg.attack"):
    """Attack someone, or Strike a Goon. A Goon attacks with its whole Squad, and rolls nothing."""

    entered_fields: ClassVar[tuple[str, ...]] = ("dice", "opposing_dice")

    character: Name
    target: Name
    reach: Annotated[Reach | None, Meta(description="By default the item's, else melee.")] = None
    physical: Annotated[bool, Meta(description="Only a physical attack can be Intercepted or Parried.")] = True
    called: Annotated[
        Annotated[tuple[Name, ...], Meta(max_length=8)],
        Meta(description="Where each Harm lands, at 1 Friction apiece."),
    ] = ()
    unguarded: Annotated[bool, Meta(description="The target is unaware. Always so when the attacker is concealed.")] = (
        False
    )
    as_default: Annotated[bool, Meta(description="Against an Unguarded target, make a Default Roll.")] = False
    defence: Annotated[Name | None, Meta(description="GM: the group that the target defends with.")] = None
    opposing_dice: Annotated[OpposingDice, ADDED] = None


class Defend(Choosing, frozen=True, tag="chronicles_rpg.defend"):
    """Roll against a pending attack or Opposed Roll. It is no Action."""

    character: Name
    roll: Annotated[ActNumber | None, Meta(description="By default the latest that waits for this character.")] = None
    improvised: bool = False


class Parry(Command, frozen=True, tag="chronicles_rpg.parry"):
    """Spend an Action on readying a weapon: its dice will Leverage your defence when a melee attack comes."""

    character: Name
    item: Annotated[Name | None, Meta(description="A wielded melee weapon; by default the first.")] = None
    tier: Tier = Tier.ORDINARY


class Intercept(Command, frozen=True, tag="chronicles_rpg.intercept"):
    """Step in front of a Squad mate who is under physical attack."""

    roll: ActNumber
    character: Name


class ParryReadied(Event, frozen=True, tag="chronicles_rpg.parry_readied"):
    """Someone is holding a Parry."""

    character: str
    parry: HeldParry


class Parried(Event, frozen=True, tag="chronicles_rpg.parried"):
    """A held Parry was rolled."""

    roll: int
    character: str
    faces: tuple[int, ...]


class Intercepted(Event, frozen=True, tag="chronicles_rpg.intercepted"):
    """An attack has a new target."""

    roll: int
    character: str
    side: Side
    threshold: int | None


class StrikeRolled(Event, frozen=True, tag="chronicles_rpg.strike_rolled"):
    """The die that neutralises a Struck Goon on 4 or more shows this face."""

    roll: int
    face: int


AttackEvent = ParryReadied | Parried | Intercepted | StrikeRolled
