"""A player writes their own Dormant Tags and hides some of their Presence. Every other Tag is the Narrator's."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from events.chronicles_rpg.content import Tag
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.tags import (
    AddTag,
    CheckPresence,
    PresenceChecked,
    RemoveTag,
    SuppressTags,
    TagAdded,
    TagRemoved,
    TagsSuppressed,
)
from events.chronicles_rpg.words import Stage, TagKind, Talent
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import presence_of, whole
from projections.chronicles_rpg.state import RpgTable
from projections.names import plain
from projections.prose import counted, listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, missing_field
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_TAGS = 200


def gain_tag(context: Context[RpgTable], character: str, tag: Tag) -> Iterator[Event]:
    """A Tag that is already there keeps whichever life is longer."""
    held = _held(context.now.sheets[character], tag.word, tag.kind)
    if held and _life(held[0]) >= _life(tag):
        return
    yield from (TagRemoved(character, old) for old in held)
    yield TagAdded(character, tag)


def _life(tag: Tag) -> int:
    return len(Stage) if tag.until is None else tag.until.rank


def _held(sheet: Sheet, word: str, kind: TagKind | None) -> list[Tag]:
    return [tag for tag in sheet.tags if plain(tag.word) == plain(word) and kind in (None, tag.kind)]


def expire_tags(context: Context[RpgTable], characters: Iterable[str], stage: Stage) -> Iterator[Event]:
    for character in characters:
        for tag in context.now.sheets[character].tags:
            if tag.until is stage:
                yield TagRemoved(character, tag)
                yield from lapse_suppressions(context, character)


def lapse_suppressions(context: Context[RpgTable], character: str) -> Iterator[Event]:
    sheet = context.now.sheets[character]
    if sheet.suppressed and (kept := _sustainable(sheet, sheet.suppressed)) != sheet.suppressed:
        yield TagsSuppressed(character, kept)


def _impression(sheet: Sheet) -> int:
    return whole(sheet.groups[Talent.IMPRESSION]) if Talent.IMPRESSION in sheet.groups else 0


def _sustainable(sheet: Sheet, words: Sequence[str]) -> tuple[str, ...]:
    return tuple([word for word in words if plain(word) in presence_of(sheet)][: _impression(sheet)])


def admit_add_tag(table: RpgTable, command: AddTag, asker: Asker) -> AddTag:
    sheet = controlled(table, command.character, asker)
    if command.kind is not TagKind.DORMANT:
        asker.require_gm("grant a Tag that is not Dormant")
    if _held(sheet, command.tag, command.kind):
        raise Refusal("tag_held", f"{sheet.name} already has that Tag.")
    if len(sheet.tags) >= MOST_TAGS:
        raise Refusal("too_many_tags", f"A sheet holds at most {MOST_TAGS} Tags.")
    return replace(command, character=sheet.id)


def add_tag(table: RpgTable, command: AddTag, context: Context[RpgTable]) -> Iterator[Event]:
    yield from gain_tag(context, table.sheet(command.character).id, Tag(command.tag, command.kind, command.until))


def admit_remove_tag(table: RpgTable, command: RemoveTag, asker: Asker) -> RemoveTag:
    sheet = controlled(table, command.character, asker)
    tag, *others = _removable(sheet, command)
    if others:
        raise missing_field("kind", f"{tag.word} is there as {listed(one.kind for one in (tag, *others))}")
    if tag.kind is not TagKind.DORMANT:
        asker.require_gm("remove a Tag that is not Dormant")
    return RemoveTag(sheet.id, tag.word, tag.kind)


def _removable(sheet: Sheet, command: RemoveTag) -> list[Tag]:
    if held := _held(sheet, command.tag, command.kind):
        return held
    raise Moot("no_such_tag", f"{sheet.name} has no such Tag as {command.tag}.")


def remove_tag(table: RpgTable, command: RemoveTag, context: Context[RpgTable]) -> Iterator[Event]:
    yield TagRemoved(command.character, _removable(table.sheet(command.character), command)[0])
    yield from lapse_suppressions(context, command.character)


def admit_suppress_tags(table: RpgTable, command: SuppressTags, asker: Asker) -> SuppressTags:
    sheet = controlled(table, command.character, asker)
    presence, wanted = presence_of(sheet), dict.fromkeys(map(plain, command.tags))
    if absent := [word for word in command.tags if plain(word) not in presence]:
        raise Refusal("not_in_presence", f"{sheet.name}'s Presence does not hold {listed(absent, 'or')}.")
    if len(wanted) > _impression(sheet):
        raise Refusal("too_little_impression", f"{sheet.name} can suppress {counted(_impression(sheet), 'Tag')}.")
    # Those that stay suppressed keep their age, since the newest lapse first.
    oldest_first = dict.fromkeys([*(word for word in map(plain, sheet.suppressed) if word in wanted), *wanted])
    return SuppressTags(sheet.id, tuple(presence[word] for word in oldest_first))


def suppress_tags(table: RpgTable, command: SuppressTags, context: Context[RpgTable]) -> Iterator[Event]:
    yield TagsSuppressed(command.character, _sustainable(table.sheet(command.character), command.tags))


def admit_check_presence(table: RpgTable, command: CheckPresence, asker: Asker) -> CheckPresence:
    if not (command.requires or command.refuses):
        raise missing_field("requires", "a gate requires or `refuses` at least one Tag")
    return replace(command, character=table.named(command.character).id)


def check_presence(table: RpgTable, command: CheckPresence, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    shown = presence_of(sheet).keys() - map(plain, sheet.suppressed)
    missing = tuple(word for word in command.requires if plain(word) not in shown)
    offending = tuple(word for word in command.refuses if plain(word) in shown)
    yield PresenceChecked(sheet.id, missing, offending, not (missing or offending))


RULES = (
    Rule(AddTag, admit_add_tag, add_tag),
    Rule(RemoveTag, admit_remove_tag, remove_tag),
    Rule(SuppressTags, admit_suppress_tags, suppress_tags),
    Rule(CheckPresence, admit_check_presence, check_presence, gm_only=True),
)
