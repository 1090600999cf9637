"""Reading an imported log in every way that its members will, before it becomes a game."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from events.codec import encode
from events.common import Content
from events.refusals import Unavailable
from events.rulings import ruled_in
from events.words import Visibility
from projections.projection import COMMON_EVENTS
from projections.showing.acts import show_step
from projections.showing.patch import patch_between
from projections.showing.statuses import mark_of
from projections.showing.steps import Step
from projections.table import Table
from projections.views import ANY_GM, SPECTATOR, Viewer
from service.audit.format import BadExport, Flaw
from service.engine.accounts import all_accounted
from service.engine.history import History, deserves_snapshot
from service.rules.asking import MAX_CHARACTERS
from service.rules.membership import MAX_MEMBERS
from service.rules.ruleset import AnyRuleset
from service.rules.versions import unknown_version
from service.store.errors import FAILURES
from service.store.log import GameLog

VIEWERS = (ANY_GM, SPECTATOR)


class Trial:
    """Folds hold no rules and never refuse, so on events that play could not have made they fail in any way at all."""

    def __init__(self, ruleset: AnyRuleset, log: GameLog) -> None:
        # The act that is being read.
        self.reading = 1
        self._ruleset = ruleset
        self._projection = ruleset.projection
        self._log = log
        self._content_read: Content | None = None
        self._history = History(ruleset, log)

    async def run(self, head: int) -> AsyncGenerator[int, None]:
        """Saves the game's snapshots on the way, and yields how many acts are done. Raises `Flaw`.

        On its first way through the log it reads no act ahead of its page, so the log may still be arriving.
        """
        # Outside these runs of acts, the corrected history is the played one.
        revised: list[tuple[int, int]] = []
        with _any_failure_a_flaw():
            async for step in all_accounted(self._history, self._history.played(self._projection.blank, head)):
                self._read(step)
                if ruled := ruled_in(step.act):
                    first = ruled.touches_from
                    while revised and revised[-1][1] >= first:
                        first = min(first, revised.pop()[0])
                    revised.append((first, step.act.number))
                if deserves_snapshot(step.act) or step.act.number == head:
                    self._read_state(step.after)
                    await self._log.save_snapshot(step.after)
                yield step.act.number
                self.reading = min(head, step.act.number + 1)
            for first, last in revised:
                self.reading = first
                async for step in self._history.played(await self._history.state(first - 1, first - 1), last, head):
                    self.reading = step.act.number
                    for viewer in VIEWERS:
                        mark_of(self._projection, step, viewer)
                    yield head
                self.reading = first
                async for step in self._history.corrected(await self._history.state(first - 1, head), last, head):
                    self.reading = step.act.number
                    self._read(step)
                    yield head

    def _read(self, step: Step) -> None:
        projection, act, table = self._projection, step.act, step.after
        if table.rules_version > self._ruleset.version:
            raise Flaw(unknown_version(self._ruleset, table))
        if table.rules_version < step.before.rules_version:
            raise Flaw("It goes back to an earlier version of the rules.")
        if not table.gms or len(table.members) > MAX_MEMBERS:
            raise Flaw(f"It leaves the game with no GM, or with more than {MAX_MEMBERS} members.")
        if act.member is not None and act.member not in step.before.members and act.number > 1:
            raise Flaw(f"It is played by {act.member}, who is not at the table.")
        if ruled_in(act) and table.members != step.before.members:
            raise Flaw("The ruling changes who is at the table.")
        for bound in projection.out_of_bounds(table):
            raise Flaw(f"It leaves a state that the rules do not allow: {bound[:200]}.")
        whole, view = projection.show(table, ANY_GM), projection.show(table, SPECTATOR)
        show_step(projection, step, ANY_GM, whole)
        # The same act and the same view give the same words.
        if not step.wholly_open or view != whole or step.revisions or step.account:
            show_step(projection, step, SPECTATOR, view)
        if len(view.sheets) > 2 * MAX_CHARACTERS:
            raise Flaw("It leaves the game with too many characters.")
        table = step.before
        for event in act.events:
            if type(event) not in COMMON_EVENTS:
                list(projection.facts(table, event))
            if act.visibility is Visibility.PUBLIC and event is not act.events[-1]:
                table = projection.step(table, event, act.number)

    def _read_state(self, table: Table) -> None:
        """A snapshot that could not be read back would keep the game from loading."""
        # The content is most of a state, and seldom changes.
        known = table.content is self._content_read
        stored = replace(table, content=self._projection.blank.content) if known else table
        stored = self._ruleset.codec.read(encode(stored), type(table))
        if known:
            stored = replace(stored, content=table.content)
        self._content_read = table.content
        for member, seat in table.members.items():
            encode(patch_between(None, self._projection.show(stored, Viewer(member, seat.role))))


@contextmanager
def _any_failure_a_flaw() -> Iterator[None]:
    try:
        yield
    except (Flaw, BadExport, Unavailable, *FAILURES):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise Flaw(f"Its events make no sense after the acts before it ({cause}).") from error
