"""What a ruling did to the story: outcomes that flip, hits that come and go, and what is spent."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from events.common import Revealed
from events.dice_rolls import DiceRolled
from events.messages import Event
from events.words import Visibility
from projections.highlights import Highlight, Hit, Milestone, Remark, Spent, Verdict
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.prose import counted, listed
from projections.showing.redaction import redact
from projections.showing.steps import Account, Part
from projections.views import View, Viewer

H = TypeVar("H", bound=Highlight)
# An act's number, in words.
Where = Callable[[int], str]
# A roll, and the subject of a verdict on it.
About = tuple[int, str]


class Placed(NamedTuple):
    """A highlight, and the act that it is in."""

    act: int
    highlight: Highlight


def consequences(projection: AnyProjection, account: Account, viewer: Viewer) -> Iterator[str]:
    was, now = (list(highlights_in(projection, parts, viewer)) for parts in (account.was, account.now))
    where = partial(place_of, account)
    yield from _flips(_verdicts(was), _verdicts(now), places_of(was, now), where)
    yield from _hits(*_differences(was, now, Hit), where)
    yield from _milestones(*_differences(was, now, Milestone), where)
    yield from _spending(was, now)
    yield from (f"In {where(act)}: {remark.text}" for act, remark in _differences(was, now, Remark)[1])
    if account.stops_at:
        yield f"Outcomes, hits and spending from act {account.stops_at} on change too, and are too many to tell."


def place_of(account: Account, number: int) -> str:
    """An insertion goes by its ruling's number, which would send a reader to the wrong place."""
    before = next((part.act.number for part in (*account.now, *account.was) if part.inserted_by == number), None)
    return f"the insertion before act {before}" if before else f"act {number}"


def highlights_in(projection: AnyProjection, parts: Sequence[Part], viewer: Viewer) -> Iterator[Placed]:
    for part in parts:
        act = redact(projection, part.after, part.act, viewer)
        if not act.events:
            continue
        view = projection.view(part.after, viewer)
        # Only the outcome of a secret act counts where it was played. The rest happens at its reveal.
        for event in act.events:
            if isinstance(event, Revealed):
                quoted = _highlights(projection, view, event.events)
                yield from (Placed(event.act, one) for one in quoted if isinstance(one, Verdict))
        for one in _highlights(projection, view, act.events):
            if isinstance(one, Verdict) or act.visibility is Visibility.PUBLIC:
                yield Placed(part.id, one)


def _highlights(projection: AnyProjection, view: View, events: Sequence[Event]) -> list[Highlight]:
    own = [event for event in events if type(event) not in COMMON_EVENTS]
    totals = [Verdict("The total", str(event.total)) for event in events if isinstance(event, DiceRolled)]
    return [*(projection.highlights(view, own) if own else ()), *totals]


def _verdicts(placed: Sequence[Placed]) -> dict[About, str]:
    return {(one.roll or act, one.subject): one.outcome for act, one in placed if isinstance(one, Verdict)}


def places_of(was: Sequence[Placed], now: Sequence[Placed]) -> dict[About, int]:
    """The act in which a reader will find what each verdict is about. Dice that move go by their roll."""
    old = _places(was)
    return {about: act if old.get(about) == act else about[0] for about, act in _places(now).items()}


def _places(placed: Sequence[Placed]) -> dict[About, int]:
    verdicts = ((act, one.roll or act, one) for act, one in placed if isinstance(one, Verdict))
    return {(roll, one.subject): act if one.here else roll for act, roll, one in verdicts}


def _flips(was: dict[About, str], now: dict[About, str], places: dict[About, int], where: Where) -> Iterator[str]:
    # A roll's first verdict is on the roll itself. Any others are on dice or people that have a part in it.
    first_was, first_now = (dict(reversed(verdicts.keys())) for verdicts in (was, now))
    for (act, subject), outcome in now.items():
        # An amendment can make the roll another's, or another kind of roll.
        renamed = subject == first_now[act] and act in first_was and (act, first_was[act]) not in now
        old = was.get((act, subject)) or (was[act, first_was[act]] if renamed else None)
        if old not in (None, outcome):
            yield f"{subject} in {where(places[act, subject])} was {old}, and is now {outcome}."


def _differences(
    was: Sequence[Placed], now: Sequence[Placed], kind: type[H]
) -> tuple[list[tuple[int, H]], list[tuple[int, H]]]:
    """Those of one kind that are gone, and those that are new."""
    old, new = (Counter((act, one) for act, one in placed if isinstance(one, kind)) for placed in (was, now))
    return list((old - new).elements()), list((new - old).elements())


def _take_moved(gone: list[tuple[int, H]], new: list[tuple[int, H]]) -> Iterator[tuple[H, int, int]]:
    """Each that went from one act and came to another, taken out of both lists."""
    for act, one in [*gone]:
        if moved := next((other for other in new if other[1] == one), None):
            gone.remove((act, one))
            new.remove(moved)
            yield one, act, moved[0]


def _hits(gone: list[tuple[int, Hit]], new: list[tuple[int, Hit]], where: Where) -> Iterator[str]:
    for act, target in dict.fromkeys((act, hit.target) for act, hit in gone):
        old, now = ([hit for at, hit in hits if (at, hit.target) == (act, target)] for hits in (gone, new))
        if now:
            gone, new = ([one for one in hits if (one[0], one[1].target) != (act, target)] for hits in (gone, new))
            was, harm = (listed(hit.harm or "a hidden amount" for hit in hits) for hits in (old, now))
            subject, verb = ("The hit", "is") if len(now) == 1 else ("The hits", "are")
            yield f"{subject} on {target} in {where(act)} {verb} now {harm}, not {was}."
    for hit, old_act, act in _take_moved(gone, new):
        # They may be one hit that moved, or two that are alike, so the words fit both.
        yield f"{hit.target} now takes a hit in {where(act)}{_harm(hit)}, and no longer the one in {where(old_act)}."
    yield from _by_target(gone, "no longer takes", "the", where)
    yield from _by_target(new, "now takes", "a", where)


def _by_target(hits: Sequence[tuple[int, Hit]], verb: str, article: str, where: Where) -> Iterator[str]:
    places: dict[str, list[str]] = {}
    for act, hit in hits:
        places.setdefault(hit.target, []).append(where(act) + _harm(hit))
    for target, acts in places.items():
        what = f"{article} hit" if len(acts) == 1 else "the hits" if article == "the" else "hits"
        yield f"{target} {verb} {what} in {listed(acts)}."


def _milestones(gone: list[tuple[int, Milestone]], new: list[tuple[int, Milestone]], where: Where) -> Iterator[str]:
    for one, old_act, act in _take_moved(gone, new):
        yield f"{one.who} now {one.does} in {where(act)}, not in {where(old_act)}."
    for milestones, when in ((gone, "no longer"), (new, "now")):
        places: dict[Milestone, list[str]] = {}
        for act, one in milestones:
            places.setdefault(one, []).append(where(act))
        yield from (f"{one.who} {when} {one.does} in {listed(acts)}." for one, acts in places.items())


def _harm(hit: Hit) -> str:
    return f" ({hit.harm})" if hit.harm else ""


def _spending(was: Sequence[Placed], now: Sequence[Placed]) -> Iterator[str]:
    more: Counter[tuple[str, str, str]] = Counter()
    for sign, placed in ((-1, was), (1, now)):
        for _, one in placed:
            if isinstance(one, Spent):
                more[one.who, one.what, one.many or one.what] += sign * one.amount
    for (who, what, many), amount in more.items():
        # Not "gets back": the same ruling may take away the act that gave it. The sheets' changes tell what is held.
        if amount < 0:
            yield f"{who} no longer spends {counted(-amount, what, many)}."
        elif amount > 0:
            yield f"{who} now also spends {counted(amount, what, many)}."
