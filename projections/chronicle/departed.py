"""An act is told from the view after it, which has no sheet for a character whom the act removes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from events.chronicle.heroes import CharacterRemoved
from events.messages import Event
from projections.chronicle.views import ChronicleView


class _BeforeRemoval(ChronicleView, frozen=True, kw_only=True):
    removal: CharacterRemoved

    def name_of(self, id_: str | None) -> str:
        return self.removal.name if id_ == self.removal.character else super().name_of(id_)


def with_names(after: ChronicleView, events: Sequence[Event]) -> Iterator[tuple[ChronicleView, Event]]:
    """Each event, with a view that can name everyone in it."""
    removal = next((event for event in events if isinstance(event, CharacterRemoved)), None)
    view = _BeforeRemoval(**asdict(after), removal=removal) if removal else after
    for event in events:
        yield view, event
        if event is removal:
            view = after
