"""Conditions are data. They do not stack, and each says what ends it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.chronicle.conditions import AddCondition, ConditionEnded, ConditionGained, RemoveCondition
from events.chronicle.words import Ending
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.state import ChronicleTable
from projections.names import find_id
from service.rules.asking import Asker
from service.rules.chronicle.finding import character_named, character_with, entry_of, resolved_entry
from service.rules.context import Context
from service.rules.ruleset import Rule


def inflict(context: Context[ChronicleTable], id_: str, condition: str | None) -> Iterator[Event]:
    """A condition that the game's content no longer has does nothing."""
    bearer, rules = context.now.character(id_), context.now.content.conditions.get(condition or "")
    if bearer and condition and rules and not bearer.down and condition not in bearer.conditions:
        yield ConditionGained(id_, condition, rules)


def cure(context: Context[ChronicleTable], id_: str, conditions: Iterable[str]) -> Iterator[Event]:
    for condition in conditions:
        if rules := character_with(context.now, id_).conditions.get(condition):
            yield ConditionEnded(id_, condition, rules.name)


def end_conditions(context: Context[ChronicleTable], id_: str, ending: Ending) -> Iterator[Event]:
    for condition, rules in character_with(context.now, id_).conditions.items():
        if ending in rules.ends:
            yield ConditionEnded(id_, condition, rules.name)


def admit_add_condition(table: ChronicleTable, command: AddCondition, asker: Asker) -> AddCondition:
    condition = resolved_entry(table.content.conditions, command.condition, "condition")
    return AddCondition(character_named(table, command.character).id, condition)


def add_condition(table: ChronicleTable, command: AddCondition, context: Context[ChronicleTable]) -> Iterator[Event]:
    bearer = character_with(table, command.character)
    yield ConditionGained(bearer.id, *entry_of(table.content.conditions, command.condition, "condition"))


def admit_remove_condition(table: ChronicleTable, command: RemoveCondition, asker: Asker) -> RemoveCondition:
    bearer = character_named(table, command.character)
    condition = find_id(bearer.conditions, command.condition, "condition", f"on {bearer.name}")
    return replace(command, character=bearer.id, condition=condition)


def remove_condition(
    table: ChronicleTable, command: RemoveCondition, context: Context[ChronicleTable]
) -> Iterator[Event]:
    bearer = character_with(table, command.character)
    if command.condition not in bearer.conditions:
        raise Moot("no_such_condition", f"{bearer.name} does not have that condition.")
    yield from cure(context, bearer.id, [command.condition])


RULES = (
    Rule(AddCondition, admit_add_condition, add_condition, gm_only=True),
    Rule(RemoveCondition, admit_remove_condition, remove_condition, gm_only=True),
)
