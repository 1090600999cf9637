"""A spell that works costs 1 HP, now or as a Debt. Standing limits Debts, and Goal steps make them heavier."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.magic import (
    CallDebt,
    DebtCalled,
    DebtEdited,
    DebtGrew,
    DeferPrice,
    EditDebt,
    PayPrice,
    PriceDeferred,
    PriceGrew,
    PriceOwed,
    PricePaid,
)
from events.chronicle.sheets import Hero
from events.chronicle.words import DebtGrowth, Harm, RollKind
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable, Debt
from projections.prose import counted
from service.rules.asking import Asker
from service.rules.chronicle.finding import character_named, character_with, moot_if_out, own_hero, require_standing
from service.rules.chronicle.mechanics.harm import lose_hp, wound
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import Rule

HEAVIEST = 10_000


def grow_debts(table: ChronicleTable, debtor: str) -> Iterator[Event]:
    def grown(weight: int) -> int:
        return min(HEAVIEST, weight * 2 if table.settings.debt_growth is DebtGrowth.DOUBLE else weight + 1)

    for debt in table.debts_of(debtor):
        yield DebtGrew(debt.id, debtor, grown(debt.weight))
    for price in table.prices.values() if table.rules_version >= 2 else ():
        if price.character == debtor:
            yield PriceGrew(price.roll, debtor, grown(price.amount))


def _owed(table: ChronicleTable, roll: int) -> PriceOwed:
    if roll not in table.prices:
        detail = f"No Price is owed for act {roll}. Silence has none, and with no room for a Debt it is paid at once."
        raise Moot("no_price_owed", detail)
    return table.prices[roll]


def _caster(table: ChronicleTable, roll: int, asker: Asker) -> Hero:
    # The cast may still be pending here: it is accepted by default first, but admission cannot see past a hit enemy.
    pending = table.rolls.get(roll)
    cast = pending if pending and pending.kind is RollKind.CAST else _owed(table, roll)
    return own_hero(table, cast.character, asker)


def admit_pay_price(table: ChronicleTable, command: PayPrice, asker: Asker) -> PayPrice:
    _caster(table, command.roll, asker)
    return command


def pay_price(table: ChronicleTable, command: PayPrice, context: Context[ChronicleTable]) -> Iterator[Event]:
    price = _owed(table, command.roll)
    yield PricePaid(price.roll, price.character, forced=False)
    yield from lose_hp(context, price.character, price.amount, Harm.PRICE, own=True)


def admit_defer_price(table: ChronicleTable, command: DeferPrice, asker: Asker) -> DeferPrice:
    hero = _caster(table, command.roll, asker)
    if not table.can_defer(hero):
        raise Refusal("too_many_debts", f"{hero.name}'s Standing allows {counted(hero.standing, 'Debt')}.")
    return command


def defer_price(table: ChronicleTable, command: DeferPrice, context: Context[ChronicleTable]) -> Iterator[Event]:
    price = _owed(table, command.roll)
    yield PriceDeferred(f"{price.roll}.debt", price.roll, price.character, price.amount, price.effect)


def _debt(table: ChronicleTable, id_: str) -> Debt:
    if id_ not in table.debts:
        raise Moot("no_such_debt", f'There is no open Debt "{id_}".', open=list(table.debts))
    return table.debts[id_]


def admit_call_debt(table: ChronicleTable, command: CallDebt, asker: Asker) -> CallDebt:
    debt = _debt(table, command.debt)
    payer = character_named(table, command.payer or debt.character)
    if command.consequence is None:
        require_standing(payer)
    return replace(command, payer=payer.id)


def call_debt(table: ChronicleTable, command: CallDebt, context: Context[ChronicleTable]) -> Iterator[Event]:
    debt = _debt(table, command.debt)
    payer = character_with(table, command.payer or debt.character)
    if command.consequence is None:
        moot_if_out(context, payer)
    yield DebtCalled(debt.id, debt.character, debt.weight, payer.id, command.consequence)
    if command.consequence:
        return
    if isinstance(payer, Hero):
        yield from lose_hp(context, payer.id, debt.weight, Harm.DEBT, own=payer.id == debt.character)
    else:
        yield from wound(context, payer, debt.weight, debt.weight, Harm.DEBT)


def edit_debt(table: ChronicleTable, command: EditDebt, context: Context[ChronicleTable]) -> Iterator[Event]:
    debt = _debt(table, command.debt)
    yield DebtEdited(debt.id, debt.character, command.weight, command.reason)


RULES = (
    Rule(PayPrice, admit_pay_price, pay_price),
    Rule(DeferPrice, admit_defer_price, defer_price),
    Rule(CallDebt, admit_call_debt, call_debt, gm_only=True),
    Rule(EditDebt, as_given, edit_debt, gm_only=True),
)
