"""What every ruleset's commands that make characters have in common."""

from typing import Annotated

from msgspec import Meta

from events.messages import Command, Event
from events.words import ADDED, Id, Name, Visibility

MOST_AT_ONCE = 50

EnemyNames = Annotated[tuple[Name, ...], ADDED, Meta(max_length=MOST_AT_ONCE, description="Filled in by the server.")]


class NewCharacter(Command, frozen=True, kw_only=True):
    """A command that makes a character."""

    id: Annotated[Id | None, Meta(description="The server makes one up if it is left out.")] = None


class NewEnemies(NewCharacter, frozen=True, kw_only=True):
    """A command that adds one enemy or several, at once or prepared in secret."""

    count: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)] | None,
        ADDED,
        Meta(description="Add this many, with the ids `<id>-1`, `<id>-2` and so on."),
    ] = None
    visibility: Annotated[
        Visibility, ADDED, Meta(description="`blind` prepares them in secret. They come on at `reveal`.")
    ] = Visibility.PUBLIC
    names: EnemyNames = ()
    numbered: Annotated[
        bool, ADDED, Meta(description="Number those who would share a name. True with `count`, or with no `id`.")
    ] = False


class Prepared(Event, frozen=True, tag="prepared"):
    """Enemies wait in secret. They hold no id, name or place until this act is revealed."""

    names: tuple[str, ...]
