"""An act as a stream's message. Listeners who would be sent the same bytes make them once."""

import asyncio
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from events.codec import encode, encoded_ahead
from events.rulings import is_long
from projections.lines import Names
from projections.projection import AnyProjection
from projections.showing.acts import show_patched
from projections.showing.steps import Step
from projections.views import View, Viewer
from service.live.names import with_names
from service.store.log import GameLog


class Told(NamedTuple):
    before: View
    after: View
    data: bytes


class Moment:
    def __init__(self, step: Step) -> None:
        self.step = step
        self.number = step.act.number
        self._told: dict[Viewer, Told] = {}
        self._names: asyncio.Task[dict[str, str]] | None = None
        # A long ruling is told in another thread, and those who ask meanwhile wait for that telling.
        self._turn = asyncio.Lock() if is_long(step.act.events) else None

    async def told_to(self, projection: AnyProjection, log: GameLog, viewer: Viewer, before: View | None) -> Told:
        """`before` is this viewer's view of the state before the act, if the caller still has it."""
        if viewer not in self._told:
            tell = partial(self._tell, projection, viewer, before)
            async with self._turn or nullcontext():
                if viewer not in self._told:
                    self._told[viewer] = await with_names(partial(self._read_names, log), tell, long=bool(self._turn))
        return self._told[viewer]

    async def _read_names(self, log: GameLog) -> Names:
        self._names = self._names or asyncio.create_task(log.names())
        return await asyncio.shield(self._names)

    def _tell(self, projection: AnyProjection, viewer: Viewer, before: View | None, names: Names) -> Told:
        step = self.step
        before = before or projection.show(step.before, viewer, names)
        after = projection.show(step.after, viewer, names)
        # Of an act that hides nothing, what a viewer is told follows from their two views alone.
        others = () if step.entry.link.sealed or step.account else self._told.values()
        alike = self._told.get(viewer) or next(
            (one for one in others if (one.after, one.before) == (after, before)), None
        )
        return alike or Told(
            before, after, encode(encoded_ahead(show_patched(projection, step, viewer, before, after, names)))
        )
