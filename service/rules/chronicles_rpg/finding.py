"""Finding who and what a command names, and the checks that many commands begin with."""

from events.chronicles_rpg.sheets import Sheet
from events.refusals import Malformed, Moot, Refusal
from projections.chronicles_rpg.state import RpgTable, active
from projections.names import find_id
from service.rules.asking import Asker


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


def bad_field(field: str, detail: str) -> Malformed:
    return Malformed("invalid_field", detail, field=field)


def missing_field(field: str, why: str) -> Malformed:
    return Malformed("missing_field", f"`{field}` is required: {why}.", field=field)


def find_group(sheet: Sheet, asked: str) -> str:
    return str(find_id(sheet.groups, asked, "Dice Group", f"on {sheet.name}'s sheet"))
