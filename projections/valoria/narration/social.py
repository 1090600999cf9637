"""Negotiations in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.social import Approached, NegotiationChanged, NegotiationEnded, NegotiationStarted, SocialEvent
from projections.lines import Line, Sentence, Tone
from projections.prose import because
from projections.valoria.wording import ActView, standing

TONES: dict[str, Tone] = {"won": "good", "lost": "bad", "dropped": "mixed"}


def narrate(view: ActView, event: SocialEvent) -> Iterator[Sentence]:
    match event:
        case Approached():
            yield f"{view.name(event.character)} tries an approach ({event.approach})."
        case NegotiationStarted(negotiation=talks):
            yield f'The negotiation "{talks.name}" opens: {standing(talks)}.'
        case NegotiationChanged(negotiation=talks):
            yield because(f'"{talks.name}" stands at {standing(talks)}', event.reason)
        case NegotiationEnded():
            text = because(f'The negotiation "{event.name}" is {event.verdict}', event.reason)
            yield Line(text, outcome=event.verdict.capitalize(), tone=TONES[event.verdict])
        case _:
            assert_never(event)
