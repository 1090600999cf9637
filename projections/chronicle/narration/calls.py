"""Called rolls, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.calls import CallAnswered, CallEvent, RollCalled
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import task_words
from projections.prose import because


def narrate(view: ChronicleView, event: CallEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case RollCalled():
            yield f"The GM asks {name} to roll {task_words(event)}."
            if event.stakes:
                yield because("At stake", event.stakes)
        case CallAnswered():
            pass
        case _:
            assert_never(event)
