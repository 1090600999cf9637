"""A ruling works like a rebase: drop, replace or restore the acts it names, then decide each later act again."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act
from events.codec import encode
from events.common import Reveal, SeedsCommitted
from events.dice import Draw
from events.messages import Command, Event
from events.refusals import Moot, Refusal
from events.rulings import Amend, Change, Objection, Revision, Ruled, Ruling, ruled_in
from events.words import Role, Visibility
from projections.showing.redaction import redact
from projections.showing.timeline import in_force, revised, revisions_in
from projections.table import Table
from projections.views import SPECTATOR, Viewer
from service.engine.history import History
from service.engine.rulings.amendments import admit_amendment
from service.engine.rulings.objections import masks, waiver
from service.engine.rulings.standing import standing_of
from service.rules.asking import Asker
from service.rules.deciding import context_for, decide
from service.rules.dice import Seeds
from service.runtime.pacing import Pace

OVERTAKEN = Refusal("overtaken", "It was played after the rewind that is being taken back.")


class Rebased(NamedTuple):
    ruling: Ruling
    ruled: Ruled
    table: Table


class Rebase:
    """Walks the window with two states side by side: `old`, before this ruling, and `new`, after it."""

    def __init__(self, history: History, window: Sequence[Act], ruling: Ruling, asker: Asker, seeds: Seeds) -> None:
        self._history = history
        self._ruleset = history.ruleset
        self._projection = history.ruleset.projection
        self._window = window
        self._head = window[-1].number
        self._ruling = ruling
        self._asker = asker
        self._seeds = seeds
        self._earlier = revisions_in(window)
        self._before = standing_of(window)
        self._after = standing_of(window, ruling)
        self._revisions: list[Revision] = []
        self._new_forms: dict[int, Act] = {}
        self._waived: list[Objection] = []
        self._broken: list[Objection] = []
        self._masking: list[Objection] = []

    async def run(self, sessions_started: int) -> Rebased:
        first = self._window[0].number
        old = new = await self._history.state(first - 1, self._head)
        pace = Pace()
        for played in self._window:
            was = in_force(played, self._earlier)
            now, change = await self._revise(played, was, old, new)
            in_step = old is new and now is was
            old = self._projection.fold(old, was)
            new = old if in_step else self._projection.fold(new, now)
            # Once the states meet again, later acts need no deciding. Bytes also compare the order of mappings.
            if not in_step and new == old and encode(new) == encode(old):
                new = old
            if change is not None:
                self._new_forms[now.number] = now
                self._revisions.append(self._revision(was, now, change, old, new))
            await pace.pause()
        ruled = Ruled(
            touches_from=first,
            sessions_started=sessions_started,
            revisions=tuple(self._revisions),
            waived=tuple(self._waived),
            broken=tuple(self._broken),
            masking=tuple(self._masking),
        )
        return Rebased(self._ruling, ruled, new)

    async def _revise(self, played: Act, was: Act, old: Table, new: Table) -> tuple[Act, Change | None]:
        """The act's new form, and how that differs from its form until now, if it does."""
        number = played.number
        retracted, overtaken, amendment = self._after.orders_for(number)
        amending = isinstance(self._ruling, Amend) and self._ruling.act == number
        same_orders = self._same_orders(number) and not amending
        command = amendment or played.command
        if command is None or command.permanent or (same_orders and (old is new or retracted or ruled_in(played))):
            return was, None
        if ruled_in(played):
            return was, Change.UNDONE if retracted else Change.RESTORED
        if retracted:
            return self._drop(was, Change.UNDONE)
        if amending:
            return await self._amend(played, was, command, new), Change.AMENDED

        now = OVERTAKEN if overtaken else await self._restate(played, command, old, new)
        dropped = self._dropped_as(number)
        if isinstance(now, Moot):
            return self._drop(was, Change.MOOT)
        if isinstance(now, Refusal):
            if dropped in (None, Change.UNDONE):
                self._broken.append(Objection(number, now.code, now.detail))
            return self._drop(was, Change.BROKEN)
        if (objection := waiver(self._ruleset, now, new)) and (dropped or not waiver(self._ruleset, was, old)):
            self._waived.append(objection)
        if dropped:
            return now, Change.RESTORED
        if command.overwrites and same_orders:
            self._masking.extend(masks(self._projection, now, old, new))
        if amendment != self._before.amendments.get(number):
            return now, Change.AMENDED if amendment else Change.RESTORED
        return (was, None) if (now.events, now.draws) == (was.events, was.draws) else (now, Change.RESTATED)

    def _same_orders(self, number: int) -> bool:
        return self._before.orders_for(number) == self._after.orders_for(number)

    def _dropped_as(self, number: int) -> Change | None:
        """Why an act did not stand before this ruling; None if it did."""
        history = self._earlier.get(number)
        return history[-1].revision.change if history and not history[-1].revision.stands else None

    def _drop(self, was: Act, change: Change) -> tuple[Act, Change | None]:
        dropped = self._dropped_as(was.number)
        if dropped is Change.BROKEN and change is Change.UNDONE:
            # It stays marked broken, so that it needs no second `cascade` when it is no longer undone.
            change = dropped
        if dropped is change and self._same_orders(was.number):
            return was, None
        return replace(was, events=_seed_events(was), draws=()), change

    async def _amend(self, played: Act, was: Act, command: Command, table: Table) -> Act:
        assert isinstance(self._ruling, Amend)
        assert was.command is not None
        resolved = admit_amendment(self._ruleset, table, played, self._drawn(played), was.command, command, self._asker)
        self._ruling = replace(self._ruling, command=resolved)
        now = self._decide(played, resolved, table, await self._quoted(resolved, table))
        if isinstance(now, Refusal):
            raise now
        return now

    async def _restate(self, played: Act, command: Command, old: Table, new: Table) -> Act | Refusal:
        """Decide the act again, but let no change to the rules since it was played show through on its own."""
        now = self._decide(played, command, new, await self._quoted(command, new))
        forms = [(one.ruling, one.revision) for one in self._earlier.get(played.number, ()) if one.revision.stands]
        as_of, recorded = (forms[-1][0], revised(played, forms[-1][1])) if forms else (played.number, played)
        if recorded.command != command or _answer(now) == recorded.events:
            return now
        basis = await self._history.state(played.number - 1, as_of) if self._dropped_as(played.number) else old
        quoted = await self._history.quoted_by(command, basis, as_of)
        unaffected = _answer(self._decide(played, command, basis, quoted)) == _answer(now)
        return recorded if unaffected and self._folds(new, recorded) else now

    async def _quoted(self, command: Command, table: Table) -> Act | None:
        if not isinstance(command, Reveal):
            return None
        return self._new_forms.get(command.act) or await self._history.quoted_by(command, table, self._head)

    def _drawn(self, played: Act) -> list[Draw]:
        """Every die that the act has ever had."""
        return [*played.draws, *(draw for one in self._earlier.get(played.number, ()) for draw in one.revision.draws)]

    def _decide(self, played: Act, command: Command, table: Table, quoted: Act | None) -> Act | Refusal:
        context = context_for(self._ruleset, table, command, played.member, self._seeds, kept=self._drawn(played))
        context.quoted = quoted
        try:
            decide(self._ruleset, command, context)
        except Refusal as refusal:
            return refusal
        events = (*context.events, *_seed_events(played))
        return replace(played, command=command, events=events, draws=tuple(context.dice.draws))

    def _folds(self, table: Table, act: Act) -> bool:
        try:
            return not any(self._projection.out_of_bounds(self._projection.fold(table, act)))
        except LookupError:
            return False

    def _revision(self, was: Act, now: Act, change: Change, old: Table, new: Table) -> Revision:
        bare = ruled_in(now) is not None
        revision = Revision(
            act=now.number,
            change=change,
            retracted=now.number in self._after.retracted or now.number in self._after.overtaken,
            amended=now.number in self._after.amendments,
            member=now.member,
            visibility=now.visibility,
            command=None if bare else now.command,
            events=() if bare else now.events,
            draws=now.draws,
            audience=self._audience(was, now, change, old, new),
        )
        return revision if revision.stands else replace(revision, command=None)

    def _audience(self, was: Act, now: Act, change: Change, old: Table, new: Table) -> tuple[str, ...] | None:
        """Who, besides the GM, can tell that the act has changed. To tell anyone else would hint at a secret."""
        if not self._same_orders(now.number) or change is Change.AMENDED:
            return None
        if now.visibility is not Visibility.PUBLIC:
            return (now.member,) if now.member and now.visibility is Visibility.PRIVATE else ()

        def can_tell(viewer: Viewer) -> bool:
            one, other = redact(self._projection, old, was, viewer), redact(self._projection, new, now, viewer)
            return (one.events, one.draws) != (other.events, other.draws)

        if change is not Change.RESTATED or can_tell(SPECTATOR):
            return None
        return tuple(member for member in new.members if can_tell(Viewer(member, Role.PLAYER)))


def _seed_events(act: Act) -> tuple[Event, ...]:
    """Seeds that were retired stay retired, whatever becomes of the act."""
    return tuple([event for event in act.events if isinstance(event, SeedsCommitted)])


def _answer(decision: Act | Refusal) -> object:
    return decision.code if isinstance(decision, Refusal) else decision.events
