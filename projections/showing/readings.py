"""How each act that a ruling changes reads before the ruling, and after it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta

from events.messages import Record
from events.rulings import Change, Ruled, ruled_in
from projections.lines import Names
from projections.projection import AnyProjection
from projections.showing.rulings import narrate_deed, part_in_words, stood
from projections.showing.steps import Account, Part
from projections.views import Viewer

# For each kind of change. A reading costs two views, and a rewind can change thousands of acts.
MOST_READ = 20
# Of the acts that keep their events, how many are read to see whether they keep their words.
MOST_COMPARED = 100


class Reading(Record, frozen=True, kw_only=True):
    """An act that a ruling changes, in the words of the corrected history."""

    act: int
    inserted_by: Annotated[
        int | None, Meta(description="If set, this is not the act, but what that ruling inserted before it.")
    ]
    change: Change
    was: Annotated[str | None, Meta(description="Its text before the ruling. Null if it was out of play.")]
    now: Annotated[str | None, Meta(description="Its text after the ruling. Null if it drops out.")]


def readings_of(
    projection: AnyProjection, ruled: Ruled, account: Account, viewer: Viewer, names: Names
) -> Iterator[Reading]:
    """`ruled` is redacted for the viewer, and the rest is redacted here."""

    def words(part: Part | None) -> str | None:
        if part and ruled_in(part.act):
            return narrate_deed(part.act, names)[0].text
        return part_in_words(projection, part, viewer, names) if part else None

    olds, news = ({(one.act.number, one.inserted_by): one for one in parts} for parts in (account.was, account.now))
    counts: Counter[Change] = Counter()
    for revision in ruled.revisions:
        if revision.repeated or counts[revision.change] == MOST_READ:
            continue
        place = (revision.act, revision.inserted_by)
        was = words(olds.get(place)) if stood(account, revision, viewer) else None
        now = words(news.get(place)) if revision.stands else None
        if was or now:
            counts[revision.change] += 1
            yield Reading(act=revision.act, inserted_by=revision.inserted_by, change=revision.change, was=was, now=now)
    # Words come from the state as well as the events, so an act with no revision can read differently too.
    revised = {(one.act, one.inserted_by) for one in ruled.revisions if not one.repeated}
    kept = ((olds[place], new) for place, new in news.items() if place in olds and place not in revised)
    for old, new in islice(((old, new) for old, new in kept if old.after != new.after), MOST_COMPARED):
        if counts[Change.RESTATED] < MOST_READ and (was := words(old)) != (now := words(new)):
            counts[Change.RESTATED] += 1
            yield Reading(act=new.act.number, inserted_by=new.inserted_by, change=Change.RESTATED, was=was, now=now)
