"""Choosing acts by what they hold. A filter that looked at a whole act would tell what a hidden one holds."""

from collections.abc import Iterable
from typing import NamedTuple

from events.act import Act
from events.messages import Command, Event, type_of
from events.reading import nearest
from events.refusals import Malformed
from projections.names import plain
from projections.showing.redaction import may_see, redact
from projections.showing.steps import Step
from service.games.reader import Reader


class Filters(NamedTuple):
    session: int | None = None
    character: str | None = None
    type: str | None = None
    member: str | None = None


class Sieve:
    def __init__(self, reader: Reader, filters: Filters) -> None:
        codec = reader.game.ruleset.codec
        require_type(filters.type, (*codec.stored, *codec.events), "This game has no command or event")
        self._reader = reader
        self._filters = filters
        self._characters = reader.characters(filters.character)
        self._members = _members(reader, filters.member)

    def passes(self, step: Step) -> bool:
        reader, filters = self._reader, self._filters
        if filters.session not in (None, step.act.session):
            return False
        if self._members:
            forms = [part.act for part in step.parts] or [step.act]
            if not any(act.member in self._members and may_see(reader.viewer, act) for act in forms):
                return False
        if filters.type is None and not self._characters:
            return True
        return self._holds(redact(reader.projection, step.after, step.act, reader.viewer))

    def _holds(self, act: Act) -> bool:
        parts: list[Command | Event] = [act.command, *act.events] if act.command else [*act.events]
        if self._filters.type is not None and self._filters.type not in map(type_of, parts):
            return False
        if act.command is not None and act.command.permanent:
            return not self._characters
        named = (getattr(part, field, None) for part in parts for field in self._reader.projection.character_fields)
        return not self._characters or any(
            isinstance(one, str) and one in self._characters
            for name in named
            for one in (name if isinstance(name, tuple) else (name,))
        )


def _members(reader: Reader, asked: str | None) -> set[str]:
    """An id means that member alone, whatever another is called. One who has left can still be found by id."""
    if asked is None:
        return set()
    if asked in reader.table.members:
        return {asked}
    return {plain(asked)} | {id_ for id_, name in reader.names.items() if plain(name) == plain(asked)}


def require_type(asked: str | None, types: Iterable[type[Command | Event]], has_no: str) -> None:
    """An empty answer for a misspelt type would pass for a true one."""
    if asked is not None and asked not in (known := [*map(type_of, types)]):
        closest = nearest(asked, known)
        detail = f"{has_no} {asked!r}." + (f" Did you mean `{closest}`?" if closest else "")
        raise Malformed("invalid_field", detail, field="type", nearest=closest)
