"""Spells and Wild Magic in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.spells import SpellCast, SpellEvent, SpellSettled, WildMagicRolled, WindowOpened
from projections.prose import because, listed, sentence
from projections.valoria.wording import ActView

RESULTS = {"worked": "takes effect", "failed": "fizzles", "countered": "is countered"}


def narrate(view: ActView, event: SpellEvent) -> Iterator[str]:
    match event:
        case SpellCast(spell=spell) if spell.means == "spell_weapon":
            yield f"{view.name(spell.character)} lays {spell.name} on a weapon."
        case SpellCast(spell=spell):
            target = f" on {view.name(spell.target)}" if spell.target not in (None, spell.character) else ""
            yield f"{view.name(spell.character)} casts {spell.name}{target}."
        case WindowOpened(spell=spell):
            yield f"{listed(map(view.name, spell.waiting))} may try to counter it."
        case SpellSettled():
            yield because(f"{event.name} {RESULTS[event.result]}", event.effect)
        case WildMagicRolled(surge=surge):
            text = f"Wild Magic for {view.name(event.character)}: {event.face}, {sentence(surge.name)}"
            yield f"{text} {sentence(surge.text)}" if surge.text else text
        case _:
            assert_never(event)
