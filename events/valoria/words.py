"""The game's fixed words: cards, sides and conditions. A card is its id, such as `7_of_hearts` or `red_joker`."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from events.words import Name, Word


class Suit(Word):
    """A suit, and with it a tradition of magic."""

    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"
    SPADES = "spades"


RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king", "ace")
JOKERS = ("red_joker", "black_joker")
SUIT_OF = {f"{rank}_of_{suit}": suit for suit in Suit for rank in RANKS}
RANK_OF = {f"{rank}_of_{suit}": place for suit in Suit for place, rank in enumerate(RANKS)}
DECK = (*SUIT_OF, *JOKERS)

CardName = Annotated[
    Name, Meta(description='A card: "7_of_hearts", "7 of Hearts", "7H", "Joker" or its spell\'s name.')
]


def card_name(card: str) -> str:
    return card.replace("_", " ").title().replace(" Of ", " of ")


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """By suit and rank, so that the order of a hand says nothing about how it was drawn."""
    return tuple(sorted(cards, key=DECK.index))


Kind = Literal["character", "enemy"]


class Side(Word):
    """Whom a character fights beside."""

    PARTY = "party"
    FOES = "foes"
    OTHERS = "others"


class Condition(Word):
    """How badly hurt a character is. `serious` costs one die on every roll, and `critical` two."""

    UNHURT = "unhurt"
    LIGHT = "light"
    SERIOUS = "serious"
    CRITICAL = "critical"
    INCAPACITATED = "incapacitated"
    DEAD = "dead"
