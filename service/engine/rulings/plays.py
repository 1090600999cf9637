"""What a rebase walks over: each act within a ruling's reach, and each command that was inserted before one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act
from events.dice import Draw
from events.messages import Command
from events.rulings import Change, Insert, Revision, Ruling
from projections.showing.timeline import forms_of, revised, revisions_in
from service.engine.rulings.standing import Orders, standing_of

NOT_YET_MADE = Orders(retracted=True, overtaken=False, amendment=None)


class Play(NamedTuple):
    # An insertion is an act with the number that it comes before, and with no events until a revision gives it some.
    played: Act
    # What earlier rulings made of it, oldest first.
    revisions: Sequence[Revision]
    # Every die that was ever drawn under its number.
    drawn: Sequence[Draw]
    # What the rulings say of it, without the one being made and with it.
    before: Orders
    after: Orders
    inserted_by: int | None = None
    dice_prefix: str = ""

    @property
    def id(self) -> int:
        return self.inserted_by or self.played.number

    @property
    def was(self) -> Act:
        """Its form until now."""
        return revised(self.played, self.revisions[-1]) if self.revisions else self.played

    @property
    def dropped_as(self) -> Change | None:
        """Why it did not stand before this ruling; None if it did."""
        if not self.revisions:
            return Change.UNDONE if self.inserted_by else None
        return None if self.revisions[-1].stands else self.revisions[-1].change

    @property
    def same_orders(self) -> bool:
        return self.before == self.after

    @property
    def command(self) -> Command | None:
        return self.after.amendment or self.played.command


def plays_in(window: Sequence[Act], ruling: Ruling, member: str | None) -> Iterator[list[Play]]:
    """For each act of the window, its insertions in the order made and then the act. `member` makes the ruling."""
    earlier, before, after = revisions_in(window), standing_of(window), standing_of(window, ruling)
    new = window[-1].number + 1
    inserts: dict[int, list[tuple[int, str | None, Insert]]] = {}
    for number, author, command in (*((act.number, act.member, act.command) for act in window), (new, member, ruling)):
        if isinstance(command, Insert):
            inserts.setdefault(command.before, []).append((number, author, command))

    def plays_at(act: Act) -> list[Play]:
        history = earlier.pop(act.number, ())
        drawn = [*act.draws, *(draw for one in history for draw in one.revision.draws)]
        plays = [
            Play(
                replace(act, member=author, command=insert.command, events=(), draws=()),
                [one.revision for one in forms_of(history, number)],
                drawn,
                NOT_YET_MADE if number == new else before.orders_for(number),
                after.orders_for(number),
                number,
                f"inserted.{insert.slot}.",
            )
            for number, author, insert in inserts.get(act.number, ())
        ]
        forms = [one.revision for one in forms_of(history)]
        return [*plays, Play(act, forms, drawn, before.orders_for(act.number), after.orders_for(act.number))]

    return map(plays_at, window)
