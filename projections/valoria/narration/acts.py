"""A whole act in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from events.messages import Event
from events.valoria.attacks import Attacked
from events.valoria.counterspells import CounterTried
from events.valoria.hands import CardsDiscarded
from events.valoria.items import ItemGained
from events.valoria.rolls import Rolled
from events.valoria.social import Approached
from events.valoria.spells import SpellCast
from projections.prose import listed, sentence
from projections.topics import Topics
from projections.valoria.state import ValoriaTable
from projections.valoria.views import ValoriaView
from projections.valoria.wording import ActView


def narrate(topics: Topics[ValoriaTable, ActView], after: ValoriaView, events: Sequence[Event]) -> Iterator[str]:
    view = ActView(after, events)
    told = [(event, str(text)) for event in events for text in topics.narrate(view, [event])]
    for character, run in groupby(told, lambda pair: _doer(pair[0])):
        texts = [text for _, text in run]
        if character is None:
            yield from texts
        else:
            name = view.name(character)
            first, *others = (text.removeprefix(f"{name} ").removesuffix(".") for text in texts)
            yield sentence(f"{name} {listed([first, *(deed.removeprefix('gets ') for deed in others)])}")


def _doer(event: Event) -> str | None:
    """One character's deeds in a row make one sentence: "Mira plays the 5 of Clubs, casts Fire Dart and rolls"."""
    match event:
        case SpellCast(spell=spell):
            return spell.character
        case Rolled() | Attacked() | CardsDiscarded() | CounterTried() | Approached():
            return event.character
        case ItemGained(reason=None):
            return event.character
        case _:
            return None
