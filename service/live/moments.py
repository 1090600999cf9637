"""An act as a stream's message. Listeners who would be sent the same bytes make them once."""

from typing import NamedTuple

from events.codec import encode
from projections.projection import AnyProjection
from projections.showing.acts import Step, show_patched
from projections.views import View, Viewer


class Told(NamedTuple):
    before: View
    after: View
    data: bytes


class Moment:
    def __init__(self, step: Step) -> None:
        self.step = step
        self.number = step.act.number
        self._told: dict[Viewer, Told] = {}

    def told_to(self, projection: AnyProjection, viewer: Viewer, before: View | None) -> Told:
        """`before` is this viewer's view of the state before the act, if the caller still has it."""
        if viewer not in self._told:
            step = self.step
            before, after = before or projection.show(step.before, viewer), projection.show(step.after, viewer)
            # Of an act that hides nothing, what a viewer is told follows from their two views alone.
            others = () if step.entry.link.sealed else self._told.values()
            alike = next((told for told in others if told.after == after and told.before == before), None)
            self._told[viewer] = alike or Told(
                before, after, encode(show_patched(projection, step, viewer, before, after))
            )
        return self._told[viewer]
