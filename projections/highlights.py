"""What matters at the table about an act. A ruling is told by comparing these before and after it.

Each is in the table's words, with names and not ids, and is made from redacted events, so it can tell no secret.
"""

from events.messages import Record


class Verdict(Record, frozen=True):
    """How a roll stands: "Mira's roll" is "a Partial, with a cost due". A later verdict on a roll replaces this."""

    subject: str
    outcome: str
    # The act that made the roll, where several acts can have a say in it. By default, this act.
    roll: int | None = None
    # It is on a part of the roll that falls in this act, such as a defence, and so is told by this act's number.
    here: bool = False


class Spent(Record, frozen=True):
    """Something was used up: "Mira" spent 1 "Luck". `many` is the plural of `what`, if that is another word."""

    who: str
    amount: int
    what: str
    many: str | None = None


class Hit(Record, frozen=True):
    """Somebody was hurt: "Mira", for "4 HP". `harm` is None where the viewer is not told how much."""

    target: str
    harm: str | None = None


class Milestone(Record, frozen=True):
    """Something that matters happened: "Mira" "goes down". It is told if a ruling makes it appear, go or move."""

    who: str
    does: str


class Remark(Record, frozen=True):
    """A whole sentence, which is told if the ruling makes it appear."""

    text: str


Highlight = Verdict | Spent | Hit | Milestone | Remark
