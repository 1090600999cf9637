"""A step of history, as one member is shown it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from events.act import Via
from events.dice import Draw
from events.messages import AnyCommand, AnyEvent
from events.rulings import ruled_in
from events.words import ADDED, Visibility
from projections.lines import NO_NAMES, Line, Names, name_of
from projections.projection import AnyProjection
from projections.showing.narration import led_by, narrate, narrate_own_blind, text_of
from projections.showing.patch import Patch, patch_between
from projections.showing.redaction import redact
from projections.showing.rulings import narrate_deed, narrate_ruling
from projections.showing.statuses import Status, mark_of
from projections.showing.steps import Part, Step
from projections.views import Prompt, View, Viewer


class Insertion(Struct, frozen=True):
    """A command that a ruling inserted just before an act. Its events and dice open that act's."""

    ruling: Annotated[int, Meta(description="The ruling that inserted it. Later commands name its roll by this.")]
    member: str | None
    command: AnyCommand | None
    text: str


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
    lines: Annotated[tuple[Line, ...], ADDED, Meta(description="Outside exports: `text`, sentence by sentence.")] = ()
    digest: Annotated[str, Meta(description="The SHA-256 of its stored bytes, in hex.")]
    hash: Annotated[str, Meta(description="The SHA-256 of the previous act's hash and this digest, in hex.")]
    status: Annotated[Status, Meta(description="What a ruling has since made of it.")] | UnsetType = UNSET
    ruling: Annotated[int, Meta(description="The ruling that gave it that status.")] | UnsetType = UNSET
    inserted: (
        Annotated[tuple[Insertion, ...], Meta(description="In the corrected history: what comes just before it.")]
        | UnsetType
    ) = UNSET
    idempotency_key: Annotated[str, Meta(description="For the act's author.")] | UnsetType = UNSET
    patch: Annotated[Patch, Meta(description="On a stream or replay: how your state changes.")] | UnsetType = UNSET
    prompts: Annotated[tuple[Prompt, ...], Meta(description="In an answer: what is open now.")] | UnsetType = UNSET


def show_step(
    projection: AnyProjection, step: Step, viewer: Viewer, view: View | None = None, names: Names = NO_NAMES
) -> ShownAct:
    """`view` is this viewer's view of `step.after`, if the caller has it at hand."""
    act = step.act if step.wholly_open else redact(projection, step.after, step.act, viewer)
    inserted: tuple[Insertion, ...] | UnsetType = UNSET
    if step.parts:
        inserted, lines = _show_parts(projection, step.parts, viewer, names)
    elif step.account:
        lines = narrate_ruling(projection, act, step.account, step.before, step.after, viewer, names)
    elif ruled_in(act):
        lines = narrate_deed(act, names)
    elif not (lines := narrate_own_blind(step.act, viewer, names)):
        lines = narrate(projection, act, view or projection.show(step.after, viewer), names)
    # Where only an insertion stands, the act's own fate is no part of what is shown.
    marked = step.revisions and not (step.parts and step.parts[-1].inserted_by)
    mark = mark_of(projection, step, viewer) if marked else None
    return ShownAct(
        number=act.number,
        time=act.time,
        member=act.member,
        via=act.via,
        session=act.session,
        visibility=act.visibility,
        command=act.command,
        events=act.events,
        draws=act.draws,
        text=text_of(lines),
        lines=tuple(lines),
        digest=step.entry.link.digest.hex(),
        hash=step.entry.link.hash.hex(),
        status=mark.status if mark else UNSET,
        ruling=mark.ruling if mark else UNSET,
        inserted=inserted,
    )


def with_key(shown: ShownAct, step: Step, viewer: Viewer) -> ShownAct:
    """An act's author sees the idempotency key that they played it with."""
    key = step.entry.idempotency_key
    return replace(shown, idempotency_key=key) if key is not None and step.entry.act.member == viewer.member else shown


def show_patched(
    projection: AnyProjection, step: Step, viewer: Viewer, before: View, after: View, names: Names = NO_NAMES
) -> ShownAct:
    # Before act 1 a client may hold anything, so that act's patch replaces the whole state.
    patch = patch_between(before if step.before.at else None, after)
    return replace(show_step(projection, step, viewer, after, names), patch=patch)


def show_with_patch(
    projection: AnyProjection, step: Step, viewer: Viewer, before: View, names: Names = NO_NAMES
) -> tuple[ShownAct, View]:
    after = projection.show(step.after, viewer, names)
    return show_patched(projection, step, viewer, before, after, names), after


def _show_parts(
    projection: AnyProjection, parts: Sequence[Part], viewer: Viewer, names: Names
) -> tuple[tuple[Insertion, ...], list[Line]]:
    inserted: list[Insertion] = []
    lines: list[Line] = []
    for part in parts:
        act = redact(projection, part.after, part.act, viewer)
        told = narrate(projection, act, projection.show(part.after, viewer), names)
        if part.inserted_by:
            inserted.append(Insertion(part.inserted_by, act.member, act.command, text_of(told)))
            told = led_by(f"(Inserted by {name_of(act.member, names)} in act {part.inserted_by}) ", told)
        lines += told
    return tuple(inserted), lines
