"""What a plan tells the GM about later acts that go on standing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from events.act import Act
from events.refusals import Refusal
from events.rulings import Objection
from events.words import Role
from projections.names import Missing
from projections.projection import AnyProjection
from projections.showing.patch import value_at
from projections.table import Table
from projections.views import ANY_GM
from service.rules.asking import Asker
from service.rules.deciding import admit
from service.rules.ruleset import AnyRuleset


@dataclass
class Objections:
    waived: list[Objection] = field(default_factory=list)
    broken: list[Objection] = field(default_factory=list)
    masking: list[Objection] = field(default_factory=list)


def waiver(ruleset: AnyRuleset, number: int, act: Act, table: Table, old: Table) -> Objection | None:
    """Why the act would not be admitted in this state, permission aside."""
    assert act.command is not None
    seat = table.members.get(act.member or "")
    try:
        admit(ruleset, table, act.command, Asker(act.member, seat.role if seat else Role.GM, vouched=True))
    except Refusal as refusal:
        return objection_to(ruleset.projection, number, refusal, old)
    return None


def objection_to(projection: AnyProjection, number: int, refusal: Refusal, old: Table) -> Objection:
    """`old` is the state that the act stood in, which knows what a lost character was called."""
    sheet = projection.view(old, ANY_GM).sheets.get(refusal.asked) if isinstance(refusal, Missing) else None
    return Objection(number, refusal.code, f"{sheet.name} would not be there." if sheet else refusal.detail)


def masks(projection: AnyProjection, number: int, act: Act, old: Table, new: Table) -> Iterator[Objection]:
    """Where the act sets outright a value that the ruling has changed, so that the change ends there."""
    assert act.command is not None
    if not act.command.overwrites:
        return
    before, after = projection.show(old, ANY_GM), projection.show(new, ANY_GM)
    for pointer in act.command.overwrites:
        if value_at(before, pointer) != value_at(after, pointer):
            yield Objection(number, "overwritten", f"It sets {_place_in_words(after, pointer)} outright.")


def _place_in_words(view: object, pointer: str) -> str:
    """`/sheets/mira/max_hp` is "Mira's max HP"."""
    _, *steps = pointer.split("/")
    name = value_at(view, f"/sheets/{steps[1]}/name") if steps[0] == "sheets" and len(steps) > 2 else None
    words = " ".join(steps[2:] or steps).replace("_", " ").split()
    place = " ".join("HP" if word == "hp" else word for word in words)
    return f"{name}'s {place}" if name else f"the {place}"
