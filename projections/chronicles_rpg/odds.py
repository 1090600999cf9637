"""The exact odds of an Action as the dice fall, with Potency rerolls and before any further reaction."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, product
from math import lcm, prod
from typing import NamedTuple

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Side
from events.chronicles_rpg.words import MOST_DICE, Result
from projections.chronicles_rpg.mechanics.verdicts import (
    next_reroll,
    prevails,
    reroll_style,
    rerolls_of,
    roller_of,
    swapped,
    tie_holders,
    with_side,
)

Spread = dict[int, Fraction]
Hands = dict[tuple[int, ...], Fraction]


@cache
def _hands(start: int | tuple[int, ...], rerolls: int, style: str) -> Hands:
    """Every sorted hand that comes of rolling `start` dice, or of holding the faces `start`."""
    hands: Hands = defaultdict(Fraction)
    if rerolls:
        for faces, chance in _hands(start, rerolls - (1 if rerolls > 0 else -1), style).items():
            old, becomes = next_reroll(faces, rerolls > 0, style) or (faces[0], range(faces[0], faces[0] + 1))
            for new in becomes:
                hands[tuple(sorted(swapped(faces, old, new)))] += chance / len(becomes)
    elif isinstance(start, int):
        for faces in product(range(1, 7), repeat=start):
            hands[tuple(sorted(faces))] += Fraction(1, 6**start)
    else:
        hands[start] = Fraction(1)
    return hands


@cache
def _spread(read: Callable[[tuple[int, ...]], int], start: int | tuple[int, ...], rerolls: int, style: str) -> Spread:
    spread: Spread = defaultdict(Fraction)
    for faces, chance in _hands(start, rerolls, style).items():
        spread[read(faces)] += chance
    return dict(sorted(spread.items()))


def totals(dice: int, rerolls: int = 0, style: str = "lowest") -> Spread:
    return _spread(sum, dice, rerolls, style)


def chance_of(action: Action, character: str, fresh: Sequence[str], rerolling: bool) -> Fraction:
    """That `character` prevails, when the sides in `fresh` roll as many dice as they show and the rest keep theirs."""
    roller = roller_of(action)
    if roller is None or action.kind == "short":
        return Fraction(prevails(action, character))

    def spread(read: Callable[[tuple[int, ...]], int], side: Side) -> Spread:
        start = len(side.faces or ()) if side.character in fresh else tuple(sorted(side.faces or ()))
        return _spread(read, start, rerolls_of(action) if rerolling and side is roller else 0, reroll_style(action))

    if action.threshold is not None:
        passing = sum((chance for face, chance in spread(max, roller).items() if face >= action.threshold), Fraction())
        return passing if roller.character == character else 1 - passing
    sides = sorted(action.sides, key=lambda side: side.character != character)
    return _winning(action, sides, {side.character: _ways(spread(sum, side)) for side in sides}, {})


class _Ways(NamedTuple):
    """By total: the ways to roll it, and to fall short of it. Whole numbers multiply far faster than fractions."""

    level: list[int]
    below: list[int]
    out_of: int


def _ways(spread: Spread) -> _Ways:
    out_of = lcm(*(chance.denominator for chance in spread.values()))
    level = [0] * (6 * MOST_DICE + 1)
    for total, chance in spread.items():
        level[total] = chance.numerator * (out_of // chance.denominator)
    return _Ways(level, list(accumulate(level[:-1], initial=0)), out_of)


@cache
def _plain_ways(dice: int) -> _Ways:
    return _ways(totals(dice))


def _winning(
    action: Action, sides: Sequence[Side], first: dict[str, _Ways] | None, known: dict[tuple[str, ...], Fraction]
) -> Fraction:
    """The chance that the first of `sides` wins. With no `first`, this is the reroll of a tie, on plain dice."""
    own, *others = sides
    ways = first or {side.character: _plain_ways(len(side.faces or ())) for side in sides}
    won, repeated = Fraction(), 0
    for tied in (tied for size in range(len(sides)) for tied in combinations(others, size)):
        holders = tie_holders(action, [own, *tied])
        if own.character not in holders:
            continue
        level = {side.character for side in (own, *tied)}
        needed = [one.level if character in level else one.below for character, one in ways.items()]
        count = sum(map(prod, zip(*needed, strict=True)))
        if len(holders) == 1:
            won += count
        elif first is None and len(holders) == len(sides):
            repeated += count
        elif count:
            if holders not in known:
                known[holders] = _winning(action, [side for side in sides if side.character in holders], None, known)
            won += count * known[holders]
    return won / (prod(one.out_of for one in ways.values()) - repeated)


def as_odds(chance: Fraction) -> dict[str, float]:
    return {Result.SUCCESS.value: float(chance), Result.FAILURE.value: float(1 - chance)}


def odds_of(action: Action) -> dict[str, float]:
    """For whoever began it, before anyone has rolled."""
    return as_odds(chance_of(action, action.sides[0].character, [side.character for side in action.sides], True))


def chance_with_help(action: Action, side: Side, dice: int) -> Fraction:
    """That `side` prevails once a Leverage of so many dice has made the swap that helps it most."""
    worst, found = min(side.faces or (6,)), Fraction()
    for best, chance in _spread(max, dice, 0, "lowest").items():
        sides = with_side(action, side.character, faces=swapped(side.faces or (6,), worst, max(worst, best)))
        found += chance * chance_of(replace(action, sides=sides), side.character, (), False)
    return found
