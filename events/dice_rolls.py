"""Rolling a dice expression, such as `2d6+1`, at any table."""

from typing import Annotated

from msgspec import Meta

from events.messages import Event, Record, Rolling
from events.words import Name, Visibility

MAX_LENGTH = 200
MAX_DICE = 200
MAX_SIDES = 10_000
MAX_TOTAL = 1_000_000_000

Sides = Annotated[int, Meta(ge=1, le=MAX_SIDES)]
Formula = Annotated[str, Meta(max_length=MAX_LENGTH)]


class RollingExpression(Rolling, frozen=True, kw_only=True):
    """A command that rolls an expression of its own."""

    expression: Annotated[Formula, Meta(description="Such as `2d6+1`, `4d6kh3` or `d20+2 disarm the trap`.")]
    label: Annotated[Name | None, Meta(description="What it is for. By default, the expression's own label.")] = None
    visibility: Visibility = Visibility.PUBLIC
    # Each die may be rerolled once.
    dice: Annotated[
        Annotated[tuple[Sides, ...], Meta(max_length=2 * MAX_DICE)] | None,
        Meta(description="The faces of physical dice, term by term: its dice, then its rerolls, then its explosions."),
    ] = None
    entered_for: Annotated[
        Formula | None,
        Meta(description="Filled in by the server: the expression that `dice` were for, before an amendment."),
    ] = None


class RollDice(RollingExpression, frozen=True, kw_only=True, tag="roll_dice"):
    """Roll any dice. It changes nothing in the game."""

    character: Annotated[Name | None, Meta(description="Who rolls: a character that you play.")] = None


class RolledDie(Record, frozen=True):
    """One die of an expression. A term's result is the sum of the values of its kept dice."""

    term: Annotated[int, Meta(description="Which of the expression's dice terms it belongs to, from 0.")]
    sides: int
    face: int
    value: Annotated[int, Meta(description="The face; -1, 0 or 1 for a Fudge die; 1 or 0 where successes count.")]
    kept: Annotated[bool, Meta(description="False if it was rerolled or dropped.")]
    name: Annotated[str | None, Meta(description="Its term's name, as in `2d6[fire]`.")]


class DiceRolled(Event, frozen=True, kw_only=True, tag="dice_rolled"):
    """An expression was rolled."""

    roll: Annotated[int, Meta(description="The act that rolled it, or the ruling that inserted it.")]
    character: str | None
    expression: str | None
    label: str | None
    dice: tuple[RolledDie, ...]
    total: int
    concealed: Annotated[bool, Meta(description="If so, only the GM gets `expression` and `dice`.")] = False
