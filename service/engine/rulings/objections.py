"""What a plan tells the GM about later acts that go on standing."""

from collections.abc import Iterator

from events.act import Act
from events.refusals import Refusal
from events.rulings import Objection
from events.words import Role
from projections.projection import AnyProjection
from projections.showing.patch import value_at
from projections.table import Table
from projections.views import ANY_GM
from service.rules.asking import Asker
from service.rules.deciding import admit
from service.rules.ruleset import AnyRuleset


def waiver(ruleset: AnyRuleset, act: Act, table: Table) -> Objection | None:
    """Why the act would not be admitted in this state, permission aside."""
    assert act.command is not None
    seat = table.members.get(act.member or "")
    try:
        admit(ruleset, table, act.command, Asker(act.member, seat.role if seat else Role.GM, vouched=True))
    except Refusal as refusal:
        return Objection(act.number, refusal.code, refusal.detail)
    return None


def masks(projection: AnyProjection, act: Act, old: Table, new: Table) -> Iterator[Objection]:
    """Where the act sets outright a value that the ruling has changed, so that the change ends there."""
    assert act.command is not None
    before, after = projection.show(old, ANY_GM), projection.show(new, ANY_GM)
    for pointer in act.command.overwrites:
        if value_at(before, pointer) != value_at(after, pointer):
            what = " ".join(pointer.removeprefix("/sheets").split("/")[1:])
            yield Objection(act.number, "overwritten", f"It sets {what} outright.")
