"""Rolling a pool."""

from typing import Annotated, ClassVar

from msgspec import Meta

from events.messages import Event, Rolling
from events.opposing_dice import OpposingDice
from events.pools import Modifier, Overrules, Part
from events.valoria.content import Difficulty
from events.words import Name, Visibility, Word

MODERATE = 2

ExtraSkills = Annotated[tuple[Name, ...], Meta(max_length=4, description="GM. Further skills that apply.")]


class RollOutcome(Word):
    """How a roll came out."""

    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def passed(self) -> bool:
        return self in (RollOutcome.CRITICAL_SUCCESS, RollOutcome.SUCCESS)


class RollKind(Word):
    """What a roll was for. `holding` is a caster's answer to a counterspell."""

    CHECK = "check"
    SOCIAL = "social"
    ATTACK = "attack"
    DEFEND = "defend"
    CAST = "cast"
    COUNTERSPELL = "counterspell"
    HOLDING = "holding"
    INITIATIVE = "initiative"


class Attempt(Rolling, frozen=True, kw_only=True):
    """What every command that rolls for a character has."""

    character: Name
    modifier: Annotated[Modifier | None, Meta(description="Only the GM adds dice.")] = None


class Contest(Attempt, frozen=True, kw_only=True):
    """A command that rolls against someone else's pool."""

    entered_fields: ClassVar[tuple[str, ...]] = ("dice", "opposing_dice")

    opposing_dice: OpposingDice = None


class Check(Attempt, frozen=True, kw_only=True):
    """A command that rolls against a difficulty, and so can answer a call."""

    prompt: Annotated[
        Name | None, Meta(description="The GM's call that this answers. By default, the oldest for the same roll.")
    ] = None


class Roll(Check, frozen=True, kw_only=True, tag="valoria.roll"):
    """Roll an attribute and a skill against a difficulty. In a fight this is the turn's action."""

    attribute: Name
    skill: Name | None = None
    extra_skills: ExtraSkills = ()
    difficulty: Difficulty = MODERATE
    visibility: Visibility = Visibility.PUBLIC
    overrules: Overrules = False


class Rolled(Event, frozen=True, kw_only=True, tag="valoria.rolled"):
    """Dice fell."""

    roll: int
    character: str
    kind: RollKind
    parts: tuple[Part, ...]
    faces: tuple[int, ...]
    successes: int


class DiceEntered(Rolled, frozen=True, kw_only=True, tag="valoria.dice_entered"):
    """The other side's physical dice fell, as the command's `opposing_dice` gave them."""


class RollSettled(Event, frozen=True, kw_only=True, tag="valoria.roll_settled"):
    """A roll of `pool` dice was judged: against a `difficulty`, or against someone else's `opposing_pool`."""

    roll: int
    character: str
    kind: RollKind
    outcome: RollOutcome
    successes: int
    pool: int
    difficulty: int | None = None
    opposing_pool: int | None = None


RollEvent = Rolled | DiceEntered | RollSettled
