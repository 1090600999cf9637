"""Folds for Harm."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.harm import (
    CrisisEnded,
    Defeated,
    Harmed,
    HarmEvent,
    HarmRedirected,
    HarmResolved,
    Healed,
    Shattered,
)
from events.chronicles_rpg.words import Kind
from projections.chronicles_rpg.folds.actions import added_to_blow, resolved
from projections.chronicles_rpg.folds.items import with_groups
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: HarmEvent) -> RpgTable:
    match event:
        case HarmRedirected():
            return added_to_blow(table, event.roll, "to_fortune", event.points)
        case HarmResolved():
            return resolved(table, event.roll)
        case Harmed():
            return _harmed(table, event.character, {event.group: event.amount})
        case Healed():
            return _harmed(table, event.character, {group: -amount for group, amount in event.groups.items()})
        case Shattered():
            if event.lost:
                return table.with_sheet(
                    event.character, kind=Kind.ADVERSARY, owner=None, crisis=False, fates=(), glimpses=0
                )
            return table.with_sheet(event.character, crisis=True)
        case CrisisEnded():
            return table.with_sheet(event.character, crisis=False)
        case Defeated():
            return table.with_sheet(event.character, defeated=True)
        case _:
            assert_never(event)


def _harmed(table: RpgTable, character: str, amounts: dict[str, int]) -> RpgTable:
    groups = table.sheets[character].groups
    return with_groups(
        table, character, {id_: replace(groups[id_], harm=groups[id_].harm + amount) for id_, amount in amounts.items()}
    )
