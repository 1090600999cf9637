"""A ruling in words: who did what and why, and all that came of it."""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

import msgspec

from events.act import Act
from events.common import Noted
from events.messages import Command
from events.rulings import Amend, Change, Insert, Redo, Revision, Rewind, Ruled, Ruling, Undo, changes_in, ruled_in
from projections.lines import Line, LineKind, Names, Sentence, as_line, name_of
from projections.projection import AnyProjection
from projections.prose import MOST_LISTED, acts_in_words, because, counted
from projections.showing.consequences import consequences
from projections.showing.narration import narrate, settings_in_words, text_of
from projections.showing.new_dice import new_dice
from projections.showing.redaction import redact
from projections.showing.steps import Account, Part
from projections.showing.timeline import forms_of, noticed
from projections.table import Table
from projections.views import View, Viewer

FATES = {
    Change.BROKEN: "Retracted with it",
    Change.MOOT: "Retracted as no longer needed",
    Change.RESTATED: "Worked out again",
    Change.RESTORED: "Back in play",
}


def narrate_deed(act: Act, names: Names) -> list[Line]:
    """All that the corrected history says of a ruling, since what it changed is in the acts themselves."""
    ruling = act.command
    assert isinstance(ruling, Ruling)
    asked = f", as asked in act {ruling.request}" if ruling.request else ""
    return [Line(because(f"{name_of(act.member, names)} {_deed(ruling)}{asked}", ruling.reason), kind="ruling")]


def narrate_ruling(
    projection: AnyProjection, act: Act, account: Account, before: Table, after: Table, viewer: Viewer, names: Names
) -> list[Line]:
    """`act` is redacted for the viewer, and the rest is redacted here."""
    ruled = ruled_in(act)
    assert ruled is not None
    old, new = projection.show(before, viewer, names), projection.show(after, viewer, names)
    told: tuple[tuple[LineKind, Iterator[Sentence]], ...] = (
        ("quote", _quote(projection, act, account, viewer, names)),
        ("consequence", consequences(projection, account, viewer)),
        ("consequence", new_dice(ruled, account)),
        ("consequence", _fates(act, ruled, account, viewer)),
        ("change", _changes(projection, old, new, ruled)),
        ("warning", _left_waiting(projection, act, account, viewer)),
        ("warning", _objections(ruled)),
    )
    return [*narrate_deed(act, names), *(as_line(one, names, kind) for kind, some in told for one in some)]


def _deed(ruling: Ruling) -> str:
    match ruling:
        case Undo():
            return f"undoes {acts_in_words(ruling.acts)}"
        case Amend():
            return f"amends act {ruling.act}"
        case Rewind():
            return f"rewinds to act {ruling.to}"
        case Redo():
            return f"takes back the ruling in act {ruling.ruling}"
        case Insert():
            return f"inserts what was forgotten before act {ruling.before}"
        case _:
            assert_never(ruling)


def _quote(projection: AnyProjection, act: Act, account: Account, viewer: Viewer, names: Names) -> Iterator[str]:
    """The act that a ruling is about, as the corrected log tells it: in the state of its own time, not the present."""
    match act.command:
        case Amend(act=number, command=Command()):
            lead, parts = "It now reads", account.now
        case Insert():
            number, lead, parts = act.number, "It reads", account.now
        case Undo(acts=(number,)):
            lead, parts = "It read", account.was
        case _:
            return
    for part in parts:
        if part.id == number:
            form = redact(projection, part.after, part.act, viewer)
            # Words that were taken back are not repeated.
            if form.events and (parts is account.now or not isinstance(form.events[0], Noted)):
                yield f'{lead}: "{part_in_words(projection, part, viewer, names)}"'


def part_in_words(projection: AnyProjection, part: Part, viewer: Viewer, names: Names) -> str:
    form = redact(projection, part.after, part.act, viewer)
    return text_of(narrate(projection, form, projection.show(part.after, viewer), names))


def stood(account: Account, revision: Revision, viewer: Viewer) -> bool:
    """Whether what is revised was in play before the ruling, as far as the viewer could tell."""
    forms = noticed(forms_of(account.earlier.get(revision.act, ()), revision.inserted_by), viewer)
    return not forms or forms[-1].revision.stands


def _fates(act: Act, ruled: Ruled, account: Account, viewer: Viewer) -> Iterator[str]:
    # An act that was out of play for one reason, and is now out for another, is news only if the ruling names it.
    if isinstance(act.command, Undo):
        named = [
            one for one in ruled.revisions if one.act in act.command.acts and not (one.inserted_by or one.repeated)
        ]
        if numbers := tuple([one.act for one in named if not stood(account, one, viewer)]):
            yield f"Already out of play, and now kept out whatever else comes back: {acts_in_words(numbers)}."
    changes = changes_in([one for one in ruled.revisions if one.stands or stood(account, one, viewer)], act.number)
    restored = [one for one in ruled.revisions if one.change is Change.RESTORED and not one.inserted_by]
    unamended = [one for one in restored if stood(account, one, viewer)]
    if numbers := changes_in(unamended, act.number)[Change.RESTORED]:
        changes[Change.RESTORED] = tuple([number for number in changes[Change.RESTORED] if number not in numbers])
        yield f"No longer amended: {acts_in_words(numbers)}."
    for change, heading in FATES.items():
        if changes[change]:
            yield f"{heading}: {acts_in_words(changes[change])}."
    retracted = {*changes[Change.UNDONE], *changes[Change.BROKEN], *changes[Change.MOOT]}
    # That the ruling which is taken back goes is the deed itself.
    if retracted := retracted - {act.command.ruling if isinstance(act.command, Redo) else None}:
        yield f"In all, {counted(len(retracted), 'act is', 'acts are')} retracted."


def _changes(projection: AnyProjection, before: View, after: View, ruled: Ruled) -> Iterator[Sentence]:
    yield from projection.narrate_change(before, after)
    if before.session != after.session:
        yield f"Session {after.session} is open again." if after.session else f"Session {before.session} is not open."
    old, new = msgspec.to_builtins(before.settings), msgspec.to_builtins(after.settings)
    if old != new:
        yield settings_in_words({name: value for name, value in new.items() if old[name] != value})
    was, now = ({prompt.id: prompt.text for prompt in view.prompts} for view in (before, after))
    was.pop(f"{ruled.request}.ruling", None)
    closed = Counter(text for id_, text in was.items() if id_ not in now)
    opened = Counter(text for id_, text in now.items() if was.get(id_) != text)
    for lead, texts in (
        ("No longer asked", closed - opened),
        ("Still asked, but because of another act", closed & opened),
        ("Now asked", opened - closed),
    ):
        yield from (f'{lead}: "{text}"' for text in texts.elements())


def _left_waiting(projection: AnyProjection, act: Act, account: Account, viewer: Viewer) -> Iterator[str]:
    """A GM who inserts something before an act expects it to count in that act."""
    ruling = act.command
    if not (viewer.is_gm and isinstance(ruling, Insert)):
        return
    prompts = (
        prompt
        for part in account.now
        if part.inserted_by == act.number
        for prompt in projection.show(part.after, viewer).prompts
    )
    if any(prompt.id.startswith(f"{act.number}.") for prompt in prompts):
        yield f"The insertion waits for an answer, so it may not count in act {ruling.before}."
        if getattr(ruling.command, "accept", None) is False:
            yield 'To give nobody the chance to react, insert it with the option "accept".'


def _objections(ruled: Ruled) -> Iterator[str]:
    for objections, of_one, of_several in (
        (ruled.broken, "cannot stand", "cannot stand"),
        (ruled.waived, "stands, though it would not be allowed now", "stand, though they would not be allowed now"),
        (ruled.masking, "hides part of this correction", "hide part of this correction"),
    ):
        acts_by_detail: dict[str, list[int]] = {}
        for one in objections:
            acts_by_detail.setdefault(one.detail, []).append(one.act)
        groups = list(acts_by_detail.items())
        for detail, acts in groups[:MOST_LISTED]:
            yield f"{acts_in_words(acts).capitalize()} {of_one if len(acts) == 1 else of_several}: {detail}"
        if rest := sorted(number for _, acts in groups[MOST_LISTED:] for number in acts):
            yield f"So too, for other reasons, {acts_in_words(rest)}."
