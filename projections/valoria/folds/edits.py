"""A sheet takes the values that an edit gave it."""

from typing import Any

from msgspec.structs import asdict, replace

from events.valoria.edits import EditEvent, SheetEdited
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: EditEvent) -> ValoriaTable:
    return table.with_sheet(replace(table.sheets[event.character], **changed_fields(event)))


def changed_fields(event: SheetEdited) -> dict[str, Any]:
    fields = asdict(event).items()
    return {name: value for name, value in fields if value is not None and name not in ("character", "reason")}
