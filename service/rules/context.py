"""What `decide` may know besides the state and the command."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from events.act import Act
from events.messages import Event
from projections.projection import Projection
from projections.table import Table
from service.rules.dice import Dice, LookingAhead

T = TypeVar("T", bound=Table)


class Context(Generic[T]):
    """`now` is the state with every event yielded so far folded in, so a rule can act on its own consequences."""

    def __init__(
        self, projection: Projection[T, Any], table: T, member: str | None, dice: Dice, *, discreet: bool = False
    ) -> None:
        self.number = table.at + 1
        self.member = member
        self.dice = dice
        self.now = table
        self.events: list[Event] = []
        # For a `reveal`: the secret act, in the form that is in force.
        self.quoted: Act | None = None
        # For an act whose text was erased: gives each event the ids that were made from the words.
        self.mend: Callable[[Event], Event] | None = None
        self._step = projection.step
        self._discreet = discreet

    def take(self, events: Iterable[Event]) -> None:
        for event in events:
            if self._discreet and event.discloses:
                raise LookingAhead
            if self.mend:
                event = self.mend(event)
            self.now = self._step(self.now, event, self.number)
            self.events.append(event)

    @property
    def committed(self) -> bool:
        """Whether a refusal could now tell the asker something about the dice or a secret."""
        return bool(self.dice.draws) or any(event.discloses for event in self.events)
