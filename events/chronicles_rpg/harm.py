"""Harm, and what it breaks."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Sentence
from events.messages import Command, Event
from events.words import ActNumber, Name


class RedirectHarm(Command, frozen=True, tag="chronicles_rpg.redirect_harm"):
    """Send Harm that is about to land to Fortune."""

    roll: ActNumber
    character: Name
    points: Annotated[int, Meta(ge=1, le=7)] = 1


class TakeHarm(Command, frozen=True, tag="chronicles_rpg.take_harm"):
    """GM: apply a Harmful Effect."""

    character: Name
    amount: Annotated[int, Meta(ge=1, le=20)] = 1
    group: Annotated[Name | None, Meta(description="Where it lands; by default each point is drawn.")] = None
    reason: Sentence | None = None
    accept: Annotated[bool, Meta(description="Close the reaction window at once.")] = False


class Shatter(Command, frozen=True, tag="chronicles_rpg.shatter"):
    """GM: a severe shock Shatters a Player Character."""

    character: Name
    reason: Sentence | None = None


class HarmRedirected(Event, frozen=True, tag="chronicles_rpg.harm_redirected"):
    """Points of a pending blow will go to Fortune."""

    roll: int
    character: str
    points: int


class HarmResolved(Event, frozen=True, tag="chronicles_rpg.harm_resolved"):
    """A Harmful Effect landed, for this much."""

    roll: int
    character: str
    amount: int
    reason: str | None


class Harmed(Event, frozen=True, tag="chronicles_rpg.harmed"):
    """One Harm fell on a group. `amount` is 0 if the group had no die to lose."""

    character: str
    group: str
    amount: int
    by: str | None


class Healed(Event, frozen=True, tag="chronicles_rpg.healed"):
    """Harm was removed from these groups."""

    character: str
    groups: dict[str, int]


class Shattered(Event, frozen=True, tag="chronicles_rpg.shattered"):
    """A Player Character entered Crisis or, if `lost`, became a Narrator Character."""

    character: str
    lost: bool
    by: str | None
    reason: str | None = None


class CrisisEnded(Event, frozen=True, tag="chronicles_rpg.crisis_ended"):
    """A Player Character came through a Crisis."""

    character: str


class Defeated(Event, frozen=True, tag="chronicles_rpg.defeated"):
    """A Goon was neutralised, or something has no dice left."""

    character: str
    by: str | None


HarmEvent = HarmRedirected | HarmResolved | Harmed | Healed | Shattered | CrisisEnded | Defeated
