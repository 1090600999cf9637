"""New characters get ids if they bring none, and enemies that would share a name are numbered."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from events.characters import MOST_AT_ONCE, NewCharacter, NewEnemies
from events.common import Reveal
from events.refusals import Malformed
from events.words import MAX_NAME, Visibility
from projections.names import Named, plain
from projections.table import Table
from service.rules.asking import Asker, require_room, require_unused

C = TypeVar("C", bound=NewCharacter)
E = TypeVar("E", bound=NewEnemies)

LONGEST_ID = 64
LONGEST_STEM = MAX_NAME - len(" 9999")


def with_id(table: Table, command: C, taken: Collection[str], asker: Asker) -> C:
    """For `admit`. The server's id comes from the act's number, since a name can be erased and an id cannot."""
    if command.id is not None:
        return command
    number = asker.number or table.at + 1
    ids = (f"c{number}" if again == 1 else f"c{number}_{again}" for again in count(1))
    free = (id_ for id_ in ids if not any(other == id_ or other.startswith(f"{id_}-") for other in taken))
    return replace(command, id=next(free))


def id_of(command: NewCharacter) -> str:
    """The id in a resolved command."""
    assert command.id is not None
    return command.id


def admit_enemies(table: Table, command: E, name: str, characters: Mapping[str, Named], asker: Asker) -> E:
    """For `admit`: an id and a name for each enemy called `name`, if the game has room for them."""
    numbered = command.numbered or command.id is None or command.count is not None
    command = with_id(table, command, characters, asker)
    ids = _ids(command)
    if len(ids[-1]) > LONGEST_ID:
        longest = LONGEST_ID - len(f"-{MOST_AT_ONCE}")
        raise Malformed("invalid_field", f"With `count`, an id has at most {longest} characters.", field="id")
    require_room(characters, len(ids))
    for id_ in ids:
        require_unused(characters, id_)
    if not numbered:
        return replace(command, names=(name,))
    taken = {plain(character.name) for character in characters.values()}
    # Keep the names that the command already holds, so that an amendment renumbers nobody.
    kept = [one for one in dict.fromkeys(command.names) if _is_numbering_of(name, one) and plain(one) not in taken]
    taken |= {plain(one) for one in (*kept, *asker.later_names)}
    free = (one for one in _numberings(name) if plain(one) not in taken)
    names = [kept[index] if index < len(kept) else next(free) for index in range(len(ids))]
    return replace(command, names=tuple(names), numbered=True)


def arrivals(command: NewEnemies, name: str) -> list[tuple[str, str]]:
    """For `decide`: the id and name of each enemy. A ruling may have changed `name`, or how many were prepared."""
    kept = [one for one in command.names if _is_numbering_of(name, one)] if command.numbered else []
    free = (one for one in _numberings(name) if one not in kept)
    return [(id_, kept[index] if index < len(kept) else next(free)) for index, id_ in enumerate(_ids(command))]


def _ids(command: NewEnemies) -> list[str]:
    id_ = id_of(command)
    return [id_] if command.count is None else [f"{id_}-{number}" for number in range(1, command.count + 1)]


def _numberings(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[:LONGEST_STEM]} {number}" for number in count(2))


def _is_numbering_of(name: str, other: str) -> bool:
    stem, _, number = other.rpartition(" ")
    return other == name or (stem == name[:LONGEST_STEM] and number.isdecimal())


def coming_on(table: Table, reveal: Reveal) -> NewEnemies | None:
    """The open command that a reveal plays, if its act prepared enemies."""
    secret = table.secrets.get(reveal.act)
    if secret is None or not isinstance(secret.prepared, NewEnemies):
        return None
    return replace(secret.prepared, visibility=Visibility.PUBLIC, names=reveal.names)
