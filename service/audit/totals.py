"""Checking that a rolled expression comes to the total that it shows."""

from collections import defaultdict
from itertools import islice

from msgspec import Struct

from events.refusals import Refusal
from service.audit.format import Flaw
from service.audit.records import Form, read_as
from service.rules.expressions.parsing import parse
from service.rules.expressions.rolling import roll


class _Die(Struct, frozen=True):
    """Without its term's name, which an erasure may have replaced."""

    term: int
    sides: int
    face: int
    value: int
    kept: bool


class _Rolled(Struct, frozen=True):
    expression: str | None
    dice: tuple[_Die, ...]
    total: int


def require_totals(form: Form) -> None:
    """Of the form's own rolls, and of those that it reveals."""
    quoted = [events for one in form.events_of("revealed") if isinstance(events := one.get("events"), list)]
    for events in (form.events, *quoted):
        for event in events:
            if isinstance(event, dict) and event.get("type") == "dice_rolled":
                _require_total(read_as(_Rolled, event, "The roll"))


def _require_total(shown: _Rolled) -> None:
    if shown.expression is None:
        return
    # It gains an entry for each `@value`. Those are on a sheet, which only the rules can read.
    named: dict[str, int] = defaultdict(int)
    try:
        expression = parse(shown.expression, named)
    except Refusal:
        # A later release may read more, and an expression may be within bounds only with its real values.
        return
    faces = (die.face for die in shown.dice)
    due = roll(expression, lambda label, count, sides: [*islice(faces, count), *[0] * count][:count])
    if shown.dice != tuple(_Die(die.term, die.sides, die.face, die.value, die.kept) for die in due.dice):
        raise Flaw(f"The dice that it shows are not those of {shown.expression}, or are not counted as that says.")
    if not named and shown.total != due.total:
        raise Flaw(f"It shows a total of {shown.total}, and {shown.expression} with those dice comes to {due.total}.")
