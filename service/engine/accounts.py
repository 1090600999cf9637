"""What a ruling changed, read from the log: the corrected history just before it, beside that just after."""

from collections.abc import AsyncIterable, AsyncIterator, Mapping
from types import MappingProxyType

from msgspec.structs import replace

from events.act import Act
from events.rulings import Change, Ruled, is_long, ruled_in
from projections.highlights import Verdict
from projections.showing.consequences import highlights_in
from projections.showing.steps import Account, Part, Step, parts_at
from projections.showing.timeline import revisions_in
from projections.views import ANY_GM
from service.engine.history import History, pages
from service.runtime.pacing import Pace, aside

# Each act in an account costs two views for every reader, so a vast ruling is told only so far.
MOST_TOLD = 500
# An unchanged act can still have the last word on a changed roll, so this many are told after each changed one.
FOLLOWING = 12
MOST_WALKED = 200

# Steps of the played history that the caller has at hand, by number. A ruling that reaches only these needs no query.
Walked = Mapping[int, Step]
NOTHING_WALKED: Walked = MappingProxyType({})


async def account_of(history: History, ruling: Act, walked: Walked = NOTHING_WALKED) -> Account:
    """It reads only the acts before the ruling, so the ruling need not be in the log yet."""
    ruled = ruled_in(ruling)
    if not (ruled and ruled.revisions):
        return Account((), ())
    changed = sorted({revision.act for revision in ruled.revisions})
    first_changed = set(changed[:MOST_TOLD])
    told = {number + offset for number in first_changed for offset in range(FOLLOWING + 1)}
    account = await _account(history, ruling, ruled, told, walked)
    # When the act that settled a roll goes, an earlier, unchanged act has the last word on it.
    parts = [part for part in (*account.was, *account.now) if part.act.number in first_changed]
    highlights = highlights_in(history.ruleset.projection, parts, ANY_GM)
    placed = await aside(lambda: list(highlights), long=is_long(ruling.events))
    spans = (range(one.roll, act)[-MOST_TOLD:] for act, one in placed if isinstance(one, Verdict) and one.roll)
    if earlier := {number for span in spans for number in span} - told:
        told |= earlier
        account = await _account(history, ruling, ruled, told, walked)
    return replace(account, stops_at=next((number for number in changed if number not in told), None))


async def _account(history: History, ruling: Act, ruled: Ruled, told: set[int], walked: Walked) -> Account:
    projection, head, pace = history.ruleset.projection, ruling.number - 1, Pace()
    first, last = min(told), min(head, max(told))
    # With no other ruling since the first of these acts, the history before this ruling is the played one.
    at_hand = all(number in walked and not ruled_in(walked[number].act) for number in range(first, head + 1))
    if at_hand:
        old, before = walked[first].before, {}
    else:
        old = await history.state(first - 1, head)
        before = await history.revisions_between(first - 1, max(last, _last_moved(ruled)), head)
    new, after = old, revisions_in([ruling], {number: before[number] for number in before if number <= last}, last)
    was: list[Part] = []
    now: list[Part] = []
    for start, end in pages(first - 1, last):
        acts = [walked[n].act for n in range(start + 1, end + 1)] if at_hand else await history.log.acts(start, end)
        for act in acts:
            olds = [Part(act, walked[act.number].after)] if at_hand else parts_at(projection, old, act, before)
            news = parts_at(projection, new, act, after)
            old, new = olds[-1].after, news[-1].after
            if act.number in told:
                was += olds
                now += news
            await pace.pause()
    return Account(was, now, before)


def _last_moved(ruled: Ruled) -> int:
    """The last act that goes out of play or comes back. How each such act is told depends on its earlier revisions."""
    return max((one.act for one in ruled.revisions if one.change not in (Change.RESTATED, Change.AMENDED)), default=0)


async def accounted(history: History, step: Step, walked: Walked = NOTHING_WALKED) -> Step:
    """The step, ready to be shown in the played history."""
    return replace(step, account=await account_of(history, step.act, walked)) if ruled_in(step.act) else step


async def all_accounted(history: History, steps: AsyncIterable[Step]) -> AsyncIterator[Step]:
    walked: dict[int, Step] = {}
    async for step in steps:
        if ruled_in(step.act):
            yield await accounted(history, step, walked)
            walked.clear()
        else:
            walked[step.act.number] = step
            walked.pop(step.act.number - MOST_WALKED, None)
            yield step
