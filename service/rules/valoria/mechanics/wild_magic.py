"""Every Joker played costs one roll on the Wild Magic table."""

from collections.abc import Iterator
from typing import assert_never

from events.messages import Event
from events.valoria.content import Surge, SurgeEffect
from events.valoria.effects import Effect, EffectGained, EffectKind
from events.valoria.hands import CardsDiscarded
from events.valoria.spells import WildMagicRolled, Working
from projections.valoria.state import ValoriaTable
from service.rules.context import Context
from service.rules.valoria.mechanics import decks, harm

CALM = Surge("Nothing stirs")


def die_with_joker(context: Context[ValoriaTable], character: str, roll: int) -> int | None:
    """The die falls in the act that plays the Joker, so that it stays whichever act comes to settle the spell.

    Version 1 leaves it to the act that settles.
    """
    return context.dice.roll(_label(character, roll), 1)[0] if context.now.rules_version >= 2 else None


def _label(character: str, roll: int) -> str:
    """`roll` is the act that began the spell."""
    return f"wild_magic.{roll}.{character}"


def surge(context: Context[ValoriaTable], character: str, spell: Working) -> Iterator[Event]:
    label = _label(character, spell.roll)
    face = spell.wild_dice.get(character) or context.dice.roll(label, 1)[0]
    line = context.now.content.wild_magic.get(str(face), CALM)
    yield WildMagicRolled(character, face, line)
    sheet = context.now.sheets[character]
    match line.effect:
        case SurgeEffect.WOUND:
            yield harm.wound(sheet, line.amount, "wild_magic")
        case SurgeEffect.DISCARD:
            for nth in range(min(line.amount, sheet.hand_size)):
                # The pick is secret because its face is the card's place among the others.
                card = context.dice.pick(f"{label}.discard.{nth + 1}", context.now.hands[character], secret=True)
                yield CardsDiscarded(character, (card,), "wild_magic")
        case SurgeEffect.FEWER_DICE | SurgeEffect.MORE_DICE:
            dice = line.amount if line.effect is SurgeEffect.MORE_DICE else -line.amount
            yield EffectGained(character, Effect(f"{spell.roll}.wild_magic", EffectKind.WILD_MAGIC, line.name, dice))
        case SurgeEffect.DRAW:
            if sheet.traditions:
                among = decks.drawable(context.now, sheet)
                yield from decks.draw(context, character, among, line.amount, "wild_magic", f"{label}.draw")
        case SurgeEffect.DISPLAY:
            pass
        case _:
            assert_never(line.effect)
