"""Recording a play's new form, and who can tell that it has changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.act import Act
from events.rulings import Change, Revision, ruled_in
from events.words import Role, Visibility
from projections.projection import AnyProjection
from projections.showing.redaction import redact
from projections.table import Table
from projections.views import SPECTATOR, Viewer
from service.engine.rulings.plays import Play

Audience = tuple[str, ...] | None


def revision_of(play: Play, now: Act, change: Change, audience: Audience) -> Revision:
    bare = ruled_in(now) is not None
    revision = Revision(
        act=now.number,
        change=change,
        retracted=play.after.retracted or play.after.overtaken,
        amended=play.after.amendment is not None,
        member=now.member,
        visibility=now.visibility,
        command=None if bare else now.command,
        events=() if bare else now.events,
        draws=now.draws,
        audience=audience,
        inserted_by=play.inserted_by,
    )
    return revision if revision.stands else replace(revision, command=None)


def repetition(act: Play, made: Sequence[Revision]) -> Revision:
    """The act's own form once more, for all who are told of the revisions just `made` at its number."""
    audiences = [revision.audience for revision in made if revision.inserted_by]
    everyone = None in audiences
    audience = None if everyone else tuple(dict.fromkeys(member for one in audiences for member in one or ()))
    if made[-1].inserted_by is None:
        return replace(made[-1], audience=audience, repeated=True)
    return replace(revision_of(act, act.was, act.dropped_as or Change.RESTATED, audience), repeated=True)


def audience_of(projection: AnyProjection, play: Play, now: Act, change: Change, old: Table, new: Table) -> Audience:
    """Who, besides the GM, can tell that the act has changed. To tell anyone else would hint at a secret."""
    if not play.same_orders or change is Change.AMENDED:
        return None
    if now.visibility is not Visibility.PUBLIC:
        return (now.member,) if now.member and now.visibility is Visibility.PRIVATE else ()

    def can_tell(viewer: Viewer) -> bool:
        one, other = redact(projection, old, play.was, viewer), redact(projection, new, now, viewer)
        return (one.events, one.draws) != (other.events, other.draws)

    if change is not Change.RESTATED or can_tell(SPECTATOR):
        return None
    return tuple(member for member in new.members if can_tell(Viewer(member, Role.PLAYER)))
