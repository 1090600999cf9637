"""A rolled expression in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from events.dice_rolls import DiceRolled, RolledDie
from events.erasure import ERASED_TERM
from projections.lines import Die, Line
from projections.views import View, character_name

SIGNS = {-1: "-", 0: "0", 1: "+"}


def narrate_roll(view: View, event: DiceRolled, author: str) -> Line:
    who = character_name(view, event.character) if event.character else author
    return roll_in_words(who, event.expression, event.label, event.dice, event.total)


def roll_in_words(
    who: str | None, expression: str | None, label: str | None, dice: Sequence[RolledDie], total: int
) -> Line:
    """Mira rolls 4d6kh3+1 (Strength) and gets 13 (dice: 5 4 3; dropped: 1)."""
    deed = (f"{who} rolls {expression}" if expression else f"{who} makes a hidden roll") + (
        f" ({label})" if label else ""
    )
    kept, dropped = (", ".join(_terms([die for die in dice if die.kept is which])) for which in (True, False))
    faces = "; ".join(f"{heading}: {some}" for heading, some in (("dice", kept), ("dropped", dropped)) if some)
    aside = f" ({faces})" if dropped or kept not in ("", str(total)) else ""
    drawn = tuple([Die(die.face, die.sides, dropped=not die.kept) for die in dice])
    return Line(f"{deed} and gets {total}{aside}.", drawn, deed, str(total))


def _terms(dice: Sequence[RolledDie]) -> Iterator[str]:
    for (_, name), run in groupby(dice, lambda die: (die.term, die.name)):
        term = list(run)
        fudge = all(die.sides == len(SIGNS) and die.value == die.face - 2 for die in term)
        named = [f"[{name}]" if name == ERASED_TERM else name] if name else []
        yield " ".join([SIGNS[die.value] if fudge else str(die.face) for die in term] + named)
