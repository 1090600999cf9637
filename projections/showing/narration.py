"""An act in words. Narration sees only views and redacted acts, so it cannot tell a secret."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never, cast

import msgspec
from msgspec.structs import replace

from events.act import Act
from events.characters import Prepared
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
from events.dice_rolls import DiceRolled
from events.erasure import ScrubsInherited, TextErased
from events.membership import Forked, GameCreated, Imported, MemberAdded, MemberRemoved, RoleChanged, TokenReplaced
from events.messages import Event
from events.requests import RequestDeclined, RulingRequested
from events.rulings import Ruled
from events.words import Document, Role, Visibility
from projections.lines import NO_NAMES, Line, Mention, Names, Sentence, as_line, name_of
from projections.projection import COMMON_EVENTS, AnyProjection
from projections.prose import because, counted, listed, sentence, some
from projections.requests import request_in_words
from projections.showing.dice_rolls import narrate_roll
from projections.table import CommonEvent
from projections.views import View, Viewer, character_name

ROLES = {Role.GM: "a GM", Role.PLAYER: "a player", Role.SPECTATOR: "a spectator"}


def narrate(projection: AnyProjection, act: Act, after: View, names: Names = NO_NAMES) -> list[Line]:
    """Any act but a ruling. `act` is redacted, and `after` is the same viewer's view."""
    if act.visibility is not Visibility.PUBLIC and act.command is None:
        return [Line("Something happens in secret.")]
    lines = list(_events(projection, after, act.events, act.member, names)) or [
        Line("Nothing changes that can be seen.")
    ]
    return lines if act.visibility is Visibility.PUBLIC else led_by(f"({act.visibility.capitalize()}) ", lines)


def narrate_own_blind(act: Act, viewer: Viewer, names: Names) -> list[Line]:
    """What a player is told of a blind act of their own, and else nothing. `act` is not redacted."""
    if act.visibility is not Visibility.BLIND or viewer.is_gm or not viewer.sees_secrets_of(act.member):
        return []
    return [Line(f"(Blind) {name_of(act.member, names)} plays something that only the GM sees.")]


def led_by(words: str, lines: Sequence[Line]) -> list[Line]:
    first, *rest = lines
    return [replace(first, text=words + first.text, label=first.label and words + first.label), *rest]


def text_of(lines: Iterable[Line]) -> str:
    return " ".join([line.text for line in lines])


def _events(
    projection: AnyProjection, view: View, events: Sequence[Event], member: str | None, names: Names
) -> Iterator[Line]:
    for common, run in groupby(events, lambda event: type(event) in COMMON_EVENTS):
        if common:
            for event in run:
                told = _common(projection, view, cast("CommonEvent", event), member, names)
                yield from (as_line(one, names) for one in told)
        else:
            for one in projection.narrate(view, list(run)):
                yield as_line(one, names)


def _common(
    projection: AnyProjection, view: View, event: CommonEvent, member: str | None, names: Names
) -> Iterator[Sentence]:
    match event:
        case GameCreated():
            yield f'"{event.name}" begins.'
        case Forked():
            yield f"This game branches off after act {event.at}."
        case Imported():
            yield f"This game was imported, with {counted(event.at, 'act')}."
        case MemberAdded():
            yield Mention("", event.member, f" joins as {ROLES[event.role]}.")
        case RoleChanged():
            yield Mention("", event.member, f" is now {ROLES[event.role]}.")
        case MemberRemoved():
            yield Mention("", event.member, " leaves the table.")
        case TokenReplaced():
            yield Mention("", event.member, " has a new token.")
        case RulesUpgraded():
            yield f"From here on, the game is played by version {event.version} of the rules."
        case SessionStarted():
            yield because(f"Session {event.session} begins", event.title)
        case SessionEnded():
            yield f"Session {event.session} ends." + (f" {sentence(event.summary)}" if event.summary else "")
        case Noted():
            yield Line(f"{speaker_of(view, event, member, names)}: {event.text}", kind="speech")
        case DiceRolled():
            yield narrate_roll(view, event, name_of(member, names))
        case Prepared():
            yield f"Prepared, until this act is revealed: {some(event.names)}."
        case Revealed():
            yield f"Act {event.act} is revealed."
            yield from _events(projection, view, event.events, event.member, names)
        case SettingsChanged():
            yield settings_in_words(event.settings)
        case ContentDefined():
            kinds = [f"{kind} ({some(list(entries))})" for kind, entries in event.content.items() if entries]
            yield f"The game's content changes: {listed(kinds)}." if kinds else "The game's content changes."
        case SeedsCommitted():
            if event.retired:
                yield "The dice so far can now be checked."
            elif member is None:
                yield "The dice have new seeds."
        case RulingRequested():
            yield request_in_words(
                view, event, name_of(event.member, names), by_gm=view.members.get(event.member) is Role.GM
            )
        case RequestDeclined():
            asker = name_of(event.member, names)
            yield because(f"{name_of(member, names)} declines {asker}'s request in act {event.request}", event.reason)
        case TextErased():
            yield because(f"{name_of(member, names)} erases the text of act {event.act}", event.reason)
        case Ruled() | ScrubsInherited():
            pass
        case _:
            assert_never(event)


def speaker_of(view: View, note: Noted, member: str | None, names: Names) -> str:
    """Ana; Mira (Ana); or Ana, to Ben."""
    speaker = name_of(member, names)
    if note.character:
        speaker = f"{character_name(view, note.character)} ({speaker})"
    return f"{speaker}, to {listed(name_of(hearer, names) for hearer in note.to)}" if note.to else speaker


def settings_in_words(settings: Document) -> str:
    def in_words(value: object) -> str:
        return ("on" if value else "off") if isinstance(value, bool) else msgspec.json.encode(value).decode()

    values = (f'"{name.replace("_", " ")}" is now {in_words(value)}' for name, value in settings.items())
    return f"Settings change: {listed(values)}."
