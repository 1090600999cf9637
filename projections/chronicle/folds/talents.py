"""The fold of a hero's talents."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.sheets import HeldTalent
from events.chronicle.talents import TalentEvent, TalentGained, TalentLost, TalentReadied, TalentUsed
from projections.chronicle.state import ChronicleTable, with_hero
from projections.table import without


def evolve(table: ChronicleTable, event: TalentEvent) -> ChronicleTable:
    talents = table.heroes[event.character].talents
    match event:
        case TalentGained():
            talents = talents | {event.talent: HeldTalent(event.rules)}
        case TalentLost():
            talents = without(talents, event.talent)
        case TalentUsed():
            talents = talents | {event.talent: replace(talents[event.talent], spent=event.spent)}
        case TalentReadied():
            talents = talents | {event.talent: replace(talents[event.talent], spent=False)}
        case _:
            assert_never(event)
    return with_hero(table, event.character, talents=talents)
