"""Folds for characters and things coming and going."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.characters import CharacterCreated, CharacterEvent, CharacterRemoved, EnemyAdded
from projections.chronicles_rpg.state import RpgTable, less_all
from projections.table import without

MOST_DEPARTED = 100


def evolve(table: RpgTable, event: CharacterEvent) -> RpgTable:
    match event:
        case CharacterCreated() | EnemyAdded():
            return replace(table, sheets=table.sheets | {event.character: event.sheet})
        case CharacterRemoved():
            return _removed(table, event.character)
        case _:
            assert_never(event)


def _removed(table: RpgTable, character: str) -> RpgTable:
    for action in table.actions.values():
        if action.offer and action.offer.character == character:
            table = table.with_action(action.roll, offer=None)
        elif action.waiting and character in action.waiting:
            table = table.with_action(action.roll, waiting=less_all(action.waiting, character))
    return replace(
        table,
        sheets=without(table.sheets, character),
        departed=(*table.departed, character)[-MOST_DEPARTED:],
        plot=without(table.plot, character),
        recalls=without(table.recalls, character),
        calls={id_: call for id_, call in table.calls.items() if call.character != character},
        opportunities={roll: who for roll, who in table.opportunities.items() if who != character},
        foresight={},
        hindsight=None,
    )
