"""Called rolls in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.calls import CallClosed, CallEvent, RollCalled
from projections.valoria.wording import ActView, asked


def narrate(view: ActView, event: CallEvent) -> Iterator[str]:
    match event:
        case RollCalled():
            yield asked(view.name(event.character), event)
        case CallClosed():
            if not event.answered:
                yield f"{view.name(event.character)} need not roll after all."
        case _:
            assert_never(event)
