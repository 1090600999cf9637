"""What a ruling did to the story: outcomes that flip, hits that come and go, and what is spent or comes back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.common import Revealed
from events.dice_rolls import DiceRolled
from events.messages import Event
from events.words import Visibility
from projections.highlights import Highlight, Hit, Remark, Spent, Verdict
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.prose import counted, listed
from projections.showing.redaction import redact
from projections.showing.steps import Account, Part
from projections.views import View, Viewer


class Placed(NamedTuple):
    """A highlight, and the act that it is in."""

    act: int
    highlight: Highlight


def consequences(projection: AnyProjection, account: Account, viewer: Viewer) -> Iterator[str]:
    was, now = (list(highlights_in(projection, parts, viewer)) for parts in (account.was, account.now))
    yield from _flips(_verdicts(was), _verdicts(now))
    yield from _hits(_hits_in(was), _hits_in(now))
    yield from _spending(was, now)
    for act, remark in now:
        if isinstance(remark, Remark) and (act, remark) not in was:
            yield f"In act {act}: {remark.text}"
    if account.stops_at:
        yield f"Outcomes, hits and spending from act {account.stops_at} on change too, and are too many to tell."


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


def _verdicts(placed: Sequence[Placed]) -> dict[tuple[int, str], str]:
    return {(one.roll or act, one.subject): one.outcome for act, one in placed if isinstance(one, Verdict)}


def _flips(was: dict[tuple[int, str], str], now: dict[tuple[int, str], str]) -> Iterator[str]:
    subjects_before: dict[int, list[str]] = {}
    for act, subject in was.keys() - now.keys():
        subjects_before.setdefault(act, []).append(subject)
    for (act, subject), outcome in now.items():
        # An amendment can make the roll another's, or another kind of roll.
        renamed = subjects_before.get(act, ())
        old = was.get((act, subject)) or (was[act, renamed[0]] if len(renamed) == 1 else None)
        if old not in (None, outcome):
            yield f"{subject} in act {act} was {old}, and is now {outcome}."


def _hits_in(placed: Sequence[Placed]) -> list[tuple[int, Hit]]:
    return [(act, one) for act, one in placed if isinstance(one, Hit)]


def _hits(was: Sequence[tuple[int, Hit]], now: Sequence[tuple[int, Hit]]) -> Iterator[str]:
    gone, new = (list((Counter(one) - Counter(other)).elements()) for one, other in ((was, now), (now, was)))
    for act, hit in [*gone]:
        if changed := next((one for one in new if (one[0], one[1].target) == (act, hit.target)), None):
            gone.remove((act, hit))
            new.remove(changed)
            amounts = f"is now {changed[1].harm}, not {hit.harm}" if hit.harm and changed[1].harm else "changes"
            yield f"The hit on {hit.target} in act {act} {amounts}."
    for act, hit in [*gone]:
        if moved := next((one for one in new if one[1] == hit), None):
            gone.remove((act, hit))
            new.remove(moved)
            yield f"The hit on {hit.target}{_harm(hit)} now lands in act {moved[0]}, not in act {act}."
    yield from _by_target(gone, "no longer takes", "the")
    yield from _by_target(new, "now takes", "a")


def _by_target(hits: Sequence[tuple[int, Hit]], verb: str, article: str) -> Iterator[str]:
    places: dict[str, list[str]] = {}
    for act, hit in hits:
        places.setdefault(hit.target, []).append(f"act {act}{_harm(hit)}")
    for target, acts in places.items():
        what = f"{article} hit" if len(acts) == 1 else "the hits" if article == "the" else "hits"
        yield f"{target} {verb} {what} in {listed(acts)}."


def _harm(hit: Hit) -> str:
    return f" ({hit.harm})" if hit.harm else ""


def _spending(was: Sequence[Placed], now: Sequence[Placed]) -> Iterator[str]:
    more: Counter[tuple[str, str, str]] = Counter()
    for sign, placed in ((-1, was), (1, now)):
        for _, one in placed:
            if isinstance(one, Spent):
                more[one.who, one.what, one.many or one.what] += sign * one.amount
    for (who, what, many), amount in more.items():
        if amount < 0:
            yield f"{who} gets back {counted(-amount, what, many)}."
        elif amount > 0:
            yield f"{who} now spends {counted(amount, what, many)} more."
