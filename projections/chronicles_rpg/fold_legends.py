"""Folds for a Legend's resources and the Narrator's."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.legends import (
    BenefitLearnt,
    DieBought,
    FeatureUsed,
    LegendAltered,
    LegendEvent,
    Purse,
    Refreshed,
    ResourceSpent,
    SealChanged,
    SpotlightSealed,
    SpotlightSpent,
    SpotlightTraded,
)
from events.chronicles_rpg.words import Boon, Stage
from projections.chronicles_rpg.fold_sheets import with_groups
from projections.chronicles_rpg.state import RpgTable
from projections.table import without

_COUNTERS = {"chapter": "chapters_spent", "deed": "deeds_spent", "familiarity": "familiarity_spent"}


def fold_legends(table: RpgTable, event: LegendEvent) -> RpgTable:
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
        case SpotlightSpent():
            return table.with_purse(
                event.legend, shifted(table.purse(event.legend), event.refresh, event.spent, event.stolen)
            )
        case Refreshed():
            purse = shifted(table.purse(event.legend), event.refresh, -event.recovered, -event.returned)
            return table.with_purse(event.legend, purse)
        case FeatureUsed():
            if event.grants is None:
                return table
            return with_boon(table, event.character, event.grants)
        case SpotlightSealed():
            return table.with_legend(event.legend, seals=table.legend(event.legend).seals | {event.id: event.seal})
        case SealChanged():
            seals = table.legend(event.legend).seals
            seals = seals | {event.id: replace(seals[event.id], amount=event.amount)}
            return table.with_legend(event.legend, seals=seals if event.amount else without(seals, event.id))
        case _:
            assert_never(event)


def shifted(purse: Purse, refresh: Stage, spent: int, stolen: int) -> Purse:
    return Purse(_plus(purse.spent, refresh, spent), _plus(purse.stolen, refresh, stolen))


def _plus(amounts: dict[Stage, int], refresh: Stage, amount: int) -> dict[Stage, int]:
    total = amounts.get(refresh, 0) + amount
    return amounts | {refresh: total} if total > 0 else without(amounts, refresh)


def with_boon(table: RpgTable, character: str, boon: Boon) -> RpgTable:
    """A boon is a new way to react, so any open window is looked at again."""
    table = table.with_sheet(character, boons=(*table.sheets[character].boons, boon))
    for action in table.actions.values():
        table = table.with_action(action.roll)
    return table
