"""Discard a card of a spell's suit and beat its caster at Mind + Magic, and the spell does nothing."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Moot
from events.valoria.content import MAGIC, MIND
from events.valoria.counterspells import CloseWindow, CounterPassed, Counterspell, CounterTried, PassCounter
from events.valoria.hands import CardsDiscarded
from events.valoria.rolls import RollKind
from events.valoria.sheets import Sheet
from events.valoria.spells import Working
from events.valoria.words import JOKERS, card_name
from projections.valoria.prompts import counters
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import decks, pools, turns, wild_magic, workings
from service.rules.valoria.mechanics.pools import admit_modifier


def admit_counterspell(table: ValoriaTable, command: Counterspell, asker: Asker) -> Counterspell:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_standing(sheet)
    spell = _window(table, command.roll, sheet)
    admit_modifier(command.modifier, asker)
    (card,) = decks.admit_cards(table, sheet, [command.card])
    _require_suit(card, spell)
    command = replace(command, character=sheet.id, card=card, roll=spell.roll)
    pools.admit_opposing_dice(table, command, _throws(table, command, spell)[1], asker)
    return command


def _require_suit(card: str, spell: Working) -> None:
    if not counters(card, spell):
        detail = f"The {card_name(card)} cannot counter {spell.name}. That takes {spell.suit.title()} or a Joker."
        raise Moot("wrong_suit", detail)


def forecast_counterspell(table: ValoriaTable, command: Counterspell, asker: Asker) -> Preview:
    return pools.forecast_contest(*_throws(table, command, _window(table, command.roll)))


def counterspell(table: ValoriaTable, command: Counterspell, context: Context[ValoriaTable]) -> Iterator[Event]:
    _window(table, command.roll)
    sheet = finding.sheet_of(table, command.character)
    spell = _window(table, command.roll, sheet)
    _require_suit(command.card, spell)
    decks.require_in_hand(table, sheet, [command.card])
    joker = command.card in JOKERS
    wild_die = wild_magic.die_with_joker(context, sheet.id, spell.roll) if joker else None
    yield CounterTried(spell.roll, sheet.id, spell.name, joker, wild_die)
    yield CardsDiscarded(sheet.id, (command.card,), "counterspell")
    outcome = yield from pools.contest(context, *_throws(table, command, spell), command)
    if outcome.passed:
        yield from workings.settle(context, context.now.windows[spell.roll], "countered")


def admit_pass_counter(table: ValoriaTable, command: PassCounter, asker: Asker) -> PassCounter:
    sheet = finding.controlled(table, command.character, asker)
    return PassCounter(sheet.id, _window(table, command.roll, sheet).roll)


def pass_counter(table: ValoriaTable, command: PassCounter, context: Context[ValoriaTable]) -> Iterator[Event]:
    if command.character not in table.sheets:
        raise Moot("no_window", "There is nobody left to let that spell go by.")
    spell = _window(table, command.roll, table.sheets[command.character])
    yield CounterPassed(spell.roll, command.character, spell.name)


def admit_close_window(table: ValoriaTable, command: CloseWindow, asker: Asker) -> CloseWindow:
    return CloseWindow(_window(table, command.roll).roll)


def close_window(table: ValoriaTable, command: CloseWindow, context: Context[ValoriaTable]) -> Iterator[Event]:
    yield from workings.settle(context, _window(table, command.roll), "worked")


def _window(table: ValoriaTable, roll: int | None, sheet: Sheet | None = None) -> Working:
    """The spell that act `roll` cast, or else the oldest, among those that still wait on `sheet` or on anyone."""
    for spell in table.windows.values():
        if roll in (None, spell.roll) and (sheet is None or sheet.id in spell.waiting):
            return spell
    raise Moot("no_window", f"No such spell is waiting on a counterspell{f' from {sheet.name}' if sheet else ''}.")


def _throws(table: ValoriaTable, command: Counterspell, spell: Working) -> tuple[pools.Throw, pools.Throw]:
    return (
        pools.gather(table.sheets[command.character], RollKind.COUNTERSPELL, MIND, [MAGIC], command.modifier),
        pools.oppose(table.sheets[spell.character], RollKind.HOLDING, MIND, MAGIC),
    )


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(Counterspell, admit_counterspell, counterspell, forecast_counterspell),
    Rule(PassCounter, admit_pass_counter, pass_counter),
    Rule(CloseWindow, admit_close_window, close_window, gm_only=True),
)
