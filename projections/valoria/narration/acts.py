"""A whole act in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from events.messages import Event
from events.valoria.attacks import Attacked
from events.valoria.counterspells import CounterTried
from events.valoria.hands import CardsDiscarded
from events.valoria.items import ItemGained
from events.valoria.rolls import Rolled
from events.valoria.social import Approached
from events.valoria.spells import SpellCast
from projections.lines import Line, Sentence
from projections.prose import listed, sentence
from projections.topics import Topics
from projections.valoria.state import ValoriaTable
from projections.valoria.views import ValoriaView
from projections.valoria.wording import ActView


def narrate(topics: Topics[ValoriaTable, ActView], after: ValoriaView, events: Sequence[Event]) -> Iterator[Sentence]:
    view = ActView(after, events)
    told = [(event, one) for event in events for one in topics.narrate(view, [event])]
    for character, run in groupby(told, lambda pair: _doer(pair[0])):
        sentences = (one for _, one in run)
        yield from sentences if character is None else _joined(view.name(character), sentences)


def _joined(name: str, sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    """Join one character's deeds into sentences. A roll ends a sentence, so that each line has one set of dice."""
    deeds: list[str] = []
    for one in sentences:
        if isinstance(one, str):
            deeds.append(one)
        elif isinstance(one, Line):
            label = one.label and _deeds(name, [*deeds, one.label])
            yield replace(one, text=sentence(_deeds(name, [*deeds, one.text])), label=label)
            deeds = []
        else:
            yield one
    if deeds:
        yield sentence(_deeds(name, deeds))


def _deeds(name: str, texts: Sequence[str]) -> str:
    first, *others = (text.removeprefix(f"{name} ").removesuffix(".") for text in texts)
    return f"{name} {listed([first, *(deed.removeprefix('gets ') for deed in others)])}"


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
