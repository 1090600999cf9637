"""Repairing a bestiary entry when it is used, since saving it does not check it against the rest of the content."""

from msgspec.structs import replace

from events.refusals import Refusal
from events.valoria.content import BODY, MIND, Creature, Gear, Item
from projections import names
from projections.valoria.state import ValoriaTable
from service.rules.valoria import finding
from service.rules.valoria.mechanics import inventory


def usable(table: ValoriaTable, creature: Creature) -> Creature:
    """A missing Body or Mind is at its lowest, whatever is named twice counts once, and an unknown item is gear."""
    attributes = {_attribute(table, name): value for name, value in creature.attributes.items()}
    skills = {names.plain(name): (name, dice) for name, dice in creature.skills.items()}
    return replace(
        creature,
        attributes={BODY: 1, MIND: 1} | attributes,
        skills=dict(skills.values()),
        traditions=tuple(dict.fromkeys(creature.traditions)),
        items=tuple([_item(table, given) for given in creature.items]),
    )


def _attribute(table: ValoriaTable, name: str) -> str:
    try:
        return finding.attribute(table, name)
    except Refusal:
        return names.plain(name)


def _item(table: ValoriaTable, given: str | Item) -> str | Item:
    try:
        return inventory.resolved(table, given)
    except Refusal:
        return Gear(name=given) if isinstance(given, str) else given
