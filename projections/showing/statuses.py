"""What rulings have made of an act, as one member can tell, and which ruling it was."""

from typing import Literal, NamedTuple

from events.rulings import Change, Revision
from projections.projection import AnyProjection
from projections.showing.redaction import redact
from projections.showing.steps import Step
from projections.showing.timeline import Revised, forms_of, noticed, revised
from projections.views import Viewer

Status = Literal["undone", "amended", "restated", "moot"]


class Mark(NamedTuple):
    status: Status
    ruling: int


def mark_of(projection: AnyProjection, step: Step, viewer: Viewer) -> Mark | None:
    """It names the ruling that gave the act its present form, and not one that only brought that form back."""
    forms = noticed(forms_of(step.revisions), viewer)
    if not forms or (status := _status(projection, step, viewer, forms[-1].revision)) is None:
        return None
    if not forms[-1].by_taking_back:
        return Mark(status, forms[-1].ruling)
    present = _form(projection, step, viewer, forms[-1])
    for form in reversed(forms):
        if _form(projection, step, viewer, form) == present:
            ruling = form.ruling
            if not form.by_taking_back:
                break
    return Mark(status, ruling)


def exported_mark_of(projection: AnyProjection, step: Step, viewer: Viewer) -> Mark | None:
    """The export format asks for the last ruling with a revision at the act's number."""
    own = noticed([one for one in step.revisions if not one.revision.inserted_by], viewer)
    status = _status(projection, step, viewer, own[-1].revision) if own else None
    return Mark(status, own[-1].ruling) if status else None


def _status(projection: AnyProjection, step: Step, viewer: Viewer, revision: Revision) -> Status | None:
    if not revision.stands:
        return "moot" if revision.change is Change.MOOT else "undone"
    if revision.amended:
        return "amended"
    played = step.entry.act
    was, now = (redact(projection, step.after, act, viewer) for act in (played, revised(played, revision)))
    return None if was.events == now.events else "restated"


def _form(projection: AnyProjection, step: Step, viewer: Viewer, form: Revised) -> object:
    """What tells one form from another."""
    revision = form.revision
    if not revision.stands:
        return revision.change
    act = redact(projection, step.after, revised(step.entry.act, revision), viewer)
    return (revision.amended, act.command, act.events)
