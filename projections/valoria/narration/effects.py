"""Help, hexes, wards and stances in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.effects import EffectEnded, EffectEvent, EffectKind
from projections.prose import because, signed_dice
from projections.valoria.wording import ActView


def narrate(view: ActView, event: EffectEvent) -> Iterator[str]:
    name = view.name(event.character)
    if isinstance(event, EffectEnded):
        if event.cause != "used":
            yield because(f"{event.name} ends for {name}", event.reason)
        return
    effect = event.effect
    dice, source = signed_dice(effect.amount), view.name(effect.source or event.character)
    match effect.kind:
        case EffectKind.ASSIST:
            yield f"{source} assists {name}: {dice} on the next action."
        case EffectKind.BONUS:
            yield because(f"{name} has {dice} on the next action", effect.name)
        case EffectKind.HEX | EffectKind.WILD_MAGIC:
            yield f"{name} has {dice} on the next roll."
        case EffectKind.DEFEND | EffectKind.DEFENSIVE_CASTING:
            yield f"{name} is on guard: {dice} in defence until {name}'s next turn."
        case EffectKind.WARD:
            yield f"{name} has +{effect.amount} armour until {source}'s next turn."
        case EffectKind.SPELL_WEAPON:
            yield f"{name}'s next attack carries it."
        case _:
            assert_never(effect.kind)
