"""Sending each of a ruleset's events to the fold and the narration of its topic."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args

from events.messages import Event
from projections.lines import Sentence

T = TypeVar("T")
V = TypeVar("V")


@dataclass(frozen=True)
class Topic(Generic[T, V]):
    # An event type, or a union of them.
    events: Any
    evolve: Callable[[T, Any], T]
    # Sentences for one redacted event, given the view after its act.
    narrate: Callable[[V, Any], Iterable[Sentence]]


class Topics(Generic[T, V]):
    """Its `events`, `evolve` and `narrate` are what a `Ruleset` and a `Projection` ask for."""

    def __init__(self, *topics: Topic[T, V]) -> None:
        self._topic_of = {kind: topic for topic in topics for kind in get_args(topic.events) or (topic.events,)}
        self.events: tuple[type[Event], ...] = tuple(self._topic_of)

    def evolve(self, table: T, event: Event) -> T:
        return self._topic_of[type(event)].evolve(table, event)

    def narrate(self, view: V, events: Sequence[Event]) -> Iterator[Sentence]:
        for event in events:
            yield from self._topic_of[type(event)].narrate(view, event)
