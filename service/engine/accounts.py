"""What a ruling changed, read from the log: the corrected history just before it, beside that just after."""

from collections.abc import AsyncIterable, AsyncIterator, Sequence

from msgspec.structs import replace

from events.act import Act
from events.rulings import Change, is_long, ruled_in
from projections.highlights import Verdict
from projections.showing.consequences import highlights_in
from projections.showing.steps import Account, Part, Step, parts_at
from projections.showing.timeline import revisions_in
from projections.views import ANY_GM
from service.engine.history import History, pages
from service.runtime.pacing import Pace, aside

# Each act in an account costs two views for every reader, so a vast ruling is told only so far.
MOST_TOLD = 500
# An unchanged act can still have the last word on a changed roll.
FOLLOWING = 12


async def account_of(history: History, ruling: Act) -> Account:
    """It reads only the acts before the ruling, so the ruling need not be in the log yet."""
    ruled = ruled_in(ruling)
    changed = sorted({revision.act for revision in ruled.revisions}) if ruled else []
    if not changed:
        return Account((), ())
    told = {number + offset for number in changed[:MOST_TOLD] for offset in range(FOLLOWING + 1)}
    account = await _account(history, ruling, told, changed)
    # When the act that settled a roll goes, an earlier, unchanged act has the last word on it.
    first_changed = set(changed[:MOST_TOLD])
    parts = [part for part in (*account.was, *account.now) if part.act.number in first_changed]
    verdicts = await aside(
        lambda: [*highlights_in(history.ruleset.projection, parts, ANY_GM)], long=is_long(ruling.events)
    )
    spans = (range(one.roll, act)[-MOST_TOLD:] for act, one in verdicts if isinstance(one, Verdict) and one.roll)
    if earlier := {number for span in spans for number in span} - told:
        return await _account(history, ruling, told | earlier, changed)
    return account


async def _account(history: History, ruling: Act, told: set[int], changed: Sequence[int]) -> Account:
    projection, head, pace = history.ruleset.projection, ruling.number - 1, Pace()
    ruled = ruled_in(ruling)
    assert ruled is not None
    old = new = await history.state(min(told) - 1, head)
    was: list[Part] = []
    now: list[Part] = []
    last = min(head, max(told))
    # Of an act that goes out of play or comes back, the telling also needs to know what it was until now.
    moved = max((one.act for one in ruled.revisions if one.change not in (Change.RESTATED, Change.AMENDED)), default=0)
    before = await history.revisions_between(old.at, max(last, moved), head)
    after = revisions_in([ruling], {number: before[number] for number in before if number <= last}, last)
    for page in pages(old.at, last):
        for act in await history.log.acts(*page):
            olds, news = parts_at(projection, old, act, before), parts_at(projection, new, act, after)
            old, new = olds[-1].after, news[-1].after
            if act.number in told:
                was += olds
                now += news
            await pace.pause()
    return Account(was, now, before, next((number for number in changed if number not in told), None))


async def accounted(history: History, step: Step) -> Step:
    """The step, ready to be shown in the played history."""
    return replace(step, account=await account_of(history, step.act)) if ruled_in(step.act) else step


async def all_accounted(history: History, steps: AsyncIterable[Step]) -> AsyncIterator[Step]:
    async for step in steps:
        yield await accounted(history, step) if ruled_in(step.act) else step
