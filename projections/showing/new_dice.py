"""The dice that a ruling draws, in words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from events.dice import Source
from events.rulings import Revision, Ruled
from events.words import Visibility
from projections.prose import counted, listed, some, spaced
from projections.showing.consequences import place_of
from projections.showing.steps import Account


class Die(NamedTuple):
    label: str
    place: int
    face: int
    choice: str | None
    secret: bool


def new_dice(ruled: Ruled, account: Account) -> Iterator[str]:
    """`ruled` is redacted for the viewer. A die that an earlier ruling drew is not new, even if it was out of play."""
    told = []
    for revision in ruled.revisions:
        if account.stops_at and revision.act >= account.stops_at:
            break
        known = set(_ruled_dice(one.revision for one in account.earlier.get(revision.act, ())))
        if not revision.repeated and (dice := [die for die in _ruled_dice([revision]) if die not in known]):
            where = place_of(account, revision.inserted_by or revision.act)
            told.append(f"{where} ({_in_words(dice, revision.visibility)})")
    if told:
        yield f"The ruling draws new dice in {some(told)}."


def _ruled_dice(revisions: Iterable[Revision]) -> Iterator[Die]:
    for draw in (draw for revision in revisions for draw in revision.draws if draw.source is Source.RULED):
        for place, face in enumerate(draw.faces, draw.first):
            yield Die(draw.label, place, face, draw.choice, draw.secret)


def _in_words(dice: list[Die], visibility: Visibility) -> str:
    """A public act's secret dice may lie face down and never be used, so they are only counted."""
    shown = [die for die in dice if not die.secret or visibility is not Visibility.PUBLIC]
    faces = [die.face for die in shown if die.choice is None]
    picks, hidden = len(shown) - len(faces), len(dice) - len(shown)
    words = (spaced(faces), picks and counted(picks, "random pick"), hidden and f"{hidden} hidden")
    return listed(filter(None, words))
