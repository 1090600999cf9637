"""Nothing follows from a roll until it is final."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.costs import CostDue
from events.chronicle.rolls import Casting, Guard, Rolled, RollSettled, Strike
from events.chronicle.words import Harm, RollKind, RollOutcome
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.damage import defence
from projections.chronicle.odds import counted_successes, hits_in, outcome_of, school_rule
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle.conditions import inflict
from service.rules.chronicle.mechanics.harm import land_blow, lose_hp, threaten
from service.rules.chronicle.mechanics.luck import gain_luck
from service.rules.chronicle.mechanics.spells import draw_healing, owe_price
from service.rules.context import Context


def verdict(roll: Rolled, *, luck_spent: bool) -> RollSettled:
    hits = hits_in(roll.faces, roll.success_on) + luck_spent
    needs, multiplier = school_rule(roll.purpose)
    return RollSettled(
        roll=roll.roll,
        character=roll.character,
        kind=roll.kind,
        outcome=outcome_of(hits, roll.difficulty, needs, multiplier) if roll.difficulty else None,
        successes=counted_successes(hits, needs, multiplier),
        luck_spent=luck_spent,
        rolled=roll.outcome,
        pool=len(roll.faces),
        difficulty=roll.difficulty,
        needs=needs,
        multiplier=multiplier,
        success_on=roll.success_on,
    )


def settle(context: Context[ChronicleTable], roll: Rolled, *, luck_spent: bool) -> Iterator[Event]:
    final = verdict(roll, luck_spent=luck_spent)
    yield final
    yield from consequences(context, roll, final)


def consequences(
    context: Context[ChronicleTable], roll: Rolled, final: RollSettled, *, earns_luck: bool = True
) -> Iterator[Event]:
    hero, missed = context.now.heroes[roll.character], final.outcome is RollOutcome.MISS
    if missed and earns_luck:
        yield gain_luck(context.now, hero, "miss")
    # An enemy's answer is an attack's cost. A hero answers on their own turn, so the GM names one instead.
    answered = isinstance(roll.purpose, Strike) and roll.purpose.enemy not in context.now.heroes
    costly = roll.kind is not RollKind.CAST if missed else final.outcome is RollOutcome.PARTIAL
    if costly and final.outcome and not answered:
        yield CostDue(roll.roll, hero.id, final.outcome, roll.helpers)
    match roll.purpose:
        case Strike() as strike:
            yield from _strike(context, strike, final)
            fell_short = final.outcome is not RollOutcome.SUCCESS
            if answered and final.outcome and fell_short and roll.helpers and context.now.rules_version >= 2:
                yield CostDue(roll.roll, hero.id, final.outcome, roll.helpers, helpers_only=True)
        case Guard() as guard:
            yield from _guard(context, guard, final)
        case Casting() as spell:
            yield from () if missed else _spell(context, spell, final)
        case None:
            pass
        case other:
            assert_never(other)


def _strike(context: Context[ChronicleTable], strike: Strike, final: RollSettled) -> Iterator[Event]:
    hero = final.character
    if final.outcome is not RollOutcome.MISS:
        damage = final.successes * strike.damage + strike.bonus
        yield from land_blow(context, final.roll, strike.enemy, damage, Harm.ATTACK, hero, weakness=strike.weakness)
    if (enemy := context.now.enemies.get(strike.enemy)) is None or enemy.out:
        return
    beast = enemy.profile
    if final.outcome is RollOutcome.MISS:
        yield from threaten(
            context, final.roll, hero, beast.damage, "opening", enemy=enemy.id, condition=beast.condition
        )
    elif final.outcome is RollOutcome.PARTIAL:
        yield from threaten(context, final.roll, hero, beast.damage // 2, "strike_back", enemy=enemy.id)


def _guard(context: Context[ChronicleTable], guard: Guard, final: RollSettled) -> Iterator[Event]:
    hero = context.now.heroes[final.character]
    defended = defence(context.now, hero.id, guard, final.successes)
    yield defended
    settings = context.now.settings
    # A player could otherwise enter harmless blows until their Luck was full.
    earned = not guard.claimed or (settings.trust_players and defended.damage > 0)
    if final.successes == 0 and settings.defend_miss_luck and earned:
        yield gain_luck(context.now, hero, "failed_defend")
    if defended.damage:
        yield from lose_hp(context, hero.id, defended.damage, Harm.HIT, enemy=guard.enemy)
        yield from inflict(context, hero.id, guard.condition)


def _spell(context: Context[ChronicleTable], spell: Casting, final: RollSettled) -> Iterator[Event]:
    if spell.target and spell.damage:
        damage = final.successes * spell.damage + spell.bonus
        yield from land_blow(
            context, final.roll, spell.target, damage, Harm.SPELL, final.character, weakness=spell.weakness
        )
    if spell.heals:
        yield from draw_healing(context, final.roll, spell, final.successes * spell.heals)
    if not context.now.heroes[final.character].dead:
        yield from owe_price(context, final.roll, final.character, spell.effect)


def pending_roll(table: ChronicleTable, number: int) -> Rolled:
    if number not in table.rolls:
        detail = f"Act {number} is not a roll that is waiting for Luck. With none to spend, a roll is final at once."
        raise Moot("roll_not_open", detail)
    return table.rolls[number]
