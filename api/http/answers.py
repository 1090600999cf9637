"""The answer to a command. It is drafted while Postgres commits the act, when the worker would otherwise wait."""

from contextlib import suppress
from functools import partial

from msgspec import Raw
from msgspec.structs import replace

from events.codec import encode, encoded_ahead
from events.rulings import is_long
from projections.lines import Names
from projections.showing.acts import ShownAct, show_step, with_key
from projections.showing.steps import Step
from projections.views import Viewer
from service.access.visitors import Visitor
from service.engine.rulings.sizes import let_go
from service.live.names import unless_named, with_names


class Answer:
    def __init__(self, visitor: Visitor, *, minimal: bool) -> None:
        self._visitor = visitor
        self._minimal = minimal
        self._drafted: tuple[Step, Viewer, Raw] | None = None

    def draft(self, step: Step) -> None:
        if is_long(step.act.events):
            return
        with suppress(Exception):  # `to` meets the same error, where it can be answered.
            viewer = self._visitor.viewer(step.after)
            if shown := unless_named(partial(self._show, step, viewer)):
                self._drafted = step, viewer, Raw(encode(shown))

    async def to(self, step: Step) -> Raw | ShownAct:
        """`step` is the one that was stored. After a lost race or a retry, it may not be the one that was drafted."""
        game = self._visitor.game
        viewer = self._visitor.viewer(game.position.table)
        if self._drafted and self._drafted[0] is step and self._drafted[1] == viewer:
            return self._drafted[2]
        shown = await with_names(game.log.names, partial(self._show, step, viewer), long=is_long(step.act.events))
        let_go([step.act])
        return shown

    def _show(self, step: Step, viewer: Viewer, names: Names) -> ShownAct:
        projection = self._visitor.game.ruleset.projection
        view = projection.show(step.after, viewer, names)
        shown = with_key(show_step(projection, step, viewer, view, names), step, viewer)
        if self._minimal:
            # Emptied, not dropped, so that a generated client can read either answer as the one type.
            return replace(shown, command=None, events=(), lines=(), prompts=())
        return encoded_ahead(replace(shown, prompts=view.prompts))
