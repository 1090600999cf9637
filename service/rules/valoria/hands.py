"""Each day a caster reshuffles their own deck and draws a hand in the suits of their traditions."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Broken, Malformed, Refusal
from events.valoria.content import HeldSuits, Spellbook, Wand
from events.valoria.effects import EffectKind
from events.valoria.hands import (
    CardMoved,
    CardsDiscarded,
    CardsDrawn,
    DayStarted,
    DeckShuffled,
    Drawing,
    MoveCard,
    Pile,
    SearchDiscards,
    StartDay,
)
from events.valoria.items import ItemCharged
from events.valoria.words import DECK, JOKERS, RANK_OF, SUIT_OF, Suit, card_name, in_order
from events.valoria.wounds import Condition
from projections.valoria.state import Sheet, ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.valoria import finding, wounds
from service.rules.valoria.mechanics import turns

HEALED_OVERNIGHT = 1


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


def _books(sheet: Sheet) -> dict[str, Spellbook]:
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
    for id_, book in _books(sheet).items():
        yield from draw(context, character, _of_suit(book.suit), book.cards, "spellbook", f"book.{character}.{id_}")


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
        yield wounds.mend(sheet, HEALED_OVERNIGHT, "new_day")
    for held in sheet.items.values():
        if isinstance(held.item, Wand) and held.charges == 0:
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
    if fetch not in drawable(table, sheet) and all(book.suit is not SUIT_OF[fetch] for book in _books(sheet).values()):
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
    # If a ruling has undone the playing of the card, it is in the hand already, and the search has what it paid for.
    source = Pile.HAND if command.fetch in table.hands[sheet.id] else Pile.DISCARDS
    if source is Pile.DISCARDS:
        _require_discarded(sheet, command.fetch)
    yield from turns.spend(context, sheet.id, "minor_action")
    yield CardsDiscarded(sheet.id, command.cards, "search")
    if source is Pile.DISCARDS:
        yield CardMoved(
            character=sheet.id, owner=sheet.owner, card=command.fetch, source=source, to=Pile.HAND, cause="search"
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
