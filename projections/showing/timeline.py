"""The timeline: each act in the form that the latest ruling on it left it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act
from events.rulings import Revision, ruled_in
from projections.showing.redaction import as_noticed, notices
from projections.views import Viewer


class Revised(NamedTuple):
    ruling: int
    revision: Revision


Revisions = dict[int, list[Revised]]


def revisions_in(acts: Iterable[Act]) -> Revisions:
    """Every revision that these acts made, by the act that it revised, oldest first."""
    revisions: Revisions = {}
    for act in acts:
        if ruled := ruled_in(act):
            for revision in ruled.revisions:
                revisions.setdefault(revision.act, []).append(Revised(act.number, revision))
    return revisions


def revised(act: Act, revision: Revision) -> Act:
    # Taking a ruling back is itself recorded as revisions of the acts that it touched, so the ruling stays as it is.
    if ruled_in(act):
        return act
    return replace(act, command=revision.command or act.command, events=revision.events, draws=revision.draws)


def in_force(act: Act, revisions: Revisions) -> Act:
    history = revisions.get(act.number)
    return revised(act, history[-1].revision) if history else act


def last_noticed(history: Sequence[Revised], viewer: Viewer) -> Revised | None:
    """The revision of an act that is in force, as far as this viewer can tell."""
    for ruling, revision in reversed(history):
        if notices(viewer, revision):
            return Revised(ruling, as_noticed(viewer, revision))
    return None


def stands(number: int, revisions: Revisions, viewer: Viewer) -> bool:
    last = last_noticed(revisions.get(number, ()), viewer)
    return last is None or last.revision.stands
