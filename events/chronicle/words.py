"""Chronicle's fixed words, and the bounded values that its commands are made of."""

from typing import Annotated

from msgspec import Meta

from events.words import ADDED, ActNumber, Name, Word

BASE_HP = 12
MAX_STAT = 3
MAX_STANDING = 3
GOAL_STEPS = 3
PRICE = 1

Line = Annotated[str, Meta(min_length=1, max_length=1000, pattern=r"\S")]
Who = Annotated[Name, Meta(description="A character's id or name.")]
RollNumber = Annotated[ActNumber, Meta(description="The number of the act that rolled.")]
Names = Annotated[tuple[Name, ...], Meta(max_length=50)]
Rank = Annotated[int, Meta(ge=0, le=3)]
Luck = Annotated[int, Meta(ge=0, le=10)]
BaseHp = Annotated[int, Meta(ge=1, le=1000)]
Small = Annotated[int, Meta(ge=0, le=1000)]
Useful = Annotated[
    bool | None,
    Meta(description="Filled in by the server: it did some good, so a ruling that leaves it none refunds it."),
    ADDED,
]
ExtraDice = Annotated[int, Meta(ge=-10, le=10)]


class Stat(Word):
    """How a hero goes about something."""

    STRENGTH = "strength"
    AGILITY = "agility"
    WILL = "will"
    WITS = "wits"
    SENSES = "senses"
    PRESENCE = "presence"


class Difficulty(Word):
    """A Target of 1, 2 or 3; or Very hard, which takes 3 and has no Partial."""

    EASY = "easy"
    STANDARD = "standard"
    HARD = "hard"
    VERY_HARD = "very_hard"


class RollOutcome(Word):
    """How a roll went."""

    SUCCESS = "success"
    PARTIAL = "partial"
    MISS = "miss"


class RollKind(Word):
    """What a roll is for. A `check` is the plain roll."""

    CHECK = "check"
    ATTACK = "attack"
    DEFEND = "defend"
    CAST = "cast"


class Scope(Word):
    """The rolls that a bonus or penalty applies to. A `declared` one applies where the roll names it."""

    ANY = "any"
    CHECK = "check"
    ATTACK = "attack"
    DEFEND = "defend"
    CAST = "cast"
    DECLARED = "declared"


class SpellLink(Word):
    """What ties a spell to its target."""

    SIGHT = "sight"
    TOUCH = "touch"
    POSSESSION = "possession"
    TRUE_NAME = "true_name"
    DEAL = "deal"


class Reach(Word):
    """How far a weapon reaches."""

    CLOSE = "close"
    NEAR = "near"
    FAR = "far"


class TalentKind(Word):
    """A talent is named in a roll, is always on, or is used as a quick act."""

    ROLLED = "rolled"
    PASSIVE = "passive"
    QUICK = "quick"


class Limit(Word):
    """How often a talent can be used: freely, or once per fight or session."""

    UNLIMITED = "unlimited"
    FIGHT = "fight"
    SESSION = "session"


class Ending(Word):
    """What ends a condition: its bearer moving, attacking, being hit, recovering or being healed; a round or fight."""

    MOVE = "move"
    ATTACK = "attack"
    HIT = "hit"
    RECOVERY = "recovery"
    HEALING = "healing"
    ROUND = "round"
    FIGHT = "fight"


class TurnPart(Word):
    """The three things that a turn allows."""

    MOVE = "move"
    ROLL = "roll"
    QUICK = "quick"


class Harm(Word):
    """Why HP was lost."""

    DAMAGE = "damage"
    HIT = "hit"
    ATTACK = "attack"
    SPELL = "spell"
    COST = "cost"
    CONDITION = "condition"
    PRICE = "price"
    DEBT = "debt"
    DONATION = "donation"


class DamageFloor(Word):
    """The least that a hit does once it reaches armour."""

    ONE = "one"
    ZERO = "zero"


class DebtGrowth(Word):
    """What a Goal step does to a Debt's weight."""

    PLUS_ONE = "plus_one"
    DOUBLE = "double"
