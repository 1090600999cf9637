"""The GM calls for a roll, and fixes its Stat and difficulty."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.calls import CallRoll, RollCalled
from events.messages import Event
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.calls import call_prompt
from service.rules.chronicle.finding import hero_named, require_standing, standing_hero
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_call_roll(table: ChronicleTable, command: CallRoll, asker: Asker) -> CallRoll:
    hero = hero_named(table, command.character)
    require_standing(hero)
    return replace(command, character=hero.id)


def call_roll(table: ChronicleTable, command: CallRoll, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    yield RollCalled(
        call_prompt(context.number), hero.id, command.stat, command.difficulty, command.stakes, command.modifier
    )


RULES = (Rule(CallRoll, admit_call_roll, call_roll, gm_only=True),)
