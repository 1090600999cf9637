"""A tag is a word on a character, such as "prone". It stays, or runs out as rounds end."""

from collections.abc import Iterator
from typing import Annotated

from service.rules import kit
from service.rules.freeform.state import FreeformView, Game, Term, entry_named, require_within_limits, spelling_in


class AddTag(kit.Command, frozen=True, tag="freeform.add_tag"):
    """Put a tag on a character, or give one that they have a new length."""

    character: kit.Name
    tag: Term
    rounds: Annotated[kit.Positive | None, kit.Meta(description="It goes once this many rounds have ended.")] = None


class RemoveTag(kit.Command, frozen=True, tag="freeform.remove_tag"):
    """Take a tag off a character."""

    character: kit.Name
    tag: Term
    rounds: Annotated[kit.Positive | None, kit.Meta(description="Take off only this many of its rounds.")] = None


class Tagged(kit.Event, frozen=True, tag="freeform.tagged"):
    """A character has this tag for this many more rounds: null if it stays, and 0 if it is gone."""

    character: str
    tag: str
    rounds: int | None


def admit_tag(game: Game, command: AddTag | RemoveTag, asker: kit.Asker) -> AddTag | RemoveTag:
    one, tag = game.controlled(command.character, asker), " ".join(command.tag.split())
    if isinstance(command, RemoveTag):
        tag = entry_named(one, "tags", tag)
    return kit.replace(command, character=one.id, tag=tag)


def add_tag(game: Game, command: AddTag, context: kit.Context[Game]) -> Iterator[kit.Event]:
    one = game.character(command.character)
    tagged = Tagged(one.id, spelling_in(one.tags, command.tag) or command.tag, command.rounds)
    require_within_limits(evolve(game, tagged).characters[one.id])
    yield tagged


def remove_tag(game: Game, command: RemoveTag, context: kit.Context[Game]) -> Iterator[kit.Event]:
    one = game.characters.get(command.character)
    if one is None or (tag := spelling_in(one.tags, command.tag)) is None:
        raise kit.Moot("no_such_tag", f'The tag "{command.tag}" is already gone.')
    yield Tagged(one.id, tag, max(0, (one.tags[tag] or 0) - command.rounds) if command.rounds else 0)


def count_down(game: Game) -> Iterator[kit.Event]:
    for one in game.characters.values():
        yield from (Tagged(one.id, tag, rounds - 1) for tag, rounds in one.tags.items() if rounds)


def evolve(game: Game, event: Tagged) -> Game:
    one = game.characters[event.character]
    tags = kit.without(one.tags, event.tag) if event.rounds == 0 else one.tags | {event.tag: event.rounds}
    return game.having(kit.replace(one, tags=tags))


def narrate(view: FreeformView, event: Tagged) -> Iterator[str]:
    yield tag_in_words(kit.character_name(view, event.character), event.tag, event.rounds)


def tag_in_words(name: str, tag: str, rounds: int | None) -> str:
    length = f" for {kit.counted(rounds, 'round')}" if rounds else ""
    return f'{name} {"loses" if rounds == 0 else "has"} the tag "{tag}"{length}.'
