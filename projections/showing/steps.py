"""A step of history: an act between two states."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from events.act import Act
from events.chain import Link
from projections.projection import AnyProjection
from projections.showing.timeline import Revised, Revisions, in_force, insertions
from projections.table import Table


class Entry(Struct, frozen=True):
    """A row of the log."""

    act: Act
    link: Link
    idempotency_key: str | None = None


class Part(Struct, frozen=True):
    """An act in its form in force, or a command that was inserted before it, and the state after it."""

    act: Act
    after: Table
    inserted_by: int | None = None

    @property
    def id(self) -> int:
        """The number by which later commands name its roll."""
        return self.inserted_by or self.act.number


class Account(Struct, frozen=True):
    """What a ruling changed, and a little of what followed each change, in the corrected history before and after."""

    was: Sequence[Part]
    now: Sequence[Part]
    # What earlier rulings had made of the acts that it changed.
    earlier: Revisions = {}
    # Where it was cut short: the first changed act that it leaves out.
    stops_at: int | None = None


class Step(Struct, frozen=True):
    """In the corrected history `act` is its form in force, with any insertions before it. Else it is as played."""

    entry: Entry
    act: Act
    before: Table
    after: Table
    revisions: Sequence[Revised] = ()
    # Only where something was inserted: the insertions, and then the act itself if it stands.
    parts: Sequence[Part] = ()
    # Only for a ruling that is about to be shown in the played history.
    account: Account | None = None

    @property
    def wholly_open(self) -> bool:
        """An act with no sealed part had nothing to hide from a spectator, and so has nothing to hide from anyone."""
        return self.act is self.entry.act and not self.entry.link.sealed


def parts_at(projection: AnyProjection, table: Table, act: Act, revisions: Revisions) -> list[Part]:
    """Fold all that the corrected history holds at this act's number. The last part is the act's own."""
    parts = []
    for ruling, inserted in insertions(act, revisions).items():
        table = fold_inserted(projection, table, inserted)
        parts.append(Part(inserted, table, ruling))
    own = in_force(act, revisions)
    return [*parts, Part(own, projection.fold(table, own))]


def fold_inserted(projection: AnyProjection, table: Table, inserted: Act) -> Table:
    """An insertion takes no number of its own."""
    after: Table = projection.fold(table, inserted)
    return replace(after, at=table.at)


def joined(parts: Sequence[Part]) -> Act:
    """The parts at one number as one act: the last of them, with the events and dice of all."""
    events = tuple([event for part in parts for event in part.act.events])
    return replace(parts[-1].act, events=events, draws=tuple([draw for part in parts for draw in part.act.draws]))
