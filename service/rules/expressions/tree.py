"""What a dice expression is made of, and what each part means."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from events.dice_rolls import MAX_DICE

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {"": operator.eq, "<=": operator.le, ">=": operator.ge}


class Condition(NamedTuple):
    """Such as `<=2`. With no sign, it asks for that very number."""

    sign: str
    number: int

    def holds(self, pips: int) -> bool:
        return COMPARISONS[self.sign](pips, self.number)


class Selection(NamedTuple):
    """`kh`, `kl`, `dh` or `dl`, and its count."""

    how: str
    amount: int

    def ranks(self, dice: int) -> range:
        """Which of that many dice are kept, counting from the lowest."""
        amount = min(self.amount, dice)
        kept = amount if self.how.startswith("k") else dice - amount
        return range(dice - kept, dice) if self.how in ("kh", "dl") else range(kept)


@dataclass(frozen=True)
class Term:
    """Dice of one size, with their modifiers. `index` is its place among the expression's terms."""

    index: int
    count: int
    sides: int
    fudge: bool = False
    reroll: Condition | None = None
    explodes: bool = False
    selection: Selection | None = None
    success: Condition | None = None

    def pips(self, face: int) -> int:
        return face - 2 if self.fudge else face

    def rerolls(self, face: int) -> bool:
        return self.reroll is not None and self.reroll.holds(self.pips(face))

    def value(self, face: int) -> int:
        return int(self.success.holds(self.pips(face))) if self.success else self.pips(face)

    def ranks(self, dice: int) -> range:
        return self.selection.ranks(dice) if self.selection else range(dice)


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


Node = int | Term | Operation


@dataclass(frozen=True)
class Expression:
    """`text` is without the label, and reads back as the same expression. `names` has an entry for each term."""

    text: str
    label: str | None
    root: Node
    terms: tuple[Term, ...]
    names: tuple[str | None, ...]

    @property
    def spare(self) -> int:
        """How many dice explosions may add, between them."""
        return MAX_DICE - sum(term.count for term in self.terms)


def total_of(node: Node, results: Sequence[int]) -> int:
    """`results` has what each term came to."""
    if isinstance(node, Operation):
        return OPERATORS[node.sign](total_of(node.left, results), total_of(node.right, results))
    return results[node.index] if isinstance(node, Term) else node
