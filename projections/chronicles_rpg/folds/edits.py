"""Folds for values that are set outright."""

from typing import assert_never

from msgspec.structs import asdict, replace

from events.chronicles_rpg.edits import ChronicleEdited, EditEvent, LegendEdited, SheetEdited
from events.chronicles_rpg.words import Kind
from projections.chronicles_rpg.folds.items import with_groups
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: EditEvent) -> RpgTable:
    match event:
        case SheetEdited():
            values = {field: value for field, value in asdict(event.values).items() if value is not None}
            if "owner" in values:
                values["kind"] = Kind.PC
            return with_groups(table, event.character, event.groups).with_sheet(event.character, **values)
        case LegendEdited():
            legend = table.legend(event.legend)
            return table.with_legend(
                event.legend,
                chapters_spent=legend.chapters_spent - event.chapters,
                deeds_spent=legend.deeds_spent - event.deeds,
                familiarity_spent=legend.familiarity_spent - event.familiarity,
                extra_spotlight=legend.extra_spotlight + event.max_spotlight,
                purse=event.purse,
            )
        case ChronicleEdited():
            return replace(
                table,
                chapters_passed=table.chapters_passed + event.chapter,
                twists_spent=table.twists_spent - event.twists,
                extra_surge=table.extra_surge + event.max_surge,
                last_chapter=event.last_chapter,
                ended=event.ended,
                surge=event.purse,
            )
        case _:
            assert_never(event)
