"""The GM awards Luck for what is played out, and one Luck buys a pending roll one more success."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from events.chronicle.luck import AwardLuck, LuckGained, Merit, SpendLuck
from events.messages import Event
from events.refusals import Malformed, Refusal
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.chronicle.finding import hero_with, own_hero
from service.rules.chronicle.mechanics.luck import bond_named, pay_luck, room_for_luck, trait_named
from service.rules.chronicle.mechanics.settling import pending_roll, settle
from service.rules.context import Context
from service.rules.ruleset import Rule

AWARDS: dict[Merit, Literal["trait", "goal", "bond"]] = {Merit.TRAIT: "trait", Merit.GOAL: "goal", Merit.BOND: "bond"}


def admit_award_luck(table: ChronicleTable, command: AwardLuck, asker: Asker) -> AwardLuck:
    hero = own_hero(table, command.character, asker)
    if command.cause is Merit.GOAL:
        if hero.goal is None:
            raise Refusal("no_goal", f"{hero.name} has no Goal at present.")
        return replace(command, character=hero.id, about=hero.goal.text)
    if command.about is None:
        raise Malformed("missing_field", f"`about` is required: which {command.cause.title()}?", field="about")
    about = trait_named(hero, command.about) if command.cause is Merit.TRAIT else bond_named(table, hero, command.about)
    return replace(command, character=hero.id, about=about)


def award_luck(table: ChronicleTable, command: AwardLuck, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    amount, cause = room_for_luck(hero), AWARDS[command.cause]
    yield LuckGained(character=hero.id, amount=amount, cause=cause, about=command.about, reason=command.reason)


def admit_spend_luck(table: ChronicleTable, command: SpendLuck, asker: Asker) -> SpendLuck:
    hero = own_hero(table, pending_roll(table, command.roll).character, asker)
    if hero.luck == 0:
        raise Refusal("out_of_luck", f"{hero.name} has no Luck to spend.")
    return command


def spend_luck(table: ChronicleTable, command: SpendLuck, context: Context[ChronicleTable]) -> Iterator[Event]:
    roll = pending_roll(table, command.roll)
    yield pay_luck(table.heroes[roll.character], "extra_success")
    yield from settle(context, roll, luck_spent=True)


RULES = (Rule(SpendLuck, admit_spend_luck, spend_luck), Rule(AwardLuck, admit_award_luck, award_luck, gm_only=True))
