"""The fold of conditions."""

from typing import assert_never

from events.chronicle.conditions import ConditionEnded, ConditionEvent, ConditionGained
from events.chronicle.content import Condition
from projections.chronicle.state import ChronicleTable, with_enemy, with_hero
from projections.table import without


def evolve(table: ChronicleTable, event: ConditionEvent) -> ChronicleTable:
    id_ = event.character
    match event:
        case ConditionGained():
            return _with_conditions(table, id_, table.characters[id_].conditions | {event.condition: event.rules})
        case ConditionEnded():
            return _with_conditions(table, id_, without(table.characters[id_].conditions, event.condition))
        case _:
            assert_never(event)


def _with_conditions(table: ChronicleTable, id_: str, conditions: dict[str, Condition]) -> ChronicleTable:
    return (with_hero if id_ in table.heroes else with_enemy)(table, id_, conditions=conditions)
