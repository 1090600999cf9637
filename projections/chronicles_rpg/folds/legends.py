"""Folds for a Legend's Chapters and Familiarity."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.legends import (
    BenefitLearnt,
    DieBought,
    LegendAltered,
    LegendEvent,
    ResourceSpent,
    SpotlightTraded,
)
from projections.chronicles_rpg.folds.items import with_groups
from projections.chronicles_rpg.state import RpgTable

_COUNTERS = {"chapter": "chapters_spent", "deed": "deeds_spent", "familiarity": "familiarity_spent"}


def evolve(table: RpgTable, event: LegendEvent) -> RpgTable:
    match event:
        case ResourceSpent():
            if event.legend is None:
                return replace(table, twists_spent=table.twists_spent + event.amount)
            counter = _COUNTERS[event.resource]
            return table.with_legend(
                event.legend, **{counter: getattr(table.legend(event.legend), counter) + event.amount}
            )
        case DieBought():
            talent = table.sheets[event.character].groups[event.talent]
            grown = replace(talent, dice=event.dice, extraordinary=event.extraordinary)
            return with_groups(table, event.character, {event.talent.value: grown})
        case LegendAltered():
            sheet = table.sheets[event.character]
            abilities, options = sheet.abilities | event.abilities, sheet.deed_options | event.deed_options
            return table.with_sheet(sheet.id, abilities=abilities, deed_options=options)
        case SpotlightTraded():
            extra = table.legend(event.legend).extra_spotlight + event.amount
            return table.with_legend(event.legend, extra_spotlight=extra)
        case BenefitLearnt():
            benefits = table.sheets[event.character].benefits | {event.id: event.benefit}
            return table.with_sheet(event.character, benefits=benefits)
        case _:
            assert_never(event)
