"""Spells and Wild Magic in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.spells import SpellCast, SpellEvent, SpellSettled, WildMagicRolled, WindowOpened
from projections.lines import Die, Line, Sentence
from projections.prose import because, listed, sentence
from projections.valoria.wording import ActView

RESULTS = {"worked": "takes effect", "failed": "fizzles", "countered": "is countered"}


def narrate(view: ActView, event: SpellEvent) -> Iterator[Sentence]:
    match event:
        case SpellCast(spell=spell) if spell.means == "spell_weapon":
            yield f"{view.name(spell.character)} lays {spell.name} on a weapon."
        case SpellCast(spell=spell):
            target = f" on {view.name(spell.target)}" if spell.target not in (None, spell.character) else ""
            yield f"{view.name(spell.character)} casts {spell.name}{target}."
        case WindowOpened(spell=spell):
            yield f"{listed(map(view.name, spell.waiting))} may try to counter it."
        case SpellSettled():
            # A combination is named for all of its spells.
            subject = f"The magic of {event.name}" if " and " in event.name else event.name
            text = because(f"{subject} {RESULTS[event.result]}", event.effect)
            # Whether it works or fizzles was announced with the casting roll.
            yield Line(text, outcome="Countered", tone="bad") if event.result == "countered" else text
        case WildMagicRolled(surge=surge):
            lead = f"Wild Magic for {view.name(event.character)}"
            text = f"{lead}: {event.face}, {sentence(surge.name)}"
            yield Line(text, dice=(Die(event.face),), label=f"{lead}: {surge.name}")
            if surge.text:
                yield sentence(surge.text)
        case _:
            assert_never(event)
