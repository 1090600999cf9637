"""Rolling a pool: helping with a roll, making it and settling it."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.words import Difficulty, Line, Names, RollKind, RollNumber, RollOutcome, Stat, Who
from events.messages import Command, Event, Record, Rolling
from events.pools import LOWEST_SUCCESS, Modifier, Overrules, Part
from events.words import ADDED, Name, Visibility

Free = Annotated[bool, Meta(description="GM: in a fight, this does not use the hero's turn.")]
FellUnder = Annotated[int, Meta(description="The lowest face that succeeded when the dice fell."), ADDED]


class PoolCommand(Rolling, frozen=True, kw_only=True):
    """What every Chronicle roll takes."""

    character: Who
    traits: Annotated[Names, Meta(description="Traits or Scars that fit. With Bonds, a second costs 1 Luck.")] = ()
    bonds: Annotated[
        tuple[Line, ...], Meta(max_length=50, description="Bonds that fit, by their text or their character.")
    ] = ()
    helpers: Annotated[Names, Meta(description="Friends who help. Those who offered are added for you.")] = ()
    offered: Annotated[Names, Meta(description="Filled in by the server: the helpers who had offered."), ADDED] = ()
    items: Annotated[Names, Meta(description="Items that fit, of those whose bonus has to be declared.")] = ()
    talent: Annotated[Name | None, Meta(description="A rolled talent to use.")] = None
    modifier: Modifier | None = None
    accept: Annotated[bool, Meta(description="Settle at once, with no chance to spend Luck.")] = False
    window: Annotated[bool, Meta(description="Filled in by the server: the roll waits for Luck.")] = False


class TargetCommand(PoolCommand, frozen=True, kw_only=True):
    """An attack or a spell. If the GM has called for a roll on its Stat, it is that roll."""

    difficulty: Annotated[
        Difficulty, Meta(description="If the GM called for this roll, `standard` means the difficulty that they set.")
    ] = Difficulty.STANDARD
    prompt: Annotated[Name | None, Meta(description="The called roll that this answers; else the oldest."), ADDED] = (
        None
    )
    overrules: Annotated[Overrules, ADDED] = False


class Roll(PoolCommand, frozen=True, kw_only=True, tag="chronicle.roll"):
    """Roll a Stat against a Target."""

    stat: Stat
    difficulty: Annotated[Difficulty | None, Meta(description="What the GM called for, else `standard`.")] = None
    stakes: Annotated[Line | None, Meta(description="What is at risk.")] = None
    prompt: Annotated[Name | None, Meta(description="The called roll that this answers; else the oldest.")] = None
    overrules: Overrules = False
    free: Free = False
    visibility: Visibility = Visibility.PUBLIC


class OfferHelp(Command, frozen=True, tag="chronicle.offer_help"):
    """Offer a die for a friend's next roll, and a share in the trouble. With no `to`, take the offer back."""

    character: Who
    to: Who | None = None


class AcceptRoll(Command, frozen=True, tag="chronicle.accept_roll"):
    """Let a roll stand as it fell."""

    roll: RollNumber


class Strike(Record, frozen=True, kw_only=True, tag_field="kind", tag="attack"):
    """What an attack does to `enemy`, who may be a hero: `damage` for each success, plus `bonus`."""

    enemy: str
    weapon: str
    damage: int
    bonus: int
    weakness: bool


class Guard(Record, frozen=True, kw_only=True, tag_field="kind", tag="defend"):
    """What a Defend faces. `bonus` is blocked whatever the dice say."""

    prompt: str
    incoming: int
    bonus: int
    enemy: str | None
    condition: str | None
    claimed: Annotated[bool, Meta(description="A player entered the damage, not the GM."), ADDED] = False


class Casting(Record, frozen=True, kw_only=True, tag_field="kind", tag="cast"):
    """What a spell does if it works. `damage` and `heals` are for each success."""

    school: str
    needs: int
    multiplier: int
    effect: str | None
    target: str | None
    damage: int
    bonus: int
    weakness: bool
    heals: int
    donor: str | None
    donor_agreed: bool


Purpose = Strike | Guard | Casting


# The hash is kept, since each answer looks up the prompt of every pending roll by it.
class Rolled(Event, frozen=True, kw_only=True, cache_hash=True, tag="chronicle.rolled"):
    """Dice fell. `outcome` is how it stands; while it is `pending`, Luck can change that. A Defend has none."""

    roll: int
    character: str
    kind: RollKind
    stat: Stat
    difficulty: Difficulty | None
    target: int | None
    parts: tuple[Part, ...]
    faces: tuple[int, ...]
    successes: int
    outcome: RollOutcome | None
    pending: bool
    helpers: tuple[str, ...] = ()
    stakes: str | None = None
    purpose: Purpose | None = None
    success_on: FellUnder = LOWEST_SUCCESS


class RollSettled(Event, frozen=True, kw_only=True, tag="chronicle.roll_settled"):
    """A roll became final. `rolled` is its outcome before any Luck. A spell's school sets `needs` and `multiplier`."""

    roll: int
    character: str
    kind: RollKind
    outcome: RollOutcome | None
    successes: int
    luck_spent: bool
    rolled: RollOutcome | None
    pool: int
    difficulty: Difficulty | None
    needs: int = 1
    multiplier: int = 1
    success_on: FellUnder = LOWEST_SUCCESS


class HelpOffered(Event, frozen=True, tag="chronicle.help_offered"):
    """A hero offered to help with a friend's next roll, or (with no `to`) took the offer back."""

    character: str
    to: str | None


class HelpGiven(Event, frozen=True, tag="chronicle.help_given"):
    """A hero helped with a roll. In a fight, that was their own roll for the round."""

    character: str
    to: str


RollEvent = Rolled | RollSettled | HelpOffered | HelpGiven
