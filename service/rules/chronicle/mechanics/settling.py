"""Nothing follows from a roll until it is final."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.attacks import Defended
from events.chronicle.costs import CostDue
from events.chronicle.rolls import Casting, Guard, Rolled, RollSettled, Strike
from events.chronicle.words import Harm, RollKind, RollOutcome
from events.messages import Event
from events.pools import successes_in
from events.refusals import Moot
from projections.chronicle.odds import counted_successes, outcome_of
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle.conditions import inflict
from service.rules.chronicle.mechanics.harm import hit_enemy, lose_hp, threaten, through_armour
from service.rules.chronicle.mechanics.luck import gain_luck
from service.rules.chronicle.mechanics.spells import draw_healing, owe_price
from service.rules.context import Context

BLOCKED_PER_SUCCESS = 2


def verdict(roll: Rolled, *, luck_spent: bool) -> RollSettled:
    hits, spell = successes_in(roll.faces) + luck_spent, roll.purpose
    needs, multiplier = (spell.needs, spell.multiplier) if isinstance(spell, Casting) else (1, 1)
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
        yield gain_luck(hero, "miss")
    costly = roll.kind is RollKind.CHECK if missed else final.outcome is RollOutcome.PARTIAL
    if costly and final.outcome and roll.kind is not RollKind.ATTACK:
        yield CostDue(roll.roll, hero.id, final.outcome, roll.helpers)
    match roll.purpose:
        case Strike() as strike:
            yield from _strike(context, strike, final)
            fell_short = final.outcome is not RollOutcome.SUCCESS
            if final.outcome and fell_short and roll.helpers and context.now.rules_version >= 2:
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
        yield from hit_enemy(context, strike.enemy, damage, Harm.ATTACK, hero, weakness=strike.weakness)
    if (enemy := context.now.enemies.get(strike.enemy)) is None or enemy.out:
        return
    beast = enemy.profile
    if final.outcome is RollOutcome.MISS:
        yield from threaten(
            context, final.roll, hero, beast.damage, "opening", enemy=enemy.id, condition=beast.condition
        )
    elif final.outcome is RollOutcome.PARTIAL:
        yield from threaten(context, final.roll, hero, beast.damage // 2, "strike_back", enemy=enemy.id)


def defence(table: ChronicleTable, hero: str, guard: Guard, successes: int) -> Defended:
    blocked = min(guard.incoming, successes * BLOCKED_PER_SUCCESS + guard.bonus)
    damage = through_armour(table, guard.incoming - blocked, table.heroes[hero].armour)
    return Defended(hero, guard.incoming, blocked, guard.incoming - blocked - damage, damage)


def _guard(context: Context[ChronicleTable], guard: Guard, final: RollSettled) -> Iterator[Event]:
    hero = context.now.heroes[final.character]
    defended = defence(context.now, hero.id, guard, final.successes)
    yield defended
    if final.successes == 0 and context.now.settings.defend_miss_luck:
        yield gain_luck(hero, "failed_defend")
    if defended.damage:
        yield from lose_hp(context, hero.id, defended.damage, Harm.HIT, enemy=guard.enemy)
        yield from inflict(context, hero.id, guard.condition)


def _spell(context: Context[ChronicleTable], spell: Casting, final: RollSettled) -> Iterator[Event]:
    if spell.target and spell.damage:
        damage = final.successes * spell.damage + spell.bonus
        yield from hit_enemy(context, spell.target, damage, Harm.SPELL, final.character, weakness=spell.weakness)
    if spell.heals:
        yield from draw_healing(context, final.roll, spell, final.successes * spell.heals)
    if not context.now.heroes[final.character].dead:
        yield from owe_price(context, final.roll, final.character, spell.effect)


def pending_roll(table: ChronicleTable, number: int) -> Rolled:
    if number not in table.rolls:
        detail = f"Act {number} is not a roll that is waiting for Luck. With none to spend, a roll is final at once."
        raise Moot("roll_not_open", detail)
    return table.rolls[number]
