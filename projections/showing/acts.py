"""A step of history, and how one member is shown it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from events.act import Act, Via
from events.chain import Link
from events.dice import Draw
from events.messages import AnyCommand, AnyEvent
from events.rulings import Change, ruled_in
from events.words import Visibility
from projections.projection import AnyProjection
from projections.showing.narration import narrate
from projections.showing.patch import Patch, patch_between
from projections.showing.redaction import redact
from projections.showing.timeline import Revised, last_noticed, revised
from projections.table import Table
from projections.views import Prompt, View, Viewer

Status = Literal["undone", "amended", "restated", "moot"]


class Entry(Struct, frozen=True):
    """A row of the log."""

    act: Act
    link: Link
    idempotency_key: str | None = None


class Step(Struct, frozen=True):
    """An act between two states. In the corrected history `act` is its form in force, else it is as played."""

    entry: Entry
    act: Act
    before: Table
    after: Table
    revisions: Sequence[Revised] = ()


class ShownAct(Struct, frozen=True, kw_only=True):
    """An act as you may see it. One that is hidden from you has no member, via, command, events or draws."""

    number: Annotated[int, Meta(description="Its place in the game's log, from 1.")]
    time: Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
    member: Annotated[str | None, Meta(description="Who played it. Null also if the server did.")]
    via: Annotated[Via | None, Meta(description="The kind of credential that played it.")]
    session: Annotated[int | None, Meta(description="The session that it belongs to, if any.")]
    visibility: Visibility
    command: AnyCommand | None
    events: tuple[AnyEvent, ...]
    draws: Annotated[tuple[Draw, ...], Meta(description="Its dice, by label and source.")]
    text: Annotated[str, Meta(description="What happened, as plain text to show.")]
    digest: Annotated[str, Meta(description="The SHA-256 of its stored bytes, in hex.")]
    hash: Annotated[str, Meta(description="The SHA-256 of the previous act's hash and this digest, in hex.")]
    status: Annotated[Status, Meta(description="What a ruling has since made of it.")] | UnsetType = UNSET
    ruling: Annotated[int, Meta(description="The ruling that gave it that status.")] | UnsetType = UNSET
    idempotency_key: Annotated[str, Meta(description="On a stream, for the act's author.")] | UnsetType = UNSET
    patch: Annotated[Patch, Meta(description="On a stream or replay: how your state changes.")] | UnsetType = UNSET
    prompts: Annotated[tuple[Prompt, ...], Meta(description="In an answer: what is open now.")] | UnsetType = UNSET


def show_step(projection: AnyProjection, step: Step, viewer: Viewer, view: View | None = None) -> ShownAct:
    """`view` is this viewer's view of `step.after`, if the caller has it at hand."""
    # An act with no sealed part had nothing to hide from a spectator, and so has nothing to hide from anyone.
    wholly_open = step.act is step.entry.act and not step.entry.link.sealed
    act = step.act if wholly_open else redact(projection, step.after, step.act, viewer)
    before = projection.show(step.before, viewer) if ruled_in(act) else None
    shown = ShownAct(
        number=act.number,
        time=act.time,
        member=act.member,
        via=act.via,
        session=act.session,
        visibility=act.visibility,
        command=act.command,
        events=act.events,
        draws=act.draws,
        text=narrate(projection, act, view or projection.show(step.after, viewer), before),
        digest=step.entry.link.digest.hex(),
        hash=step.entry.link.hash.hex(),
    )
    return _with_status(projection, step, viewer, shown) if step.revisions else shown


def show_patched(projection: AnyProjection, step: Step, viewer: Viewer, before: View, after: View) -> ShownAct:
    # Before act 1 a client may hold anything, so that act's patch replaces the whole state.
    patch = patch_between(before if step.before.at else None, after)
    return replace(show_step(projection, step, viewer, after), patch=patch)


def show_with_patch(projection: AnyProjection, step: Step, viewer: Viewer, before: View) -> tuple[ShownAct, View]:
    after = projection.show(step.after, viewer)
    return show_patched(projection, step, viewer, before, after), after


def _with_status(projection: AnyProjection, step: Step, viewer: Viewer, shown: ShownAct) -> ShownAct:
    if (last := last_noticed(step.revisions, viewer)) is None:
        return shown
    ruling, revision = last
    if not revision.stands:
        return replace(shown, status="moot" if revision.change is Change.MOOT else "undone", ruling=ruling)
    if revision.amended:
        return replace(shown, status="amended", ruling=ruling)
    played, now = (redact(projection, step.after, act, viewer) for act in (step.entry.act, revised(step.act, revision)))
    return shown if played.events == now.events else replace(shown, status="restated", ruling=ruling)
