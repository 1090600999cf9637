"""Negotiations in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.social import Approached, NegotiationChanged, NegotiationEnded, NegotiationStarted, SocialEvent
from projections.prose import because
from projections.valoria.wording import ActView, standing


def narrate(view: ActView, event: SocialEvent) -> Iterator[str]:
    match event:
        case Approached():
            yield f"{view.name(event.character)} tries an approach ({event.approach})."
        case NegotiationStarted(negotiation=talks):
            yield f'The negotiation "{talks.name}" opens: {standing(talks)}.'
        case NegotiationChanged(negotiation=talks):
            yield because(f'"{talks.name}" stands at {standing(talks)}', event.reason)
        case NegotiationEnded():
            yield because(f'The negotiation "{event.name}" is {event.verdict}', event.reason)
        case _:
            assert_never(event)
