"""Physical dice for an expression: which face belongs to which die, and what becomes of them in an amendment."""

from typing import NamedTuple

from events.dice_rolls import RollingExpression
from events.refusals import Malformed, Refusal
from projections.prose import counted
from service.rules.expressions.parsing import parse_for_dice
from service.rules.expressions.rolling import roll


class Entered(NamedTuple):
    """`places` has, for each draw's label, where its faces are in the command's `dice`. `sides` is for each face."""

    places: dict[str, range]
    sides: list[int]


def lay_out(text: str, dice: tuple[int, ...]) -> Entered:
    """Match entered faces to the expression's dice. Refuses too many or too few, and draws no die of its own."""
    entered = Entered({}, [])

    def take(label: str, count: int, sides: int) -> list[int]:
        places = entered.places[label] = range(len(entered.sides), len(entered.sides) + count)
        entered.sides.extend([sides] * count)
        return [dice[place] if place < len(dice) else 0 for place in places]

    expression = parse_for_dice(text)
    roll(expression, take)
    for place, (face, sides) in enumerate(zip(dice, entered.sides, strict=False)):
        if face > sides:
            field = f"dice[{place}]"
            raise Malformed("invalid_field", f"`{field}` is for a d{sides}, which cannot show {face}.", field=field)
    if (needed := len(entered.sides)) != len(dice):
        takes = counted(needed, "die", "dice")
        detail = f"This roll takes {takes}, not {len(dice)}."
        if any(term.reroll or term.explodes for term in expression.terms):
            detail = (
                f"With these faces the roll takes {'at least ' * (needed > len(dice))}{takes}, not {len(dice)}. "
                "Give each term's dice, then its rerolls, then its explosions."
            )
        raise Refusal("wrong_dice_count", detail, needed=needed, field="dice")
    return entered


def entered_for(old: RollingExpression, new: RollingExpression) -> str | None:
    """When `new` amends `old` and keeps its faces: the expression that says which face belongs to which die."""
    if old.dice is None:
        return None
    if new.dice is not None and new.entered_for is None:
        # Given again, they are read in order if they fit.
        try:
            lay_out(new.expression, new.dice)
        except Refusal:
            pass
        else:
            return None
    first = old.entered_for or old.expression
    return None if first == parse_for_dice(new.expression).text else first
