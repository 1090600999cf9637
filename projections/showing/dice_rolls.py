"""A rolled expression in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from events.dice_rolls import DiceRolled, RolledDie
from projections.lines import Die, Line
from projections.views import View, character_name

SIGNS = {-1: "-", 0: "0", 1: "+"}


def narrate_roll(view: View, event: DiceRolled, author: str) -> Line:
    who = character_name(view, event.character) if event.character else author
    return roll_in_words(who, event.expression, event.label, event.dice, event.total)


def roll_in_words(
    who: str | None, expression: str | None, label: str | None, dice: Sequence[RolledDie], total: int
) -> Line:
    """Mira rolls 4d6kh3+1 (Strength) and gets 13: 5 4 (1) 3."""
    deed = f"{who} rolls {expression or ''}".rstrip() + (f" ({label})" if label else "")
    faces = "; ".join(_terms(dice))
    drawn = tuple([Die(die.face, die.sides, dropped=not die.kept) for die in dice])
    return Line(
        f"{deed} and gets {total}" + (f": {faces}." if faces and faces != str(total) else "."), drawn, deed, str(total)
    )


def _terms(dice: Sequence[RolledDie]) -> Iterator[str]:
    for (_, name), run in groupby(dice, lambda die: (die.term, die.name)):
        term = list(run)
        fudge = all(die.sides == len(SIGNS) and die.value == die.face - 2 for die in term)
        faces = [(SIGNS.get(die.value) if fudge else die.face, die.kept) for die in term]
        yield " ".join([f"{face}" if kept else f"({face})" for face, kept in faces] + ([name] if name else []))
