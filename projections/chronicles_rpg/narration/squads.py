"""Sentences for Squads."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.squads import SquadEvent, SquadJoined, SquadLeft
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in


def narrate(view: RpgView, event: SquadEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    match event:
        case SquadJoined():
            yield f'{who} joins the Squad "{event.squad}".'
        case SquadLeft():
            yield f'{who} {"will leave" if event.pending else "leaves"} the Squad "{event.squad}".'
        case _:
            assert_never(event)
