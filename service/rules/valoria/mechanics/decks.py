"""Each caster has a deck of their own, and draws from it in the suits of their traditions."""

from collections.abc import Iterable, Iterator, Sequence

from events.messages import Event
from events.refusals import Broken, Refusal
from events.valoria.content import HeldSuits, Spellbook
from events.valoria.hands import CardsDrawn, DeckShuffled, Drawing
from events.valoria.sheets import Sheet
from events.valoria.words import DECK, JOKERS, SUIT_OF, Suit, card_name, in_order
from projections.valoria.state import ValoriaTable
from service.rules.context import Context
from service.rules.valoria import finding


def require_caster(sheet: Sheet) -> None:
    if not sheet.traditions:
        raise Broken("no_tradition", f"{sheet.name} has no tradition, and so no deck.")


def require_in_hand(table: ValoriaTable, sheet: Sheet, cards: Iterable[str]) -> None:
    require_caster(sheet)
    for card in cards:
        if card not in table.hands[sheet.id]:
            raise Broken("card_not_held", f"{sheet.name} does not hold the {card_name(card)}.")


def admit_cards(table: ValoriaTable, sheet: Sheet, asked: Iterable[str]) -> tuple[str, ...]:
    cards: list[str] = []
    for name in asked:
        card = finding.card(table, name, [one for one in table.hands[sheet.id] if one not in cards])
        if card in cards:
            raise Refusal("card_named_twice", f"The {card_name(card)} can only be played once.")
        cards.append(card)
    require_in_hand(table, sheet, cards)
    return tuple(cards)


def drawable(table: ValoriaTable, sheet: Sheet) -> list[str]:
    """What an ordinary draw does not pass over."""
    any_suit = len(sheet.traditions) == 1 and table.settings.single_tradition_suits is HeldSuits.ANY
    return [card for card in DECK if any_suit or card in JOKERS or SUIT_OF[card] in sheet.traditions]


def spellbooks(sheet: Sheet) -> dict[str, Spellbook]:
    """A dual caster gains nothing from a book outside their two suits."""
    books = {id_: held.item for id_, held in sheet.items.items() if isinstance(held.item, Spellbook)}
    return {id_: book for id_, book in books.items() if len(sheet.traditions) == 1 or book.suit in sheet.traditions}


def _of_suit(suit: Suit) -> list[str]:
    return [card for card in SUIT_OF if SUIT_OF[card] is suit]


def draw(
    context: Context[ValoriaTable], character: str, among: Sequence[str], count: int, cause: Drawing, label: str
) -> Iterator[Event]:
    """Each card has a label of its own, so a ruling keeps every one that is still there to be drawn."""
    sheet = context.now.sheets[character]
    deck = [card for card in among if card not in context.now.hands[character] and card not in sheet.discards]
    cards = []
    for nth in range(min(count, len(deck))):
        cards.append(context.dice.pick(f"{label}.{nth + 1}", deck, secret=True))
        deck.remove(cards[-1])
    yield CardsDrawn(character=character, owner=sheet.owner, count=len(cards), cards=in_order(cards), cause=cause)


def deal(context: Context[ValoriaTable], character: str) -> Iterator[Event]:
    table, sheet = context.now, context.now.sheets[character]
    if not sheet.traditions:
        return
    yield DeckShuffled(character)
    daily = table.settings.cards_per_day - (len(sheet.traditions) > 1)
    yield from draw(context, character, drawable(table, sheet), daily, "new_day", f"hand.{character}")
    for id_, book in spellbooks(sheet).items():
        yield from draw(context, character, _of_suit(book.suit), book.cards, "spellbook", f"book.{character}.{id_}")
