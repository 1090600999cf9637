"""The fold of sheets that come and go."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.heroes import CharacterRemoved, HeroCreated, HeroEvent
from projections.chronicle.state import ChronicleTable, with_fight
from projections.table import without


def evolve(table: ChronicleTable, event: HeroEvent) -> ChronicleTable:
    match event:
        case HeroCreated():
            return replace(table, heroes=table.heroes | {event.character: event.sheet})
        case CharacterRemoved():
            return _removed(table, event.character)
        case _:
            assert_never(event)


def unasked(table: ChronicleTable, id_: str) -> ChronicleTable:
    """The state with nothing waiting on this character."""
    return replace(
        table,
        rolls={key: one for key, one in table.rolls.items() if one.character != id_},
        calls={key: one for key, one in table.calls.items() if one.character != id_},
        threats={key: one for key, one in table.threats.items() if one.character != id_},
        prices={key: one for key, one in table.prices.items() if one.character != id_},
        offers={key: one for key, one in table.offers.items() if one.character != id_},
        donations={key: one for key, one in table.donations.items() if id_ not in (one.character, one.target)},
        setbacks=tuple(one for one in table.setbacks if one.character != id_),
        helping={helper: to for helper, to in table.helping.items() if id_ not in (helper, to)},
    )


def out_of_fight(table: ChronicleTable, id_: str) -> ChronicleTable:
    if (fight := table.fight) is None:
        return table
    return with_fight(
        table,
        heroes=tuple(other for other in fight.heroes if other != id_),
        enemies=tuple(other for other in fight.enemies if other != id_),
        turn=None if fight.turn == id_ else fight.turn,
    )


def _removed(table: ChronicleTable, id_: str) -> ChronicleTable:
    table = out_of_fight(unasked(table, id_), id_)
    if fight := table.fight:
        moved = tuple(other for other in fight.moved if other != id_)
        table = with_fight(table, turns=without(fight.turns, id_), moved=moved)
    return replace(
        table,
        heroes=without(table.heroes, id_),
        enemies=without(table.enemies, id_),
        debts={key: debt for key, debt in table.debts.items() if debt.character != id_},
        stirred_in_danger=tuple(pair for pair in table.stirred_in_danger if id_ not in pair),
        stirred_in_calm=tuple(pair for pair in table.stirred_in_calm if id_ not in pair),
    )
