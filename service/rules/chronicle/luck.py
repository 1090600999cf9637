"""The GM awards Luck for what is played out, and one Luck buys a pending roll one more success."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.luck import AwardLuck, LuckCause, Merit, SpendLuck
from events.chronicle.rolls import Casting, Guard, Rolled
from events.chronicle.words import RollOutcome
from events.messages import Event
from events.refusals import Malformed, Refusal
from projections.chronicle.damage import defence
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.chronicle.finding import living_hero, own_hero
from service.rules.chronicle.mechanics.luck import bond_named, gain_luck, pay_luck, trait_named
from service.rules.chronicle.mechanics.settling import pending_roll, settle, verdict
from service.rules.context import Context
from service.rules.ruleset import Rule

AWARDS: dict[Merit, LuckCause] = {Merit.TRAIT: "trait", Merit.GOAL: "goal", Merit.BOND: "bond"}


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
    hero = living_hero(table, command.character)
    yield gain_luck(table, hero, AWARDS[command.cause], about=command.about, reason=command.reason)


def _improves(table: ChronicleTable, roll: Rolled) -> bool:
    """Whether one more success makes any difference."""
    plain, lucky = verdict(roll, luck_spent=False), verdict(roll, luck_spent=True)
    purpose = roll.purpose
    if isinstance(purpose, Guard):
        without, with_luck = (defence(table, roll.character, purpose, one.successes).damage for one in (plain, lucky))
        return with_luck < without
    per_success = purpose is not None and (purpose.damage > 0 or (isinstance(purpose, Casting) and purpose.heals > 0))
    return plain.outcome is not lucky.outcome or (per_success and lucky.outcome is not RollOutcome.MISS)


def _refunded(table: ChronicleTable, roll: Rolled, command: SpendLuck) -> bool:
    """A ruling has left the Luck with nothing to buy. Luck that a player chose to waste stays spent."""
    # The first release did not record `useful`, but there was never a reason to rescue a Success.
    was_useful = roll.outcome is RollOutcome.SUCCESS if command.useful is None else command.useful
    return was_useful and not _improves(table, roll)


def admit_spend_luck(table: ChronicleTable, command: SpendLuck, asker: Asker) -> SpendLuck:
    roll = pending_roll(table, command.roll)
    hero = own_hero(table, roll.character, asker)
    if hero.luck == 0 and not (asker.vouched and _refunded(table, roll, command)):
        raise Refusal("out_of_luck", f"{hero.name} has no Luck to spend.")
    return replace(command, useful=_improves(table, roll))


def spend_luck(table: ChronicleTable, command: SpendLuck, context: Context[ChronicleTable]) -> Iterator[Event]:
    roll = pending_roll(table, command.roll)
    spent = not _refunded(table, roll, command)
    if spent:
        yield pay_luck(table.heroes[roll.character], "extra_success")
    yield from settle(context, roll, luck_spent=spent)


RULES = (Rule(SpendLuck, admit_spend_luck, spend_luck), Rule(AwardLuck, admit_award_luck, award_luck, gm_only=True))
