"""The rules of every game: sessions, notes, secrets, settings and content."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from events.common import (
    ChangeSettings,
    Content,
    ContentDefined,
    DefineContent,
    EndSession,
    Note,
    Noted,
    Reveal,
    Revealed,
    RotateSeeds,
    SessionEnded,
    SessionStarted,
    Settings,
    SettingsChanged,
    StartSession,
)
from events.dice_rolls import RollDice
from events.erasure import EraseText, TextErased
from events.messages import Command, Event
from events.reading import shape
from events.refusals import Forbidden, Malformed, Moot, Refusal
from events.words import Document, Visibility
from projections.names import find_id
from projections.projection import AnyProjection
from projections.table import Table, content_after, settings_after
from service.rules.asking import Asker, require_player
from service.rules.context import Context
from service.rules.ruleset import Rule

Voiced = TypeVar("Voiced", bound=RollDice | Note)


def as_given(table: Table, command: Any, asker: Asker) -> Any:
    """For a command with nothing to resolve, and no check but those that `decide` makes."""
    return command


def admit_start_session(table: Table, command: StartSession, asker: Asker) -> StartSession:
    return replace(command, session=table.sessions_started + 1)


def start_session(table: Table, command: StartSession, context: Context[Table]) -> Iterator[Event]:
    if table.session is not None:
        raise Moot("session_open", f"Session {table.session} is still open. End it first.")
    assert command.session is not None
    yield SessionStarted(command.session, command.title)


def admit_end_session(table: Table, command: EndSession, asker: Asker) -> EndSession:
    _open_session(table)
    return command


def end_session(table: Table, command: EndSession, context: Context[Table]) -> Iterator[Event]:
    yield SessionEnded(_open_session(table), command.summary)


def _open_session(table: Table) -> int:
    if table.session is None:
        raise Moot("no_session", "No session is open.")
    return table.session


def with_character(projection: AnyProjection, table: Table, command: Voiced, asker: Asker) -> Voiced:
    """Resolve the character that a command of every game is played as."""
    if command.character is None:
        return command
    sheets: Mapping[str, Any] = getattr(projection.view(table, asker.viewer), "sheets", {})
    character = find_id(sheets, command.character, "character")
    asker.require_control(getattr(sheets[character], "owner", None), sheets[character].name)
    return replace(command, character=character)


def admit_note(table: Table, command: Note, asker: Asker) -> Note:
    if not command.to:
        return command
    if command.visibility is Visibility.BLIND:
        raise Malformed("invalid_field", "A whisper is private, so it cannot also be blind.", field="visibility")
    for member in () if asker.vouched else command.to:
        require_player(table, member)
    return replace(command, to=tuple(dict.fromkeys(command.to)), visibility=Visibility.PRIVATE)


def note(table: Table, command: Note, context: Context[Table]) -> Iterator[Event]:
    yield Noted(command.text, command.to, command.character)


def admit_reveal(table: Table, command: Reveal, asker: Asker) -> Reveal:
    secret = table.secrets.get(command.act)
    own = secret is not None and secret.visibility is Visibility.PRIVATE and secret.member == asker.member
    # One refusal for all else, since whether another's secret still stands can itself be a secret.
    if not (own or asker.is_gm or asker.vouched):
        raise Forbidden("not_your_act", f"Act {command.act} is not a private act of yours that is still secret.")
    return command


def reveal(table: Table, command: Reveal, context: Context[Table]) -> Iterator[Event]:
    if command.act not in table.secrets:
        raise Moot("not_secret", f"Act {command.act} is not a secret that is waiting to be revealed.")
    assert context.quoted is not None
    yield Revealed(command.act, context.quoted.member, context.quoted.command, context.quoted.events)


def changed_settings(settings: Settings, changes: Document) -> Document:
    """All of the settings after `changes`, checked and spelt as they are stored."""
    changed = shape(settings_after(settings, changes), type(settings), "settings")
    return dict(msgspec.to_builtins(changed, str_keys=True))


def changed_content(content: Content, changes: Document) -> Document:
    """All of the content after `changes`, checked and with every default written out."""
    for kind, entries in changes.items():
        if not isinstance(entries, dict):
            field = f"content.{kind}"
            raise Malformed("invalid_field", f"`{field}` must be an object of entries by id.", field=field)
    changed = shape(content_after(content, changes), type(content), "content")
    # Through JSON, so that it is made of the same types as when it is read back from the log.
    return dict(msgspec.json.decode(msgspec.json.encode(changed)))


def admit_change_settings(table: Table, command: ChangeSettings, asker: Asker) -> ChangeSettings:
    if not command.settings:
        raise Malformed("invalid_field", "`settings` names nothing to change.", field="settings")
    settings = changed_settings(table.settings, command.settings)
    return ChangeSettings({name: settings[name] for name in command.settings})


def change_settings(table: Table, command: ChangeSettings, context: Context[Table]) -> Iterator[Event]:
    changed_settings(table.settings, command.settings)
    yield SettingsChanged(command.settings)


def admit_define_content(table: Table, command: DefineContent, asker: Asker) -> DefineContent:
    content = changed_content(table.content, command.content)
    if not any(command.content.values()):
        raise Malformed("invalid_field", "`content` names nothing to define.", field="content")
    for kind, entries in command.content.items():
        for id_ in entries:
            if entries[id_] is not None and id_ not in content[kind]:
                raise Malformed("invalid_field", f"Spell the id {id_!r} in lower case.", field=f"content.{kind}")
    return DefineContent({kind: {id_: content[kind].get(id_) for id_ in ids} for kind, ids in command.content.items()})


def define_content(table: Table, command: DefineContent, context: Context[Table]) -> Iterator[Event]:
    # A ruling may have taken away an entry that these refer to.
    changed_content(table.content, command.content)
    yield ContentDefined(command.content)


def admit_rotate_seeds(table: Table, command: RotateSeeds, asker: Asker) -> RotateSeeds:
    # Any act counts, since whether a secret one rolled is itself a secret.
    if table.at == table.seed and not asker.is_gm:
        raise Refusal("nothing_to_open", "Nothing has been played since the seeds were last changed.")
    return command


def admit_erase_text(table: Table, command: EraseText, asker: Asker) -> EraseText:
    """Checks only the number. Who may erase the act depends on the log, and `engine/erasure` checks that."""
    if command.act > table.at:
        raise Refusal("no_such_act", f"There is no act {command.act}. The latest is {table.at}.")
    return command


def erase_text(table: Table, command: EraseText, context: Context[Table]) -> Iterator[Event]:
    yield TextErased(command.act, command.reason)


def no_events(table: Table, command: Command, context: Context[Table]) -> tuple[Event, ...]:
    return ()


RULES: tuple[Rule[Table, Any], ...] = (
    Rule(StartSession, admit_start_session, start_session, gm_only=True),
    Rule(EndSession, admit_end_session, end_session, gm_only=True),
    Rule(Note, admit_note, note),
    Rule(Reveal, admit_reveal, reveal),
    Rule(ChangeSettings, admit_change_settings, change_settings, gm_only=True),
    Rule(DefineContent, admit_define_content, define_content, gm_only=True),
    Rule(RotateSeeds, admit_rotate_seeds, no_events),
    Rule(EraseText, admit_erase_text, erase_text),
)
