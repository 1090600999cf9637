"""Nothing follows from a roll until it is final. Until then, one Luck buys it one more success."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.blows import Defended
from events.chronicle.costs import CostDue
from events.chronicle.luck import LuckGained, SpendLuck
from events.chronicle.rolls import AcceptRoll, Casting, Guard, Rolled, RollSettled, Strike
from events.chronicle.words import Harm, RollKind, RollOutcome
from events.messages import Event
from events.pools import successes_in
from events.refusals import Moot, Refusal
from projections.chronicle.odds import counted_successes, outcome_of
from projections.chronicle.state import Chronicle
from service.rules.asking import Asker
from service.rules.chronicle.conditions import inflict
from service.rules.chronicle.debts import owe_price
from service.rules.chronicle.donations import draw_healing
from service.rules.chronicle.finding import Play, own_hero
from service.rules.chronicle.harm import hit_enemy, lose_hp, threaten, through_armour
from service.rules.chronicle.luck import pay_luck, room_for_luck
from service.rules.ruleset import Rule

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


def settle(play: Play, roll: Rolled, *, luck_spent: bool) -> Iterator[Event]:
    final = verdict(roll, luck_spent=luck_spent)
    yield final
    yield from consequences(play, roll, final)


def consequences(play: Play, roll: Rolled, final: RollSettled) -> Iterator[Event]:
    hero, missed = play.now.heroes[roll.character], final.outcome is RollOutcome.MISS
    if missed:
        yield LuckGained(character=hero.id, amount=room_for_luck(hero), cause="miss")
    costly = roll.kind is RollKind.CHECK if missed else final.outcome is RollOutcome.PARTIAL
    if costly and final.outcome and roll.kind is not RollKind.ATTACK:
        yield CostDue(roll.roll, hero.id, final.outcome, roll.helpers)
    match roll.purpose:
        case Strike() as strike:
            yield from _strike(play, strike, final)
        case Guard() as guard:
            yield from _guard(play, guard, final)
        case Casting() as spell:
            yield from () if missed else _spell(play, spell, final)
        case None:
            pass
        case other:
            assert_never(other)


def _strike(play: Play, strike: Strike, final: RollSettled) -> Iterator[Event]:
    hero = final.character
    if final.outcome is not RollOutcome.MISS:
        damage = final.successes * strike.damage + strike.bonus
        yield from hit_enemy(play, strike.enemy, damage, Harm.ATTACK, hero, weakness=strike.weakness)
    if (enemy := play.now.enemies.get(strike.enemy)) is None or enemy.out:
        return
    beast = enemy.profile
    if final.outcome is RollOutcome.MISS:
        yield from threaten(play, final.roll, hero, beast.damage, "opening", enemy=enemy.id, condition=beast.condition)
    elif final.outcome is RollOutcome.PARTIAL:
        yield from threaten(play, final.roll, hero, beast.damage // 2, "strike_back", enemy=enemy.id)


def defence(table: Chronicle, hero: str, guard: Guard, successes: int) -> Defended:
    blocked = min(guard.incoming, successes * BLOCKED_PER_SUCCESS + guard.bonus)
    damage = through_armour(table, guard.incoming - blocked, table.heroes[hero].armour)
    return Defended(hero, guard.incoming, blocked, guard.incoming - blocked - damage, damage)


def _guard(play: Play, guard: Guard, final: RollSettled) -> Iterator[Event]:
    hero = play.now.heroes[final.character]
    defended = defence(play.now, hero.id, guard, final.successes)
    yield defended
    if final.successes == 0 and play.now.settings.defend_miss_luck:
        yield LuckGained(character=hero.id, amount=room_for_luck(hero), cause="failed_defend")
    if defended.damage:
        yield from lose_hp(play, hero.id, defended.damage, Harm.HIT, enemy=guard.enemy)
        yield from inflict(play, hero.id, guard.condition)


def _spell(play: Play, spell: Casting, final: RollSettled) -> Iterator[Event]:
    if spell.target and spell.damage:
        damage = final.successes * spell.damage + spell.bonus
        yield from hit_enemy(play, spell.target, damage, Harm.SPELL, final.character, weakness=spell.weakness)
    if spell.heals:
        yield from draw_healing(play, final.roll, spell, final.successes * spell.heals)
    if not play.now.heroes[final.character].dead:
        yield from owe_price(play, final.roll, final.character, spell.effect)


def _pending(table: Chronicle, number: int) -> Rolled:
    if number not in table.rolls:
        detail = f"Act {number} is not a roll that is waiting for Luck. With none to spend, a roll is final at once."
        raise Moot("roll_not_open", detail)
    return table.rolls[number]


def admit_spend_luck(table: Chronicle, command: SpendLuck, asker: Asker) -> SpendLuck:
    hero = own_hero(table, _pending(table, command.roll).character, asker)
    if hero.luck == 0:
        raise Refusal("out_of_luck", f"{hero.name} has no Luck to spend.")
    return command


def spend_luck(table: Chronicle, command: SpendLuck, play: Play) -> Iterator[Event]:
    roll = _pending(table, command.roll)
    yield pay_luck(table.heroes[roll.character], "extra_success")
    yield from settle(play, roll, luck_spent=True)


def admit_accept_roll(table: Chronicle, command: AcceptRoll, asker: Asker) -> AcceptRoll:
    own_hero(table, _pending(table, command.roll).character, asker)
    return command


def accept_roll(table: Chronicle, command: AcceptRoll, play: Play) -> Iterator[Event]:
    yield from settle(play, _pending(table, command.roll), luck_spent=False)


RULES = (Rule(SpendLuck, admit_spend_luck, spend_luck), Rule(AcceptRoll, admit_accept_roll, accept_roll))
