"""A new day deals new hands. A search buys a discard back, and the GM may move any card."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Broken, Malformed, Moot, Refusal
from events.valoria.content import Wand
from events.valoria.effects import EffectKind
from events.valoria.hands import (
    CardMoved,
    CardsDiscarded,
    DayStarted,
    MoveCard,
    Pile,
    SearchDiscards,
    StartDay,
)
from events.valoria.items import ItemCharged
from events.valoria.sheets import Sheet
from events.valoria.words import JOKERS, RANK_OF, SUIT_OF, Condition, card_name
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import harm, turns
from service.rules.valoria.mechanics.decks import (
    admit_cards,
    deal,
    drawable,
    require_caster,
    require_in_hand,
    spellbooks,
)

HEALED_OVERNIGHT = 1


def admit_start_day(table: ValoriaTable, command: StartDay, asker: Asker) -> StartDay:
    if command.characters is not None:
        return StartDay(tuple(dict.fromkeys(finding.character(table, asked).id for asked in command.characters)))
    if table.combat:
        raise Refusal("fight_under_way", "End the fight before starting a new day.")
    return command


def start_day(table: ValoriaTable, command: StartDay, context: Context[ValoriaTable]) -> Iterator[Event]:
    if command.characters is None:
        yield DayStarted(table.day + 1)
    for sheet in table.sheets.values():
        if sheet.condition is not Condition.DEAD and (command.characters is None or sheet.id in command.characters):
            yield from _wake(context, sheet)


def _wake(context: Context[ValoriaTable], sheet: Sheet) -> Iterator[Event]:
    yield from turns.lapse_on(sheet, frozenset(EffectKind))
    if sheet.wounds:
        yield harm.mend(sheet, HEALED_OVERNIGHT, "new_day")
    for held in sheet.items.values():
        if isinstance(held.item, Wand) and held.charges == 0:
            if held.owed:
                yield ItemCharged(sheet.id, held.id, held.item.name, 0, "today's use was owed", held.owed - 1)
            else:
                yield ItemCharged(sheet.id, held.id, held.item.name, 1)
    yield from deal(context, sheet.id)


def admit_search_discards(table: ValoriaTable, command: SearchDiscards, asker: Asker) -> SearchDiscards:
    sheet = finding.controlled(table, command.character, asker)
    if not table.settings.discard_search:
        raise Refusal("house_rule_off", "This game does not search discards. The GM can turn on `discard_search`.")
    turns.require_effort(table, sheet, asker, "minor_action")
    cards = admit_cards(table, sheet, command.cards)
    if not _three_of_a_kind(cards):
        raise Refusal("not_three_of_a_kind", "A search takes three cards of one value. One of them may be a Joker.")
    fetch = finding.card(table, command.fetch, sheet.discards)
    _require_discarded(sheet, fetch)
    if fetch not in drawable(table, sheet) and all(
        book.suit is not SUIT_OF[fetch] for book in spellbooks(sheet).values()
    ):
        raise Refusal("cannot_hold_suit", f"{sheet.name} cannot hold {SUIT_OF[fetch].title()}.")
    return SearchDiscards(sheet.id, cards, fetch)


def _three_of_a_kind(cards: Collection[str]) -> bool:
    ranks = [RANK_OF[card] for card in cards if card not in JOKERS]
    return len(ranks) >= len(cards) - 1 and len(set(ranks)) == 1


def _require_discarded(sheet: Sheet, card: str) -> None:
    if card not in sheet.discards:
        raise Broken("card_not_discarded", f"The {card_name(card)} is not in {sheet.name}'s discard pile.")


def search_discards(table: ValoriaTable, command: SearchDiscards, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    require_in_hand(table, sheet, command.cards)
    if command.fetch in table.hands[sheet.id]:
        raise Moot("card_already_there", f"The {card_name(command.fetch)} is already in {sheet.name}'s hand.")
    _require_discarded(sheet, command.fetch)
    yield from turns.spend(context, sheet.id, "minor_action")
    yield CardsDiscarded(sheet.id, command.cards, "search")
    yield CardMoved(
        character=sheet.id, owner=sheet.owner, card=command.fetch, source=Pile.DISCARDS, to=Pile.HAND, cause="search"
    )


def admit_move_card(table: ValoriaTable, command: MoveCard, asker: Asker) -> MoveCard:
    sheet = finding.character(table, command.character)
    if command.card is None:
        raise Malformed("missing_field", "`card` is required.", field="card")
    require_caster(sheet)
    card = finding.card(table, command.card, [one for one in JOKERS if _pile_of(table, sheet, one) is not command.to])
    if _pile_of(table, sheet, card) is command.to:
        raise Refusal("card_already_there", f"The {card_name(card)} is already in {sheet.name}'s {command.to}.")
    return replace(command, character=sheet.id, card=card)


def move_card(table: ValoriaTable, command: MoveCard, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    require_caster(sheet)
    assert command.card is not None
    yield CardMoved(
        character=sheet.id,
        owner=sheet.owner,
        card=command.card,
        source=_pile_of(table, sheet, command.card),
        to=command.to,
        cause="declared",
        reason=command.reason,
    )


def _pile_of(table: ValoriaTable, sheet: Sheet, card: str) -> Pile:
    return Pile.HAND if card in table.hands[sheet.id] else Pile.DISCARDS if card in sheet.discards else Pile.DECK


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(StartDay, admit_start_day, start_day, gm_only=True),
    Rule(SearchDiscards, admit_search_discards, search_discards),
    Rule(MoveCard, admit_move_card, move_card, gm_only=True),
)
