"""Tags on characters and things, and Presence."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.content import Tag
from events.chronicles_rpg.words import Stage, TagKind, TagWord, TagWords
from events.messages import Command, Event
from events.words import Name


class AddTag(Command, frozen=True, tag="chronicles_rpg.add_tag"):
    """Put a Tag on someone or something. A player adds only Dormant ones."""

    character: Name
    tag: TagWord
    kind: TagKind = TagKind.DORMANT
    until: Annotated[Stage | None, Meta(description="The stage at whose end it goes.")] = None


class RemoveTag(Command, frozen=True, tag="chronicles_rpg.remove_tag"):
    """Take a Tag away. A player removes only Dormant ones."""

    character: Name
    tag: TagWord
    kind: Annotated[TagKind | None, Meta(description="Needed if the word is there as several kinds.")] = None


class SuppressTags(Command, frozen=True, tag="chronicles_rpg.suppress_tags"):
    """Choose which Presence Tags to hide, up to your Impression dice."""

    character: Name
    tags: TagWords


class CheckPresence(Command, frozen=True, tag="chronicles_rpg.check_presence"):
    """GM: see how something that requires or refuses Tags responds to a character."""

    character: Name
    requires: TagWords = ()
    refuses: TagWords = ()


class TagAdded(Event, frozen=True, tag="chronicles_rpg.tag_added"):
    """Someone or something gained a Tag."""

    character: str
    tag: Tag


class TagRemoved(Event, frozen=True, tag="chronicles_rpg.tag_removed"):
    """Someone or something lost a Tag."""

    character: str
    tag: Tag


class TagsSuppressed(Event, frozen=True, tag="chronicles_rpg.tags_suppressed"):
    """These are now the suppressed Tags, oldest first."""

    character: str
    tags: tuple[str, ...]


class PresenceChecked(Event, frozen=True, tag="chronicles_rpg.presence_checked"):
    """A character's Presence was put to a gate."""

    character: str
    missing: tuple[str, ...]
    offending: tuple[str, ...]
    passed: bool


TagEvent = TagAdded | TagRemoved | TagsSuppressed | PresenceChecked
