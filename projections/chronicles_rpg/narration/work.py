"""Sentences for Sustained Actions."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.work import ImpactGrew, WorkChanged, WorkEnded, WorkEvent, WorkStarted
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import dice_of, duration, name_in, time_left


def narrate(view: RpgView, event: WorkEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    match event:
        case WorkStarted(work=work):
            yield f"{who} needs {duration(work.length, work.time)} for {work.name}."
        case WorkChanged(work=work):
            yield f"{who} {'owes' if work.rushed else 'still needs'} {time_left(work)} for {work.name}."
        case WorkEnded():
            verb = {"finished": "finishes", "served": "has served the time for", "abandoned": "leaves off"}[event.how]
            yield f"{who} {verb} {event.name}."
        case ImpactGrew():
            yield f"{who}'s {event.group.name} has {dice_of(event.group)}."
        case _:
            assert_never(event)
