"""The fold of Luck."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.luck import LuckEvent, LuckGained, LuckSpent
from projections.chronicle.state import ChronicleTable, with_hero


def evolve(table: ChronicleTable, event: LuckEvent) -> ChronicleTable:
    hero = table.heroes[event.character]
    match event:
        case LuckGained():
            if event.hurt and table.in_danger:
                table = replace(table, stirred_in_danger=(*table.stirred_in_danger, (hero.id, event.hurt)))
            elif event.hurt:
                table = replace(table, stirred_in_calm=(*table.stirred_in_calm, (hero.id, event.hurt)))
            if not (event.amount or event.repaid):
                return table
            return with_hero(table, hero.id, luck=hero.luck + event.amount, luck_owed=hero.luck_owed - event.repaid)
        case LuckSpent():
            return with_hero(table, hero.id, luck=hero.luck - event.amount, luck_owed=hero.luck_owed + event.owed)
        case _:
            assert_never(event)
