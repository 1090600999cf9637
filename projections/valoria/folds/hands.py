"""Cards move between a deck, a hand and a discard pile."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from events.valoria.hands import CardMoved, CardsDiscarded, CardsDrawn, DayStarted, DeckShuffled, HandEvent, Pile
from events.valoria.words import in_order
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: HandEvent) -> ValoriaTable:
    match event:
        case DayStarted():
            return replace(table, day=event.day)
        case DeckShuffled(character=character):
            return _put(table, character, (*table.hands[character], *table.sheets[character].discards), Pile.DECK)
        case CardsDrawn():
            return _put(table, event.character, event.cards or (), Pile.HAND)
        case CardsDiscarded():
            return _put(table, event.character, event.cards, Pile.DISCARDS)
        case CardMoved():
            return _put(table, event.character, (event.card,) if event.card else (), event.to)
        case _:
            assert_never(event)


def _put(table: ValoriaTable, character: str, cards: Sequence[str], pile: Pile) -> ValoriaTable:
    """Every move takes its cards from wherever they are, so no card can be in two places."""
    sheet = table.sheets[character]
    hand = [card for card in table.hands[character] if card not in cards]
    discards = [card for card in sheet.discards if card not in cards]
    if pile is not Pile.DECK:
        (hand if pile is Pile.HAND else discards).extend(cards)
    sheet = replace(sheet, hand_size=len(hand), discards=tuple(discards))
    return replace(table, sheets=table.sheets | {character: sheet}, hands=table.hands | {character: in_order(hand)})
