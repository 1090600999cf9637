"""A game's sessions. They are read from the log and kept out of the state, which would grow with each."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.act import Act
from events.common import SessionEnded, SessionStarted
from events.messages import Record
from projections.showing.timeline import in_force, revisions_in

Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Session(Record, frozen=True):
    """A sitting, as it stands after rulings. One that is still open has no `last_act`."""

    number: int
    title: str | None
    summary: str | None
    first_act: int
    last_act: int | None
    started: Time
    ended: Time | None


def sessions_in(marks: Sequence[Act]) -> dict[int, Session]:
    """`marks` are the acts that start or end a session and the rulings that reach them, in order."""
    revisions = revisions_in(marks)
    sessions: dict[int, Session] = {}
    for act in marks:
        for event in in_force(act, revisions).events:
            if isinstance(event, SessionStarted):
                sessions[event.session] = Session(event.session, event.title, None, act.number, None, act.time, None)
            elif isinstance(event, SessionEnded) and (begun := sessions.get(event.session)):
                sessions[event.session] = replace(begun, summary=event.summary, last_act=act.number, ended=act.time)
    return sessions
