"""The timeline: each act in the form that the latest ruling on it left it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act
from events.rulings import Redo, Revision, Rewind, ruled_in
from events.words import MAX_NUMBER
from projections.showing.redaction import as_noticed, notices
from projections.views import Viewer


class Revised(NamedTuple):
    ruling: int
    revision: Revision
    # The ruling did not name the act. It took back other rulings, and so may have brought back an earlier form.
    by_taking_back: bool = False


Revisions = dict[int, list[Revised]]


def revisions_in(acts: Iterable[Act], earlier: Revisions | None = None, upto: int = MAX_NUMBER) -> Revisions:
    """The revisions that these acts made to acts up to `upto`, by act and oldest first, after those in `earlier`."""
    revisions: Revisions = {number: [*history] for number, history in (earlier or {}).items()}
    for act in acts:
        if ruled := ruled_in(act):
            command = act.command
            taken_back = act.number if isinstance(command, Redo) else command.to if isinstance(command, Rewind) else 0
            for revision in ruled.revisions:
                if revision.act <= upto:
                    revised = Revised(act.number, revision, revision.act <= taken_back)
                    revisions.setdefault(revision.act, []).append(revised)
    return revisions


def forms_of(history: Sequence[Revised], inserted_by: int | None = None) -> list[Revised]:
    """Of the revisions at one act number, those of the act itself or, with `inserted_by`, of that insertion."""
    return [one for one in history if one.revision.inserted_by == inserted_by and not one.revision.repeated]


def revised(act: Act, revision: Revision) -> Act:
    # Taking a ruling back is itself recorded as revisions of the acts that it touched, so the ruling stays as it is.
    if ruled_in(act):
        return act
    act = replace(act, command=revision.command or act.command, events=revision.events, draws=revision.draws)
    return replace(act, member=revision.member) if revision.inserted_by else act


def in_force(act: Act, revisions: Revisions) -> Act:
    """The act's own form, without what was inserted before it."""
    forms = forms_of(revisions[act.number]) if act.number in revisions else None
    return revised(act, forms[-1].revision) if forms else act


def insertions(act: Act, revisions: Revisions) -> dict[int, Act]:
    """What stands inserted before the act, by ruling and in the order made. Each has the act's number."""
    latest = {one.inserted_by: one for _, one, _ in revisions.get(act.number, ()) if one.inserted_by}
    return {ruling: revised(act, latest[ruling]) for ruling in sorted(latest) if latest[ruling].stands}


def noticed(history: Sequence[Revised], viewer: Viewer) -> list[Revised]:
    """These revisions, as far as this viewer can tell."""
    return [one._replace(revision=as_noticed(viewer, one.revision)) for one in history if notices(viewer, one.revision)]


def stands(number: int, revisions: Revisions, viewer: Viewer) -> bool:
    seen = noticed(forms_of(revisions[number]), viewer) if number in revisions else None
    return not seen or seen[-1].revision.stands
