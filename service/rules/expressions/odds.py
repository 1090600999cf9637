"""The exact chance of each total of an expression, where that takes little work."""

from collections import Counter
from math import comb

from service.rules.expressions.tree import OPERATORS, Expression, Node, Operation, Term

MOST_STEPS = 100_000
MOST_TOTALS = 1_000

# How many equally likely rolls give each result.
Ways = Counter[int]


class TooCostly(Exception):
    pass


def odds(expression: Expression) -> dict[str, float] | None:
    """By total, in order. None if dice can explode, or the work or the answer would be large."""
    if expression.spare and any(term.explodes for term in expression.terms):
        return None
    try:
        ways = Counting().ways(expression.root)
    except TooCostly:
        return None
    rolls = ways.total()
    return {str(total): ways[total] / rolls for total in sorted(ways)} if len(ways) <= MOST_TOTALS else None


class Counting:
    """Counts outcomes on a budget. Each loop's cost is checked against `MOST_STEPS` before it runs."""

    def __init__(self) -> None:
        self._steps = 0

    def ways(self, node: Node) -> Ways:
        if isinstance(node, Operation):
            return self._combined(node.sign, self.ways(node.left), self.ways(node.right))
        if isinstance(node, Term):
            return self._selected(node) if node.selection else self._summed(node)
        return Counter({node: 1})

    def _pay(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooCostly

    def _combined(self, sign: str, left: Ways, right: Ways) -> Ways:
        self._pay(len(left) * len(right))
        operate = OPERATORS[sign]
        ways: Ways = Counter()
        for one, these in left.items():
            for other, those in right.items():
                ways[operate(one, other)] += these * those
        return ways

    def _faces(self, term: Term) -> dict[int, int]:
        """The ways for one die to end on each face: by staying there, or by a reroll from any face that is rerolled."""
        self._pay(2 * term.sides)
        faces = range(1, term.sides + 1)
        rerolled = sum(map(term.rerolls, faces))
        stays = term.sides if rerolled else 1
        return {face: rerolled + (0 if term.rerolls(face) else stays) for face in faces}

    def _summed(self, term: Term) -> Ways:
        die: Ways = Counter()
        for face, ways in self._faces(term).items():
            die[term.value(face)] += ways
        summed = die
        for _ in range(term.count - 1):
            summed = self._combined("+", summed, die)
        return summed

    def _selected(self, term: Term) -> Ways:
        """Deals the faces out from the lowest, so that each die's rank is known as it is dealt."""
        kept = term.ranks(term.count)
        hands = Counter({(0, 0): 1})
        for face, weight in self._faces(term).items():
            self._pay(2 * sum(term.count - dealt + 1 for dealt, _ in hands))
            value, before, hands = term.value(face), hands, Counter()
            for (dealt, result), ways in before.items():
                left = term.count - dealt
                for showing in range(left + 1):
                    counted = max(0, min(dealt + showing, kept.stop) - max(dealt, kept.start))
                    hands[dealt + showing, result + counted * value] += ways * comb(left, showing) * weight**showing
        return Counter({result: ways for (dealt, result), ways in hands.items() if dealt == term.count})
