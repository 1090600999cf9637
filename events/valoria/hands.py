"""Cards moving between a caster's deck, hand and discard pile."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event
from events.valoria.words import CardName
from events.words import Name, Text, Word

Drawing = Literal["new_day", "spellbook", "wild_magic"]
Discarding = Literal["cast", "counterspell", "spell_weapon", "search", "wild_magic"]


class Pile(Word):
    """Where a card is."""

    DECK = "deck"
    HAND = "hand"
    DISCARDS = "discards"


class StartDay(Command, frozen=True, tag="valoria.start_day"):
    """GM: a new day. Casters reshuffle and draw, wands recharge, and everyone heals one Wound."""

    characters: Annotated[
        Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)] | None,
        Meta(description="Only for these, such as a caster who has just joined. The day's number then stays."),
    ] = None


class SearchDiscards(Command, frozen=True, tag="valoria.search_discards"):
    """House rule: discard three of a kind to take a card back. In a fight this is the minor action."""

    character: Name
    cards: Annotated[tuple[CardName, ...], Meta(min_length=3, max_length=3)]
    fetch: CardName


class MoveCard(Command, frozen=True, kw_only=True, tag="valoria.move_card"):
    """GM: put one of a caster's cards in their hand, deck or discards, wherever it is now."""

    character: Name
    card: Annotated[CardName | None, Meta(description="Required. In the log, only the GM sees it.")]
    to: Pile
    reason: Text | None = None


class DayStarted(Event, frozen=True, tag="valoria.day_started"):
    """A new day dawned."""

    day: int


class DeckShuffled(Event, frozen=True, tag="valoria.deck_shuffled"):
    """A caster's hand and discards went back into their deck."""

    character: str


class CardsDrawn(Event, frozen=True, kw_only=True, tag="valoria.cards_drawn"):
    """A caster drew cards. Only their `owner` and the GM see which."""

    character: str
    owner: str | None
    count: int
    cards: tuple[str, ...] | None
    cause: Drawing


class CardsDiscarded(Event, frozen=True, tag="valoria.cards_discarded"):
    """Cards went from a hand to the discard pile, face up."""

    discloses = True

    character: str
    cards: tuple[str, ...]
    cause: Discarding


class CardMoved(Event, frozen=True, kw_only=True, tag="valoria.card_moved"):
    """A card changed piles. Between deck and hand, only its `owner` and the GM see which."""

    character: str
    owner: str | None
    card: str | None
    source: Pile
    to: Pile
    cause: Literal["search", "declared"]
    reason: str | None = None


HandEvent = DayStarted | DeckShuffled | CardsDrawn | CardsDiscarded | CardMoved
