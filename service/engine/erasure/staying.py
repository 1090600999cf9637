"""The typed words of an act that an erasure takes, and those that it leaves. Only the asker is told of either."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import Literal, NamedTuple, get_args, get_origin

import msgspec

from events.act import Act
from events.codec import encode
from events.common import ChangeSettings, DefineContent
from events.messages import AnyCommand
from events.refusals import Refusal
from projections.prose import listed
from projections.table import Table
from service.engine.erasure.commands import DICE_FIELDS, EXPRESSION_FIELDS, ID
from service.engine.erasure.strings import Path, as_json, rewritten, strings_in
from service.engine.erasure.words import PLACEHOLDER, STEM, Words
from service.engine.history import History, pages
from service.rules.ruleset import AnyRuleset

LONGEST_QUOTE = 60
MOST_QUOTES = 30
# How far into a game the act that wrote a name is looked for. Most names come with the first sheets.
FIRST_ACTS = 1000
# A character's id that the server made from the number of an act.
NUMBERED_ID = re.compile(r"c[0-9]+(_[0-9]+)?(-[0-9]+)?")


class Why(Enum):
    ID = "Ids, keys and words that the rules match cannot be erased"
    DICE = "The dice rest on a nonce and on `entropy`"
    EARLIER = "What the game already had can be erased only at the act that first wrote it"


class Staying(NamedTuple):
    word: str
    why: Why


def staying_in(ruleset: AnyRuleset, before: Table, act: Act, words: Words) -> list[Staying]:
    """The typed words that remain in `act`, whose free text has already been replaced, each with the reason."""
    if act.command is None or act.command.permanent or isinstance(act.command, ChangeSettings | DefineContent):
        return []
    command, state, content = as_json(act.command), encode(before), encode(before.content)

    def is_picked(path: Path | None, word: str) -> bool:
        """Whether it is the id of a member, a prompt or content, or one that the server made: nobody's own words."""
        if path is None or path[-1] in DICE_FIELDS:
            return False
        listed_id = path[-1] != "id" and (word in before.members or encode(word) + b":" in content)
        return listed_id or path[-1] == "prompt" or bool(NUMBERED_ID.fullmatch(word))

    def why(path: Path | None, word: str) -> Why:
        if path and path[-1] in DICE_FIELDS:
            return Why.DICE
        if path is None or encode(word) + b":" in state:
            return Why.ID
        try:
            ruleset.codec.read(encode(rewritten(command, {path: f"{STEM} 2]"})), AnyCommand)
        except (msgspec.ValidationError, Refusal):
            return Why.ID
        return Why.ID if path[-1] in ruleset.projection.character_fields and ID.fullmatch(word) else Why.EARLIER

    found: dict[str, Why] = {}
    for path, word in _typed(act.command, ()):
        if is_picked(path, word):
            continue
        if word.strip() and word not in found and STEM not in word and not PLACEHOLDER.fullmatch(word):
            found[word] = why(path, word)
    erased = set(map(_letters, words.placeholders)) - {""}
    for path, string in strings_in(as_json(act.events)):
        if path[-1] != "type" and ID.fullmatch(string) and _letters(string) in erased:
            found.setdefault(string, Why.ID)
    return [Staying(*pair) for pair in found.items()]


def in_words(staying: list[Staying]) -> list[str]:
    sentences = []
    for why in Why:
        if words := [one.word for one in staying if one.why is why]:
            sentences.append(f"{why.value}, so {_all_quoted(words)} {'stays' if len(words) == 1 else 'stay'}.")
    return sentences


def going_in_words(going: list[str]) -> list[str]:
    return [f"These words go, here and wherever the game repeats them: {_all_quoted(going)}."] if going else []


async def origins(history: History, act: Act, staying: list[Staying]) -> list[str]:
    """Which earlier acts wrote the names that this one only uses. Two characters may have a Trait of one name."""
    wanted, sentences = [one.word for one in staying if one.why is Why.EARLIER], []
    character = getattr(act.command, "character", None)
    for page in pages(1, min(act.number - 1, FIRST_ACTS)):
        for earlier in await history.log.acts(*page) if wanted and character else ():
            typed = {string for _, string in strings_in(as_json(earlier.command))}
            if (written := [word for word in wanted if word in typed]) and encode(character) in encode(earlier.events):
                sentences.append(f"Act {earlier.number} first has {listed([*map(_quoted, written)])}.")
                wanted = [word for word in wanted if word not in written]
    return sentences


def _typed(value: object, path: Path) -> Iterator[tuple[Path | None, str]]:
    """Strings that are not chosen from a fixed list. A key has no path."""
    if type(value) is str:
        yield path, value
    elif isinstance(value, msgspec.Struct):
        for field in msgspec.structs.fields(value):
            if field.name not in EXPRESSION_FIELDS:
                fixed = _fixed_words(field.type)
                found = _typed(getattr(value, field.name), (*path, field.encode_name))
                yield from (one for one in found if one[1] not in fixed)
    elif isinstance(value, dict):
        for key, item in value.items():
            if type(key) is str:
                yield None, key
            yield from _typed(item, (*path, str(key)))
    elif isinstance(value, tuple | list):
        for place, item in enumerate(value):
            yield from _typed(item, (*path, place))


def _fixed_words(kind: object) -> list[object]:
    parts = get_args(kind)
    return list(parts) if get_origin(kind) is Literal else [word for part in parts for word in _fixed_words(part)]


def _letters(string: str) -> str:
    """What a name shares with an id that was made from it, which may have gained a number."""
    return re.sub(r"[\W_]", "", string.casefold()).rstrip("0123456789")


def _all_quoted(words: list[str]) -> str:
    return listed([*map(_quoted, words[:MOST_QUOTES]), *(["others"] if len(words) > MOST_QUOTES else [])])


def _quoted(word: str) -> str:
    return f'"{word}"' if len(word) <= LONGEST_QUOTE else f'"{word[:LONGEST_QUOTE]}..."'
