"""Rolling an expression, with faces from whatever source."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from events.dice_rolls import RolledDie
from service.rules.expressions.tree import Expression, Term, total_of

# Every draw of a command's own expression has this label, or this and a dot at its start.
OWN_DICE = "expression"

# Given a draw's label, how many dice and their sides. A face of 0 stands for one that is not known.
Faces = Callable[[str, int, int], Sequence[int]]


class Roll(NamedTuple):
    dice: tuple[RolledDie, ...]
    total: int


def roll(expression: Expression, faces: Faces, label: str = OWN_DICE) -> Roll:
    """A label says which die of which term of which size it is, so that an amendment finds the same dice again."""
    dice: list[RolledDie] = []
    results = []
    sizes: Counter[int] = Counter()
    spare = expression.spare
    for term, name in zip(expression.terms, expression.names, strict=True):
        sizes[term.sides] += 1
        fallen, standing = _throw(term, f"{label}.d{term.sides}.{sizes[term.sides]}", faces, spare)
        spare -= len(standing) - term.count
        ranked = sorted(standing, key=fallen.__getitem__)
        kept = {ranked[rank] for rank in term.ranks(len(ranked))}
        results.append(sum(term.value(fallen[place]) for place in kept))
        for place, face in enumerate(fallen):
            dice.append(RolledDie(term.index, term.sides, face, term.value(face), place in kept, name))
    return Roll(tuple(dice), total_of(expression.root, results))


def _throw(term: Term, label: str, faces: Faces, spare: int) -> tuple[list[int], list[int]]:
    """Every face in the order that it fell, and the places among them of those that were not rerolled."""
    fallen = list(faces(label, term.count, term.sides))
    origins = {die: die for die in range(term.count)}
    for die in range(term.count):
        if fallen[die] and term.rerolls(fallen[die]):
            origins[len(fallen)] = origins.pop(die)
            fallen += faces(f"{label}.reroll.{die + 1}", 1, term.sides)
    standing = list(origins)
    waiting = deque((place, die, 1) for place, die in origins.items() if term.explodes)
    while waiting and len(standing) < term.count + spare:
        place, die, depth = waiting.popleft()
        if fallen[place] == term.sides:
            standing.append(len(fallen))
            waiting.append((len(fallen), die, depth + 1))
            fallen += faces(f"{label}.explode.{die + 1}.{depth}", 1, term.sides)
    return fallen, standing
