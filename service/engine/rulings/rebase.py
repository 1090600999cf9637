"""A ruling works like a rebase: drop, replace, add or restore what it names, then decide each later act again."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act
from events.codec import encode
from events.refusals import Moot, Refusal
from events.rulings import Amend, Change, Insert, Revision, Ruled, Ruling, ruled_in
from projections.showing.steps import fold_inserted
from projections.table import Table
from service.engine.history import History
from service.engine.rulings.amendments import admit_amendment, admit_insertion, refused_at
from service.engine.rulings.objections import Objections, masks, objection_to, waiver
from service.engine.rulings.plays import Play, plays_in
from service.engine.rulings.redeciding import Redecider, seed_events
from service.engine.rulings.revisions import audience_of, repetition, revision_of
from service.engine.rulings.sizes import is_wide
from service.rules.asking import Asker
from service.rules.dice import Seeds
from service.runtime.pacing import Pace, aside

OVERTAKEN = Refusal("overtaken", "It was played after the rewind that is being taken back.")

# A play's new form and how that differs from its form until now, or None if it stays as it is.
Fate = tuple[Act, Change] | None


class Rebased(NamedTuple):
    ruling: Ruling
    ruled: Ruled
    table: Table


class Rebase:
    """Walks the window with two states side by side: `old`, before this ruling, and `new`, after it."""

    def __init__(self, history: History, window: Sequence[Act], ruling: Ruling, asker: Asker, seeds: Seeds) -> None:
        self._history = history
        self._window = window
        self._ruling = ruling
        self._asker = asker
        self._redecider = Redecider(history, window[-1].number, seeds)
        self._objections = Objections()

    async def run(self, sessions_started: int) -> Rebased:
        first, head = self._window[0].number, self._window[-1].number
        old = new = await self._history.state(first - 1, head)
        revisions: list[Revision] = []
        pace = Pace()
        walk = partial(plays_in, self._window, self._ruling, self._asker.member)
        for plays in await aside(walk, long=is_wide(self._window)):
            made = []
            for play in plays:
                old, new, revision = await self._step(play, old, new)
                made += [revision] if revision else []
            revisions += [*made, repetition(plays[-1], made)] if made and made[0].inserted_by else made
            await pace.pause()
        ruled = Ruled(
            touches_from=first,
            sessions_started=sessions_started,
            revisions=tuple(revisions),
            waived=tuple(self._objections.waived),
            broken=tuple(self._objections.broken),
            masking=tuple(self._objections.masking),
            request=self._ruling.request,
        )
        return Rebased(self._ruling, ruled, new)

    async def _step(self, play: Play, old: Table, new: Table) -> tuple[Table, Table, Revision | None]:
        fate, in_step = await self._fate(play, old, new), old is new
        old = self._fold(old, play, play.was)
        if in_step and fate is None:
            return old, old, None
        new = self._fold(new, play, fate[0] if fate else play.was)
        # Once the states meet again, later acts need no deciding. Bytes also compare the order of mappings.
        if new == old and encode(new) == encode(old):
            new = old
        if fate is None:
            return old, new, None
        self._redecider.new_forms[play.id] = fate[0]
        return old, new, revision_of(play, *fate, audience_of(self._history.ruleset.projection, play, *fate, old, new))

    def _fold(self, table: Table, play: Play, form: Act) -> Table:
        projection = self._history.ruleset.projection
        after: Table = fold_inserted(projection, table, form) if play.inserted_by else projection.fold(table, form)
        return after

    async def _fate(self, play: Play, old: Table, new: Table) -> Fate:
        ruling, command = self._ruling, play.command
        if isinstance(ruling, Amend) and ruling.act == play.id:
            return await self._put_in(ruling, play, new), Change.AMENDED
        if isinstance(ruling, Insert) and play.id > self._window[-1].number:
            return await self._put_in(ruling, play, new), Change.RESTORED
        is_ruling, retracted = ruled_in(play.played) is not None, play.after.retracted
        if command is None or command.permanent or (play.same_orders and (old is new or retracted or is_ruling)):
            return None
        if is_ruling:
            return play.was, Change.UNDONE if retracted else Change.RESTORED
        if retracted:
            return _dropped(play, Change.UNDONE)

        now = OVERTAKEN if play.after.overtaken else await self._redecider.decide(play, command, new)
        if isinstance(now, Moot):
            return _dropped(play, Change.MOOT)
        if isinstance(now, Refusal):
            if play.dropped_as in (None, Change.UNDONE):
                self._objections.broken.append(objection_to(self._history.ruleset.projection, play.id, now, old))
            return _dropped(play, Change.BROKEN)
        self._object(play, now, old, new)
        if play.dropped_as:
            return now, Change.RESTORED
        if play.after.amendment != play.before.amendment:
            return now, Change.AMENDED if play.after.amendment else Change.RESTORED
        was = play.was
        return None if (now.events, now.draws) == (was.events, was.draws) else (now, Change.RESTATED)

    def _object(self, play: Play, now: Act, old: Table, new: Table) -> None:
        """Note what this ruling newly brings about for a play that goes on standing."""
        ruleset = self._history.ruleset
        objection = waiver(ruleset, play.id, now, new, old)
        if objection and (play.dropped_as or not waiver(ruleset, play.id, play.was, old, old)):
            self._objections.waived.append(objection)
        if play.same_orders and not play.dropped_as:
            self._objections.masking.extend(masks(ruleset.projection, play.id, now, old, new))

    async def _put_in(self, ruling: Amend | Insert, play: Play, table: Table) -> Act:
        """Admit and decide the ruling's own command, which the ruling then holds resolved."""
        ruleset, given, old = self._history.ruleset, ruling.command, play.was.command
        assert given is not None
        assert old is not None
        if isinstance(ruling, Insert):
            command = admit_insertion(ruleset, table, given, self._asker)
        else:
            own = [*play.played.draws, *(draw for revision in play.revisions for draw in revision.draws)]
            command = admit_amendment(ruleset, table, play.played, own, old, given, self._asker)
        self._ruling = replace(ruling, command=command)
        now = await self._redecider.decide(play, command, table)
        if isinstance(now, Refusal):
            raise refused_at(play.played.number, now, inserting=isinstance(ruling, Insert))
        return now


def _dropped(play: Play, change: Change) -> Fate:
    if play.dropped_as is Change.BROKEN and change is Change.UNDONE:
        # It stays marked broken, so that it needs no second `cascade` when it is no longer undone.
        change = Change.BROKEN
    if play.dropped_as is change and play.same_orders:
        return None
    return replace(play.was, events=seed_events(play.was), draws=()), change
