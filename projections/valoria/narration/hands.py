"""Cards in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.hands import CardMoved, CardsDiscarded, CardsDrawn, DayStarted, DeckShuffled, HandEvent, Pile
from events.valoria.words import card_name
from projections.prose import because, counted, listed
from projections.valoria.wording import ActView, cards_named

DRAWING = {"new_day": "", "spellbook": " from a spellbook", "wild_magic": ""}


def narrate(view: ActView, event: HandEvent) -> Iterator[str]:
    if isinstance(event, DayStarted):
        yield f"Day {event.day} dawns."
        return
    name = view.name(event.character)
    match event:
        case DeckShuffled():
            pass
        case CardsDrawn():
            which = f": {listed(map(card_name, event.cards))}" if event.cards else ""
            yield f"{name} draws {counted(event.count, 'card')}{DRAWING[event.cause]}{which}."
        case CardsDiscarded():
            verb = "discards" if event.cause in ("search", "wild_magic") else "plays"
            yield f"{name} {verb} {cards_named(event.cards)}."
        case CardMoved():
            card = f"The {card_name(event.card)}" if event.card else "A card"
            pile = "discard pile" if event.to is Pile.DISCARDS else event.to
            yield because(f"{card} goes from {name}'s {event.source} to the {pile}", event.reason)
        case _:
            assert_never(event)
