"""Finding who and what a command names, and the checks that many commands begin with."""

from events.chronicles_rpg.harm import Defeated, Shattered
from events.chronicles_rpg.sheets import Sheet
from events.refusals import Malformed, Moot, Refusal
from events.words import Role
from projections.chronicles_rpg.state import RpgTable, active
from projections.names import find_id
from service.rules.asking import Asker
from service.rules.context import Context


class Forestalled(Exception):
    """What had to resolve first took the actor or the target out of play. That stands, and the Action is not taken."""


def controlled(table: RpgTable, asked: str, asker: Asker) -> Sheet:
    sheet = table.named(asked)
    asker.require_control(sheet.owner, sheet.name)
    return sheet


def legend_of(sheet: Sheet) -> str:
    """The Legend that a Player Character draws on. A ruling may have Lost them, which leaves nothing to do."""
    if sheet.owner is None:
        raise Moot("not_in_a_legend", f"{sheet.name} is not a Player Character.")
    return sheet.owner


def require_able(table: RpgTable, sheet: Sheet) -> None:
    if table.ended:
        raise Refusal("chronicle_over", "The Chronicle is over.")
    require_present(sheet)


def require_present(sheet: Sheet) -> None:
    if not active(sheet):
        raise Refusal("out_of_play", f"{sheet.name} is {'away' if sheet.away else 'defeated'}.")


def require_standing(context: Context[RpgTable], character: str, *, acting: bool = True) -> None:
    """For `decide`: a ruling may have taken the character out of play, or out of their player's hands."""
    table, sheet = context.now, context.now.sheet(character)
    if (moot := out_of_play(context, sheet, acting=acting)) is None:
        return
    if not any(isinstance(event, Defeated | Shattered) and event.character == character for event in context.events):
        raise moot
    # A default taken in this same act put them out of play. Version 1 rolls the Action anyway, and it then lapses.
    if table.rules_version >= 2:
        raise Forestalled


def out_of_play(context: Context[RpgTable], sheet: Sheet, *, acting: bool = True) -> Moot | None:
    if not active(sheet):
        return Moot("out_of_play", f"{sheet.name} is {'away' if sheet.away else 'defeated'}.")
    seat = context.now.members.get(context.member or "")
    if acting and sheet.lost and seat and seat.role is not Role.GM:
        return Moot("not_in_a_legend", f"{sheet.name} is Lost, and is the Narrator's to play.")
    return None


def require_undefeated(table: RpgTable, sheet: Sheet) -> None:
    """For both `admit` and `decide`. Under version 1 the defeated may still spend what they held."""
    if sheet.defeated and table.rules_version >= 2:
        raise Moot("out_of_play", f"{sheet.name} is defeated.")


def bad_field(field: str, detail: str) -> Malformed:
    return Malformed("invalid_field", detail, field=field)


def missing_field(field: str, why: str) -> Malformed:
    return Malformed("missing_field", f"`{field}` is required: {why}.", field=field)


def find_group(sheet: Sheet, asked: str) -> str:
    return str(find_id(sheet.groups, asked, "Dice Group", f"on {sheet.name}'s sheet"))
