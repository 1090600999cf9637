"""Sentences for Details."""

from collections.abc import Iterator

from events.chronicles_rpg.details import DetailEvent
from events.chronicles_rpg.words import Approval
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in
from projections.prose import because


def narrate(view: RpgView, event: DetailEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    detail = event.detail
    if detail.status is Approval.PROPOSED:
        yield because(f"{who} proposes a Detail of {detail.creation}", detail.text)
    else:
        yield f"{who}'s Detail of {detail.creation} is {detail.status}."
