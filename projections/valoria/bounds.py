"""What must hold of every state, whatever play and rulings have done."""

from collections.abc import Iterator

from events.valoria.sheets import Sheet
from events.valoria.words import DECK, Condition
from projections.valoria.state import Combat, ValoriaTable


def out_of_bounds(table: ValoriaTable) -> Iterator[str]:
    for sheet in table.sheets.values():
        yield from _sheet(sheet, table.hands[sheet.id])
    for spell in table.windows.values():
        if not spell.waiting or spell.character not in table.sheets:
            yield f"{spell.name} should have been settled"
        if not all(id_ in table.sheets and table.sheets[id_].able for id_ in spell.waiting):
            yield f"{spell.name} waits on someone who cannot answer"
    if any(call.character not in table.sheets for call in table.calls.values()):
        yield "a roll is asked of someone who has gone"
    for talks in table.negotiations.values():
        if talks.passes >= talks.passes_needed or (talks.failure_limit and talks.failures >= talks.failure_limit):
            yield f"{talks.name} should have ended"
    if table.combat:
        yield from _combat(table, table.combat)


def _sheet(sheet: Sheet, hand: tuple[str, ...]) -> Iterator[str]:
    if not 0 <= sheet.wounds <= sheet.max_wounds:
        yield f"{sheet.id} has {sheet.wounds} of {sheet.max_wounds} Wounds"
    if sheet.condition is not Condition.DEAD and sheet.fallen != (sheet.wounds == sheet.max_wounds):
        yield f"{sheet.id} is {sheet.condition} at {sheet.wounds} of {sheet.max_wounds} Wounds"
    cards = (*hand, *sheet.discards)
    if len(set(cards)) != len(cards) or not set(cards) <= set(DECK):
        yield f"{sheet.id} has a card that is not in exactly one place"
    if sheet.hand_size != len(hand):
        yield f"{sheet.id} shows the wrong hand size"
    if cards and not sheet.traditions:
        yield f"{sheet.id} has cards and no tradition"
    if any(held.charges is not None and held.charges < 0 for held in sheet.items.values()):
        yield f"{sheet.id} has overdrawn an item"
    if len({effect.id for effect in sheet.effects}) != len(sheet.effects):
        yield f"{sheet.id} has one effect twice"


def _combat(table: ValoriaTable, combat: Combat) -> Iterator[str]:
    characters = combat.characters
    if len(set(characters)) != len(characters) or not set(characters) <= set(table.sheets):
        yield "the order holds someone twice, or someone who has gone"
        return
    able = [id_ for id_ in characters if table.sheets[id_].able]
    if combat.turn is None:
        if able:
            yield "someone can act, and it is nobody's turn"
    elif combat.turn.character not in able or combat.turn.character in combat.acted:
        yield f"the turn is with {combat.turn.character}, who cannot take it"
