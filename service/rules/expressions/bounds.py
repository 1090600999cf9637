"""The least and the greatest that an expression can come to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.dice_rolls import MAX_TOTAL
from service.rules.expressions.tree import OPERATORS, Expression, Node, Operation, Term

# Trying each way to share the spare dice among more exploding terms than this is too much work.
MOST_SHARING = 3


class Bounds(NamedTuple):
    least: int
    greatest: int


def bounds(expression: Expression) -> Bounds:
    """Both can be rolled, unless several terms explode: then they may be wider than the truth, never narrower."""
    exploding = sum(term.explodes for term in expression.terms)
    spares = range(expression.spare + 1) if 1 < exploding <= MOST_SHARING else [expression.spare]
    *_, (_, whole) = _walk(expression.root, spares, alone=exploding == 1)
    return whole[-1]


def too_large(expression: Expression) -> Node | None:
    """The first part that could pass the limit on totals."""
    parts = _walk(expression.root, [expression.spare], alone=False)
    return next((node for node, (span,) in parts if max(-span.least, span.greatest) > MAX_TOTAL), None)


def _walk(node: Node, spares: Sequence[int], *, alone: bool) -> Iterator[tuple[Node, list[Bounds]]]:
    """Each part, inner ones first, with its bounds for each number of spare dice: just one, if that does not matter."""
    if isinstance(node, Operation):
        sides = []
        for side in (node.left, node.right):
            for part in _walk(side, spares, alone=alone):
                yield part
            sides.append(part[1])
        yield node, _combined(node.sign, *sides)
    elif isinstance(node, Term):
        yield node, [_of_term(node, spare, alone=alone) for spare in (spares if node.explodes else [0])]
    else:
        yield node, [Bounds(node, node)]


def _combined(sign: str, left: list[Bounds], right: list[Bounds]) -> list[Bounds]:
    operate, combined = OPERATORS[sign], []
    for spare in range(max(len(left), len(right))):
        if len(left) == len(right):
            shares = list(zip(left[: spare + 1], right[spare::-1], strict=True))
        else:
            shares = [(left[min(spare, len(left) - 1)], right[min(spare, len(right) - 1)])]
        corners = [operate(one, other) for ones, others in shares for one in ones for other in others]
        combined.append(Bounds(min(corners), max(corners)))
    return combined


def _of_term(term: Term, spare: int, *, alone: bool) -> Bounds:
    """Only a few hands can be extreme: every die at its top face, or every die at 1 except those that exploded."""
    hands = [(0, term.count + spare)]
    if term.sides > 1 or not alone:
        # Explosions that are dropped can push low dice in, so their number matters too.
        dropped = min(spare, term.selection.amount) if term.selection else 0
        hands += [(term.count, explosions) for explosions in (0, dropped, spare)]
    results = []
    for ones, tops in hands:
        kept = term.ranks(ones + tops)
        low = len(range(kept.start, min(kept.stop, ones)))
        results.append(low * term.value(1) + (len(kept) - low) * term.value(term.sides))
    return Bounds(min(results), max(results))
