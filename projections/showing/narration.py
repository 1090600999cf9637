"""An act in words. Narration sees only views and redacted acts, so it cannot tell a secret."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never, cast

import msgspec

from events.act import Act
from events.common import (
    ContentDefined,
    Noted,
    Revealed,
    RulesUpgraded,
    SeedsCommitted,
    SessionEnded,
    SessionStarted,
    SettingsChanged,
)
from events.membership import Forked, GameCreated, Imported, MemberAdded, MemberRemoved, RoleChanged, TokenReplaced
from events.messages import Event
from events.rulings import Amend, Change, Redo, Rewind, Ruled, Ruling, Undo, ruled_in
from events.words import Document, Role, Visibility
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.prose import because, counted, listed, sentence
from projections.table import CommonEvent
from projections.views import View

ROLES = {Role.GM: "a GM", Role.PLAYER: "a player", Role.SPECTATOR: "a spectator"}
CONSEQUENCES = {
    Change.BROKEN: "Retracted with it",
    Change.MOOT: "No longer needed",
    Change.RESTATED: "Worked out again",
    Change.RESTORED: "Back in play",
}
MOST_LISTED = 8


def narrate(projection: AnyProjection, act: Act, after: View, before: View | None = None) -> str:
    """`before` matters to a ruling alone, whose text says what it changed."""
    if (ruled := ruled_in(act)) and isinstance(act.command, Ruling):
        changes = _changes(projection, before, after) if before else ()
        amended = _amended(projection, after, act.command, ruled)
        return " ".join([*_ruling(act.member, act.command, ruled), *amended, *changes, *_objections(ruled)])
    if act.visibility is not Visibility.PUBLIC and act.command is None:
        return "Something happens in secret."
    text = " ".join(_events(projection, after, act.events, act.member)) or "Nothing changes that can be seen."
    return text if act.visibility is Visibility.PUBLIC else f"({act.visibility.capitalize()}) {text}"


def _events(projection: AnyProjection, view: View, events: Sequence[Event], member: str | None) -> Iterator[str]:
    for common, run in groupby(events, lambda event: type(event) in COMMON_EVENTS):
        if common:
            for event in run:
                yield from _common(projection, view, cast("CommonEvent", event), member)
        else:
            yield from projection.narrate(view, list(run))


def _common(projection: AnyProjection, view: View, event: CommonEvent, member: str | None) -> Iterator[str]:
    match event:
        case GameCreated():
            yield f'"{event.name}" begins.'
        case Forked():
            yield f"This game branches off after act {event.at}."
        case Imported():
            yield f"This game was imported, with {counted(event.at, 'act')}."
        case MemberAdded():
            yield f"{event.member} joins as {ROLES[event.role]}."
        case RoleChanged():
            yield f"{event.member} is now {ROLES[event.role]}."
        case MemberRemoved():
            yield f"{event.member} leaves the table."
        case TokenReplaced():
            yield f"{event.member} has a new token."
        case RulesUpgraded():
            yield f"From here on, the game is played by version {event.version} of the rules."
        case SessionStarted():
            yield because(f"Session {event.session} begins", event.title)
        case SessionEnded():
            yield f"Session {event.session} ends." + (f" {sentence(event.summary)}" if event.summary else "")
        case Noted():
            yield f"{member}: {event.text}"
        case Revealed():
            yield f"Act {event.act} is revealed."
            yield from _events(projection, view, event.events, event.member)
        case SettingsChanged():
            yield _settings(event.settings)
        case ContentDefined():
            kinds = [f"{kind} ({_some(list(entries))})" for kind, entries in event.content.items() if entries]
            yield f"The game's content changes: {listed(kinds)}." if kinds else "The game's content changes."
        case SeedsCommitted():
            if event.retired:
                yield "The dice so far can now be checked."
            elif member is None:
                yield "The dice have new seeds."
        case Ruled():
            pass
        case _:
            assert_never(event)


def _settings(settings: Document) -> str:
    values = (f"{name} is {msgspec.json.encode(value).decode()}" for name, value in settings.items())
    return f"Settings change: {listed(values)}."


def _ruling(member: str | None, ruling: Ruling, ruled: Ruled) -> Iterator[str]:
    match ruling:
        case Undo():
            deed = f"undoes {_acts(ruling.acts)}"
        case Amend():
            deed = f"amends act {ruling.act}"
        case Rewind():
            deed = f"rewinds to act {ruling.to}"
        case Redo():
            deed = f"takes back the ruling in act {ruling.ruling}"
        case _:
            assert_never(ruling)
    yield because(f"{member} {deed}", ruling.reason)
    for change, heading in CONSEQUENCES.items():
        if touched := [revision.act for revision in ruled.revisions if revision.change is change]:
            yield f"{heading}: {_acts(touched)}."


def _amended(projection: AnyProjection, view: View, ruling: Ruling, ruled: Ruled) -> Iterator[str]:
    """A roll that turns from a Partial into a Success may change no sheet, and is the point of the ruling."""
    for revision in ruled.revisions:
        if isinstance(ruling, Amend) and revision.act == ruling.act:
            match revision.events:
                case (Noted(text=text),):
                    yield f'It now reads: "{text}"'
                case events if text := " ".join(_events(projection, view, events, revision.member)):
                    yield f'It now reads: "{text}"'


def _changes(projection: AnyProjection, before: View, after: View) -> Iterator[str]:
    yield from projection.narrate_change(before, after)
    if before.session != after.session:
        yield f"Session {after.session} is open again." if after.session else f"Session {before.session} is not open."
    old, new = msgspec.to_builtins(before.settings), msgspec.to_builtins(after.settings)
    if old != new:
        yield _settings({name: value for name, value in new.items() if old[name] != value})
    was_open, is_open = {prompt.id for prompt in before.prompts}, {prompt.id for prompt in after.prompts}
    yield from (f'No longer asked: "{prompt.text}"' for prompt in before.prompts if prompt.id not in is_open)
    yield from (f'Now asked: "{prompt.text}"' for prompt in after.prompts if prompt.id not in was_open)


def _objections(ruled: Ruled) -> Iterator[str]:
    for objection in ruled.broken[:MOST_LISTED]:
        yield f"Act {objection.act} cannot stand: {objection.detail}"
    for objection in ruled.waived[:MOST_LISTED]:
        yield f"Act {objection.act} stands, though it would not be allowed now: {objection.detail}"
    for objection in ruled.masking[:MOST_LISTED]:
        yield f"Act {objection.act} hides part of this correction: {objection.detail}"


def _acts(numbers: Sequence[int]) -> str:
    return f"{'act' if len(numbers) == 1 else 'acts'} {_some(numbers)}"


def _some(words: Sequence[object]) -> str:
    rest = len(words) - MOST_LISTED
    return listed([*words[:MOST_LISTED], f"{rest} more"] if rest > 0 else words)
